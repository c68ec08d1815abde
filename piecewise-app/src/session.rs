//! What the full screen and the window both show: a selector, a match, and a page over either.

use std::path::Path;

use crate::any_game::AnyGame;
use crate::catalog::{Catalog, Compiled, Listed, Watch};
use crate::command::Command;
use crate::controller::{Controller, Notice};
use crate::prose;
use piecewise_runtime::Cell;
use piecewise_runtime::engine::Engine;
use piecewise_runtime::notation::{cell_label, list};

pub(super) struct Session {
    catalog: Option<Catalog>,
    controller: Option<Controller>,
    /// Matches that were left for another game, so that a stray click loses none.
    unfinished: Vec<Controller>,
    /// Whether the selector hides the match.
    is_choosing: bool,
    watch: Option<Watch>,
    /// A file that could not be opened, for as long as its errors are showing.
    candidate: Option<Watch>,
    pub page: Option<Page>,
    /// The piece under the mouse's button, and whether it was selected before that went down.
    grip: Option<(Cell, bool)>,
    /// Counts the games that have been opened, so that what was drawn for one is not reused.
    pub edition: u32,
}

/// Text that stands in front until it is dismissed.
pub struct Page {
    pub title: String,
    pub lines: Vec<String>,
    /// The first line that is in view.
    pub scroll: usize,
    /// The command that waits for a yes, if the page asks whether to lose unsaved moves.
    pub pending: Option<Command>,
}

impl Page {
    pub fn new(title: impl Into<String>, text: &str) -> Self {
        let lines = text.lines().map(String::from).collect();
        Self { title: title.into(), lines, scroll: 0, pending: None }
    }
}

/// Something that can be clicked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Control {
    Command(Command),
    Cell(Cell),
    /// One of the controller's offers.
    Offer(usize),
    /// One of the catalog's games.
    Game(usize),
    /// Says yes to the question in front.
    Proceed,
    /// Closes whatever is in front.
    Dismiss,
}

impl Session {
    pub fn choosing(catalog: Catalog) -> Self {
        Self::new(Some(catalog), None)
    }

    pub fn playing(controller: Controller, catalog: Option<Catalog>, rules: Option<&Path>) -> Self {
        let watch = rules
            .zip(catalog.as_ref())
            .map(|(path, catalog)| Watch::new(path, &(catalog.compile)(path).paths));
        Self { watch, ..Self::new(catalog, Some(controller)) }
    }

    fn new(catalog: Option<Catalog>, controller: Option<Controller>) -> Self {
        let is_choosing = controller.is_none();
        Self {
            catalog,
            controller,
            unfinished: Vec::new(),
            is_choosing,
            watch: None,
            candidate: None,
            page: None,
            grip: None,
            edition: 0,
        }
    }

    pub fn has_games(&self) -> bool {
        self.catalog.is_some()
    }

    pub fn games(&self) -> &[Listed] {
        self.catalog.as_ref().map_or(&[], |catalog| &catalog.games)
    }

    /// The match, unless the selector is showing.
    pub fn controller(&self) -> Option<&Controller> {
        self.controller.as_ref().filter(|_| !self.is_choosing)
    }

    pub fn controller_mut(&mut self) -> Option<&mut Controller> {
        self.controller.as_mut().filter(|_| !self.is_choosing)
    }

    /// Whether a match waits behind the selector.
    pub fn can_resume(&self) -> bool {
        self.is_choosing && self.controller.is_some()
    }

    /// Does what `control` does, or hands back a command that only the front end can carry out.
    pub fn activate(&mut self, control: Control) -> Option<Command> {
        let page = self.page.take();
        let (had_page, pending) = (page.is_some(), page.and_then(|page| page.pending));
        self.candidate = None;
        match (control, self.controller_mut()) {
            (Control::Proceed, _) => return self.obey(pending?),
            // To quit twice is to mean it.
            (Control::Command(Command::Quit), _) if pending == Some(Command::Quit) => {
                return pending;
            }
            (Control::Command(command), _) => match self.question(&command) {
                None => return self.obey(command),
                question => self.page = question,
            },
            (Control::Game(index), _) => {
                let start = self.games().get(index)?.start.clone();
                self.watch = None;
                self.begin(start);
            }
            (Control::Dismiss, _) if had_page => {}
            (Control::Dismiss, Some(controller)) => controller.put_down(),
            (Control::Cell(cell), Some(controller)) => controller.point(cell),
            (Control::Offer(index), Some(controller)) => controller.accept(index),
            (_, None) => self.is_choosing = self.controller.is_none(),
        }
        None
    }

    /// The page that asks first, if `command` would lose moves.
    pub fn question(&self, command: &Command) -> Option<Page> {
        let left = self.unfinished.iter().filter(|_| *command == Command::Quit);
        // A match behind the selector is only set aside when another begins.
        let present =
            self.controller.iter().filter(|_| !self.is_choosing || *command == Command::Quit);
        let endangered =
            present.chain(left).filter(|controller| controller.is_endangered_by(command));
        let games: Vec<String> =
            endangered.map(|controller| prose::title(controller.game())).collect();
        let text = format!("You have moves in {} that are not saved.", list(&games, "and"));
        let page = Page::new(prose::question(command), &text);
        (!games.is_empty()).then(|| Page { pending: Some(command.clone()), ..page })
    }

    pub fn is_asking(&self) -> bool {
        self.page.as_ref().is_some_and(|page| page.pending.is_some())
    }

