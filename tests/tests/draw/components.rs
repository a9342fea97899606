use pleach::prelude::*;
use pleach::{DrawKind, Result};

use crate::scene::*;
use crate::v;

fn image() -> Image {
    Image::from_fn(40, 20, |_, _| Color::WHITE).unwrap()
}

#[test]
fn each_built_in_draws_at_its_anchor_shape_first_and_text_last() {
    let (mut world, anchor) = (World::new(), Anchor::BOTTOM_RIGHT);
    let triangle = Shape::polygon([v(5.0, 5.0), v(25.0, 5.0), v(5.0, 15.0)]);
    let looks = (
        Text::new("hi").anchor(anchor),
        Sprite::new(image()).anchor(anchor),
        triangle.anchor(anchor),
    );
    add(&mut world, (looks, Transform::at(100.0, 50.0)));
    let canvas = record(&mut world);
    let kinds: Vec<_> = canvas.calls().iter().map(|call| &call.kind).collect();
    assert!(matches!(
        kinds[..],
        [
            DrawKind::Fill { .. },
            DrawKind::Image { .. },
            DrawKind::Text { .. }
        ]
    ));
    assert!(
        canvas
            .calls()
            .iter()
            .all(|call| call.bounds.max.abs_diff_eq(v(100.0, 50.0), 1e-4))
    );
}

#[test]
fn a_flipped_sprite_stays_in_its_box() {
    let mut world = World::new();
    let mut sprite = Sprite::new(image())
        .anchor(Anchor::TOP_LEFT)
        .tint(Color::RED);
    sprite.flip_x = true;
    add(&mut world, sprite);
    let call = record(&mut world).calls()[0].clone();
    assert_eq!((call.bounds, call.color), (image().rect(), Color::RED));
    assert_eq!(call.transform.transform_point2(Vec2::ZERO), v(40.0, 0.0));
}

#[test]
fn a_sheet_refuses_a_bad_grid_and_a_missing_frame() {
    for (columns, rows) in [(0, 1), (3, 1), (1, 21)] {
        assert!(
            SpriteSheet::new(image(), columns, rows)
                .unwrap_err()
                .to_string()
                .contains("do not divide")
        );
    }
    let sheet = SpriteSheet::new(image(), 4, 2).unwrap();
    assert_eq!(sheet.frame(7), Some(Rect::new(30.0, 10.0, 10.0, 10.0)));
    assert!(
        sheet
            .sprite(8)
            .unwrap_err()
            .to_string()
            .ends_with("frames 0 to 7, not 8")
    );
}

#[test]
fn hit_areas_have_their_shapes() {
    assert!(
        HitArea::circle(10.0).contains(v(7.0, 7.0)) && !HitArea::circle(10.0).contains(v(8.0, 8.0))
    );
    let triangle =
        HitArea::polygon([v(5.0, 5.0), v(15.0, 5.0), v(5.0, 15.0)]).anchor(Anchor::TOP_LEFT);
    assert!(triangle.contains(v(1.0, 1.0)) && !triangle.contains(v(8.0, 8.0)));
    assert!(
        HitArea::everywhere()
            .anchor(Anchor::TOP_LEFT)
            .contains(v(-1e30, 0.0))
    );
    for empty in [
        HitArea::circle(0.0),
        HitArea::circle(-5.0),
        HitArea::rect(f32::NAN, 5.0),
        HitArea::polygon([Vec2::ZERO; 0]),
    ] {
        assert!(!empty.contains(Vec2::ZERO));
    }
}

#[test]
fn a_hook_can_ask_whether_a_world_point_is_in_an_area() -> Result<()> {
    let mut world = World::new();
    let pile = add(
        &mut world,
        (
            HitArea::rect(10.0, 10.0),
            Transform::at(100.0, 0.0).scaled(2.0),
        ),
    );
    assert!(
        world.hit_area_contains(pile, v(109.0, 0.0))?
            && !world.hit_area_contains(pile, v(111.0, 0.0))?
    );
    Ok(())
}

#[test]
fn the_debug_overlay_draws_bounds_areas_and_names_over_everything() -> Result<()> {
    let mut world = World::new();
    let scene = add(
        &mut world,
        children![(
            Name::new("ball"),
            Shape::circle(10.0),
            HitArea::circle(20.0)
        )],
    );
    add(&mut world, (Camera::new(scene).zoom(2.0), Opacity(0.5)));
    world.insert(world.root(), DebugOverlay::default())?;
    let canvas = record(&mut world);
    let widths = canvas.calls().iter().map(|call| call.bounds.width());
    assert!(widths.take(3).eq([40.0, 41.0, 81.0]));
    assert_eq!(canvas.calls()[1].color.a, 1.0);
    assert!(canvas.texts().eq(["ball"]));
    assert_eq!(world.hit_test(SCREEN / 2.0)?.count(), 1);
    Ok(())
}
