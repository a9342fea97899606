//! The keys of a keyboard.

macro_rules! keys {
    ($($(#[$doc:meta])* $name:ident)*; $($letter:ident)*; $($digit:ident $pad:ident $number:literal)*) => {
        /// A key of the keyboard. For typed text, handle [`TextInput`](crate::TextInput) instead.
        ///
        /// A key is named for its place on a US keyboard, as far as the back end can tell: under X11,
        /// macroquad's follows the player's layout. Later versions may add keys anywhere in the order, so
        /// do not store a key as a number.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $($(#[$doc])* $name,)*
            $(#[doc = concat!("The key ", stringify!($letter), ".")] $letter,)*
            $(#[doc = concat!("The digit ", $number, " in the top row.")] $digit,)*
            $(#[doc = concat!("The digit ", $number, " of the keypad.")] $pad,)*
        }
    };
}

keys! {
    /// The left arrow.
    Left
    /// The right arrow.
    Right
    /// The up arrow.
    Up
    /// The down arrow.
    Down
    /// The space bar.
    Space
    /// Enter or Return.
    Enter
    /// The left Shift key.
    LeftShift
    /// The right Shift key.
    RightShift
    /// The left Control key.
    LeftControl
    /// The right Control key.
    RightControl
    /// The left Alt or Option key.
    LeftAlt
    /// The right Alt or Option key.
    RightAlt
    /// The left Windows or Command key.
    LeftSuper
    /// The right Windows or Command key.
    RightSuper
    /// The Enter key of the keypad.
    NumpadEnter
    /// The plus sign of the keypad.
    NumpadAdd
    /// The minus sign of the keypad.
    NumpadSubtract
    /// The times sign of the keypad.
    NumpadMultiply
    /// The division sign of the keypad.
    NumpadDivide
    /// The decimal point of the keypad.
    NumpadDecimal
    /// The equals sign of the keypad.
    NumpadEqual
    /// A phone's back button.
    Back;
    Escape Tab Backspace Delete Insert Home End PageUp PageDown Pause CapsLock
    Apostrophe Backquote Backslash Comma Equal LeftBracket Minus Period RightBracket Semicolon Slash
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12;
    Digit0 Numpad0 0 Digit1 Numpad1 1 Digit2 Numpad2 2 Digit3 Numpad3 3 Digit4 Numpad4 4
    Digit5 Numpad5 5 Digit6 Numpad6 6 Digit7 Numpad7 7 Digit8 Numpad8 8 Digit9 Numpad9 9
}
