//! Measures the figures of the book's performance page. See `--help`.

fn main() -> std::process::ExitCode {
    pleach_harness::report(pleach_benches::catalog)
}
