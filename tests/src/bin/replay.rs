//! Runs a file of lifecycle scenarios on the library, and prints what happens.

use pleach_tests::scenario;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

const USAGE: &str =
    "usage: replay FILE\n\nRuns the scenarios in FILE, and prints each one's name and output.";

/// Why the tool stopped.
enum Stop {
    BadInput(String),
    Failed(String),
}

fn main() -> ExitCode {
    let result = match &std::env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [flag] if flag == "--help" || flag == "-h" => {
            writeln!(io::stdout(), "{USAGE}").map_err(unwritable)
        }
        [path] => replay(Path::new(path)),
        _ => Err(Stop::BadInput(USAGE.into())),
    };
    let (status, message) = match result {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Stop::BadInput(message)) => (2, message),
        Err(Stop::Failed(message)) => (1, message),
    };
    eprintln!("{message}");
    ExitCode::from(status)
}

fn unwritable(error: io::Error) -> Stop {
    Stop::Failed(format!("cannot write the output: {error}"))
}

fn replay(path: &Path) -> Result<(), Stop> {
    let bad_input =
        |cause: &dyn std::fmt::Display| Stop::BadInput(format!("{}: {cause}", path.display()));
    let bytes = std::fs::read(path).map_err(|error| bad_input(&error))?;
    let text = str::from_utf8(&bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()]
            .split(|&byte| byte == b'\n')
            .count();
        bad_input(&format_args!("line {line}: the text is not UTF-8"))
    })?;
    let mut out = io::BufWriter::new(io::stdout().lock());
    for scenario in scenario::parse(text).map_err(|error| bad_input(&error))? {
        let name = &scenario.name;
        let lines = scenario::play(&scenario)
            .map_err(|error| Stop::Failed(format!("scenario {name}: {error}")))?;
        writeln!(out, "scenario {name}").map_err(unwritable)?;
        lines
            .iter()
            .try_for_each(|line| writeln!(out, "{line}"))
            .map_err(unwritable)?;
    }
    out.flush().map_err(unwritable)
}
