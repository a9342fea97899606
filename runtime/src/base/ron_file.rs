//! The RON of a file that holds one value, and that a player may edit.

use serde::{Serialize, de::DeserializeOwned};
use std::io;

/// Writes a line for each field or entry, with the same line endings on every system.
pub(crate) fn to_string(value: &impl Serialize) -> io::Result<String> {
    let layout = ron::ser::PrettyConfig::new()
        .new_line("\n")
        .compact_arrays(true);
    let text = ron::ser::to_string_pretty(value, layout).map_err(io::Error::other)?;
    Ok(text + "\n")
}

/// Reads a value, after any byte order mark. The error gives the line.
pub(crate) fn from_str<T: DeserializeOwned>(text: &str) -> io::Result<T> {
    ron::from_str(text.strip_prefix('\u{feff}').unwrap_or(text)).map_err(|error| {
        let message = format!("line {}: {}", error.span.end.line, error.code);
        io::Error::new(io::ErrorKind::InvalidData, message)
    })
}
