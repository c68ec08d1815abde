//! All that the full screen and the window show, and how it answers the keys and the mouse. They
//! only translate events and draw.
//!
//! One of three views is showing: the selector, a list of saved games, or a match. A page may stand
//! in front of it.

mod keys;
mod new_game;
mod opening;
mod pointer;
mod record_list;
mod selector;

pub use keys::{Focus, Key};
pub use record_list::RecordList;
pub use selector::GameCard;

use std::path::PathBuf;

use crate::catalog::{Catalog, Watch};
use crate::command::Command;
use crate::control::Control;
use crate::controller::{Aside, Controller};
use crate::notice::Notice;
use crate::options::PlayOptions;
use crate::page::Page;
use crate::picker::Found;
use crate::prose;
use crate::store::{Abandoned, Autosave, Settings, Store};
use new_game::NewGame;
use opening::Loading;
use piecewise_runtime::notation::list;
use selector::Previews;

pub struct Session {
    catalog: Option<Catalog>,
    pub stage: Stage,
    open_match: Option<OpenMatch>,
    /// Matches that were left for another game, so that a stray click loses none.
    set_aside: Vec<OpenMatch>,
    /// Those that earlier runs of the program left unfinished, the latest first.
    abandoned: Vec<Abandoned>,
    /// Whether the match that is showing has yet to turn them down by making a move.
    offers_abandoned: bool,
    records: Option<RecordList>,
    pub page: Option<Page>,
    /// The choices of the dialog, for as long as it is open or behind the rules.
    new_game: Option<NewGame>,
    pub focus: Focus,
    /// What to say where there is no match to say it.
    pub notice: Option<Notice>,
    /// What only the front end can do.
    pub requests: Vec<Request>,
    pub is_in_window: bool,
    /// Once it has been changed. It is remembered at the end.
    pub window_size: Option<[i32; 2]>,
    store: Option<Store>,
    pub settings: Settings,
    /// False once they could not be written, so that it is said only once.
    keeps_settings: bool,
    loading: Option<Loading>,
    previews: Previews,
    /// A file that could not be opened, for as long as its errors are showing.
    candidate: Option<Watch>,
    /// Counts the games that have been opened, so that what was drawn for one is not reused.
    pub edition: u32,
}

/// What is on show, under any page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Selector,
    Records,
    Match,
}

/// A match, with the files that go with it.
struct OpenMatch {
    controller: Controller,
    autosave: Autosave,
    watch: Option<Watch>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Quit,
    /// Ask for the file that a command to save or to open lacks.
    File(Command),
    Copy(String),
}

impl Session {
    pub fn choosing(catalog: Catalog) -> Self {
        Self::new(Some(catalog))
    }

    pub fn playing(
        mut controller: Controller,
        catalog: Option<Catalog>,
        options: &PlayOptions,
    ) -> Self {
        let mut session = Self::new(catalog);
        // A seed promises the same moves, whatever was chosen on another day.
        if options.level.is_none() && options.seed.is_none() {
            controller.players.level = session.settings.level;
        }
        session.seat(controller, Autosave::default());
        session.offers_abandoned = options.load.is_none() && !options.start.is_given();
        options.load.iter().for_each(|path| session.offer_list(path));
        session
    }

    pub fn studying(found: Found, catalog: Catalog) -> Self {
        let mut session = Self::choosing(catalog);
        session.take_found(found);
        session
    }

    fn new(catalog: Option<Catalog>) -> Self {
        let store = Store::find();
        let (settings, text) =
            store.as_ref().map_or((Settings::default(), Ok(None)), Store::settings);
        let (abandoned, faults) = store.as_ref().map(Store::abandoned).unwrap_or_default();
        let faults: Vec<String> = text.err().into_iter().chain(faults).collect();
        Self {
            catalog,
            stage: Stage::Selector,
            open_match: None,
            set_aside: Vec::new(),
            abandoned,
            offers_abandoned: false,
            records: None,
            page: None,
            new_game: None,
            focus: Focus::default(),
            notice: (!faults.is_empty()).then(|| Notice::Error(faults.join("; "))),
            requests: Vec::new(),
            is_in_window: false,
            window_size: None,
            store,
            settings,
            keeps_settings: true,
            loading: None,
            previews: Previews::default(),
            candidate: None,
            edition: 0,
        }
    }

