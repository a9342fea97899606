//! The ground and the trees.

use pleach::prelude::*;
use pleach_examples::{FromAfar, Rng};

use crate::FIELD;

pub const SHADOW: Color = Color::hex(0x1d3a1a).with_alpha(0.25);

/// Grass, with paler patches and flowers.
pub fn ground(rng: &mut Rng) -> impl Bundle + use<> {
    let patches: Vec<_> = (0..140)
        .map(|_| (rng.point_in(FIELD), rng.range(120.0..320.0)))
        .collect();
    let patches = patches.into_iter().map(|(place, width)| {
        let shape = Shape::ellipse(width / 2.0, width * 0.225).fill(Color::hex(0x8cc265));
        (shape, Transform::from(place))
    });
    let flowers = Flowers((0..2500).map(|_| rng.point_in(FIELD)).collect());
    let grass = Shape::rect(FIELD.width(), FIELD.height()).anchor(Anchor::TOP_LEFT);
    (
        grass.fill(Color::hex(0x7fb85c)),
        children![Children::new(patches), flowers],
    )
}

#[derive(Component)]
struct Flowers(Vec<Vec2>);

#[behavior]
impl Flowers {
    fn render(&self, canvas: &mut dyn Canvas, world: &WorldView) {
        if world.render_context::<FromAfar>().is_none() {
            let petals = [0xfff3a1, 0xffffff, 0xf6b8d4].map(Color::hex);
            for (&place, color) in self.0.iter().zip(petals.into_iter().cycle()) {
                canvas.fill_circle(place, 1.8, color);
            }
        }
    }
}

/// A tree. Its origin is the foot of its trunk.
pub fn tree(rng: &mut Rng) -> impl Bundle + use<> {
    let leaves = Color::hex(0x2f7d46).lerp(Color::hex(0x5c9a34), rng.range(0.0..1.0));
    let place = Transform::from(rng.point_in(FIELD)).scaled(rng.range(0.85..1.25));
    (
        Tree { leaves },
        place,
        CullBounds(Rect::new(-60.0, -140.0, 120.0, 155.0)),
    )
}

#[derive(Component)]
struct Tree {
    leaves: Color,
}

#[behavior]
impl Tree {
    fn render(&self, canvas: &mut dyn Canvas, world: &WorldView) {
        let shade = |amount| self.leaves.lerp(Color::hex(0x0e2a1c), amount);
        if world.render_context::<FromAfar>().is_some() {
            return canvas.fill_circle(Vec2::new(0.0, -70.0), 55.0, shade(0.3));
        }
        canvas.fill_ellipse(Vec2::ZERO, Vec2::new(42.0, 11.0), SHADOW);
        let trunk = [
            (-11.0, 2.0),
            (-6.0, -12.0),
            (-6.0, -60.0),
            (6.0, -60.0),
            (6.0, -12.0),
            (11.0, 2.0),
        ];
        canvas.fill_polygon(&trunk.map(Vec2::from), Color::hex(0x6e4a30));

        let boughs = [
            (-27.0, -68.0, 27.0),
            (27.0, -68.0, 27.0),
            (0.0, -66.0, 28.0),
            (0.0, -99.0, 35.0),
        ];
        let sunlit = self.leaves.lerp(Color::hex(0xd9f28a), 0.22);
        for (color, growth, shift) in [
            (shade(0.55), 2.0, 0.0),
            (shade(0.2), 0.0, 0.0),
            (self.leaves, -4.0, -2.5),
            (sunlit, -17.0, -8.0),
        ] {
            for (x, y, radius) in boughs {
                canvas.fill_circle(Vec2::new(x, y) + shift, radius + growth, color);
            }
        }
    }
}
