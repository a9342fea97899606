//! Every scenario in `tests/scenarios`.

use pleach_tests::scenario::{parse, play};

/// Plays them all, and names each one that goes wrong with its first wrong line.
fn check(file: &str, count: usize) {
    let scenarios = parse(file).unwrap();
    assert_eq!(scenarios.len(), count);
    let mut faults = Vec::new();
    for scenario in &scenarios {
        let (name, expected) = (&scenario.name, &scenario.expected);
        match play(scenario) {
            Ok(output) if output == *expected => {}
            Ok(output) => {
                let same = output
                    .iter()
                    .zip(expected)
                    .take_while(|(a, b)| a == b)
                    .count();
                let (got, wanted) = (output.get(same), expected.get(same));
                faults.push(format!(
                    "{name}: after {same} lines, {got:?} and not {wanted:?}"
                ));
            }
            Err(error) => faults.push(format!("{name}: {error}")),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_traces_that_flame_gives_are_ours_too() {
    check(include_str!("../../scenarios/flame-agrees.txt"), 150);
}

#[test]
fn the_deliberate_differences_from_flame_hold() {
    check(include_str!("../../scenarios/flame-differs.txt"), 29);
}
