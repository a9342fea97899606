//! Plays one side of a scene as a contender.

use std::hint::black_box;

use pleach_harness::{Checksum, Contender, Mode};

use crate::frames::art::Art;
use crate::frames::sink::Sink;

/// One engine playing one scene.
pub(crate) trait Side {
    fn frame(&mut self, sink: &mut Sink);
    /// The scene's own totals.
    fn tally(&self) -> [f64; 3];
}

/// Builds a side, at the size that the mode asks for.
pub(crate) type Build = fn(&Art, Mode) -> Box<dyn Side>;

pub(crate) struct Player {
    build: Build,
    mode: Mode,
    warm_up: u32,
    frames: u64,
    art: Art,
    sink: Sink,
    side: Option<Box<dyn Side>>,
}

impl Player {
    /// Setting up builds the scene and plays `warm_up` frames of it.
    pub fn new(build: Build, mode: Mode, warm_up: u32) -> Self {
        Self {
            build,
            mode,
            warm_up,
            frames: 0,
            art: Art::new(),
            sink: Sink::default(),
            side: None,
        }
    }

    /// Keeps the sink's buffer out of the scene's resident memory.
    pub fn with_room_for(mut self, quads: u32) -> Self {
        self.sink.make_room(quads);
        self
    }
}

impl Contender for Player {
    fn set_up(&mut self) {
        self.side = Some((self.build)(&self.art, self.mode));
        (0..self.warm_up).for_each(|_| self.frame());
        self.sink.make_spare_room();
    }

    fn frame(&mut self) {
        let side = self.side.as_mut().expect("the scene is set up");
        self.sink.clear();
        side.frame(&mut self.sink);
        black_box(&self.sink);
        self.frames += 1;
    }

    /// The sides round differently, so only their totals can be compared.
    fn checksum(&mut self) -> Checksum {
        Checksum::default()
    }

    fn totals(&mut self) -> Vec<f64> {
        let side = self.side.as_ref().expect("the scene is set up");
        let drawn = self.sink.digest(self.art.0.image().id());
        assert!(
            self.frames == 0 || drawn[0] > 0.0,
            "nothing is on the screen"
        );
        drawn.into_iter().chain(side.tally()).collect()
    }
}