    pub fn has_games(&self) -> bool {
        self.catalog.is_some()
    }

    /// The match, if that is the view.
    pub fn controller(&self) -> Option<&Controller> {
        self.open_match.as_ref().filter(|_| self.stage == Stage::Match).map(|it| &it.controller)
    }

    pub fn controller_mut(&mut self) -> Option<&mut Controller> {
        self.open_match.as_mut().filter(|_| self.stage == Stage::Match).map(|it| &mut it.controller)
    }

    pub fn records(&self) -> Option<&RecordList> {
        self.records.as_ref().filter(|_| self.stage == Stage::Records)
    }

    /// Whether a match waits behind the view.
    pub fn can_go_back(&self) -> bool {
        self.stage != Stage::Match && self.open_match.is_some()
    }

    /// What the panel says, with any match that may be taken up again.
    pub fn aside(&self, pointed: usize) -> Aside {
        let mut aside =
            self.controller().map(|controller| controller.aside(pointed)).unwrap_or_default();
        if let Some(abandoned) = self.abandoned_here().map(|index| &self.abandoned[index]) {
            let text = format!(
                "A match of {} was left unfinished, {}.",
                abandoned.title(),
                abandoned.progress()
            );
            aside.paragraphs.retain(|_| !aside.is_idle);
            aside.paragraphs.insert(0, text);
            aside.buttons.extend([
                ("Resume it".into(), Command::Resume),
                ("Discard it".into(), Command::Discard),
            ]);
            aside.is_idle = false;
        }
        aside
    }

    /// The abandoned match that `resume` would take up.
    fn abandoned_here(&self) -> Option<usize> {
        let controller = self
            .controller()
            .filter(|it| self.offers_abandoned && !it.is_editing() && it.diagram().is_none())?;
        self.abandoned.iter().position(|abandoned| abandoned.name == controller.game().name())
    }

    pub fn activate(&mut self, control: Control) {
        match control {
            Control::Scroll(rows) => return self.scroll(rows),
            Control::Page(step) => {
                let is_of_cards =
                    self.stage == Stage::Selector && self.focus.columns > 1 && self.page.is_none();
                return self.scroll(isize::from(step) * if is_of_cards { 2 } else { 10 });
            }
            Control::Adjust(row, step) => return self.adjust(row, step),
            Control::Command(Command::Quit) => self.loading = None,
            Control::Dismiss if self.loading.is_some() => return self.loading = None,
            _ if self.loading.is_some() => return,
            _ => {}
        }
        // The highlight would give away a sealed choice.
        let pointed = std::mem::take(&mut self.focus.offer);
        let page = self.page.take();
        let (had_page, pending) =
            (page.is_some(), page.as_ref().and_then(|page| page.pending.clone()));
        (self.candidate, self.notice) = (None, None);
        let is_for_dialog = matches!(control, Control::Start | Control::Command(Command::Rules));
        if !is_for_dialog
            && (control != Control::Dismiss || page.is_some_and(|page| !page.rows.is_empty()))
        {
            self.new_game = None;
        }
        if self.stage == Stage::Match {
            self.focus.scroll = 0;
        }
        match (control, self.controller_mut()) {
            (Control::Proceed, _) => pending.into_iter().for_each(|command| self.obey(command)),
            // To quit twice is to mean it.
            (Control::Command(Command::Quit), _) if pending == Some(Command::Quit) => {
                self.obey(Command::Quit);
            }
            (Control::Command(Command::Notes), Some(_)) => {
                (self.page, self.focus.offer) = (Some(self.aside(pointed).page()), pointed);
            }
            (Control::Command(command), _) => match self.question(&command) {
                None => self.obey(command),
                question => self.page = question,
            },
            (Control::Game(index), _) => self.choose(index),
            (Control::Abandoned(index), _) => self.resume(index),
            (Control::SetAside(index), _) => self.take_back(index),
            (Control::Record(index), _) => self.open_listed(index),
            (Control::Start, _) => self.start(),
            (Control::Dismiss, _) if had_page => self.show_dialog(0),
            (Control::Dismiss, Some(controller)) => controller.put_down(),
            (Control::Cell(cell), Some(controller)) => controller.point(cell),
            (Control::Hand(of), Some(controller)) => controller.take_from_hand(of),
            (Control::Offer(index), Some(controller)) => controller.accept(index),
            (Control::Dismiss, None) => self.go_back(),
            _ => {}
        }
    }

