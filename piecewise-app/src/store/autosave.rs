//! Keeps each unfinished match on disk, so that it outlasts a crash or a kill.
//!
//! A match has a file of its own, beside one that its program holds locked. The system lets go of
//! the lock however the program ends, which tells an abandoned match from one that is being played.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use super::{Store, read, write};
use crate::catalog::Opened;
use crate::controller::Controller;
use crate::notice::Notice;
use crate::prose;
use crate::time_control::TimeControl;
use piecewise_records::Record;
use piecewise_runtime::notation::in_words;

/// The file of one match.
#[derive(Default)]
pub struct Autosave {
    /// Its path, its lock and its text.
    file: Option<(PathBuf, File, String)>,
    /// The match when it was last looked at.
    seen: Stamp,
}

/// The revision of a match, its computers, their level, and whether the board is turned.
type Stamp = (u64, Vec<bool>, u8, bool);

fn stamp(controller: &Controller) -> Stamp {
    let players = &controller.players;
    (controller.revision, players.seats().into(), players.level, controller.is_flipped)
}

/// A match whose program ended before it did.
#[derive(Clone)]
pub struct Abandoned {
    path: PathBuf,
    text: String,
    /// The name after `game`.
    pub name: String,
    /// The stem of a bundled game, or else the file of the rules. A compiled program has neither.
    pub stem: Option<String>,
    pub file: Option<PathBuf>,
    ply: usize,
    record: String,
    details: Value,
}

fn lock(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let file = File::create(path.with_extension("lock"))?;
    file.try_lock()?;
    Ok(file)
}

fn remove(path: &Path) {
    // What cannot be removed is offered again, which loses nothing.
    _ = (fs::remove_file(path), fs::remove_file(path.with_extension("lock")));
}

/// Sets a damaged file aside, and returns a clause that says so.
fn condemn(path: &Path, why: &str) -> String {
    let kept = path.with_extension("damaged");
    _ = (fs::rename(path, &kept), fs::remove_file(path.with_extension("lock")));
    format!("cannot read an unfinished match, which is now {}: {why}", kept.display())
}

impl Autosave {
    pub fn discard(&mut self) {
        self.file.take().into_iter().for_each(|(path, ..)| remove(&path));
    }

    /// Brings the file up to date. It is removed once there is nothing to lose.
    pub fn keep(&mut self, store: &Store, controller: &Controller) -> Result<(), String> {
        if std::mem::replace(&mut self.seen, stamp(controller)) == self.seen {
            return Ok(());
        } else if !controller.is_unsaved() || controller.is_finished() {
            self.discard();
            return Ok(());
        }
        self.write(store, controller).map_err(|error| {
            format!("cannot keep the match in {}: {error}", store.matches.display())
        })
    }

    fn write(&mut self, store: &Store, controller: &Controller) -> io::Result<()> {
        let (path, _, text) = if let Some(file) = &mut self.file {
            file
        } else {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
            let path = store.matches.join(format!("{now}-{}.json", std::process::id()));
            let lock = lock(&path)?;
            self.file.insert((path, lock, String::new()))
        };
        let clock = controller.clock.as_ref().map(|clock| {
            let left: Vec<f64> = clock.left.iter().map(Duration::as_secs_f64).collect();
            json!({ "base": clock.control.base.as_secs_f64(), "increment": clock.control.increment.as_secs_f64(), "left": left })
        });
        let file = controller.source.paths.first().and_then(|path| std::path::absolute(path).ok());
        let value = json!({
            "name": controller.game().name(), "stem": controller.source.stem, "file": file.as_deref().and_then(Path::to_str),
            "ply": controller.ply().min(controller.move_list.fork().unwrap_or(usize::MAX)),
            "computers": controller.players.seats(), "level": controller.players.level,
            "turned": controller.is_flipped, "clock": clock, "record": controller.to_pgn(),
        });
        *text = write(path, value, Some(text))?;
        Ok(())
    }
}

