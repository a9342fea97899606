//! Checks that the contenders do the same work, and that the commands answer as they should.

use std::collections::BTreeSet;
use std::process::{Command, Output};

use pleach_benches::catalog;
use pleach_harness::{Mode, check};

fn assert_all_agree(mode: Mode) {
    let errors = catalog(mode)
        .into_iter()
        .filter_map(|workload| check(&workload).err());
    let errors: Vec<_> = errors.map(|error| error.to_string()).collect();
    assert!(errors.is_empty(), "{}", errors.join("\n"));
}

#[test]
fn contenders_do_the_same_work() {
    assert_all_agree(Mode::Small);
}

#[test]
fn contenders_run_their_hooks_in_the_same_order() {
    assert_all_agree(Mode::Traced);
}

#[test]
fn workloads_have_one_name_each_at_every_size() {
    let names = |mode| {
        catalog(mode)
            .into_iter()
            .map(|w| w.name)
            .collect::<Vec<_>>()
    };
    let full = names(Mode::Full);
    assert_eq!(full.iter().collect::<BTreeSet<_>>().len(), full.len());
    assert_eq!(names(Mode::Traced), full);
}

fn compare(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_compare"))
        .args(args)
        .output()
        .unwrap()
}

#[test]
fn tsv_has_one_line_for_each_contender_of_the_filtered_workload() {
    let output = compare(&["--tsv", "--rounds", "1", "update_deep"]);
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    let contenders = text
        .lines()
        .map(|line| match line.split('\t').collect::<Vec<_>>()[..] {
            ["update_deep", contender, ns] if ns.parse::<u64>().is_ok() => contender,
            _ => panic!("unexpected line {line:?}"),
        });
    assert_eq!(contenders.collect::<Vec<_>>(), ["pleach", "boxed", "bevy"]);
}

#[test]
fn bad_arguments_are_named_and_nothing_runs() {
    for (args, complaint) in [
        (&["--csv"][..], "unknown flag `--csv`"),
        (&["update", "nonesuch"], "contains `nonesuch`"),
        (&["--rounds", "0"], "above 0"),
        (&["--rounds"], "--rounds needs"),
        (&["--run", "add1"], "WORKLOAD CONTENDER FRAMES"),
        (&["--run", "add1", "boxed", "1"], "no contender `boxed`"),
    ] {
        let output = compare(args);
        assert!(
            !output.status.success() && output.stdout.is_empty(),
            "{output:?}"
        );
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(complaint),
            "{output:?}"
        );
    }
}
