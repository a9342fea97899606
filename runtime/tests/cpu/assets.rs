use std::io::ErrorKind;
use std::path::PathBuf;

use pleach::glam::Vec2;
use pleach::{Canvas, Color, CpuCanvas, Font, Image, TextStyle};

const DIGITS: &[u8] = include_bytes!("files/digits.ttf");

fn scratch(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name)
}

#[test]
fn a_saved_image_loads_unchanged() {
    let image = Image::from_fn(5, 3, |x, y| Color::rgba8(x as u8, y as u8, 200, 100)).unwrap();
    image.save_png(scratch("round_trip.png")).unwrap();
    let loaded = Image::load(scratch("round_trip.png")).unwrap();
    assert_eq!((loaded.size(), loaded.rgba()), (image.size(), image.rgba()));
}

#[test]
fn every_kind_of_png_loads() {
    for kind in [
        "gray1",
        "gray16",
        "gray_alpha",
        "palette",
        "rgb16",
        "interlaced",
    ] {
        let path = format!("{}/tests/cpu/files/{kind}.png", env!("CARGO_MANIFEST_DIR"));
        let image = Image::load(path).unwrap();
        assert_eq!(image.rgba(), [0, 0, 0, 255, 255, 255, 255, 255], "{kind}");
    }
}

#[test]
fn a_missing_file_is_named() {
    let errors = [
        Image::load("art/none").unwrap_err(),
        Font::load("art/none").unwrap_err(),
        CpuCanvas::new(1, 1)
            .unwrap()
            .save_png("art/none")
            .unwrap_err(),
    ];
    for error in errors {
        assert!(error.to_string().contains("`art/none`"), "{error}");
        assert_eq!(error.io_kind(), Some(ErrorKind::NotFound));
    }
}

#[test]
fn a_file_that_is_cut_short_is_named() {
    let path = scratch("cut_short");
    let image = Image::from_fn(40, 40, |x, y| Color::hex(x * y * 9973)).unwrap();
    image.save_png(&path).unwrap();
    let png = std::fs::read(&path).unwrap();
    for bytes in [&[], &png[..png.len() / 2], &DIGITS[..DIGITS.len() / 2]] {
        std::fs::write(&path, bytes).unwrap();
        for error in [
            Image::load(&path).unwrap_err(),
            Font::load(&path).unwrap_err(),
        ] {
            assert!(error.to_string().contains("cut_short`"), "{error}");
        }
    }
}

#[test]
fn an_impossible_size_is_refused() {
    let error = Image::from_rgba(2, 2, vec![0; 15]).unwrap_err();
    assert!(error.to_string().ends_with("take 16 bytes, not 15"));
    assert!(Image::from_fn(0, 4, |_, _| Color::RED).is_err());
    assert!(CpuCanvas::new(65_537, 1).is_err());
}

#[test]
fn the_bundled_font_draws_as_the_font_that_it_was_made_from() {
    let draw = |font| {
        let mut canvas = CpuCanvas::new(300, 60).unwrap();
        let style = TextStyle::new(40.0).font(font);
        canvas.draw_text("0123 456789", Vec2::new(150.0, 30.0), &style);
        canvas.to_image().rgba().to_vec()
    };
    let (bundled, loaded) = (
        draw(Font::default()),
        draw(Font::from_bytes(DIGITS).unwrap()),
    );
    assert!(bundled.contains(&255));
    assert!(bundled.iter().zip(loaded).all(|(a, b)| a.abs_diff(b) <= 8));
}
