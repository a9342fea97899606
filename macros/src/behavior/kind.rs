//! The hooks' names, and what to say about a name that is not one.

use crate::suggest;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// `on_load`, `on_mount` or `on_unmount`.
    Lifecycle,
    /// `update` or `late_update`.
    Tick,
    Render,
    Traversal,
    Handler,
}

const HOOKS: [(&str, Kind); 7] = [
    ("on_load", Kind::Lifecycle),
    ("on_mount", Kind::Lifecycle),
    ("update", Kind::Tick),
    ("late_update", Kind::Tick),
    ("render", Kind::Render),
    ("on_unmount", Kind::Lifecycle),
    ("update_subtree", Kind::Traversal),
];

/// Our hooks under the names that Flame, Godot, Unity and habit give them.
const HOOK_SYNONYMS: [(&str, &[&str]); 7] = [
    (
        "on_load",
        &[
            "load", "ready", "on_ready", "init", "awake", "start", "setup", "on_spawn",
        ],
    ),
    (
        "on_mount",
        &["mount", "mounted", "enter_tree", "on_add", "on_enable"],
    ),
    (
        "update",
        &[
            "process",
            "physics_process",
            "fixed_update",
            "tick",
            "on_update",
            "step",
        ],
    ),
    (
        "late_update",
        &["post_update", "after_update", "on_late_update"],
    ),
    ("render", &["draw", "paint", "on_render", "on_draw"]),
    (
        "on_unmount",
        &[
            "on_remove",
            "unmount",
            "exit_tree",
            "on_destroy",
            "on_disable",
            "on_despawn",
            "dispose",
        ],
    ),
    (
        "update_subtree",
        &["update_tree", "update_children", "traverse"],
    ),
];

/// Hooks elsewhere that are events here.
const EVENT_SYNONYMS: [(&str, &[&str]); 4] = [
    (
        "Tap",
        &[
            "on_tap",
            "on_tap_down",
            "on_tap_up",
            "on_click",
            "input",
            "unhandled_input",
        ],
    ),
    (
        "CollisionStart",
        &[
            "on_collision_start",
            "on_collision_enter",
            "on_body_entered",
        ],
    ),
    ("CollisionStay", &["on_collision", "on_collision_stay"]),
    (
        "CollisionEnd",
        &["on_collision_end", "on_collision_exit", "on_body_exited"],
    ),
];

impl Kind {
    pub fn of_hook(name: &str) -> Option<Self> {
        let hook = HOOKS.iter().find(|(hook, _)| *hook == name);
        hook.map(|&(_, kind)| kind)
    }
}

/// Explains that `name` is not a hook, and what its author most likely wants.
pub fn not_a_hook(name: &str) -> String {
    let hooks = HOOKS.map(|(hook, _)| hook);
    let synonym = |table: &[(&'static str, &[&str])]| {
        let is_name = |other: &&str| suggest::same_words(name, other);
        let row = table.iter().find(|(_, others)| others.iter().any(is_name));
        row.map(|&(ours, _)| ours)
    };
    let advice = if let Some(hook) = synonym(&HOOK_SYNONYMS) {
        format!("Pleach calls it `{hook}`")
    } else if let Some(event) = synonym(&EVENT_SYNONYMS) {
        format!("it is an event here, so write `#[on] fn {name}(&mut self, event: &{event})`")
    } else if let Some(hook) = suggest::nearest(name, hooks) {
        format!("did you mean `{hook}`?")
    } else {
        format!(
            "mark it `#[on]` if it handles an event, or move it to a plain `impl` block\n\
             the hooks are {}",
            suggest::list(hooks)
        )
    };
    format!("`{name}` is not a hook: {advice}")
}
