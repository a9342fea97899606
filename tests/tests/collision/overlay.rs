//! Hitboxes and contacts in the debug overlay.

use pleach::RecordingCanvas;
use pleach::glam::vec2;
use pleach::prelude::*;

use crate::stage::{Stage, square};

const ACTIVE: Color = Color::hex(0x3dff6e);
const TOUCHING: Color = Color::hex(0xffd23d);
const CONTACT: Color = Color::hex(0xff3d3d);

/// Returns the box round all that the overlay draws in one colour, to the nearest pixel inwards.
fn drawn(stage: &mut Stage, color: Color) -> Option<[Vec2; 2]> {
    let mut canvas = RecordingCanvas::new(vec2(200.0, 200.0));
    stage.render(&mut canvas).unwrap();
    let calls = canvas.calls().iter().filter(|call| call.color == color);
    let bounds = calls.map(|call| call.bounds).reduce(Rect::union)?;
    Some([bounds.min.ceil(), bounds.max.floor()])
}

#[test]
fn the_overlay_outlines_hitboxes_and_marks_their_contacts() {
    let mut stage = Stage::default();
    let root = stage.root();
    stage.insert(root, DebugOverlay::default()).unwrap();
    stage.add(20.0, 20.0, square(10.0));
    stage.add(30.0, 20.0, square(10.0));
    let egg = stage.add(100.0, 100.0, Hitbox::circle(10.0).unwrap());
    stage.get_mut::<Transform>(egg).unwrap().scale.x = 3.0;
    stage.frame();

    assert_eq!(
        drawn(&mut stage, ACTIVE),
        Some([vec2(70.0, 90.0), vec2(130.0, 110.0)])
    );
    assert_eq!(
        drawn(&mut stage, TOUCHING),
        Some([vec2(15.0, 15.0), vec2(35.0, 25.0)])
    );
    assert_eq!(
        drawn(&mut stage, CONTACT),
        Some([vec2(15.0, 13.0), vec2(35.0, 27.0)])
    );

    stage.get_mut::<DebugOverlay>(root).unwrap().hitboxes = false;
    assert_eq!(drawn(&mut stage, ACTIVE), None);
}
