//! The screen on which the player changes the controls.

use pleach::{ActionSet, prelude::*};
use pleach_ui::{
    BindingChanged, CloseMenu, Layout, Menu, Panel, RebindRow, ScrollList, button, heading, note,
};

use crate::art::Stars;
use crate::controls::{self, Action};

const ADVICE: &str = "Choose an action to change it.";

#[derive(Clone)]
struct Reset;

/// Saves each change.
#[derive(Component)]
struct Rebinding;

/// The line that says what to do, or what has happened.
#[derive(Component)]
struct Message;

pub fn screen() -> impl Bundle {
    let parts = children![
        heading("CONTROLS"),
        (ScrollList::new(), RebindRow::<Action>::all()),
        (Message, note(ADVICE)),
        (
            Layout::grid(2),
            children![button("Reset", Reset), button("Back", CloseMenu)]
        ),
    ];
    let panel = (Panel::new(), Layout::column().width(620.0).gap(12.0), parts);
    let stars = (Stars::default(), Transform::from(-crate::FIELD.center()));
    (Rebinding, Menu::new().closable(), children![stars, panel])
}

#[behavior]
impl Rebinding {
    #[on]
    fn rebound(&self, event: &BindingChanged<Action>, ctx: &mut Ctx) -> HookResult {
        let swap =
            |other: Action| format!("{} and {} have swapped.", event.action.name(), other.name());
        save(event.swapped_with.map(swap), ctx)
    }

    #[on]
    fn reset(&self, _: &Reset, ctx: &mut Ctx) -> HookResult {
        ctx.bindings_mut::<Action>().reset();
        save(None, ctx)
    }
}

/// The game goes on if the file cannot be written.
fn save(news: Option<String>, ctx: &mut Ctx) -> HookResult {
    let message = controls::save(ctx)
        .err()
        .map(|error| error.to_string())
        .or(news);
    let line = ctx.single::<Message>()?;
    ctx.get_mut::<Text>(line)?
        .set(message.as_deref().unwrap_or(ADVICE));
    Ok(())
}
