//! The lifecycle: the scenario files, the tool that replays them, and the frame's phases.

mod phases;
mod replay;
mod scenarios;
