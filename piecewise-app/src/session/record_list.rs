//! The games of a file, as a list that fills while it is read and narrows as a search is typed.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::{Session, Stage};
use crate::job::Job;
use crate::notice::Notice;
use crate::picker::{Picker, RecordFile};
use piecewise_records::Summary;

pub struct RecordList {
    file: RecordFile,
    pub summaries: Vec<Summary>,
    /// The indices of those that fit the search.
    pub found: Vec<usize>,
    search: String,
    /// The place among them of the game that was opened last.
    place: usize,
    arrivals: Receiver<Summary>,
    reading: Option<Job<Result<(), String>>>,
}

impl RecordList {
    pub(super) fn new(file: RecordFile) -> io::Result<Self> {
        let ((sender, arrivals), copy) = (mpsc::channel(), file.clone());
        let reading = Job::start(move || copy.list(&mut |summary| sender.send(summary).is_ok()))?;
        let (summaries, found, search) = Default::default();
        Ok(Self { file, summaries, found, search, place: 0, arrivals, reading: Some(reading) })
    }

    /// If its file is the one that a save has `replaced`, its games are in the `backup`.
    pub(super) fn follow(&mut self, replaced: &Path, backup: PathBuf) {
        if self.file.path.canonicalize().ok() == replaced.canonicalize().ok() {
            self.file.path = backup;
        }
    }

    pub fn title(&self) -> String {
        self.file.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// As in `12 of 100000 games`.
    pub fn count(&self) -> String {
        let part = if self.search.is_empty() {
            String::new()
        } else {
            format!("{} of ", self.found.len())
        };
        format!(
            "{part}{} games{}",
            self.summaries.len(),
            if self.reading.is_some() { " so far" } else { "" }
        )
    }

    /// Brings the list up to date with the file and with `search`. Tells whether it has changed.
    fn refresh(&mut self, search: &str) -> bool {
        let is_new = search != self.search;
        let first = if is_new { 0 } else { self.summaries.len() };
        if is_new {
            (self.search, self.found) = (search.into(), Vec::new());
        }
        self.summaries.extend(self.arrivals.try_iter());
        let search = search.to_lowercase();
        let words: Vec<&str> = search.split_whitespace().collect();
        let fits = |&index: &usize| {
            words.iter().all(|word| match word.strip_prefix('#').map(str::parse::<usize>) {
                Some(Ok(number)) => number == index + 1,
                _ => self.summaries[index].mentions(word),
            })
        };
        let more: Vec<usize> = (first..self.summaries.len()).filter(fits).collect();
        self.found.extend(more);
        is_new || first < self.summaries.len()
    }
}

impl Session {
    pub(super) fn show_records(&mut self) {
        self.show(Stage::Records);
        if let Some(list) = &self.records {
            (self.focus.typed, self.focus.entry) = (list.search.clone(), list.place);
        }
    }

    pub(super) fn poll_records(&mut self) -> bool {
        let Some(list) = self.records.as_mut().filter(|_| self.stage == Stage::Records) else {
            return false;
        };
        let ending = list.reading.as_mut().and_then(|job| job.take(Duration::ZERO));
        list.reading.take_if(|_| ending.is_some());
        let has_changed = list.refresh(&self.focus.typed) || ending.is_some();
        if let Some(Err(fault)) = ending {
            self.notice = Some(Notice::Error(fault));
        }
        has_changed
    }

    pub(super) fn open_listed(&mut self, index: usize) {
        let picker = self.picker();
        let Some(list) = &mut self.records else { return };
        list.place = list.found.iter().position(|&other| other == index).unwrap_or(0);
        let picker = Picker { current: list.file.current.clone(), ..picker };
        let (path, kind) = (list.file.path.clone(), list.summaries[index].kind.clone());
        self.load(
            format!("game {}", index + 1),
            move || picker.open(&path, index + 1, &kind),
            Self::take_record,
        );
    }
}
