//! Where a camera starts, and how its bounds limit the point that it looks at.

use glam::Vec2;

use crate::canvas::Rect;

/// The points that a camera can look at without showing anything outside its bounds.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    least: Vec2,
    most: Vec2,
}

impl Limits {
    /// `view` is the box around what the camera shows when it looks at the origin.
    pub fn new(bounds: Rect, view: Rect) -> Self {
        Self {
            least: bounds.min - view.min,
            most: bounds.max - view.max,
        }
    }

    /// The nearest of the points. On an axis where the view is too large, that is the middle.
    pub fn clamp(self, point: Vec2) -> Vec2 {
        let Self { least, most } = self;
        let middle = (least + most) * 0.5;
        Vec2::select(least.cmple(most), point.max(least).min(most), middle)
    }

    /// Whether they lead to a finite point. Bounds that are open on a side do.
    pub fn are_finite(&self) -> bool {
        self.clamp(Vec2::ZERO).is_finite()
    }
}

/// What a camera knows of its position, beside the public field.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct FocusState {
    start: Start,
    clamp: Option<Clamp>,
}

/// It holds no setting, so it has no part in comparing cameras.
impl PartialEq for FocusState {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Start {
    /// It was made with neither a position nor a node to follow.
    #[default]
    Origin,
    /// It was made with only a node to follow, and has not been there yet.
    Target,
    /// It has a position of its own.
    Placed,
    /// It has been told to jump to the node that it follows.
    Cut,
}

/// A position that the bounds have changed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Clamp {
    from: Vec2,
    to: Vec2,
    hud_size: Vec2,
}

impl FocusState {
    /// The state of a camera that has been given a position.
    pub fn placed() -> Self {
        Self {
            start: Start::Placed,
            clamp: None,
        }
    }

    /// The same, for a camera that is made to follow a node.
    pub fn following(mut self) -> Self {
        if self.start == Start::Origin {
            self.start = Start::Target;
        }
        self
    }

    /// Whether a camera has no position to ease from. One may also have been written to its field.
    pub fn starts_on_target(&self, position: Vec2) -> bool {
        self.start == Start::Cut || self.start == Start::Target && position == Vec2::ZERO
    }

    pub fn is_cut(&self) -> bool {
        self.start == Start::Cut
    }

    pub fn cut(&mut self) {
        self.start = Start::Cut;
    }

    pub fn mark_placed(&mut self) {
        self.start = Start::Placed;
    }

    /// The point that a camera is meant to look at. That is its position, unless the position was clamped
    /// for a screen of another size: the size is only a guess until the first resize or drawing.
    pub fn wanted(&self, position: Vec2, hud_size: Vec2) -> Vec2 {
        let outdated = |clamp: &Clamp| clamp.to == position && clamp.hud_size != hud_size;
        (self.clamp.filter(outdated)).map_or(position, |clamp| clamp.from)
    }

    pub fn note_clamp(&mut self, from: Vec2, to: Vec2, hud_size: Vec2) {
        self.clamp = Some(Clamp { from, to, hud_size });
    }

    pub fn forget_clamp(&mut self) {
        self.clamp = None;
    }
}

#[cfg(feature = "serde")]
impl FocusState {
    /// That of a new camera, which may have been told to follow something.
    pub fn initial(follows: bool) -> Self {
        match follows {
            true => Self::default().following(),
            false => Self::default(),
        }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        (self.start, self.clamp) == (other.start, other.clamp)
    }
}
