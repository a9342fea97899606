//! The keys of a keyboard.

macro_rules! keys {
    ($($(#[$doc:meta])* $name:ident)*; $($letter:ident)*; $($digit:ident $number:literal)*) => {
        /// A key of the keyboard. For typed text, handle [`TextInput`](crate::TextInput) instead.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $($(#[$doc])* $name,)*
            $(#[doc = concat!("The key ", stringify!($letter), ".")] $letter,)*
            $(#[doc = concat!("The digit ", $number, ", in the top row or the keypad.")] $digit,)*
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
    /// Enter or Return, also on the keypad.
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
    /// The plus sign of the keypad.
    Plus
    /// A phone's back button.
    Back;
    Escape Tab Backspace Delete Insert Home End PageUp PageDown Pause CapsLock
    Apostrophe Backquote Backslash Comma Equal LeftBracket Minus Period RightBracket Semicolon Slash
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12;
    Digit0 0 Digit1 1 Digit2 2 Digit3 3 Digit4 4 Digit5 5 Digit6 6 Digit7 7 Digit8 8 Digit9 9
}
