//! Finding the assets that a file names.

use super::handles::CORE;
use crate::engine::links::outside;
use crate::{Asset, AssetError, Assets, Font, Handle, Image, WorldView};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::path::Path;

scoped_tls::scoped_thread_local!(static IS_WANTED: Cell<bool>);
scoped_tls::scoped_thread_local!(static WITHDRAWALS: RefCell<Vec<Box<dyn FnOnce()>>>);

/// Runs a load. If it fails, no later frame fails for an asset that only it asked for.
pub(super) fn withdrawing_on_error<T, E>(load: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    let withdrawals = RefCell::default();
    let result = WITHDRAWALS.set(&withdrawals, load);
    result.inspect_err(|_| {
        withdrawals
            .take()
            .into_iter()
            .for_each(|withdraw| withdraw())
    })
}

fn request<T: Asset>(assets: &Assets, name: &str) -> Handle<T> {
    let (handle, withdraw) = assets.load_revocably(name);
    if let Some(withdraw) = withdraw {
        WITHDRAWALS.with(|all| all.borrow_mut().push(Box::new(withdraw)));
    }
    handle
}

/// Runs serde code that has no world. It gives `None` if that needed an asset.
pub(super) fn without_assets<R>(work: impl FnOnce() -> R) -> Option<R> {
    let is_wanted = Cell::new(false);
    Some(IS_WANTED.set(&is_wanted, work)).filter(|_| !is_wanted.get())
}

fn assets() -> Result<Assets, String> {
    if IS_WANTED.is_set() {
        IS_WANTED.with(|is_wanted| is_wanted.set(true));
    } else if WITHDRAWALS.is_set() && CORE.is_set() {
        return Ok(CORE.with(|core| WorldView::of(core).assets().clone()));
    }
    Err(outside("the name of an asset"))
}

/// The images and fonts that one load has met.
#[derive(Default)]
pub(super) struct Found {
    images: RefCell<BTreeMap<String, Image>>,
    fonts: RefCell<BTreeMap<String, Font>>,
}

type Read<T> = fn(&Path) -> Result<T, AssetError>;

impl Found {
    pub fn image(&self, name: &str) -> Result<Image, String> {
        #[cfg(any(feature = "png", feature = "jpeg", feature = "webp"))]
        let read: Option<Read<Image>> = Some(|path| Image::load(path));
        #[cfg(not(any(feature = "png", feature = "jpeg", feature = "webp")))]
        let read = None;
        find(&self.images, name, read)
    }

    pub fn font(&self, name: &str) -> Result<Font, String> {
        #[cfg(feature = "ttf")]
        let read: Option<Read<Font>> = Some(|path| Font::load(path));
        #[cfg(not(feature = "ttf"))]
        let read = None;
        find(&self.fonts, name, read)
    }
}

/// The name of one that was read from a path is `file:` and the path. No file among the assets has a colon in its
/// name, so neither is mistaken for the other.
fn find<T: Asset>(
    found: &RefCell<BTreeMap<String, T>>,
    name: &str,
    read: Option<Read<T>>,
) -> Result<T, String> {
    if let Some(asset) = found.borrow().get(name) {
        return Ok(asset.clone());
    }
    let assets = assets()?;
    let asset = match (assets.get(name), name.strip_prefix("file:")) {
        (Ok(asset), _) => asset,
        (_, Some(path)) => read_file(path.as_ref(), read)?,
        (_, None) => request(&assets, name).wait().map_err(|error| {
            format!("{error}; if it is made in code, give it to `world.assets().insert({name:?}, ..)` before loading")
        })?,
    };
    found.borrow_mut().insert(name.into(), asset.clone());
    Ok(asset)
}

fn read_file<T>(path: &Path, read: Option<Read<T>>) -> Result<T, String> {
    let fault = match read {
        // Reading a device or a pipe might never end.
        _ if !path.is_file() => "there is no such file",
        Some(read) => return read(path).map_err(|error| error.to_string()),
        None => "the feature for its format is off",
    };
    Err(format!("cannot read {}: {fault}", path.display()))
}

/// A handle is its asset's name. It is read back only within a load, which starts to load the asset.
impl<T> Serialize for Handle<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de, T: Asset> Deserialize<'de> for Handle<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Ok(request(&assets().map_err(de::Error::custom)?, &name))
    }
}
