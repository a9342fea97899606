//! A save finds the files of its images again.

use pleach::prelude::*;
use pleach::{Assets, Result};

#[test]
fn an_image_is_read_again_from_the_assets_or_from_its_path() -> Result<()> {
    let folder = crate::scratch("saves");
    let path = folder.join("dot.png");
    Image::from_fn(3, 2, |_, _| Color::RED)?.save_png(&path)?;

    for image in [
        Image::load(&path)?,
        Assets::folder(&folder).load("dot.png").wait()?,
    ] {
        let mut world = World::new();
        let top = world.spawn(world.root(), Sprite::new(image.clone()))?;
        let mut later = World::new();
        later.set_assets(Assets::folder(&folder));
        let top = later.load_from_str(later.root(), &world.save_to_string(top)?)?;
        let found = &later.get::<Sprite>(top)?.image;
        assert_eq!((found.name(), found.size()), (image.name(), image.size()));
    }
    Ok(())
}

/// Tests run in the package's folder, so this names a file both there and in a folder of assets.
const PATH: &str = "tests/files/images/baseline.jpg";

#[test]
fn an_asset_and_a_file_with_the_same_path_are_told_apart() -> Result<()> {
    let folder = crate::scratch("same_path");
    let asset = folder.join(PATH);
    std::fs::create_dir_all(asset.parent().unwrap()).unwrap();
    // An image is known by its bytes, whatever its extension.
    Image::from_fn(1, 99, |_, _| Color::RED)?.save_png(asset)?;

    let images = [
        Assets::folder(&folder).load(PATH).wait()?,
        Image::load(PATH)?,
    ];
    assert_ne!(images[0].size(), images[1].size());
    let mut world = World::new();
    for image in &images {
        world.spawn(world.root(), Sprite::new(image.clone()))?;
    }
    let mut later = World::new();
    later.set_assets(Assets::folder(&folder));
    later.load_from_str(later.root(), &world.save_to_string(world.root())?)?;
    later.settle()?;
    let sizes: Vec<_> = (later.children(later.root()))
        .map(|node| later.get::<Sprite>(node).unwrap().image.size())
        .collect();
    assert_eq!(sizes, images.map(|image| image.size()));
    Ok(())
}

#[test]
fn a_font_is_looked_for_only_where_its_name_says() -> Result<()> {
    const FONT: &str = "tests/cpu/files/digits.ttf";
    let folder = crate::scratch("font_path");
    let path = folder.join("a.ttf");
    std::fs::copy(FONT, &path).unwrap();
    let load = |name: &str| {
        let mut world = World::new();
        world.set_assets(Assets::folder(&folder));
        let text =
            format!(r#"(nodes: [(components: {{"pleach:text": (style: (font: {name:?}))}})])"#);
        world.load_from_str(world.root(), &text)
    };
    load(Font::load(&path)?.name().unwrap())?;
    load("a.ttf")?;
    assert!(load(FONT).is_err());
    let error = load("file:a.ttf").unwrap_err().to_string();
    assert!(
        error.contains("cannot read a.ttf: there is no such file"),
        "{error}"
    );
    Ok(())
}
