//! The games that a program offers, and the files of rules that it watches.

use std::cell::LazyCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use crate::any_game::AnyGame;

/// What a program that links the compiler lends to the front ends.
pub struct Catalog {
    /// The bundled games, which are listed only if someone looks.
    pub games: LazyCell<Vec<Listed>>,
    /// Compiles a `.game` file.
    pub compile: fn(&Path) -> Compiled,
}

/// A game on offer.
pub struct Listed {
    /// Its name, as in `ConnectFour`.
    pub name: String,
    /// The first line of its doc.
    pub summary: String,
    /// Its first state, which is worked out when it is first wanted.
    pub start: LazyCell<AnyGame, Box<dyn FnOnce() -> AnyGame>>,
}

/// What came of compiling a file.
pub struct Compiled {
    /// `None` if there is an error.
    pub start: Option<AnyGame>,
    /// Errors and warnings, as plain text.
    pub diagnostics: Vec<String>,
    /// Every file that was read.
    pub paths: Vec<PathBuf>,
}

/// Notices when a file of rules, or one that it needs, is saved.
pub struct Watch {
    pub path: PathBuf,
    files: Vec<(PathBuf, Stamp)>,
    looked: Instant,
    /// Whether a change has been seen that may still be being written.
    is_changing: bool,
}

type Stamp = Option<(SystemTime, u64)>;

impl Watch {
    const PERIOD: Duration = Duration::from_millis(150);

    pub fn new(path: &Path, files: &[PathBuf]) -> Self {
        let files = files.iter().map(|file| (file.clone(), stamp(file))).collect();
        Self { path: path.into(), files, looked: Instant::now(), is_changing: false }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or(self.path.as_os_str()).to_string_lossy().into()
    }

    /// True once the files have changed and come to rest.
    pub fn has_changed(&mut self) -> bool {
        if self.looked.elapsed() < Self::PERIOD {
            return false;
        }
        self.looked = Instant::now();
        let mut differs = false;
        for (file, old) in &mut self.files {
            differs |= std::mem::replace(old, stamp(file)) != *old;
        }
        std::mem::replace(&mut self.is_changing, differs) && !differs
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
