//! Playing a tween in a script.

use super::Tween;
use super::target::Target;
use crate::kit::aim::Aim;
use crate::scripts::node_is_gone;
use crate::{Entity, Result, Script};

/// # Tweens
impl<T> Script<T> {
    /// Plays a tween on the script's node, in the script's time. Dropping the future, as by losing a
    /// [race](Self::race), stops the tween where it is. No [`TweenFinished`](crate::TweenFinished) is sent.
    ///
    /// # Errors
    /// If the tween has a bad number, or the node lacks a component that it changes.
    pub async fn tween(&self, tween: Tween) -> Result<()> {
        self.tween_on(self.entity(), tween).await
    }

    /// Like [`tween`](Self::tween), on another node. It still plays in the script's time, so it moves that node even
    /// while the node is paused.
    ///
    /// # Errors
    /// As for `tween`, and if that node is despawned before the end.
    pub async fn tween_on(&self, node: Entity, mut tween: Tween) -> Result<()> {
        let duration = (!tween.is_endless()).then_some(tween.duration);
        tween.restart();
        self.each_frame(duration, |ctx, dt| {
            ctx.contains(node).then_some(()).ok_or_else(node_is_gone)?;
            let parent = ctx.parent(node).filter(|_| tween.aim == Aim::Parent);
            let mut target = Target::remote(parent.unwrap_or(node), ctx);
            Ok(tween.play(dt as f32, &mut target)?.then_some(()))
        })
        .await
    }
}
