//! What the machine is, and how much of it the measurements had.

use std::fs;
use std::process::Command;
use std::time::Instant;

use crate::Result;

/// One sentence on the hardware and the compiler.
pub(crate) fn describe() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        let mut pairs = info.lines().filter_map(|line| line.split_once(':'));
        pairs
            .find(|(key, _)| key.trim() == name)
            .map(|(_, value)| value.trim())
    };
    let mut processor = field("model name")
        .unwrap_or("an unnamed processor")
        .to_owned();
    if let Some((family, model)) = field("cpu family").zip(field("model")) {
        processor += &format!(" (family {family}, model {model})");
    }
    if field("flags").is_some_and(|flags| flags.contains("hypervisor")) {
        processor += " in a virtual machine";
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let compiler = Command::new("rustc").arg("--version").output();
    let compiler = compiler.map(|output| output.stdout).unwrap_or_default();
    let compiler = String::from_utf8_lossy(&compiler);
    let version = compiler
        .split_whitespace()
        .nth(1)
        .unwrap_or("of unknown version");
    let (arch, os) = (std::env::consts::ARCH, std::env::consts::OS);
    format!("Measured on {cores} cores of {processor}, {arch} {os}, with Rust {version}.\n")
}

/// Time on the clock, and the CPU time of child processes.
#[derive(Clone, Copy)]
pub(crate) struct Seconds {
    pub wall: f64,
    pub cpu: f64,
}

impl Seconds {
    /// A sentence of warning, if the children often had to wait for a core.
    pub fn crowding(self) -> Option<String> {
        let waited = 100.0 * (1.0 - self.cpu / self.wall);
        (self.wall > 1.0 && waited > 15.0).then(|| {
            format!(
                "Other programs took {waited:.0}% of the run's time, which inflates frames of a \
                 millisecond or more, and speed-ups over them.\n"
            )
        })
    }
}

/// Times the child processes that end while it runs.
pub(crate) struct Stopwatch(Instant, Option<f64>);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now(), children_cpu_seconds())
    }

    pub fn read(&self) -> Result<Seconds> {
        let cpu = children_cpu_seconds()
            .zip(self.1)
            .map(|(now, then)| now - then);
        let cpu = cpu.ok_or("CPU time is read from /proc, which needs Linux")?;
        Ok(Seconds {
            wall: self.0.elapsed().as_secs_f64(),
            cpu,
        })
    }
}

fn children_cpu_seconds() -> Option<f64> {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    let after_name = stat.rsplit(')').next()?;
    let user_and_system = after_name.split_whitespace().skip(13).take(2);
    let ticks: Option<f64> = user_and_system.map(|field| field.parse::<f64>().ok()).sum();
    Some(ticks? / TICKS_A_SECOND)
}
