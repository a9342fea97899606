//! Waiting for an animation in a script.

use super::{AnimationFinished, Ending, SpriteAnimation};
use crate::kit::clock::Playback;
use crate::scripts::{Script, node_is_gone};
use crate::{Entity, Error, Result};

/// # Animations
impl<T> Script<T> {
    /// Waits until a node's [`SpriteAnimation`] has played to its end. It first looks in the next update, so
    /// that it finds one which has just been inserted. The end counts even if the game starts another clip at once.
    ///
    /// # Errors
    /// If the node has no animation, or one that loops or has failed. Also if the node is despawned, unless
    /// the animation is one that [despawns](SpriteAnimation::then_despawn) it.
    pub async fn animation(&self, node: Entity) -> Result<()> {
        self.each_frame(None, |ctx, _| {
            ctx.contains(node)
                .then_some(Some(()))
                .ok_or_else(node_is_gone)
        })
        .await?;
        let mut endings = self.events::<AnimationFinished>(node)?;
        self.next_frame().await;
        // A short one may have come and gone within that frame.
        let mut ending = Ending::Despawn;
        self.each_frame(None, |ctx, _| {
            if endings.take_oldest().is_some_and(|end| end.source == node) {
                return Ok(Some(()));
            }
            if !ctx.contains(node) {
                return (ending == Ending::Despawn)
                    .then_some(Some(()))
                    .ok_or_else(node_is_gone);
            }
            let animation = ctx.get::<SpriteAnimation>(node)?;
            ending = animation.ending;
            if animation.loops() || animation.state == Playback::Failed {
                return Err(Error::Gone {
                    awaited: "an animation that loops or has failed",
                });
            }
            Ok(animation.is_finished().then_some(()))
        })
        .await
    }
}