    fn go_back(&mut self) {
        if self.open_match.is_some() {
            self.show(Stage::Match);
        } else if self.stage == Stage::Records && self.has_games() {
            self.show(Stage::Selector);
        }
    }

    fn show(&mut self, stage: Stage) {
        self.stage = stage;
        self.focus = Focus { columns: self.focus.columns, ..Focus::default() };
    }

    /// The page that asks first, if `command` would lose moves.
    pub fn question(&self, command: &Command) -> Option<Page> {
        let is_quitting = *command == Command::Quit;
        // A match behind another view is only set aside when another begins.
        let present = self.open_match.iter().filter(|_| self.stage == Stage::Match || is_quitting);
        let tables = present.chain(self.set_aside.iter().filter(|_| is_quitting));
        let endangered = tables.map(|it| &it.controller).filter(|it| it.is_endangered_by(command));
        let games: Vec<String> =
            endangered.map(|controller| prose::title(controller.game())).collect();
        let text = format!("You have moves in {} that are not saved.", list(&games, "and"));
        let mut page = Page::question(prose::question(command).into(), &text, command.clone());
        if self.controller().is_some_and(Controller::is_unsaved) {
            page.answers.push(("Save first", "Ctrl-S", Control::Command(Command::Save(None))));
        }
        (!games.is_empty()).then_some(page)
    }

    pub fn is_asking(&self) -> bool {
        self.page.as_ref().is_some_and(|page| page.pending.is_some())
    }

    fn obey(&mut self, command: Command) {
        let here = self
            .abandoned_here()
            .or((self.stage == Stage::Selector && !self.abandoned.is_empty()).then_some(0));
        let has_games = self.has_games();
        let open_match = self.open_match.as_mut().filter(|_| self.stage == Stage::Match);
        match (command, open_match.map(|it| &mut it.controller)) {
            (Command::Quit, _) => {
                self.open_match
                    .iter_mut()
                    .chain(&mut self.set_aside)
                    .for_each(|it| it.autosave.discard());
                if let Some(size) = self.window_size {
                    self.remember(|settings| settings.window = Some(size));
                }
                (self.store, self.requests) = (None, vec![Request::Quit]);
            }
            (Command::Help, _) => self.page = Some(Page::help(self.is_in_window)),
            (command @ Command::Open(None), _) | (command @ Command::Save(None), Some(_)) => {
                self.requests.push(Request::File(command));
            }
            (Command::Open(Some(path)), _) => self.open(path),
            (Command::Games, _) if has_games => self.show(Stage::Selector),
            (Command::List, _) if self.records.is_some() => self.show_records(),
            (Command::List, _) => {
                self.tell(Notice::Error("no file of several games is open".into()));
            }
            (Command::Rules, _) => self.show_rules(),
            (Command::Resume, _) if let Some(index) = here => self.resume(index),
            (Command::Discard, _) if let Some(index) = here => {
                self.abandoned.remove(index).discard();
            }
            (Command::Resume | Command::Discard, _) => {
                self.tell(Notice::Error("no unfinished match is on offer".into()));
            }
            (Command::Menu, Some(_)) => self.page = Some(Page::menu(self.records.is_some())),
            (Command::New, Some(controller)) => {
                let game = controller.opened();
                self.ask_who_plays(game, true);
            }
            (Command::Comment(text), Some(_)) if text.is_empty() => {
                self.focus.typed = "comment ".into();
            }
            (Command::Copy, Some(controller)) => match controller.position() {
                Ok(text) => {
                    controller.notice = Some(Notice::News(format!("Copied {text}")));
                    self.requests.push(Request::Copy(text));
                }
                Err(fault) => controller.notice = Some(Notice::Error(fault)),
            },
            (command, Some(controller)) => {
                let page = controller.obey(&command);
                let saved = controller.saved_file().filter(|_| matches!(command, Command::Save(_)));
                if let (Some(list), Some(saved), Some(backup)) =
                    (&mut self.records, &saved, controller.backup())
                {
                    list.follow(saved, backup);
                }
                self.page = page;
                saved.into_iter().for_each(|path| self.note_file(path));
                if let Command::Level(level) = command {
                    self.remember(|settings| settings.level = level);
                }
            }
            (_, None) => {}
        }
    }

