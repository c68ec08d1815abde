//! Saving and opening the match, and carrying it over to rules that have changed.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::{Controller, Notice};
use crate::any_game::AnyGame;
use crate::saving;
use piecewise_records::{NodeId, Record, Transcript};

/// The latest save.
pub(super) struct Saved {
    text: String,
    /// Where its main line ended.
    last: NodeId,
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

    fn extension(&self) -> &'static str {
        if piecewise_records::is_draughts(&self.transcript.start.state) { "pdn" } else { "pgn" }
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
        self.saved = Some(Saved { text, last: self.move_list.node_after(self.move_list.len()) });
        (self.file, self.is_unsaved) = (Some(path), false);
        Ok(news)
    }

    /// A failure changes nothing.
    pub(super) fn open(&mut self, path: &Path) -> Result<Notice, String> {
        let (path, number) = numbered(path);
        let completed = path.with_extension(self.extension());
        let path = if path.extension().is_none() && !path.exists() && completed.exists() {
            &completed
        } else {
            path
        };
        let name = path.display();
        let file = File::open(path).map_err(|error| format!("cannot open {name}: {error}"))?;
        let mut records = Record::read(self.state(), file);
        let record = records.nth(number - 1).ok_or_else(|| match number {
            1 => format!("{name} holds no game"),
            _ => format!("{name} holds fewer than {number} games"),
        })?;
        let next = records.next().map(|_| format!("; {name}#{} is the next", number + 1));
        let news = match (number, next.as_deref().unwrap_or_default()) {
            (1, "") => format!("Opened {name}."),
            (_, next) => format!("Opened game {number} of {name}{next}."),
        };
        let record = record.map_err(|fault| match next {
            Some(next) => format!("cannot open game {number} of {name}: {fault}{next}"),
            None => format!("cannot open {name}: {fault}"),
        })?;
        let warnings = record.warnings().to_vec();
        self.begin_again(record.transcript);
        self.seek(usize::MAX);
        (self.file, self.is_unsaved) = (None, false);
        Ok(if warnings.is_empty() { Notice::News(news) } else { Notice::Warned(news, warnings) })
    }

    /// Replays the match by new rules, as far as they allow, and says why if that is not all of it.
    pub fn change_rules(&mut self, start: AnyGame) -> Result<(), String> {
        let now = || Earlier { transcript: self.transcript.clone(), ply: self.ply };
        let earlier = self.earlier.take().unwrap_or_else(now);
        let (transcript, fault) = earlier.transcript.transfer(start);
        self.begin_again(transcript);
        self.seek(earlier.ply);
        self.earlier = fault.is_some().then_some(earlier);
        fault.map_or(Ok(()), Err)
    }
}

/// Splits `games.pgn#3`, unless a file has that very name.
fn numbered(path: &Path) -> (&Path, usize) {
    let parts = path.to_str().and_then(|text| text.rsplit_once('#')).filter(|_| !path.exists());
    let split = parts.and_then(|(file, number)| Some((Path::new(file), number.parse().ok()?)));
    split.filter(|&(_, number)| number > 0).unwrap_or((path, 1))
}
