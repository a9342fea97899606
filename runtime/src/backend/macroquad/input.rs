//! Translates macroquad's events.

use std::marker::PhantomData;

use glam::Vec2;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{is_mouse_button_down, mouse_position, simulate_mouse_with_touch};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};
use macroquad::window::{screen_dpi_scale, screen_height, screen_width};

use crate::input::{Input, Key, Pointer, PointerButton};

/// What miniquad reports for one notch of the wheel. It passes on each platform's own unit.
const NOTCH: Vec2 = if cfg!(target_os = "windows") {
    Vec2::new(120.0, -120.0)
} else if cfg!(target_os = "macos") {
    Vec2::splat(-10.0)
} else if cfg!(target_family = "wasm") {
    Vec2::splat(-100.0)
} else {
    Vec2::splat(-1.0)
};

const BUTTONS: [(MouseButton, PointerButton); 3] = [
    (MouseButton::Left, PointerButton::Primary),
    (MouseButton::Right, PointerButton::Secondary),
    (MouseButton::Middle, PointerButton::Middle),
];

/// Collects macroquad's input, for a game that keeps its own macroquad loop. Needs the feature
/// `macroquad`.
#[derive(Debug)]
pub struct MacroquadInput {
    subscriber: usize,
    /// The size and the scale that were last reported.
    screen: Option<(Vec2, f32)>,
    collector: Collector,
    /// It works only on the window's thread.
    thread: PhantomData<*const ()>,
}

impl MacroquadInput {
    /// Starts listening. It also stops macroquad from reporting each touch as a click as well.
    ///
    /// # Panics
    /// If macroquad has not opened its window on this thread.
    #[expect(clippy::new_without_default, reason = "it needs a window")]
    pub fn new() -> Self {
        simulate_mouse_with_touch(false);
        Self {
            subscriber: register_input_subscriber(),
            screen: None,
            collector: Collector::default(),
            thread: PhantomData,
        }
    }

    /// Returns what has happened since the last call, in order. Call it once a frame. The first
    /// call reports the window's size.
    pub fn poll(&mut self) -> impl Iterator<Item = Input> {
        let collector = &mut self.collector;
        collector.dpi = screen_dpi_scale();
        let (size, scale) = (Vec2::new(screen_width(), screen_height()), collector.dpi);
        if self.screen.replace((size, scale)) != Some((size, scale)) {
            collector.inputs.push(Input::Resize { size, scale });
        }
        repeat_all_miniquad_input(collector, self.subscriber);
        for (theirs, ours) in BUTTONS {
            if is_mouse_button_down(theirs) {
                collector.drop_false_releases(ours);
            }
        }
        collector.inputs.drain(..)
    }
}

#[derive(Debug, Default)]
struct Collector {
    inputs: Vec<Input>,
    dpi: f32,
}

impl Collector {
    /// Events come in physical pixels.
    fn logical(&self, x: f32, y: f32) -> Vec2 {
        Vec2::new(x, y) / self.dpi
    }

    /// When a drag comes back into the window, macroquad replays that as a release. A button that
    /// is still down has had no true release since its last press.
    fn drop_false_releases(&mut self, held: PointerButton) {
        for input in self.inputs.iter_mut().rev() {
            match *input {
                Input::PointerDown(Pointer::Mouse, button, _) if button == held => break,
                Input::PointerUp(Pointer::Mouse, button, position) if button == held => {
                    *input = Input::move_to(position);
                }
                _ => {}
            }
        }
    }
}

impl EventHandler for Collector {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.inputs.push(Input::move_to(self.logical(x, y)));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.inputs.push(Input::Scroll {
            position: mouse_position().into(),
            delta: Vec2::new(x, y) / NOTCH,
        });
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        let down = |button| Input::PointerDown(Pointer::Mouse, button, self.logical(x, y));
        self.inputs.extend(to_button(button).map(down));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        let up = |button| Input::PointerUp(Pointer::Mouse, button, self.logical(x, y));
        self.inputs.extend(to_button(button).map(up));
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let (finger, position) = (Pointer::Touch(id), self.logical(x, y));
        self.inputs.push(match phase {
            TouchPhase::Started => Input::PointerDown(finger, PointerButton::Primary, position),
            TouchPhase::Moved => Input::PointerMove(finger, position),
            TouchPhase::Ended => Input::PointerUp(finger, PointerButton::Primary, position),
            TouchPhase::Cancelled => Input::PointerCancel(finger),
        });
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        // macOS reports arrows and function keys as characters of this private range.
        if !character.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&character) {
            self.inputs.push(Input::Text(character));
        }
    }

    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, _: bool) {
        self.inputs.extend(to_key(key).map(Input::KeyDown));
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.inputs.extend(to_key(key).map(Input::KeyUp));
    }

    /// miniquad also reports the loss of focus this way.
    fn window_minimized_event(&mut self) {
        self.inputs.push(Input::FocusLost);
    }
}

fn to_button(button: MouseButton) -> Option<PointerButton> {
    let pair = BUTTONS.into_iter().find(|&(theirs, _)| theirs == button);
    pair.map(|(_, ours)| ours)
}

fn to_key(code: KeyCode) -> Option<Key> {
    macro_rules! table {
        ($($same:ident)*; $($theirs:ident => $ours:ident),*) => {
            match code {
                $(KeyCode::$same => Some(Key::$same),)*
                $(KeyCode::$theirs => Some(Key::$ours),)*
                _ => None,
            }
        };
    }
    table! {
        Left Right Up Down Space Back LeftShift RightShift LeftControl RightControl LeftAlt RightAlt
        LeftSuper RightSuper Escape Tab Backspace Delete Insert Home End PageUp PageDown Pause
        CapsLock Apostrophe Backslash Comma LeftBracket RightBracket Semicolon Enter Minus Equal Period Slash
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12;
        GraveAccent => Backquote, KpEnter => NumpadEnter, KpAdd => NumpadAdd, KpSubtract => NumpadSubtract,
        KpMultiply => NumpadMultiply, KpDivide => NumpadDivide, KpDecimal => NumpadDecimal, KpEqual => NumpadEqual,
        Key0 => Digit0, Key1 => Digit1, Key2 => Digit2, Key3 => Digit3, Key4 => Digit4,
        Key5 => Digit5, Key6 => Digit6, Key7 => Digit7, Key8 => Digit8, Key9 => Digit9,
        Kp0 => Numpad0, Kp1 => Numpad1, Kp2 => Numpad2, Kp3 => Numpad3, Kp4 => Numpad4,
        Kp5 => Numpad5, Kp6 => Numpad6, Kp7 => Numpad7, Kp8 => Numpad8, Kp9 => Numpad9
    }
}
