//! The games that a program offers, and the files of rules that it watches.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::{Duration, Instant, SystemTime};

use crate::any_game::AnyGame;
use piecewise_runtime::rulebook::Limit;

/// What a program that links the compiler lends to the front ends.
#[derive(Clone)]
pub struct Catalog {
    /// The bundled games, family by family. They are listed only if someone looks.
    pub games: Arc<LazyLock<Vec<Listed>>>,
    /// Compiles a `.game` file.
    pub compile: fn(&Path) -> Compiled,
}

/// A game on offer.
pub struct Listed {
    /// What the command line calls it, as in `connectfour`.
    pub stem: &'static str,
    /// Its name, as in `ConnectFour`.
    pub name: String,
    pub family: &'static str,
    /// The first line of its doc.
    pub summary: String,
    pub open: fn(&'static str) -> Opened,
    pub opened: OnceLock<Opened>,
}

impl Listed {
    /// The first call takes as long as compiling.
    pub fn game(&self) -> &Opened {
        self.opened.get_or_init(|| (self.open)(self.stem))
    }
}

/// A game that is ready to play.
#[derive(Clone)]
pub struct Opened {
    pub start: AnyGame,
    pub source: Provenance,
}

/// Where a game came from. One that is compiled into its program has none of this.
#[derive(Clone, Default)]
pub struct Provenance {
    /// The stem of a bundled game.
    pub stem: Option<&'static str>,
    /// The game's file, and then every other that it needs.
    pub paths: Vec<PathBuf>,
    /// A clause on each image that could not be used.
    pub lost_images: Vec<String>,
    pub lifter: Option<Lifter>,
}

/// Makes the same game with one limit lifted.
pub type Lifter = Arc<dyn Fn(Limit) -> Option<AnyGame> + Send + Sync>;

impl From<AnyGame> for Opened {
    fn from(start: AnyGame) -> Self {
        Self { start, source: Provenance::default() }
    }
}

/// What came of compiling a file.
pub struct Compiled {
    /// `None` if there is an error.
    pub game: Option<Opened>,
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
