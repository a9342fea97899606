//! The widgets. Each is one component, which draws itself in the theme.

pub(crate) mod button;
pub(crate) mod choice;
mod click_away;
pub(crate) mod label;
pub(crate) mod panel;
pub(crate) mod progress_bar;
pub(crate) mod rebind_row;
pub(crate) mod scroll_list;
pub(crate) mod slider;
pub(crate) mod text_field;
pub(crate) mod toggle;

mod grip;
mod line_editor;
mod row;
mod scroll_layout;
mod scroll_motion;
