//! The workloads of `compare`, under criterion.

use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use pleach_harness::{Mode, keep_heap_warm, time_frame};

fn main() {
    keep_heap_warm();
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    // `cargo test --benches` passes no `--bench`, and only wants to see each contender run.
    let is_timed = std::env::args().any(|arg| arg == "--bench");
    let workloads = pleach_benches::catalog(if is_timed { Mode::Full } else { Mode::Small });
    for workload in workloads.iter().filter(|w| w.suite.is_compared()) {
        let mut group = criterion.benchmark_group(&workload.name);
        group.sampling_mode(SamplingMode::Flat);
        for entrant in &workload.entrants {
            // Built on first use, so that a filter saves the set-up too.
            let mut built = None;
            group.bench_function(entrant.name, |bencher| {
                let contender = built.get_or_insert_with(|| {
                    let mut contender = entrant.build();
                    contender.set_up();
                    contender
                });
                bencher
                    .iter_custom(|frames| (0..frames).map(|_| time_frame(&mut **contender)).sum());
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
