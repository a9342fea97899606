//! A player for when there is no window. It follows the hints, and gives nothing but input events.

use std::collections::VecDeque;

use pleach::Result;
use pleach::prelude::*;

use crate::advice;
use crate::board::{Move, Pile};
use crate::deck::Card;
use crate::layout::{self, CARD};
use crate::table::Table;

/// The frames that it spends on a deal, a drag, the glide after a move, and a win.
const DEAL: usize = 45;
const DRAG: usize = 14;
const GLIDE: usize = 16;
const WIN: usize = 180;

#[derive(Default)]
pub struct Autoplay {
    /// What to do in each of the coming frames.
    plan: VecDeque<Option<Input>>,
    has_seen_deal: bool,
}

impl Autoplay {
    pub fn act(&mut self, world: &mut World) -> Result<()> {
        if self.plan.is_empty() {
            self.think(world)?;
        }
        let input = self.plan.pop_front().flatten();
        input.map_or(Ok(()), |input| world.input(input))
    }

    fn think(&mut self, world: &WorldView) -> Result<()> {
        let board = &world.get::<Table>(world.single::<Table>()?)?.board;
        if !self.has_seen_deal {
            self.has_seen_deal = true;
            self.wait(DEAL);
        } else if board.is_won() {
            self.has_seen_deal = false;
            self.wait(WIN);
            self.give([Input::KeyDown(Key::Enter), Input::KeyUp(Key::Enter)]);
        } else if !board.is_open() {
            if let Some(Move::Shift(card, pile)) = advice::hint(board) {
                let to = on_screen(world, layout::top(board, pile) + GRIP / 2.0)?;
                self.give(drag(grip(world, card)?, to));
            } else {
                let stock = on_screen(world, layout::origin(Pile::Stock))?;
                self.give([Input::press(stock), Input::release(stock)]);
            }
            self.wait(GLIDE);
        }
        Ok(())
    }

    fn give(&mut self, inputs: impl IntoIterator<Item = Input>) {
        self.plan.extend(inputs.into_iter().map(Some));
    }

    fn wait(&mut self, frames: usize) {
        self.plan.extend(std::iter::repeat_n(None, frames));
    }
}

/// A point near a card's top edge, which shows even if other cards lie on it.
const GRIP: Vec2 = Vec2::new(0.0, 8.0 - CARD.y / 2.0);

/// Where on the screen to take hold of a card.
pub fn grip(world: &WorldView, card: Card) -> Result<Vec2> {
    let node = world.get::<Table>(world.single::<Table>()?)?.node_of(card);
    on_screen(world, world.world_position(node)? + GRIP)
}

pub fn on_screen(world: &WorldView, point: Vec2) -> Result<Vec2> {
    let view = world.camera_view(world.single::<Camera>()?)?;
    Ok(view.world_to_screen(point))
}

pub fn drag(from: Vec2, to: Vec2) -> impl Iterator<Item = Input> {
    let share = |step| Ease::InOutSine.apply(step as f32 / DRAG as f32);
    let way = (1..=DRAG).map(move |step| Input::move_to(from.lerp(to, share(step))));
    [Input::press(from)]
        .into_iter()
        .chain(way)
        .chain([Input::release(to)])
}