    /// Says something wherever it will be seen.
    fn tell(&mut self, notice: Notice) {
        match self.controller_mut() {
            Some(controller) => controller.notice = Some(notice),
            None => self.notice = Some(notice),
        }
    }

    /// Changes the settings, for this run and for later ones.
    pub fn remember(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        let store = self.store.as_ref().filter(|_| self.keeps_settings);
        if let Some(Err(fault)) = store.map(|store| store.change_settings(change)) {
            (self.keeps_settings, self.notice) = (false, Some(Notice::Error(fault)));
        }
    }

    /// Stops the clock until the next poll, while the program is not running.
    pub fn hold_clock(&mut self) {
        self.open_match.iter_mut().for_each(|it| _ = it.controller.run_clock(true));
    }

    fn note_file(&mut self, path: PathBuf) {
        let path = std::path::absolute(&path).unwrap_or(path);
        self.remember(|settings| settings.note_file(path.clone()));
    }

    /// Lets time pass: for the computer, the clock and the files. Tells whether anything has changed.
    pub fn poll(&mut self) -> bool {
        let is_hidden = self.page.is_some() || self.loading.is_some() || self.stage != Stage::Match;
        let mut has_changed =
            self.open_match.as_mut().is_some_and(|it| it.controller.run_clock(is_hidden));
        has_changed |= self.poll_previews() | self.poll_records();
        // Nothing may change behind a question, or take its place.
        if !self.is_asking() {
            has_changed |= self.poll_files() || self.controller_mut().is_some_and(Controller::poll);
        }
        // The computer's own first move is no answer to the offer.
        self.offers_abandoned &= self.controller().is_none_or(|it| {
            it.ply() <= usize::from(it.players.is_computer(it.game().facts.first_turn))
        });
        if let (Some(store), Some(OpenMatch { controller, autosave, .. })) =
            (&self.store, &mut self.open_match)
            && let Err(fault) = autosave.keep(store, controller)
        {
            (self.store, self.notice) = (None, Some(Notice::Error(fault)));
            has_changed = true;
        }
        has_changed
    }

    /// The notice of the session's own, or else the match's.
    pub fn shown_notice(&self) -> Option<&Notice> {
        self.notice.as_ref().or_else(|| self.controller()?.notice.as_ref())
    }

    /// Shows a match. The one before is set aside, if it may yet be wanted.
    fn seat(&mut self, controller: Controller, autosave: Autosave) {
        if let Some(mut open_match) = self.open_match.take()
            && open_match.controller.set_aside()
        {
            self.set_aside.push(open_match);
        }
        let paths = controller.source.paths.clone();
        let watch = paths.first().filter(|_| self.has_games()).map(|path| Watch::new(path, &paths));
        paths.into_iter().take(1).for_each(|path| self.note_file(path));
        (self.open_match, self.offers_abandoned) =
            (Some(OpenMatch { controller, autosave, watch }), false);
        self.edition += 1;
        self.show(Stage::Match);
    }

    /// Shows a match that was set aside. Its rules are still watched as they were.
    fn take_back(&mut self, index: usize) {
        let OpenMatch { controller, autosave, watch } = self.set_aside.remove(index);
        self.seat(controller, autosave);
        self.open_match
            .iter_mut()
            .zip([watch])
            .for_each(|(open_match, watch)| open_match.watch = watch);
    }

    /// Ends the match, whose player has agreed to lose it.
    fn clear_table(&mut self) -> Option<Controller> {
        let OpenMatch { controller, mut autosave, .. } = self.open_match.take()?;
        autosave.discard();
        Some(controller)
    }
}
