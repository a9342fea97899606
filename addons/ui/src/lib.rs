//! Layout, focus and widgets for the menus and HUDs of [Pleach](pleach) games.
//!
//! They are components on ordinary nodes, so an interface is written with `children![..]`, and nothing is registered.
//!
//! ```
//! use pleach::prelude::*;
//! use pleach_ui::{Menu, Panel, Toggle, ToggleChanged, button, heading};
//!
//! struct Subtitles(bool);
//!
//! #[derive(Component)]
//! struct Options;
//!
//! #[behavior]
//! impl Options {
//!     #[on]
//!     fn toggled(&self, event: &ToggleChanged, ctx: &mut Ctx) {
//!         ctx.insert_resource(Subtitles(event.is_on));
//!     }
//! }
//!
//! let rows = children![heading("Options"), Toggle::new("Subtitles", false), button("Back", pleach_ui::CloseMenu)];
//! let mut world = World::new();
//! world.spawn(world.root(), (Options, Menu::new(), children![(Panel::new(), rows)]))?;
//! world.input(Input::KeyDown(Key::Enter))?;
//! assert!(world.resource::<Subtitles>()?.0);
//! # Ok::<(), pleach::Error>(())
//! ```
//!
//! # Where to look
//!
//! | For | See |
//! |---|---|
//! | Rows, columns, grids and anchors | [`Layout`], [`LayoutBox`] |
//! | A screen that keys and gamepads can work | [`Menu`], [`MenuAction`], [`Focus`], [`Focusable`] |
//! | Words | [`heading`], [`label`], [`note`] |
//! | Controls | [`button`], [`Toggle`], [`Slider`], [`Choice`], [`TextField`], [`RebindRow`] |
//! | The rest | [`Panel`], [`ScrollList`], [`ProgressBar`] |
//! | The look | [`Theme`], [`BoxStyle`], [`NineSlice`], [`Scaling`] |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `serde` | Saving the components, and writing them in prefabs |

#![forbid(unsafe_code)]

mod focus;
mod layout;
mod menu;
mod menu_input;
mod number;
mod pass;
mod theme;
mod ticks;
mod widgets;

pub use focus::{Focus, FocusEnter, FocusLeave, Focusable};
pub use layout::{Align, Edges, Flow, Justify, Layout, LayoutBox, Length, Placement};
pub use menu::{CloseMenu, Menu};
pub use menu_input::{MenuAction, MenuInput};
pub use theme::{BoxStyle, NineSlice, Scaling, Theme};
pub use widgets::button::{ButtonFace, button};
pub use widgets::choice::{Choice, ChoiceChanged};
pub use widgets::label::{Label, heading, label, note};
pub use widgets::panel::Panel;
pub use widgets::progress_bar::ProgressBar;
pub use widgets::rebind_row::{BindingChanged, RebindRow};
pub use widgets::scroll_list::ScrollList;
pub use widgets::slider::{Slider, SliderChanged};
pub use widgets::text_field::{TextChanged, TextField, TextSubmitted};
pub use widgets::toggle::{Toggle, ToggleChanged};
