//! The sprite sheet of a walking person, painted pixel by pixel.

use pleach::prelude::*;

/// The frames of one walk. The sheet has a row of them for each [`Facing`].
pub const STEPS: usize = 4;

const WIDTH: usize = 12;
const HEIGHT: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Facing {
    Down,
    Up,
    Side,
}

/// `h` is hair, `s` skin, `e` an eye, `c` the coat, and `d` its shade.
#[rustfmt::skip]
const BODIES: [[&str; 15]; 3] = [
    [
        "...hhhhhh...", "..hhhhhhhh..", ".hhhhhhhhhh.", ".hhhhsshhhh.", ".hssssssssh.",
        ".hsessssesh.", ".hsessssesh.", "..ssssssss..", "...ssssss...", "..cccddccc..",
        ".cccccccccc.", ".dccccccccd.", ".dccccccccd.", ".sccccccccs.", "..dddddddd..",
    ],
    [
        "...hhhhhh...", "..hhhhhhhh..", ".hhhhhhhhhh.", ".hhhhhhhhhh.", ".hhhhhhhhhh.",
        ".hhhhhhhhhh.", ".hhhhhhhhhh.", "..hhhhhhhh..", "...ssssss...", "..cccccccc..",
        ".cccccccccc.", ".dccccccccd.", ".dccccccccd.", ".sccccccccs.", "..dddddddd..",
    ],
    [
        "...hhhhhh...", "..hhhhhhhh..", ".hhhhhhhhhh.", ".hhhhhhhshh.", ".hhhhssssss.",
        ".hhhsssses..", ".hhhssssess.", "..hhssssss..", "....sssss...", "...cccccc...",
        "...ccddcc...", "...ccddcc...", "...ccddcc...", "...ccsscc...", "...dddddd...",
    ],
];

pub fn sheet(hair: u32, skin: u32, coat: u32) -> pleach::Result<SpriteSheet> {
    let [hair, skin, coat] = [hair, skin, coat].map(Color::hex);
    let paint = |x: u32, y: u32| {
        let (x, y) = (x as usize, y as usize);
        match pixel(y / HEIGHT, x / WIDTH, x % WIDTH, y % HEIGHT) {
            b'h' => hair,
            b's' => skin,
            b'c' => coat,
            b'd' => coat.lerp(Color::BLACK, 0.25),
            b'e' => Color::hex(0x2a2233),
            b'l' => Color::hex(0x3d3550),
            _ => Color::TRANSPARENT,
        }
    };
    let image = Image::from_fn(
        (WIDTH * STEPS) as u32,
        (HEIGHT * BODIES.len()) as u32,
        paint,
    )?;
    Ok(SpriteSheet::new(
        image.pixelated(),
        STEPS as u32,
        BODIES.len() as u32,
    )?)
}

/// In every other frame the body bobs up and one leg lifts, or from the side the legs part.
fn pixel(facing: usize, step: usize, x: usize, y: usize) -> u8 {
    let is_striding = step % 2 == 1;
    let body = (y + usize::from(is_striding))
        .checked_sub(1)
        .map(|row| BODIES[facing].get(row));
    let is_leg = match (facing == Facing::Side as usize, is_striding) {
        (true, true) => matches!(x, 2..=4 | 7..=9),
        (true, false) => matches!(x, 4..=7),
        (false, _) => {
            matches!(x, 3..=4 | 7..=8) && !(is_striding && y > 17 && (x < 6) == (step == 1))
        }
    };
    match body {
        Some(Some(row)) => row.as_bytes()[x],
        Some(None) if is_leg => b'l',
        _ => b'.',
    }
}
