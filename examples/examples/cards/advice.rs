//! Choosing moves: for a hint, for a click on a card, and to find a deal that can be won.

use pleach_examples::Rng;

use crate::board::{Board, Move, Pile};
use crate::deck::{Card, KING};

/// The best place for a card: home if it can go there, or else the first column that takes it.
pub fn best_move(board: &Board, card: Card) -> Option<Move> {
    let targets = std::iter::once(Pile::Foundation(card.suit)).chain(Pile::columns());
    targets
        .map(|pile| Move::Shift(card, pile))
        .find(|&step| board.allows(step))
}

/// A move that makes progress, or else a draw.
pub fn hint(board: &Board) -> Option<Move> {
    let home = Pile::columns()
        .chain([Pile::Waste])
        .filter_map(|pile| board.top(pile))
        .map(|card| Move::Shift(card, Pile::Foundation(card.suit)));
    // Moving a whole run uncovers a card or opens a gap. A king at the bottom has nothing to gain.
    let runs = Pile::columns().filter_map(|pile| {
        let card = *board.free_cards(pile).first()?;
        (card.rank != KING || board.face_down(pile) > 0).then_some(card)
    });
    let builds = runs
        .chain(board.top(Pile::Waste))
        .filter_map(|card| best_move(board, card));
    home.chain(builds)
        .chain([Move::Draw])
        .find(|&step| board.allows(step))
}

/// Shuffles until it finds a deal that is won by following the hints.
pub fn winnable_deal(rng: &mut Rng) -> Board {
    loop {
        let board = Board::deal(rng);
        if hints_win(board.clone()) {
            return board;
        }
    }
}

fn hints_win(mut board: Board) -> bool {
    let mut idle_draws = 0;
    while let Some(step) = hint(&board)
        && let Some(next) = board.after(step)
        && idle_draws <= board.cards(Pile::Stock).len() + board.cards(Pile::Waste).len()
    {
        idle_draws = if step == Move::Draw {
            idle_draws + 1
        } else {
            0
        };
        board = next;
    }
    board.is_won()
}
