use pleach::glam::Vec2;
use pleach::{Anchor, Canvas, Color, CpuCanvas, Font, Rect, TextStyle};

use crate::v;

#[test]
fn lines_stack_and_the_widest_gives_the_width() {
    let style = TextStyle::new(20.0);
    let (one, two) = (style.measure("wide line"), style.measure("i\r\nwide line"));
    assert_eq!(two, v(one.x, 2.0 * one.y));
    assert_eq!(style.measure(""), v(0.0, one.y));
}

#[test]
fn text_wraps_between_words_and_splits_a_word_that_cannot_fit() {
    let plain = TextStyle::new(20.0);
    let wrapped = plain.clone().wrap(plain.measure("one two").x + 1.0);
    assert_eq!(
        wrapped.measure("one two one two   one"),
        plain.measure("one two\none two\none")
    );
    let narrow = plain.clone().wrap(0.0);
    assert_eq!(narrow.measure("aéb"), plain.measure("a\né\nb"));
}

#[test]
fn ink_stays_inside_the_anchored_bounds() {
    for anchor in [Anchor::TOP_LEFT, Anchor::CENTER, Anchor::BOTTOM_RIGHT] {
        let (style, text) = (TextStyle::new(20.0).anchor(anchor), "Hg\nHÉHH");
        let mut canvas = CpuCanvas::new(200, 200).unwrap();
        canvas.draw_text(text, Vec2::splat(100.0), &style);
        let image = canvas.to_image();
        let ink = (0..200 * 200)
            .map(|index| (index % 200, index / 200))
            .filter(|&(x, y)| image.pixel(x, y) != Some(Color::TRANSPARENT))
            .map(|(x, y)| Rect::new(x as f32, y as f32, 1.0, 1.0))
            .reduce(Rect::union)
            .unwrap();
        let bounds = style.bounds(text).translated(Vec2::splat(100.0));
        assert_eq!(ink.intersection(bounds), ink);
        assert!(ink.size().cmpgt(bounds.size() * 0.75).all());
    }
}

#[test]
fn the_bundled_fonts_have_european_letters_and_card_suits() {
    for font in [Font::default(), Font::bold()] {
        assert!("Az ñŁß€→♠♥♦♣★".chars().all(|letter| font.has_glyph(letter)));
        assert!(!font.has_glyph('漢'));
    }
}
