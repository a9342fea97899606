//! Entities outside the tree.

use pleach_harness::scripts::tables::{Job, Worker};
use pleach_harness::{Mode, Workload};
use pleach_rivals::SliceColumns;
use pleach_rivals::stores::{Bevy, Hecs, Sparsey};

use crate::contenders::{Orbits, PleachStore, Threads};

const ENTITIES: u32 = 100_000;

/// Has Pleach and hecs do `job` to `count` entities.
pub(super) fn with_hecs(workload: Workload, job: Job, count: u32) -> Workload {
    workload
        .contender("pleach", move || Worker::<PleachStore>::new(job, count))
        .contender("hecs", move || Worker::<Hecs>::new(job, count))
}

pub(super) fn workloads(mode: Mode) -> Vec<Workload> {
    let count = mode.scale(ENTITIES);
    let table = |name, summary, job| {
        with_hecs(Workload::new(name, summary, ENTITIES), job, count)
            .contender("bevy", move || Worker::<Bevy>::new(job, count))
            .contender("sparsey", move || Worker::<Sparsey>::new(job, count))
            .frames(10)
    };
    let twice_hecs = |name, summary, job| table(name, summary, job).target("hecs", 2.0);
    let create2 = |others| Job::Create2 {
        others: mode.scale(others),
    };
    vec![
        twice_hecs(
            "create2",
            "spawn 100,000 with two components, one by one",
            create2(0),
        ),
        twice_hecs(
            "create2_256",
            "the same beside 256 other archetypes",
            create2(256),
        )
        .close_to("create2", 10.0),
        twice_hecs(
            "create8",
            "spawn 100,000 with eight components",
            Job::Create8,
        ),
        twice_hecs(
            "create_batch",
            "spawn 100,000 from an iterator",
            Job::CreateBatch,
        ),
        twice_hecs(
            "create_despawn",
            "despawn and spawn 100,000 in a warm world",
            Job::CreateDespawn,
        ),
        twice_hecs("add1", "insert one component on each of 100,000", Job::Add1),
        twice_hecs("remove1", "remove one component from each", Job::Remove1),
        twice_hecs("add3", "insert three components at once on each", Job::Add3),
        table(
            "iterate2",
            "query two components of 100,000 and write one",
            Job::Iterate2,
        )
        .contender("slice", move || SliceColumns::new(count))
        .frames(100)
        .target("slice", 0.95),
        table(
            "get_random",
            "read one component by each of 100,000 shuffled handles",
            Job::GetRandom,
        )
        .frames(20)
        .target("hecs", 1.5),
        Workload::new(
            "parallel_query",
            "`par_for_each` over 100,000 orbits, on every core",
            ENTITIES,
        )
        .contender("pleach", move || Orbits::new(Threads::All, count))
        .contender("one_thread", move || Orbits::new(Threads::One, count))
        .frames(10),
    ]
}
