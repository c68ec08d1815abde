//! Opens games, files and pages on another thread, so that a slow one freezes nothing.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Key, RecordList, Session, Stage};
use crate::catalog::{Compiled, Opened, Watch};
use crate::controller::Controller;
use crate::document;
use crate::job::Job;
use crate::notice::Notice;
use crate::page::Page;
use crate::picker::{Found, Picker};
use crate::records::{has_extension, is_record, numbered};
use crate::store::{Abandoned, Autosave};
use piecewise_runtime::engine::Engine;
use piecewise_runtime::notation::in_words;
use piecewise_runtime::within_limits;

/// Most work is done sooner, and then nothing flickers.
const MOMENT: Duration = Duration::from_millis(100);

/// What to do with the session once the work is done.
type Sequel = Box<dyn FnOnce(&mut Session) + Send>;

pub(super) struct Loading {
    what: String,
    job: Job<Sequel>,
    /// The keys that came meanwhile, which are meant for what it brings.
    pub keys: Vec<Key>,
}

impl Session {
    /// A sentence on what is being waited for.
    pub fn waiting_for(&self) -> Option<String> {
        self.loading.as_ref().map(|loading| format!("Opening {}. Esc gives up.", loading.what))
    }

    /// Does `work` on another thread, and then `sequel` with its result. A fault is shown.
    pub(super) fn load<T: Send + 'static>(
        &mut self,
        what: String,
        work: impl FnOnce() -> Result<T, String> + Send + 'static,
        sequel: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let job = Job::start(move || -> Sequel {
            match within_limits(work).unwrap_or_else(|limit| Err(limit.to_string())) {
                Ok(result) => Box::new(move |session| sequel(session, result)),
                Err(fault) => Box::new(move |session| session.tell(Notice::Error(fault))),
            }
        });
        match job {
            Ok(job) => self.loading = Some(Loading { what, job, keys: Vec::new() }),
            Err(error) => self.tell(Notice::Error(format!("cannot open {what}: {error}"))),
        }
        self.finish_loading(MOMENT);
    }

    fn finish_loading(&mut self, patience: Duration) -> bool {
        let Some(sequel) = self.loading.as_mut().and_then(|loading| loading.job.take(patience))
        else {
            return false;
        };
        let keys = self.loading.take().map(|loading| loading.keys).unwrap_or_default();
        sequel(self);
        keys.into_iter().for_each(|key| self.key(key));
        true
    }

    /// Takes up what has been opened, and what has been saved since it was.
    pub(super) fn poll_files(&mut self) -> bool {
        let changed = |watch: Option<&mut Watch>| {
            watch.and_then(|it| it.has_changed().then(|| it.path.clone()))
        };
        if self.loading.is_some() {
            return self.finish_loading(Duration::ZERO);
        } else if let Some(path) = changed(self.candidate.as_mut()).filter(|_| self.page.is_some())
        {
            self.compile(path, Self::take_rules);
        } else if let Some(path) =
            changed(self.open_match.as_mut().and_then(|it| it.watch.as_mut()))
        {
            self.compile(path, Self::take_new_rules);
        } else {
            return false;
        }
        true
    }

    pub(super) fn show_rules(&mut self) {
        let of_dialog = self.new_game.as_ref().map(|dialog| dialog.game.start.clone());
        let of_match = || Some(self.controller()?.opened().start);
        let of_selector = || Some(self.pointed_game()?.game().start.clone());
        if let Some(start) = of_dialog.or_else(of_match).or_else(of_selector) {
            let sequel = |session: &mut Self, document| session.page = Some(Page::of(document));
            self.load("the rules".into(), move || Ok(document::rules(&start)), sequel);
        }
    }

    /// One of the catalog's games.
    pub(super) fn choose(&mut self, index: usize) {
        let Some(games) = self.catalog.as_ref().map(|catalog| catalog.games.clone()) else {
            return;
        };
        self.focus.typed.clear();
        self.load(
            in_words(&games[index].name),
            move || Ok(games[index].game().clone()),
            Self::take_up,
        );
    }

    /// Goes on with the match of this game that was left, or else begins one.
    fn take_up(&mut self, game: Opened) {
        let is_of_it =
            |open_match: &super::OpenMatch| open_match.controller.game() == game.start.describe();
        if self
            .open_match
            .as_mut()
            .is_some_and(|open_match| is_of_it(open_match) && open_match.controller.set_aside())
        {
            self.show(Stage::Match);
        } else if let Some(index) = self.set_aside.iter().position(is_of_it) {
            self.take_back(index);
        } else {
            self.ask_who_plays(game, false);
        }
    }

    pub(super) fn open(&mut self, path: PathBuf) {
        let is_rules =
            self.controller().map_or(!is_record(&path), |_| has_extension(&path, &["game"]));
        if is_rules && self.has_games() {
            return self.compile(path, Self::take_rules);
        }
        let path = self.controller().map_or(path.clone(), |controller| controller.completed(&path));
        let (picker, file) = (self.picker(), numbered(&path).0.to_owned());
        self.load(
            path.display().to_string(),
            move || picker.find(&path),
            |session, found| {
                // Its player has been asked, unless it was behind another view.
                if let (Found::Match(_), Stage::Match) = (&found, session.stage) {
                    session.set_down_to_replace();
                }
                session.take_found(found);
                session.note_file(file);
            },
        );
    }

    /// Lets the match go without a copy, while it can still lend its players to the next.
    fn set_down_to_replace(&mut self) {
        if let Some(open_match) = &mut self.open_match {
            open_match.autosave.discard();
            open_match.controller.is_unsaved = false;
        }
    }

    pub(super) fn picker(&self) -> Picker {
        let current = self.open_match.as_ref().map(|it| it.controller.opened());
        Picker { current, files: self.settings.recent_games(), catalog: self.catalog.clone() }
    }

    pub(super) fn take_found(&mut self, found: Found) {
        match found {
            Found::Match(controller) => self.take_record(*controller),
            Found::Many(file) => match RecordList::new(file) {
                Ok(list) => {
                    self.records = Some(list);
                    self.show_records();
                }
                Err(error) => self.tell(Notice::Error(format!("cannot list the games: {error}"))),
            },
        }
    }

    /// A record of the same game takes over the players and the side of the board.
    pub(super) fn take_record(&mut self, mut controller: Controller) {
        controller.players.level = self.settings.level;
        if let Some(old) = self
            .open_match
            .as_ref()
            .map(|it| &it.controller)
            .filter(|old| old.game() == controller.game())
        {
            controller.players.seat(old.players.seats());
            (controller.players.level, controller.players.seed) =
                (old.players.level, old.players.seed);
            controller.is_flipped = old.is_flipped;
        }
        self.open_match.take_if(|open_match| !open_match.controller.is_unsaved());
        self.seat(controller, Autosave::default());
    }

    /// Puts the list in front of a match that `--load` has opened, if its file has more.
    pub(super) fn offer_list(&mut self, path: &Path) {
        let (file, mut count) = (self.picker().file(path), 0);
        let mut has_one = |_| {
            count += 1;
            count < 2
        };
        if let Some(file) = file.ok().filter(|file| file.list(&mut has_one).is_ok())
            && count > 1
        {
            self.take_found(Found::Many(file));
        }
    }

    fn compile(&mut self, path: PathBuf, sequel: fn(&mut Self, Option<Opened>, Watch)) {
        let Some(compile) = self.catalog.as_ref().map(|catalog| catalog.compile) else { return };
        let name = path.display().to_string();
        self.load(
            name,
            move || Ok((compile(&path), path)),
            move |session, (compiled, path)| {
                let Compiled { game, diagnostics, paths } = compiled;
                let watch = Watch::new(&path, &paths);
                let verdict = if game.is_some() {
                    "has warnings"
                } else {
                    "cannot be played; mend it and save it"
                };
                let page = Page::verbatim(
                    format!("{} {verdict}", watch.name()),
                    &diagnostics.join("\n\n"),
                );
                (session.page, session.new_game) = (None, None);
                sequel(session, game, watch);
                session.page = (!diagnostics.is_empty()).then_some(page).or(session.page.take());
            },
        );
    }

    fn take_rules(&mut self, game: Option<Opened>, watch: Watch) {
        self.candidate = game.is_none().then_some(watch);
        if let Some(game) = game {
            self.focus.typed.clear();
            match self.controller() {
                // Its player has agreed to lose the match that is showing.
                Some(controller) => self.ask_who_plays(game, controller.is_unsaved()),
                None => self.take_up(game),
            }
        }
    }

    fn take_new_rules(&mut self, game: Option<Opened>, watch: Watch) {
        let Some(open_match) = &mut self.open_match else { return };
        if let Some(game) = game {
            let (name, lost) = (watch.name(), game.source.lost_images.clone());
            open_match.controller.notice = Some(match open_match.controller.change_rules(game) {
                Ok(()) if lost.is_empty() => Notice::News(format!("Reloaded {name}.")),
                Ok(()) => Notice::Warned(format!("Reloaded {name}."), lost),
                Err(fault) => Notice::Error(format!("reloaded {name}, but {fault}")),
            });
            (self.edition, self.focus.hovered) = (self.edition + 1, None);
        }
        open_match.watch = Some(watch);
    }

    /// Takes up a match that an earlier run left unfinished.
    pub(super) fn resume(&mut self, index: usize) {
        let Some(abandoned) = self.abandoned.get(index).cloned() else { return };
        let (catalog, current) = (self.catalog.clone(), self.controller().map(Controller::opened));
        let title = abandoned.title();
        let work = move || {
            let game = current
                .filter(|game| game.start.describe().name() == abandoned.name)
                .or_else(|| {
                    let catalog = catalog?;
                    let is_it = |listed: &&crate::catalog::Listed| {
                        abandoned
                            .stem
                            .as_ref()
                            .map_or(listed.name == abandoned.name, |stem| stem == listed.stem)
                    };
                    match &abandoned.file {
                        Some(path) => (catalog.compile)(path).game,
                        None => {
                            catalog.games.iter().find(is_it).map(|listed| listed.game().clone())
                        }
                    }
                });
            let rules = abandoned
                .file
                .as_ref()
                .map_or(abandoned.title(), |path| path.display().to_string());
            abandoned.resume(game.ok_or_else(|| {
                format!("cannot resume that match, since {rules} cannot be opened")
            })?)
        };
        self.load(
            title,
            move || Ok(work()),
            move |session, resumed: Result<_, String>| match resumed {
                Ok((controller, autosave)) => {
                    session.abandoned.remove(index);
                    if session.stage == Stage::Match {
                        session.clear_table();
                    }
                    session.seat(controller, autosave);
                }
                Err(fault) => {
                    session.abandoned.retain(Abandoned::is_there);
                    session.tell(Notice::Error(fault));
                }
            },
        );
    }
}
