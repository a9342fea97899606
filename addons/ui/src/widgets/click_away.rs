//! Ends the editing of a text field when something else is pressed.

use pleach::{Result, prelude::*};

use crate::Focus;

/// A child of a focused field outside the menus, which takes the focus away when something else is pressed.
#[derive(Component)]
#[component(transient, requires(HitArea::everywhere()))]
#[cfg_attr(feature = "serde", component(requires(pleach::Transient)))]
pub(super) struct ClickAway;

#[behavior]
impl ClickAway {
    #[on]
    fn pressed(&self, press: &Press, node: Entity, ctx: &mut Ctx) -> Result<()> {
        if let Some(field) = ctx.parent(node)
            && !ctx.hit_area_contains(field, press.world)?
        {
            ctx.resource_or_default::<Focus>().clear();
        }
        Ok(())
    }
}
