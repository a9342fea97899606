use pleach::prelude::*;
use pleach::{Assets, TextAlign};

use crate::{FILES, picture};

fn world() -> World {
    let mut world = World::new();
    world.set_assets(Assets::folder(FILES));
    world
}

#[test]
fn a_text_comes_back_with_its_effects_and_all_that_was_done_to_its_font() -> pleach::Result<()> {
    let mut world = world();
    let load = |name| world.assets().load::<Font>(name).wait();
    let font = (load("variable.ttf")?.weight(650.0)?)
        .fallback(load("hebrew.ttf")?.pixelated(20))
        .fallback(Font::pixel());
    let text = (Text::new("Hedge ")
        .colored("מצא", Color::RED)
        .then(" 12345"))
    .font(font)
    .anchor(Anchor::TOP_LEFT)
    .wrap(90.0)
    .align(TextAlign::End)
    .line_height(1.5)
    .outline(1.0, Color::BLUE)
    .shadow(Vec2::ONE, Color::BLACK)
    .reveal(12);
    let node = world.spawn(world.root(), text.clone())?;
    world.settle()?;

    let saved = world.save_to_string(node)?;
    // The fixtures have no variable font, so the stored name of this field is held here.
    assert!(saved.contains(r#"(name: "variable.ttf", weight: Some(650.0),"#));
    for file in [saved.as_bytes(), &world.save_to_bytes(node)?] {
        let mut later = self::world();
        let node = later.load_from_bytes(later.root(), file)?;
        assert!(picture(later.get::<Text>(node)?).rgba() == picture(&text).rgba());
        later.settle()?;
        assert_eq!(later.save_to_string(node)?, saved);
    }

    let mut later = self::world();
    let error = later.load_from_str(later.root(), &saved.replace("variable.ttf", "latin.ttf"));
    assert!(
        error
            .unwrap_err()
            .to_string()
            .contains("not a variable font")
    );
    Ok(())
}
