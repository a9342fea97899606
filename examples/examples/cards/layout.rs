//! Where things lie on the table.

use pleach::prelude::*;

use crate::board::{Board, Pile};
use crate::deck::Suit;

pub const SIZE: Vec2 = Vec2::new(960.0, 640.0);
pub const CARD: Vec2 = Vec2::new(96.0, 132.0);
/// The top of the bar with the buttons.
pub const BAR: f32 = 588.0;
/// How much of a face-up card shows under the next.
pub const FAN: f32 = 30.0;

const FAN_FACE_DOWN: f32 = 13.0;
const TOP_ROW: f32 = 88.0;
const COLUMN_ROW: f32 = 244.0;

/// The centre of a pile's bottom card.
pub fn origin(pile: Pile) -> Vec2 {
    let (column, y) = match pile {
        Pile::Stock => (0, TOP_ROW),
        Pile::Waste => (1, TOP_ROW),
        Pile::Foundation(suit) => (3 + suit as usize, TOP_ROW),
        Pile::Column(column) => (column, COLUMN_ROW),
    };
    Vec2::new(96.0 + 128.0 * column as f32, y)
}

/// Where a card lies, relative to its pile.
pub fn offset(board: &Board, pile: Pile, index: usize) -> Vec2 {
    let count = board.cards(pile).len();
    match pile {
        Pile::Stock => Vec2::splat(-((index / 6) as f32) * 1.5),
        Pile::Waste => Vec2::X * FAN * (index + count.min(3)).saturating_sub(count) as f32,
        Pile::Foundation(_) => Vec2::ZERO,
        Pile::Column(_) => {
            let depth = |index: usize| {
                let down = index.min(board.face_down(pile));
                down as f32 * FAN_FACE_DOWN + (index - down) as f32 * FAN
            };
            // A long column closes up to stay clear of the bar.
            let room = BAR - 8.0 - CARD.y / 2.0 - COLUMN_ROW;
            let squeeze = room / depth(count.saturating_sub(1)).max(room);
            Vec2::Y * depth(index) * squeeze
        }
    }
}

/// The centre of a pile's top card.
pub fn top(board: &Board, pile: Pile) -> Vec2 {
    origin(pile) + offset(board, pile, board.cards(pile).len().saturating_sub(1))
}

/// Where a card can be dropped to go on a pile: anywhere down a column, or on any foundation.
pub fn drop_zone(pile: Pile) -> Rect {
    let slot = |pile| Rect::from_center(origin(pile), CARD);
    match pile {
        Pile::Foundation(_) => {
            slot(Pile::Foundation(Suit::Spades)).union(slot(Pile::Foundation(Suit::Diamonds)))
        }
        _ => Rect::from_corners(slot(pile).min, slot(pile).max.with_y(BAR)),
    }
}