    /// The label, the key and the control of each answer to the question in front.
    pub fn answers(&self) -> Vec<(&'static str, &'static str, Control)> {
        let can_save = self.controller().is_some_and(Controller::is_unsaved);
        let save =
            can_save.then_some(("Save first", "Ctrl-S", Control::Command(Command::Save(None))));
        let answers = [("Yes", "Y", Control::Proceed), ("No", "N", Control::Dismiss)];
        answers.into_iter().chain(save).filter(|_| self.is_asking()).collect()
    }

    /// The mouse's button goes down on `cell`.
    pub fn press(&mut self, cell: Cell) {
        let held = |session: &Self| session.controller().and_then(Controller::held) == Some(cell);
        // A piece that is already selected may be about to be dragged.
        let was_held = held(self);
        if !was_held {
            self.activate(Control::Cell(cell));
        }
        self.grip = held(self).then_some((cell, was_held));
    }

    /// The button comes up.
    pub fn release(&mut self, over: Option<&Control>) {
        if let (Some((gripped, was_held)), Some(&Control::Cell(cell))) = (self.grip.take(), over)
            && self.controller().and_then(Controller::held) == Some(gripped)
            && (was_held || cell != gripped)
        {
            self.activate(Control::Cell(cell));
            // A piece that was dragged has been seen to move.
            self.controller.iter_mut().for_each(|controller| controller.motion = None);
        }
    }

    /// The cell whose piece is being dragged.
    #[cfg(feature = "gui")]
    pub fn gripped(&self) -> Option<Cell> {
        self.grip
            .map(|(cell, _)| cell)
            .filter(|&cell| self.controller().and_then(Controller::held) == Some(cell))
    }

    /// Shows how the piece on `cell` moves, or closes the diagram that is showing.
    pub fn explain(&mut self, cell: Cell) {
        let Some(controller) = self.controller_mut() else { return };
        if controller.diagram().is_some() || controller.state().occupant(cell).is_none() {
            controller.put_down();
        } else {
            controller.obey(&Command::Piece(cell_label(&controller.game().board, cell)));
        }
    }

    fn obey(&mut self, command: Command) -> Option<Command> {
        let has_extension = |path: &Path, wanted: &[&str]| {
            wanted
                .iter()
                .any(|wanted| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(wanted)))
        };
        let has_shelf = self.has_games();
        match (command, self.controller_mut()) {
            (command @ (Command::Quit | Command::Help | Command::Open(None)), _)
            | (command @ Command::Save(None), Some(_)) => return Some(command),
            (Command::Games, _) if has_shelf => self.is_choosing = true,
            (Command::Open(Some(path)), None) if has_extension(&path, &["pgn", "pdn"]) => {
                self.page = Some(Page::new(
                    "That is a saved game",
                    "Choose its game first, and then open it.",
                ));
            }
            (Command::Open(Some(path)), controller)
                if has_shelf && (controller.is_none() || has_extension(&path, &["game"])) =>
            {
                self.open(&path);
            }
            (command, Some(controller)) => self.page = controller.obey(&command),
            (_, None) => {}
        }
        None
    }

    /// Lets the computer move and a saved file reload. Tells whether anything has changed.
    pub fn poll(&mut self) -> bool {
        let changed = |watch: &mut Option<Watch>| {
            watch.as_mut().and_then(|watch| watch.has_changed().then(|| watch.path.clone()))
        };
        // Nothing may change behind a question, or take its place.
        if self.is_asking() {
            return false;
        } else if let Some(path) = changed(&mut self.candidate).filter(|_| self.page.is_some()) {
            self.open(&path);
        } else if let Some(path) = changed(&mut self.watch) {
            self.reload(&path);
        } else {
            return self.controller_mut().is_some_and(Controller::poll);
        }
        true
    }

    /// Shows any diagnostics as a page.
    fn compile(&mut self, path: &Path) -> Option<(Option<AnyGame>, Watch)> {
        let compiled = (self.catalog.as_ref()?.compile)(path);
        let watch = Watch::new(path, &compiled.paths);
        let Compiled { start, diagnostics, .. } = compiled;
        let title = match start {
            Some(_) => format!("{} has warnings", watch.name()),
            None => format!("{} cannot be played; mend it and save it", watch.name()),
        };
        self.page = (!diagnostics.is_empty()).then(|| Page::new(title, &diagnostics.join("\n\n")));
        Some((start, watch))
    }

    fn open(&mut self, path: &Path) {
        match self.compile(path) {
            Some((Some(start), watch)) => {
                (self.watch, self.candidate) = (Some(watch), None);
                // Its player has agreed to lose it.
                self.controller.take_if(|shown| shown.is_unsaved() && !self.is_choosing);
                self.begin(start);
            }
            failed => self.candidate = failed.map(|(_, watch)| watch),
        }
    }

    fn reload(&mut self, path: &Path) {
        let Some((start, watch)) = self.compile(path) else { return };
        if let (Some(start), Some(controller)) = (start, &mut self.controller) {
            controller.notice = Some(match controller.change_rules(start) {
                Ok(()) => Notice::News(format!("Reloaded {}.", watch.name())),
                Err(fault) => Notice::Error(format!("reloaded {}, but {fault}", watch.name())),
            });
            self.edition += 1;
        }
        self.watch = Some(watch);
    }

    fn begin(&mut self, start: AnyGame) {
        self.unfinished.extend(self.controller.take().and_then(Controller::set_aside));
        let left =
            self.unfinished.iter().position(|controller| controller.game() == start.describe());
        self.controller = Some(
            left.map_or_else(|| Controller::new(start), |index| self.unfinished.remove(index)),
        );
        self.is_choosing = false;
        self.edition += 1;
    }
}
