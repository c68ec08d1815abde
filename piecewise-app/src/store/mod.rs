//! What outlasts the program: settings, and the matches that were never finished.
//!
//! Both are JSON with a version, in the platform's usual folders. A damaged file gets a message and a
//! default, and is never overwritten without a copy.

mod autosave;
mod settings;

pub use autosave::{Abandoned, Autosave};
pub use settings::{Settings, Side};

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde_json::Value;

use crate::saving;
use piecewise_runtime::text::Text;

const VERSION: u64 = 1;
const FOLDER: &str = "piecewise";
const MOST_BYTES: u64 = 256 << 20;

#[derive(Clone)]
pub struct Store {
    settings: PathBuf,
    matches: PathBuf,
}

impl Store {
    /// `None` for a user who has no home.
    pub fn find() -> Option<Self> {
        let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
        let state = folders.state_dir().unwrap_or_else(|| folders.data_dir());
        Some(Self {
            settings: folders.config_dir().join(FOLDER).join("settings.json"),
            matches: state.join(FOLDER).join("matches"),
        })
    }
}

/// A file's text and what it says, or `None` if there is no such file.
fn read(path: &Path) -> Result<Option<(String, Value)>, String> {
    let text: io::Result<String> =
        File::open(path).and_then(|file| Text::new(file.take(MOST_BYTES)).collect());
    let text = match text {
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            return Ok(None);
        }
        text => text.map_err(|error| error.to_string())?,
    };
    let value: Value = serde_json::from_str(&text).map_err(|error| error.to_string())?;
    match value["version"].as_u64() {
        Some(VERSION) => Ok(Some((text, value))),
        Some(VERSION..) => Err("a later release wrote it".into()),
        _ => Err("it has no version".into()),
    }
}

/// Writes `value` in place of `expendable`, and returns its text.
fn write(path: &Path, mut value: Value, expendable: Option<&str>) -> io::Result<String> {
    value["version"] = VERSION.into();
    let text = format!("{value:#}\n");
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    saving::save(path, &text, expendable).map(|_| text)
}
