//! Keeping a value of the game's own, such as its settings.

use super::UserFiles;
use crate::base::ron_file;
use crate::canvas::AssetError;
use serde::{Serialize, de::DeserializeOwned};

/// # Values
///
/// These need the feature `serde`. The files are RON, so a player can edit them.
impl UserFiles {
    /// Reads what [`write_value`](Self::write_value) wrote, or gives `None` if there is no such file.
    ///
    /// Mark the type `#[serde(default)]`, so that older files still open when it gains a field.
    ///
    /// ```
    /// # use pleach::UserFiles;
    /// #[derive(serde::Serialize, serde::Deserialize, Default)]
    /// #[serde(default)]
    /// struct Settings {
    ///     volume: f32,
    /// }
    ///
    /// let files = UserFiles::in_memory();
    /// files.write_value("settings.ron", &Settings { volume: 0.5 })?;
    /// let settings: Settings = files.read_value("settings.ron")?.unwrap_or_default();
    /// assert_eq!(settings.volume, 0.5);
    /// # Ok::<(), pleach::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`read`](Self::read), or if the text does not fit the type. The error gives the line.
    pub fn read_value<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, AssetError> {
        let value = self.read(name)?.map(|text| ron_file::from_str(&text));
        value
            .transpose()
            .map_err(|cause| self.error("read", name, cause))
    }

    /// Makes or replaces a file that holds a value.
    ///
    /// # Errors
    /// As for [`write`](Self::write), or if the value cannot be written and read back. The old file then stays.
    pub fn write_value<T>(&self, name: &str, value: &T) -> Result<(), AssetError>
    where
        T: Serialize + DeserializeOwned,
    {
        let text = ron_file::to_string(value)
            .and_then(|text| ron_file::from_str::<T>(&text).map(|_| text))
            .map_err(|cause| self.error("write", name, cause))?;
        self.write(name, &text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Serialize, serde::Deserialize, Debug, PartialEq)]
    struct Settings {
        #[serde(skip_serializing_if = "String::is_empty")]
        name: String,
    }

    fn named(name: &str) -> Settings {
        Settings { name: name.into() }
    }

    #[test]
    fn a_file_edited_on_windows_opens_and_a_bad_one_names_its_line() -> crate::Result<()> {
        let files = UserFiles::in_memory();
        assert_eq!(files.read_value::<Settings>("a.ron")?, None);
        files.write("a.ron", "\u{feff}(\r\n  name: \"Ada\",\r\n)\r\n")?;
        assert_eq!(files.read_value("a.ron")?, Some(named("Ada")));

        files.write("a.ron", "(\n  name: 7,\n)")?;
        let error = files.read_value::<Settings>("a.ron").unwrap_err();
        let error = error.to_string();
        assert!(
            error.contains("a.ron") && error.contains("line 2"),
            "{error}"
        );
        Ok(())
    }

    #[test]
    fn a_value_that_would_not_open_again_leaves_the_old_file() -> crate::Result<()> {
        let files = UserFiles::in_memory();
        files.write_value("a.ron", &named("Ada"))?;
        assert!(files.write_value("a.ron", &named("")).is_err());
        assert_eq!(files.read("a.ron")?.unwrap(), "(\n    name: \"Ada\",\n)\n");
        Ok(())
    }
}
