//! What a game can change about its window.

use pleach::glam::Vec2;
use pleach::{Color, Error, Image, Rect, Result};

/// The resource through which a game reads and changes its window. A change shows in the same frame, or as soon
/// as the system carries it out.
///
/// [`App`](crate::App) adds it. For a test with no window, insert the default one.
///
/// ```
/// use pleach::prelude::*;
/// use pleach_app::WindowSettings;
///
/// #[derive(Component)]
/// struct Shortcuts;
///
/// #[behavior]
/// impl Shortcuts {
///     #[on]
///     fn pressed(&self, event: &KeyDown, mut window: ResMut<WindowSettings>) {
///         if event.key == Key::F11 {
///             window.fullscreen = !window.fullscreen;
///         }
///     }
/// }
///
/// let mut world = World::new();
/// world.insert_resource(WindowSettings::default());
/// world.spawn(world.root(), Shortcuts)?;
/// world.input(Input::KeyDown(Key::F11))?;
/// assert!(world.resource::<WindowSettings>()?.fullscreen);
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WindowSettings {
    /// The title of the window or the page.
    pub title: String,
    /// Its size when it is not fullscreen, in logical pixels. Each side is from 1 to 16,384. It follows the
    /// player's resizing. [`Screen`](pleach::Screen) has the size that is drawn now.
    pub size: Vec2,
    /// Whether the player can resize it. In a browser, it then fills the page.
    pub resizable: bool,
    /// Whether it fills the screen, with no border. A browser allows that only just after a click or a key, and
    /// an iPhone never does. It turns false if it is refused, or when the player leaves fullscreen by the system's
    /// own means, which X11 does not report.
    pub fullscreen: bool,
    /// Whether frames wait for the screen's refresh. In a browser they always do.
    pub vsync: bool,
    /// The colour with which each frame starts. Its alpha is ignored.
    pub background: Color,
    /// The icon of the title bar and the task bar, on Windows and X11. Other systems take it from the game's
    /// package or page.
    pub icon: Option<Image>,
    /// The look of the mouse over the window.
    pub cursor: Cursor,
    /// Whether the mouse is kept inside the window while that has the focus. macOS and browsers cannot do so.
    pub confine_cursor: bool,
    /// Where on the screen text is being edited. While it is set, keys go through the system's input method, which
    /// shows its candidates beside this, and the window broadcasts [`TextComposition`](pleach::TextComposition).
    /// Leave it `None` during play. Browsers have no input method here.
    pub text_area: Option<Rect>,
}

impl Default for WindowSettings {
    fn default() -> Self {
        Self {
            title: String::new(),
            size: Vec2::new(800.0, 600.0),
            resizable: true,
            fullscreen: false,
            vsync: true,
            background: Color::BLACK,
            icon: None,
            cursor: Cursor::default(),
            confine_cursor: false,
            text_area: None,
        }
    }
}

impl WindowSettings {
    pub(crate) fn check(&self) -> Result<()> {
        let (Vec2 { x, y }, most) = (self.size, Image::MAX_SIDE);
        let is_possible = |side| (1.0..=most as f32).contains(&side);
        if !is_possible(x) || !is_possible(y) {
            return Err(Error::other(format!(
                "a window cannot be {x} by {y}: each side must be from 1 to {most}"
            )));
        }
        if self.title.contains('\0') {
            return Err(Error::other("a window's title cannot hold a NUL character"));
        }
        self.cursor.check()
    }
}

/// The look of the mouse, for [`WindowSettings::cursor`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Cursor {
    /// The system's usual arrow.
    #[default]
    Arrow,
    /// None at all.
    Hidden,
    /// A pointing hand, as over a link.
    Hand,
    /// A bar, as over text.
    Text,
    /// A thin cross.
    Crosshair,
    /// An open hand.
    Grab,
    /// A closed hand.
    Grabbing,
    /// Arrows to the left and right.
    ResizeHorizontal,
    /// Arrows up and down.
    ResizeVertical,
    /// A sign that something cannot be done.
    NotAllowed,
    /// A sign that the game is busy.
    Wait,
    /// An image of up to 128 pixels a side, and the pixel of it that points.
    Image(Image, Vec2),
}

impl Cursor {
    /// Browsers ignore a larger one.
    const LARGEST: u32 = 128;

    fn check(&self) -> Result<()> {
        let Self::Image(image, hotspot) = self else {
            return Ok(());
        };
        let (width, height, most) = (image.width(), image.height(), Self::LARGEST);
        if width.max(height) > most {
            Err(Error::other(format!(
                "a cursor cannot be {width} by {height}: each side must be at most {most}"
            )))
        } else if !(hotspot.cmpge(Vec2::ZERO) & hotspot.cmplt(image.size())).all() {
            Err(Error::other(format!(
                "a cursor of {width} by {height} has no pixel at {hotspot} to point with"
            )))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cursor_must_be_small_and_point_with_one_of_its_pixels() {
        let check = |side, hotspot| {
            let image = Image::from_fn(side, 4, |_, _| Color::RED).unwrap();
            Cursor::Image(image, hotspot).check()
        };
        assert!(check(128, Vec2::new(127.0, 3.0)).is_ok());
        assert!(check(129, Vec2::ZERO).is_err());
        for hotspot in [Vec2::new(8.0, 0.0), Vec2::NEG_Y, Vec2::NAN] {
            assert!(check(8, hotspot).is_err());
        }
    }
}
