//! Saving and opening the match, and carrying it over to rules that have changed.

use std::path::{Path, PathBuf};

use super::Controller;
use crate::any_game::AnyGame;
use crate::catalog::Opened;
use crate::notice::Notice;
use crate::records::{self, numbered};
use crate::saving;
use piecewise_records::{NodeId, Transcript};
use piecewise_runtime::Game;

/// The latest save.
pub(super) struct Saved {
    text: String,
    /// Where its main line ended.
    last: NodeId,
    /// Where what its file held before is now.
    backup: Option<PathBuf>,
}

/// The match before its rules changed. It is kept until a move is made, so that mending a slip in
/// the rules brings it all back.
pub(super) struct Earlier {
    transcript: Transcript<AnyGame>,
    ply: usize,
}

impl Controller {
    /// A name to offer for saving.
    pub fn file_name(&self) -> PathBuf {
        let fresh =
            || Path::new(&self.game().name().to_lowercase()).with_extension(self.extension());
        self.file.clone().unwrap_or_else(fresh)
    }

    /// The file that holds all of the match, if one does.
    pub(crate) fn saved_file(&self) -> Option<PathBuf> {
        self.file.clone().filter(|_| !self.is_unsaved)
    }

    /// The copy that the latest save made of the file that it replaced.
    pub(crate) fn backup(&self) -> Option<PathBuf> {
        self.saved.as_ref()?.backup.clone()
    }

    fn extension(&self) -> &'static str {
        if piecewise_records::is_draughts(&self.transcript.start.state) {
            "pdn"
        } else if piecewise_records::has_sgf(self.game()) {
            "sgf"
        } else {
            "pgn"
        }
    }

    /// Saves the whole match, whatever point is being looked at. Returns a sentence that says so.
    pub(super) fn save(&mut self, path: &Path) -> Result<String, String> {
        if numbered(path).0 != path {
            return Err("a file is saved whole, so leave out the `#` and its number".into());
        }
        let needs_extension = path.extension().is_none() && !path.exists();
        let path =
            if needs_extension { path.with_extension(self.extension()) } else { path.into() };
        let name = path.display();
        let text = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("pdn") => {
                self.transcript.to_pdn().ok_or("PDN is for draughts; end the name in .pgn")?
            }
            Some("sgf") => self.transcript.to_sgf().ok_or(
                "SGF is for games in which stones are placed, as in Go and Hex; end the name in .pgn",
            )?,
            Some("game") => return Err("a .game file holds rules; end the name in .pgn".into()),
            _ => self.transcript.to_pgn(),
        };
        let outgrown =
            self.saved.as_ref().filter(|saved| self.move_list.passes_through(saved.last));
        let backup = saving::save(&path, &text, outgrown.map(|saved| saved.text.as_str()))
            .map_err(|error| format!("cannot save {name}: {error}"))?;
        let news = match backup.as_ref().and_then(|backup| backup.file_name()) {
            Some(backup) => format!("Saved {name}. What it held is now in {}.", backup.display()),
            None => format!("Saved {name}."),
        };
        self.saved =
            Some(Saved { text, last: self.move_list.node_after(self.move_list.len()), backup });
        (self.file, self.is_unsaved, self.revision) = (Some(path), false, self.revision + 1);
        Ok(news)
    }

    /// `path` with the game's usual extension, if it has none and only then names a file.
    pub(crate) fn completed(&self, path: &Path) -> PathBuf {
        let completed = path.with_extension(self.extension());
        if path.extension().is_none() && !path.exists() && completed.exists() {
            completed
        } else {
            path.into()
        }
    }

    /// A failure changes nothing.
    pub(super) fn open(&mut self, path: &Path) -> Result<Notice, String> {
        let (path, number) = numbered(path);
        let (transcript, notice) =
            records::read(self.state(), &self.completed(path), number.unwrap_or(1))?;
        self.begin_again(transcript);
        self.seek(usize::MAX);
        (self.file, self.is_unsaved) = (None, false);
        Ok(notice)
    }

    /// Replays the match by new rules, as far as they allow, and says why if that is not all of it.
    pub fn change_rules(&mut self, game: impl Into<Opened>) -> Result<(), String> {
        let Opened { start, source } = game.into();
        self.source = source;
        self.lifted.clear();
        self.hold_clock();
        self.clock.take_if(|clock| clock.left.len() != start.description().players().len());
        let now = || Earlier {
            transcript: self.transcript.clone(),
            ply: self.ply.min(self.move_list.fork().unwrap_or(usize::MAX)),
        };
        let earlier = self.earlier.take().unwrap_or_else(now);
        let (transcript, fault) = earlier.transcript.transfer(start);
        self.begin_again(transcript);
        self.seek(earlier.ply);
        self.players.is_paused |= fault.is_some();
        self.earlier = fault.is_some().then_some(earlier);
        fault.map_or(Ok(()), Err)
    }
}