impl Store {
    /// The latest first, and a clause on each file that is damaged.
    pub fn abandoned(&self) -> (Vec<Abandoned>, Vec<String>) {
        let paths =
            fs::read_dir(&self.matches).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut paths: Vec<PathBuf> =
            paths.filter(|path| path.extension().is_some_and(|end| end == "json")).collect();
        paths.sort_by_cached_key(|path| {
            std::cmp::Reverse(fs::metadata(path).and_then(|it| it.modified()).ok())
        });
        let (mut found, mut faults) = (Vec::new(), Vec::new());
        for path in paths.into_iter().filter(|path| lock(path).is_ok()) {
            let abandoned = read(&path).and_then(|read| {
                read.map(|(text, value)| {
                    Abandoned::of(&path, text, value).ok_or_else(|| "it holds no match".into())
                })
                .transpose()
            });
            match abandoned {
                Ok(abandoned) => found.extend(abandoned),
                Err(why) => faults.push(condemn(&path, &why)),
            }
        }
        (found, faults)
    }
}

impl Abandoned {
    fn of(path: &Path, text: String, details: Value) -> Option<Self> {
        let string = |key: &str| details[key].as_str().map(String::from);
        Some(Self {
            path: path.into(),
            text,
            name: string("name")?,
            stem: string("stem"),
            file: string("file").map(PathBuf::from),
            ply: details["ply"].as_u64()?.try_into().ok()?,
            record: string("record")?,
            details,
        })
    }

    pub fn title(&self) -> String {
        in_words(&self.name)
    }

    /// As in `after 12 moves`.
    pub fn progress(&self) -> String {
        format!("after {} {}", self.ply, if self.ply == 1 { "move" } else { "moves" })
    }

    pub fn is_there(&self) -> bool {
        self.path.exists()
    }

    pub fn discard(&self) {
        if lock(&self.path).is_ok() {
            remove(&self.path);
        }
    }

    /// The match as it stood, and its file, which is this program's from now on.
    pub fn resume(self, game: Opened) -> Result<(Controller, Autosave), String> {
        let lock =
            lock(&self.path).map_err(|_| "another copy of the program has taken that match up")?;
        let record = Record::read(&game.start, self.record.as_bytes()).next();
        let record = record
            .ok_or_else(|| "it holds no game".into())
            .and_then(|record| record.map_err(|fault| fault.to_string()));
        let record = record.map_err(|why| match &self.file {
            // They may be changed back.
            Some(rules) => {
                format!("that match does not fit {} as it is now: {why}", rules.display())
            }
            None => condemn(&self.path, &why),
        })?;
        let (news, warnings) = (
            format!(
                "This is the unfinished match of {}.",
                prose::title(piecewise_runtime::Game::description(&game.start))
            ),
            record.warnings().to_vec(),
        );
        let notice =
            if warnings.is_empty() { Notice::News(news) } else { Notice::Warned(news, warnings) };
        let (mut controller, details) =
            (Controller::reading(game, record.transcript, notice), &self.details);
        let seats = details["computers"].as_array().into_iter().flatten();
        controller.players.seat(&seats.map(|seat| seat == true).collect::<Vec<_>>());
        controller.players.level = details["level"]
            .as_u64()
            .map_or(controller.players.level, |level| level.clamp(1, 10) as u8);
        (controller.is_flipped, controller.is_unsaved) = (details["turned"] == true, true);
        let (clock, span) = (&details["clock"], |value: &Value| {
            Duration::try_from_secs_f64(value.as_f64()?.min(1e9)).ok()
        });
        controller.set_clock(
            span(&clock["base"])
                .zip(span(&clock["increment"]))
                .map(|(base, increment)| TimeControl { base, increment }),
        );
        controller.set_times(
            &clock["left"].as_array().into_iter().flatten().filter_map(span).collect::<Vec<_>>(),
        );
        let autosave =
            Autosave { file: Some((self.path, lock, self.text)), seen: stamp(&controller) };
        Ok((controller, autosave))
    }
}
