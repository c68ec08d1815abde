//! Works out from a record's tags which game it is of, and opens it as a match.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::any_game::AnyGame;
use crate::catalog::{Catalog, Opened};
use crate::controller::Controller;
use crate::records::{has_extension, numbered, read, too_few};
use piecewise_records::{Fit, GameTags, Summary};
use piecewise_runtime::Game;
use piecewise_runtime::facts::Standard;

/// How many files of rules beside a record are tried.
const MOST_NEIGHBOURS: usize = 20;

#[derive(Clone)]
pub struct RecordFile {
    pub path: PathBuf,
    /// Any game. It helps to find where records with no tags begin.
    start: AnyGame,
    /// The game that was being played when it was opened, which a record with no name may be of.
    pub current: Option<Opened>,
}

impl RecordFile {
    pub fn list(&self, take: &mut dyn FnMut(Summary) -> bool) -> Result<(), String> {
        let fault = |cause: String| format!("cannot open {}: {cause}", self.path.display());
        // It is read more than once, which a pipe cannot be.
        if !fs::metadata(&self.path).map_err(|error| fault(error.to_string()))?.is_file() {
            return Err(fault("it is not an ordinary file".into()));
        }
        let mut file = File::open(&self.path).map_err(|error| fault(error.to_string()))?;
        piecewise_records::list(&self.start, &mut file, take)
            .map_err(|error| fault(error.to_string()))
    }
}

pub enum Found {
    Match(Box<Controller>),
    Many(RecordFile),
}

/// The games that a record may be of, the likeliest first.
pub struct Picker {
    pub current: Option<Opened>,
    /// Files of rules that have been opened before.
    pub files: Vec<PathBuf>,
    pub catalog: Option<Catalog>,
}

impl Picker {
    pub fn file(&self, path: &Path) -> Result<RecordFile, String> {
        let any =
            self.current.as_ref().or_else(|| Some(self.catalog.as_ref()?.games.first()?.game()));
        Ok(RecordFile {
            path: path.into(),
            current: self.current.clone(),
            start: any.ok_or("there is no game to open it with")?.start.clone(),
        })
    }

    /// The game that `path` names, or the file if it holds several and names none of them.
    pub fn find(&self, path: &Path) -> Result<Found, String> {
        let (path, number) = numbered(path);
        let (file, mut kinds) = (self.file(path)?, Vec::<Arc<GameTags>>::new());
        file.list(&mut |summary| {
            kinds.push(summary.kind);
            kinds.len() < number.unwrap_or(2)
        })?;
        match (number, kinds.get(number.unwrap_or(1) - 1)) {
            (None, _) if kinds.len() > 1 => Ok(Found::Many(file)),
            (_, Some(kind)) => {
                self.open(path, number.unwrap_or(1), kind).map(|it| Found::Match(it.into()))
            }
            (_, None) => Err(too_few(path, number.unwrap_or(1))),
        }
    }

    pub fn open(&self, path: &Path, number: usize, kind: &GameTags) -> Result<Controller, String> {
        let fit = |game: &Opened| kind.fit(game.start.description());
        let mut first_fault = None;
        let mut attempt = |game: &Opened| match read(&game.start, path, number) {
            Ok((transcript, notice)) => Some(Controller::reading(game.clone(), transcript, notice)),
            Err(fault) => {
                first_fault.get_or_insert(fault);
                None
            }
        };
        let is_outdone = |game: &Opened| {
            fit(game) == Fit::Named && self.own_games(path).any(|own| fit(&own) == Fit::Certain)
        };
        let current =
            self.current.as_ref().filter(|game| fit(game) != Fit::Other && !is_outdone(game));
        let is_unnamed = *kind == GameTags::default();
        let mut others = || -> Option<Controller> {
            if is_unnamed {
                return self
                    .bundled()
                    .filter(|game| is_usual_for(game, path))
                    .find_map(|game| attempt(&game));
            }
            let mut next_best = None;
            for game in self.own_games(path).chain(self.bundled()) {
                match fit(&game) {
                    Fit::Certain => return attempt(&game),
                    Fit::Named => _ = next_best.get_or_insert(game),
                    Fit::Possible if is_usual_for(&game, path) => _ = next_best.get_or_insert(game),
                    _ => {}
                }
            }
            attempt(&next_best?)
        };
        let as_current =
            current.map(|game| read(&game.start, path, number).map(|read| (game, read)));
        match as_current {
            Some(Ok((game, (transcript, notice)))) => {
                Ok(Controller::reading(game.clone(), transcript, notice))
            }
            Some(Err(fault)) if current.is_some_and(|game| fit(game) > Fit::Possible) => Err(fault),
            failed => others().ok_or_else(|| {
                let why = if is_unnamed {
                    "it names no game".into()
                } else {
                    format!("no game here has {}", kind.name())
                };
                let unknown =
                    || format!("cannot open {}: {why}; open its rules first", path.display());
                failed.and_then(Result::err).or(first_fault).unwrap_or_else(unknown)
            }),
        }
    }

    fn bundled(&self) -> impl Iterator<Item = Opened> {
        self.catalog
            .iter()
            .flat_map(|catalog| catalog.games.iter())
            .map(|listed| listed.game().clone())
    }

    /// Those that have been opened before, and those that lie beside the record.
    fn own_games(&self, record: &Path) -> impl Iterator<Item = Opened> {
        let folder =
            std::path::absolute(record).ok().and_then(|path| fs::read_dir(path.parent()?).ok());
        let beside = folder.into_iter().flatten().flatten().map(|entry| entry.path());
        let beside = beside
            .filter(|path| has_extension(path, &["game"]) && path.is_file())
            .take(MOST_NEIGHBOURS);
        self.files
            .clone()
            .into_iter()
            .chain(beside)
            .filter_map(|path| (self.catalog.as_ref()?.compile)(&path).game)
    }
}

/// Whether other programs would take a record in such a file for this game, if it named none.
fn is_usual_for(game: &Opened, path: &Path) -> bool {
    match game.start.description().facts.standard {
        Some(Standard::Pgn) => !has_extension(path, &["pdn"]),
        Some(Standard::Pdn(_)) => !has_extension(path, &["pgn"]),
        None => false,
    }
}
