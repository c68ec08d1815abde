//! A folder of its own for each test's settings and autosaves, so that none touches a person's.

#![allow(dead_code, reason = "each test uses a part of it")]

use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn variables(&self) -> [(&str, PathBuf); 3] {
        ["HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"].map(|name| (name, self.0.path().into()))
    }

    fn folder(&self, on_macos: &str) -> PathBuf {
        self.0.path().join(if cfg!(target_os = "macos") { on_macos } else { "" }).join("piecewise")
    }

    fn matches_folder(&self) -> PathBuf {
        self.folder("Library/Application Support").join("matches")
    }

    pub fn store(&self, settings: &str, unfinished: &str) {
        let files = [
            (self.folder("Library/Preferences"), "settings.json", settings),
            (self.matches_folder(), "1-1.json", unfinished),
        ];
        for (folder, name, text) in files {
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join(name), text).unwrap();
        }
    }

    /// The text of each file in the folder of matches, but for those that are still being written.
    pub fn matches(&self) -> Vec<String> {
        let paths = fs::read_dir(self.matches_folder())
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path());
        paths
            .filter(|path| path.extension().is_some())
            .filter_map(|path| fs::read_to_string(path).ok())
            .collect()
    }

    pub fn wait_for_match_with(&self, text: &str) {
        let deadline = Instant::now() + Duration::from_mins(1);
        while !self.matches().iter().any(|kept| kept.contains(text)) {
            assert!(Instant::now() < deadline, "no autosave holds `{text}`");
            thread::sleep(Duration::from_millis(20));
        }
    }
}
