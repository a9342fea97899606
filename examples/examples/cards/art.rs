//! The pictures, each drawn around the origin.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use pleach::Path;
use pleach::glam::vec2;
use pleach::prelude::*;

use crate::board::Pile;
use crate::deck::{ACE, Card, JACK, KING, QUEEN, Suit};
use crate::layout::CARD;

pub const FELT: Color = Color::hex(0x23865c);
pub const FELT_EDGE: Color = Color::hex(0x0d4431);
pub const PAPER: Color = Color::hex(0xfffcf3);
pub const GOLD: Color = Color::hex(0xf5c451);
pub const RED: Color = Color::hex(0xd03a3f);
const INK: Color = Color::hex(0x232838);
const BLUE: Color = Color::hex(0x2b4b85);
const SKIN: Color = Color::hex(0xf7d6b4);

const EDGE: Rect = Rect::new(-CARD.x / 2.0, -CARD.y / 2.0, CARD.x, CARD.y);
const CORNER: f32 = 8.0;

pub fn outline(canvas: &mut dyn Canvas, width: f32, color: Color) {
    canvas.stroke(Geometry::RoundedRect(EDGE, CORNER), width, color.into());
}

pub fn slot(canvas: &mut dyn Canvas, pile: Pile) {
    let chalk = PAPER.with_alpha(0.2);
    canvas.fill_rounded_rect(EDGE, CORNER, Color::BLACK.with_alpha(0.12));
    outline(canvas, 2.0, chalk);
    match pile {
        Pile::Stock => canvas.stroke_circle(Vec2::ZERO, 20.0, 6.0, chalk),
        Pile::Waste => {}
        Pile::Foundation(suit) => pip(canvas, suit, Vec2::ZERO, 24.0, chalk),
        Pile::Column(_) => canvas.draw_text("K", Vec2::ZERO, &lettering(40.0, chalk)),
    }
}

fn blank(canvas: &mut dyn Canvas) {
    // Opaque, so that the edges of a pile do not add up to black.
    canvas.fill_rounded_rect(EDGE.expanded(1.0), CORNER + 1.0, Color::hex(0x6f7f72));
    canvas.fill_rounded_rect(EDGE, CORNER, PAPER);
}

/// A trellis, with a flower in the middle.
pub fn back(canvas: &mut dyn Canvas) {
    blank(canvas);
    canvas.fill_rounded_rect(EDGE.expanded(-4.0), 5.0, BLUE);
    let lattice = BLUE.lerp(PAPER, 0.25);
    for (row, column) in (0..6).flat_map(|row| (0..5).map(move |column| (row, column))) {
        let center = vec2(column as f32 * 16.0 - 32.0, row as f32 * 19.0 - 47.5);
        let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        canvas.fill_polygon(&corners.map(|way| center + way * vec2(8.0, 9.5)), lattice);
    }
    canvas.fill_circle(Vec2::ZERO, 22.0, BLUE);
    canvas.stroke_circle(Vec2::ZERO, 19.0, 1.5, GOLD);
    for petal in 0..6 {
        canvas.with_transform(Affine2::from_angle(petal as f32 * TAU / 6.0), |canvas| {
            canvas.fill_ellipse(vec2(0.0, 9.0), vec2(3.2, 6.0), GOLD);
        });
    }
}

pub fn front(canvas: &mut dyn Canvas, card: Card) {
    let color = if card.suit.is_red() { RED } else { INK };
    blank(canvas);
    let style = lettering(21.0, color).anchor(Anchor::CENTER_LEFT);
    let corner = if card.rank == 10 { -45.0 } else { -41.0 };
    canvas.draw_text(card.label(), vec2(corner, -52.0), &style);
    pip(canvas, card.suit, vec2(32.0, -52.0), 8.5, color);
    canvas.with_transform(
        Affine2::from_translation(vec2(0.0, 11.0)),
        |canvas| match card.rank {
            ACE => pip(canvas, card.suit, vec2(0.0, -4.0), 26.0, color),
            JACK..=KING => portrait(canvas, card),
            rank => {
                for position in pips(rank) {
                    pip(canvas, card.suit, position * vec2(23.0, 35.0), 9.5, color);
                }
            }
        },
    );
}

/// Where the pips of a number card go, from -1 to 1 each way.
fn pips(rank: u8) -> impl Iterator<Item = Vec2> {
    let (sides, middle): (&[f32], &[f32]) = match rank {
        2 => (&[], &[-1.0, 1.0]),
        3 => (&[], &[-1.0, 0.0, 1.0]),
        4 => (&[-1.0, 1.0], &[]),
        5 => (&[-1.0, 1.0], &[0.0]),
        6 => (&[-1.0, 0.0, 1.0], &[]),
        7 => (&[-1.0, 0.0, 1.0], &[-0.5]),
        8 => (&[-1.0, 0.0, 1.0], &[-0.5, 0.5]),
        9 => (&[-1.0, -0.33, 0.33, 1.0], &[0.0]),
        _ => (&[-1.0, -0.33, 0.33, 1.0], &[-0.67, 0.67]),
    };
    let sides = sides.iter().flat_map(|&y| [vec2(-1.0, y), vec2(1.0, y)]);
    sides.chain(middle.iter().map(|&y| vec2(0.0, y)))
}

