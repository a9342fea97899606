//! Times Pleach beside its rivals. See `--help`.

fn main() -> std::process::ExitCode {
    pleach_harness::compare(pleach_benches::catalog)
}
