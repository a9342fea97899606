//! The `replay` tool, run as a user runs it.

use std::path::Path;
use std::process::Command;

#[derive(Debug)]
struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

fn run(arguments: &[&str]) -> Run {
    let output = Command::new(env!("CARGO_BIN_EXE_replay"))
        .args(arguments)
        .output()
        .unwrap();
    Run {
        status: output.status.code(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Replays a file that is named for the running test.
fn replay(text: impl AsRef<[u8]>) -> Run {
    let test = std::thread::current().name().unwrap().replace(':', "-");
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
    std::fs::write(&path, text).unwrap();
    run(&[path.to_str().unwrap()])
}

#[track_caller]
fn assert_prints(text: &str, expected: &str) {
    let run = replay(text);
    assert_eq!((run.status, &*run.err, &*run.out), (Some(0), "", expected));
}

#[track_caller]
fn assert_refused(run: Run, message: &str) {
    assert_eq!((run.status, &*run.out), (Some(2), ""), "{run:?}");
    assert!(run.err.contains(message), "{message:?} is not in {run:?}");
}

#[test]
fn it_prints_the_names_and_outputs_of_a_whole_file() {
    let file = include_str!("../../scenarios/flame-differs.txt");
    let kept = file.lines().filter_map(|line| {
        line.strip_prefix("= ")
            .or(line.starts_with("scenario ").then_some(line))
    });
    assert_prints(
        file,
        &kept.flat_map(|line| [line, "\n"]).collect::<String>(),
    );
}

#[test]
fn the_example_in_the_readme_is_right() {
    let readme = include_str!("../../scenarios/README.md");
    let example = readme
        .split("```text")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let scenario = &pleach_tests::scenario::parse(example).unwrap()[0];
    assert_eq!(
        pleach_tests::scenario::play(scenario).unwrap(),
        scenario.expected
    );
}

#[test]
fn expected_lines_comments_and_blank_lines_are_ignored() {
    assert_prints(
        "# a note\n\nscenario s\nsettle\n= nonsense\ntree\n= tree 9\n",
        "scenario s\ntree 0\n",
    );
    assert_prints("", "");
}

#[test]
fn windows_line_endings_and_a_missing_last_one_are_read() {
    assert_prints(
        "\u{feff}scenario s\r\nsettle\r\ntree",
        "scenario s\ntree 0\n",
    );
}

#[test]
fn each_scenario_starts_afresh() {
    assert_prints(
        "scenario a\nnode 1 A 0\nadd 0 1\nscenario b\nnode 1 B 0\nsettle\ntree\n",
        "scenario a\nscenario b\ntree 0\n",
    );
}

#[test]
fn a_refused_call_prints_nothing_and_changes_nothing() {
    assert_prints(
        "scenario s\nnode 1 A 0 scale 2\nadd 0 1\nadd 1 1\nscale 1 -1\nscale 1 NaN\ntick 1\n",
        "scenario s\nmount 1\nchild-added 0 1\nupdate 1 2\n",
    );
}

#[test]
fn a_malformed_line_is_named_by_number_and_cause() {
    for (line, cause) in [
        ("jump 1", "unknown command \"jump\""),
        ("scenario", "expected the scenario's name"),
        ("scenario two words", "a scenario's name is one word"),
        ("node 1 A 0", "node 1 exists already"),
        ("node 0 A 0", "expected a node's number, above 0"),
        ("node 2 D 0", "expected a kind"),
        ("node 2 A", "expected a priority"),
        ("node 2 A 2147483648", "expected a priority"),
        ("node 2 A 0 scale -1", "expected a time scale"),
        ("node 2 A 0 scale 1 scale 1", "expected `scale` or `box`"),
        ("node 2 A 0 box 0 0 1", "expected an integer size"),
        ("node 2 A 0 box 0.5 0 1 1", "expected an integer coordinate"),
        ("add 0 7", "node 7 has not been created"),
        ("add 0  1", "expected a node's number"),
        ("remove 0", "expected a node's number, above 0"),
        ("settle now", "unexpected \"now\""),
        ("tick inf", "expected a time"),
        ("on 1 load 1 remove 1", "expected a hook"),
        ("on 1 mount 0 remove 1", "expected a run's number"),
        ("on 1 mount 1 settle", "unknown command \"settle\""),
        ("on 1 mount 1 remove 7", "node 7 is never created"),
        ("query 0", "expected a kind"),
        ("hit 0.5 x", "expected a coordinate"),
    ] {
        let run = replay(format!(
            "# a note\nscenario s\n\nnode 1 A 0\n= output\n{line}\nsettle\n"
        ));
        assert_refused(run, &format!("line 6: {cause}"));
    }
}

#[test]
fn a_command_needs_a_scenario() {
    assert_refused(replay("\nsettle\n"), "line 2: a command comes before");
}

#[test]
fn text_that_is_not_utf8_is_named_by_line() {
    assert_refused(
        replay(b"scenario s\nsettle\n\xff\n"),
        "line 3: the text is not UTF-8",
    );
}

#[test]
fn a_missing_file_or_argument_is_refused() {
    assert_refused(run(&["no-such-file.txt"]), "no-such-file.txt: ");
    assert_refused(run(&[]), "usage: replay FILE");
    assert_refused(run(&["a", "b"]), "usage: replay FILE");
}

#[test]
fn help_goes_to_standard_output() {
    let run = run(&["--help"]);
    assert!(
        run.status == Some(0) && run.out.starts_with("usage: replay FILE"),
        "{run:?}"
    );
}

#[test]
fn an_error_from_the_library_names_its_scenario() {
    let chain = (1..=1025).map(|id| format!("node {id} A 0\nadd {} {id}\n", id - 1));
    let run = replay(format!("scenario deep\n{}", chain.collect::<String>()));
    assert!(
        run.status == Some(1) && run.err.starts_with("scenario deep: "),
        "{run:?}"
    );
}