fn portrait(canvas: &mut dyn Canvas, card: Card) {
    let robe = if card.suit.is_red() { RED } else { BLUE };
    let hair = Color::hex(if card.rank == KING {
        0xa9adb8
    } else {
        0x7a4a2b
    });
    let frame = Rect::new(-40.0, -47.0, 80.0, 94.0);
    canvas.fill_rounded_rect(frame, 4.0, PAPER.lerp(robe, 0.14));

    let shoulders = [(-33., 47.), (-29., 20.), (0., 8.), (29., 20.), (33., 47.)];
    polygon(canvas, shoulders, robe);
    if card.rank == QUEEN {
        canvas.fill_ellipse(vec2(0.0, -1.0), vec2(21.0, 23.0), hair);
    }
    polygon(canvas, [(-17., 14.), (0., 8.), (17., 14.), (0., 25.)], GOLD);
    canvas.fill_circle(vec2(0.0, -8.0), 17.0, hair);
    canvas.fill_ellipse(vec2(0.0, -4.0), vec2(13.5, 16.0), SKIN);
    match card.rank {
        JACK => {
            polygon(
                canvas,
                [(4., -26.), (14., -41.), (27., -42.), (19., -30.)],
                GOLD,
            );
            canvas.fill_ellipse(vec2(-2.0, -21.0), vec2(20.0, 8.5), robe);
        }
        QUEEN => crown(canvas, 13.0, -32.0),
        _ => {
            let beard = [
                (-14., -2.),
                (0., 2.),
                (14., -2.),
                (10., 13.),
                (0., 21.),
                (-10., 13.),
            ];
            polygon(canvas, beard, hair);
            crown(canvas, 17.0, -37.0);
        }
    }
    for side in [-1.0, 1.0] {
        canvas.fill_circle(vec2(5.5 * side, -6.0), 1.7, INK);
        canvas.stroke_line(vec2(0.0, 5.5), vec2(3.0 * side, 4.3), 1.4, RED);
    }
    pip(canvas, card.suit, vec2(0.0, 35.5), 7.5, PAPER);
}

fn crown(canvas: &mut dyn Canvas, half_width: f32, top: f32) {
    for spike in [-1.0, 0.0, 1.0] {
        let (x, tip) = (spike * half_width, top + 3.0 * f32::abs(spike));
        let foot = x * 0.45;
        polygon(
            canvas,
            [(foot - 8., -16.), (x, tip), (foot + 8., -16.)],
            GOLD,
        );
        canvas.fill_circle(vec2(x, tip), 2.4, RED);
    }
}

fn polygon<const N: usize>(canvas: &mut dyn Canvas, points: [(f32, f32); N], color: Color) {
    canvas.fill_polygon(&points.map(Vec2::from), color);
}

fn lettering(size: f32, color: Color) -> TextStyle {
    TextStyle::new(size)
        .font(Font::bold())
        .color(color)
        .anchor(Anchor::CENTER)
}

fn pip(canvas: &mut dyn Canvas, suit: Suit, center: Vec2, radius: f32, color: Color) {
    let place = Transform::from(center).scaled(radius).to_affine();
    canvas.with_transform(place, |canvas| canvas.fill_path(symbol(suit), color));
}

/// A suit's symbol, from -1 to 1 each way.
pub fn symbol(suit: Suit) -> &'static Path {
    static SYMBOLS: LazyLock<[Path; 4]> = LazyLock::new(|| Suit::ALL.map(trace_symbol));
    &SYMBOLS[suit as usize]
}

/// Every part goes clockwise, so that parts which overlap leave no hole.
fn trace_symbol(suit: Suit) -> Path {
    let mut path = Path::new();
    match suit {
        Suit::Hearts => trace_heart(&mut path, Affine2::IDENTITY),
        Suit::Spades => {
            let tip_up = Transform::at(0.0, -0.2).rotated(PI).to_affine();
            trace_heart(&mut path, tip_up * Affine2::from_scale(vec2(0.92, 0.85)));
        }
        Suit::Clubs => {
            for center in [vec2(0.0, -0.53), vec2(-0.5, 0.17), vec2(0.5, 0.17)] {
                path.add_geometry(Geometry::circle(center, 0.46));
            }
            path.add_geometry(Geometry::circle(Vec2::ZERO, 0.25));
        }
        Suit::Diamonds => {
            path.move_to(vec2(0.0, -1.05));
            for (x, y) in [(0.82, 0.0), (0.0, 1.05), (-0.82, 0.0), (0.0, -1.05)] {
                let corner = vec2(x, y);
                let previous = vec2(y * 0.82 / 1.05, -x * 1.05 / 0.82);
                path.quad_to((previous + corner) * 0.43, corner);
            }
            path.close();
        }
    }
    if !suit.is_red() {
        path.move_to(vec2(0.0, 0.0))
            .quad_to(vec2(0.05, 0.75), vec2(0.38, 1.0))
            .line_to(vec2(-0.38, 1.0))
            .quad_to(vec2(-0.05, 0.75), vec2(0.0, 0.0))
            .close();
    }
    path
}

fn trace_heart(path: &mut Path, place: Affine2) {
    let at = |x, y| place.transform_point2(vec2(x, y));
    path.move_to(at(0.0, -0.45))
        .cubic_to(at(0.2, -1.15), at(0.98, -1.0), at(0.98, -0.35))
        .cubic_to(at(0.98, 0.15), at(0.3, 0.5), at(0.0, 1.0))
        .cubic_to(at(-0.3, 0.5), at(-0.98, 0.15), at(-0.98, -0.35))
        .cubic_to(at(-0.98, -1.0), at(-0.2, -1.15), at(0.0, -0.45))
        .close();
}
