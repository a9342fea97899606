//! What one cell of a map holds.

use std::fmt;
use std::num::NonZeroU32;

use glam::{Mat2, Vec2};

/// What a cell of a [`TileMap`](crate::TileMap) holds: the number of a tile in the map's
/// [`TileSet`](crate::TileSet), which way round it lies, and how opaque it is.
///
/// Each flip or turn acts on the result of those before it. A number converts into a tile that has none.
///
/// ```
/// use pleach::Tile;
///
/// let corner = Tile::new(7);
/// assert_eq!(corner.flip_diagonal().flip_x(), corner.turn_quarters(1));
/// assert_eq!(corner.turn_quarters(1).index(), 7);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile {
    index: usize,
    pub(super) orientation: Orientation,
    pub(super) alpha: u8,
}

impl Tile {
    /// Makes an opaque tile that lies as it was painted.
    pub const fn new(index: usize) -> Self {
        Self {
            index,
            orientation: Orientation::UPRIGHT,
            alpha: u8::MAX,
        }
    }

    /// Returns its number in the tile set.
    #[inline]
    pub const fn index(self) -> usize {
        self.index
    }

    /// Swaps left and right.
    #[must_use]
    pub const fn flip_x(self) -> Self {
        let Orientation(bits) = self.orientation;
        let turns = (Orientation::TURNS - bits / 2) % Orientation::TURNS;
        Self {
            orientation: Orientation(turns * 2 + (1 - bits % 2)),
            ..self
        }
    }

    /// Swaps top and bottom.
    #[must_use]
    pub const fn flip_y(self) -> Self {
        self.flip_x().turn_quarters(2)
    }

    /// Swaps the top right corner with the bottom left one, and so the width with the height.
    #[must_use]
    pub const fn flip_diagonal(self) -> Self {
        self.turn_quarters(1).flip_x()
    }

    /// Turns it clockwise by 90 degrees, so many times.
    #[must_use]
    pub const fn turn_quarters(self, count: i32) -> Self {
        self.turn_twelfths(count.rem_euclid(4) as u8 * 3)
    }

    /// Turns it clockwise about its centre by 60 degrees, so many times, as suits a hexagon.
    #[must_use]
    pub const fn turn_sixths(self, count: i32) -> Self {
        self.turn_twelfths(count.rem_euclid(6) as u8 * 2)
    }

    pub(super) const fn turn_twelfths(self, count: u8) -> Self {
        Self {
            orientation: Orientation((self.orientation.0 + count * 2) % Orientation::COUNT),
            ..self
        }
    }

    /// Returns its flips and turns as a matrix, which takes a direction in the painted tile to one on the map.
    ///
    /// ```
    /// # use pleach::{Tile, glam::Vec2};
    /// let conveyor = Tile::new(0).turn_quarters(1);
    /// assert_eq!(conveyor.matrix() * Vec2::X, Vec2::Y);
    /// ```
    #[inline]
    pub fn matrix(self) -> Mat2 {
        self.orientation.matrix()
    }

    /// Sets how opaque it is, from 0 to 1. That is kept in 255 steps.
    #[must_use]
    pub fn with_opacity(self, opacity: f32) -> Self {
        Self {
            alpha: (opacity * 255.0).round() as u8,
            ..self
        }
    }

    /// Returns how opaque it is, from 0 to 1.
    #[inline]
    pub fn opacity(self) -> f32 {
        f32::from(self.alpha) / 255.0
    }
}

impl From<usize> for Tile {
    fn from(index: usize) -> Self {
        Self::new(index)
    }
}

/// Writes the number, then `m` if it is mirrored, `r` and the degrees by which it is then turned, and `a` and its
/// alpha out of 255, as in `7mr90a128`. A save has the same form.
impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.index)?;
        if self.orientation.is_mirrored() {
            f.write_str("m")?;
        }
        if self.orientation.twelfths() != 0 {
            write!(f, "r{}", u32::from(self.orientation.twelfths()) * 30)?;
        }
        if self.alpha != u8::MAX {
            write!(f, "a{}", self.alpha)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile({self})")
    }
}

/// The lowest bit swaps left and right. The others then turn clockwise, in twelfths of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Orientation(pub u8);

impl Orientation {
    pub const UPRIGHT: Self = Self(0);
    const TURNS: u8 = 12;
    pub const COUNT: u8 = 2 * Self::TURNS;

    #[inline]
    fn is_mirrored(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline]
    fn twelfths(self) -> u8 {
        self.0 / 2
    }

    /// Whether the sides of a rectangle stay along the axes.
    #[inline]
    pub fn is_square(self) -> bool {
        self.twelfths().is_multiple_of(3)
    }

    /// Whether a width becomes a height.
    #[inline]
    pub fn is_sideways(self) -> bool {
        self.twelfths() % 6 == 3
    }

    /// It is exact for quarter turns.
    #[inline]
    pub fn matrix(self) -> Mat2 {
        const C: f32 = 0.866_025_4;
        const COSINES: [f32; 12] = [1.0, C, 0.5, 0.0, -0.5, -C, -1.0, -C, -0.5, 0.0, 0.5, C];
        let turns = usize::from(self.twelfths());
        let right = Vec2::new(COSINES[turns % 12], COSINES[(turns + 9) % 12]);
        Mat2::from_cols(
            if self.is_mirrored() { -right } else { right },
            right.perp(),
        )
    }
}

/// A tile in the four bytes that a cell has: its number plus one, its orientation, and its alpha.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PackedTile(NonZeroU32);

impl PackedTile {
    const INDEX_BITS: u32 = 19;
    /// How many numbers there is room for.
    pub const INDICES: usize = (1 << Self::INDEX_BITS) - 1;

    /// The tile must be in a set, so that its number fits.
    #[inline]
    pub fn new(tile: Tile) -> Self {
        debug_assert!(tile.index < Self::INDICES);
        let rest = u32::from(tile.alpha) << 24 | u32::from(tile.orientation.0) << Self::INDEX_BITS;
        Self(NonZeroU32::MIN.saturating_add(tile.index as u32) | rest)
    }

    #[inline]
    pub fn unpack(self) -> Tile {
        let bits = self.0.get();
        Tile {
            index: (bits as usize & Self::INDICES) - 1,
            orientation: Orientation((bits >> Self::INDEX_BITS) as u8 & 31),
            alpha: (bits >> 24) as u8,
        }
    }
}
