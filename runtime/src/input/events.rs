//! The events that pointers cause.

use glam::Vec2;

use super::{Pointer, PointerButton};

/// One point, in each of the three coordinate systems.
#[derive(Clone, Copy)]
pub(super) struct PointerPosition {
    pub screen: Vec2,
    pub world: Vec2,
    pub local: Vec2,
}

/// What every pointer event can be made from. The rest of its fields are their defaults.
pub(super) trait PointerEvent: 'static {
    fn new(at: PointerPosition, pointer: Pointer, button: PointerButton) -> Self;
}

macro_rules! pointer_events {
    (@initial) => { Default::default() };
    (@initial $value:expr) => { $value };
    ($(
        $(#[$doc:meta])*
        $name:ident $(($pointer:ident, $button:ident))? { $($(#[$field_doc:meta])* $field:ident: $type:ty $(= $initial:expr)?,)* }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            /// The pointer's position on the screen.
            pub screen: Vec2,
            /// Its position in world coordinates: those of the node's
            /// [`world_position`](crate::WorldView::world_position), whichever camera shows it.
            pub world: Vec2,
            /// Its position in the node's own coordinates.
            pub local: Vec2,
            $(
                /// The mouse, or which finger.
                pub $pointer: Pointer,
                /// The button that was pressed.
                pub $button: PointerButton,
            )?
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl $name {
            /// Makes the event for a test to hand to a handler: the mouse's, with all three
            /// positions at `position`.
            pub fn at(position: Vec2) -> Self {
                let at = PointerPosition { screen: position, world: position, local: position };
                PointerEvent::new(at, Pointer::Mouse, PointerButton::Primary)
            }
        }

        impl PointerEvent for $name {
            fn new(PointerPosition { screen, world, local }: PointerPosition, _pointer: Pointer, _button: PointerButton) -> Self {
                Self { screen, world, local, $($pointer: _pointer, $button: _button,)? $($field: pointer_events!(@initial $($initial)?),)* }
            }
        }
    )*};
}

pointer_events! {
    /// A finger or any mouse button went down on the node.
    ///
    /// It goes to the nodes under the pointer, front to back. For each of them, the press then ends
    /// in exactly one [`Tap`], [`DragEnd`] or [`PressCancel`]. A handler that calls
    /// [`stop_propagation`](crate::Ctx::stop_propagation) keeps the whole press from the nodes behind.
    Press(pointer, button) {}

    /// A finger or the primary mouse button was pressed and released on the node, which needs a
    /// [`HitArea`](crate::HitArea). Other buttons tap only a node with [`AnyButton`](crate::AnyButton).
    ///
    /// It goes to the nodes under the pointer, front to back. If a handler calls
    /// [`stop_propagation`](crate::Ctx::stop_propagation), those behind get a [`PressCancel`].
    Tap(pointer, button) {}

    /// A press on the node ended with neither a tap nor the end of a drag.
    ///
    /// The pointer slid off, another node took the tap or the drag, the system took the pointer
    /// away, the node was blocked from input, or the button is not one that it takes. A node that is
    /// despawned or detached gets it just before it unmounts.
    PressCancel(pointer, button) {
        /// Whether the node was being dragged.
        dragging: bool,
    }

    /// A press on the node is over. It follows the press's [`Tap`], [`DragEnd`] or [`PressCancel`].
    ///
    /// It suits a node that only shows whether it is held: handling `DragEnd` would make it take drags.
    PressEnd(pointer, button) {}

    /// A press on the node has moved 5 pixels. Its positions are those of the press.
    ///
    /// The drag goes to the front node that handles any drag event, and stays with it wherever the
    /// pointer goes, also if the node changes parent. The buttons that drag are those that [`Tap`].
    DragStart(pointer, button) {}

    /// The pointer that drags the node has moved. The first follows [`DragStart`] at once, so the
    /// deltas add up to the whole way from the press.
    ///
    /// The deltas leave out what the camera moves, so they can pan it. To keep a node under the pointer
    /// while the camera moves, handle [`DragTo`].
    Drag(pointer, button) {
        /// The movement in the coordinates of the node's parent: add it to the node's position.
        delta: Vec2,
        /// The movement in world coordinates.
        world_delta: Vec2,
        /// The movement on the screen.
        screen_delta: Vec2,
    }

    /// Where the dragged node belongs, for the point that was pressed to be under the pointer.
    ///
    /// It comes when the pointer moves, after the [`Drag`]. It also comes at the end of a frame in which
    /// the camera or the node's parent has moved under a still pointer.
    DragTo(pointer, button) {
        /// The place in the coordinates of the node's parent: make it the node's position.
        position: Vec2,
        /// How far `world` has moved since the last of these events, or since the press.
        world_delta: Vec2,
    }

    /// The pointer that dragged the node was released.
    DragEnd(pointer, button) {}

    /// A press has stayed on the node for half a second, and has not become a drag.
    ///
    /// The front node that handles it takes the press from the others. It can still be dragged, but is not
    /// tapped: a release gives it a [`PressCancel`]. The buttons that count are those that [`Tap`].
    LongPress(pointer, button) {}

    /// The node was tapped twice, within 0.4 seconds and 32 pixels. It follows the second [`Tap`], and goes to the
    /// front node that handles it. A third tap begins a new pair.
    DoubleTap(pointer, button) {}

    /// One of two fingers that went down on the node has moved. The positions are those of the point between them.
    ///
    /// The front node that handles it takes both presses as the second finger lands, so each ends in a
    /// [`PressCancel`]. The pinch stops when either finger lifts, and goes on if another joins the one that stayed.
    Pinch {
        /// The distance between the fingers, as a multiple of what it was at the last of these events: multiply a
        /// zoom by it.
        scale: f32 = 1.0,
        /// How far they have turned since then, in radians, clockwise on the screen.
        rotation: f32,
        /// How far the point between them has moved since then, in world coordinates.
        world_delta: Vec2,
        /// The same on the screen.
        screen_delta: Vec2,
    }

    /// The mouse came over the node, or the node came under the mouse.
    ///
    /// One node is hovered at a time: the front one that handles any hover event.
    HoverEnter {}

    /// The mouse moved over the hovered node.
    Hover {}

    /// The node is no longer hovered. Each [`HoverEnter`] is followed by exactly one.
    HoverLeave {}

    /// The wheel turned over the node. It goes front to back, until a handler stops it.
    Scroll {
        /// How far, in notches. Positive values are towards the right and the bottom of a page.
        delta: Vec2,
    }
}

/// The mouse came over the [`HitArea`](crate::HitArea) of the node or of any descendant. The node needs
/// no area of its own, and the descendant needs no handler.
///
/// Moving from one descendant to another sends nothing. Outer nodes get it before inner ones. It takes
/// [`HoverEnter`] from no node, and an unrelated node in front that handles a hover event keeps it away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HoverWithinEnter;

/// The mouse is no longer over the node or any descendant. Each [`HoverWithinEnter`] is followed by
/// exactly one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HoverWithinLeave;
