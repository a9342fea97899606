//! Pleach's three structures, against the ones it might have had.

use pleach_harness::scripts::containers::{Change, Walker};
use pleach_harness::scripts::tables::{Job, Worker};
use pleach_harness::scripts::tree::Script;
use pleach_harness::{Mode, Suite, Workload};
use pleach_rivals::boxed::BoxedTree;
use pleach_rivals::designs::{
    Buckets, CanonicalKey, FlatArray, LinearScan, LinkedList, MapOfSets, RebuiltList, Tables,
};

use super::trees::{self, player};
use crate::contenders::{PleachStore, PleachTree};

const CHILDREN: u32 = 10_000;
/// Few enough that the linear scan leaves time for as many rounds as other workloads get.
const SPAWNS: u32 = 10_000;

pub(super) fn workloads(mode: Mode) -> Vec<Workload> {
    let children = mode.scale(CHILDREN);
    let containers = |name, summary, change| {
        Workload::new(name, summary, CHILDREN)
            .contender("flat_array", move || {
                Walker::<FlatArray>::new(change, children)
            })
            .contender("map_of_sets", move || {
                Walker::<MapOfSets>::new(change, children)
            })
            .contender("linked_list", move || {
                Walker::<LinkedList>::new(change, children)
            })
            .contender("buckets", move || Walker::<Buckets>::new(change, children))
            .frames(100)
    };
    let passes = |name, summary, nodes, shape: fn(Mode) -> Script| {
        Workload::new(name, summary, nodes)
            .contender("patched", player::<PleachTree>(mode, shape))
            .contender("rebuilt", player::<RebuiltList>(mode, shape))
            .contender("recursive", player::<BoxedTree>(mode, shape))
            .frames(100)
    };
    let archetypes = |total: u32, summary| {
        let (others, count) = (mode.scale(total - 1), mode.scale(SPAWNS));
        Workload::new(format!("archetypes_{total}"), summary, SPAWNS)
            .contender("key_and_cache", move || {
                Worker::<PleachStore>::new(Job::Respawn { others }, count)
            })
            .contender("key", move || Tables::<CanonicalKey>::new(others, count))
            .contender("linear_scan", move || {
                Tables::<LinearScan>::new(others, count)
            })
            .frames(10)
    };
    [
        containers(
            "children_walk",
            "walk 10,000 children of 8 priorities",
            Change::None,
        ),
        containers(
            "children_replace",
            "replace 100 at random, then walk",
            Change::Churn,
        ),
        containers(
            "children_move_one",
            "change one priority, then walk",
            Change::One,
        ),
        containers(
            "children_drift",
            "y-sort them as they drift, then walk",
            Change::Drift,
        ),
        passes(
            "pass_still",
            "the tree of `update_nested`",
            11_000,
            trees::nested,
        ),
        passes("pass_tail", "that of `churn_10k`", 10_500, trees::churn_10k),
        passes(
            "pass_local",
            "that of `churn_local`",
            100_000,
            trees::churn_local,
        ),
        passes(
            "pass_scattered",
            "that of `churn_scattered`",
            20_000,
            trees::churn_scattered,
        ),
        archetypes(1, "10,000 spawns into the only archetype"),
        archetypes(256, "into the newest of 256"),
        archetypes(4096, "into the newest of 4,096"),
    ]
    .map(|workload| workload.suite(Suite::Designs))
    .into()
}
