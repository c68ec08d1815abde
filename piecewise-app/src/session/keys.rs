//! Answers the keys, alike on the full screen and in the window.

use std::iter::successors;
use std::mem;

use super::{Session, Stage};
use crate::command::{self, Command};
use crate::control::Control;
use crate::controller::Controller;
use crate::notice::Notice;
use crate::page::Row;
use crate::view::{Surface, View};
use piecewise_runtime::engine::{Engine, Occupant};
use piecewise_runtime::notation::{cell_label, printable};
use piecewise_runtime::{Cell, Game};

const LONGEST_LINE: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// A letter with Ctrl.
    Control(char),
    Function(u8),
    Enter,
    Escape,
    Backspace,
    /// Down and to the right.
    Arrow(i8, i8),
    /// Forwards or backwards.
    Tab(i8),
    Page(i8),
    Home,
    End,
    Paste(String),
}

/// Where the keyboard and the mouse are.
#[derive(Default)]
pub struct Focus {
    pub typed: String,
    /// A place on the board as it is drawn. There is none until an arrow key is pressed.
    pub cursor: Option<Cell>,
    /// The piece in hand that Tab has reached, in place of the cursor.
    pub hand: Option<Occupant>,
    /// The cell or the piece in hand that the mouse is over.
    pub(super) hovered: Option<Control>,
    pub offer: usize,
    /// In the selector, or the list of saved games.
    pub entry: usize,
    /// How many entries the selector has in a row.
    pub columns: usize,
    /// How far the list of moves has been scrolled.
    pub scroll: isize,
    /// The piece under the mouse's button, and whether it was selected before that went down.
    pub(super) grip: Option<(Cell, bool)>,
    pub(super) is_dragging_from_hand: bool,
    /// Whether the latest key answered a question, so that an Enter after it means nothing.
    pub(super) has_answered: bool,
}

impl Session {
    pub fn key(&mut self, key: Key) {
        if let Some(loading) =
            self.loading.as_mut().filter(|_| !matches!(key, Key::Escape | Key::Control('q')))
        {
            return loading.keys.push(key);
        }
        self.keep_focus_in_bounds();
        self.focus.hovered = None;
        let (is_blank, follows_answer) =
            (self.focus.typed.is_empty(), mem::take(&mut self.focus.has_answered));
        let control = match key {
            Key::Char(letter @ ('y' | 'Y' | 'n' | 'N')) if is_blank && self.is_asking() => {
                self.activate(if matches!(letter, 'y' | 'Y') {
                    Control::Proceed
                } else {
                    Control::Dismiss
                });
                return self.focus.has_answered = self.page.is_none();
            }
            Key::Enter if follows_answer => return,
            Key::Enter | Key::Char(' ') if is_blank => return self.press_pointed(),
            Key::Enter => return self.submit(),
            Key::Char(digit @ '1'..='9')
                if is_blank && let Some(control) = self.numbered(digit) =>
            {
                control
            }
            Key::Char(character) => return self.write(character),
            Key::Paste(text) => return self.paste(&text),
            Key::Backspace => return self.edit_line(|line| _ = line.pop()),
            Key::Control('u') => return self.edit_line(String::clear),
            Key::Escape if !is_blank && self.loading.is_none() => {
                return self.edit_line(String::clear);
            }
            Key::Escape => {
                self.focus.cursor.take_if(|_| {
                    self.is_in_window
                        && self.page.is_none()
                        && self.open_match.as_ref().is_some_and(|it| it.controller.held().is_none())
                });
                Control::Dismiss
            }
            Key::Control(letter) if let Some(command) = Command::of_shortcut(letter) => {
                Control::Command(command)
            }
            Key::Function(number @ 1..=4) => Control::Command(
                [Command::Help, Command::Rules, Command::Menu, Command::Notes]
                    [usize::from(number) - 1]
                    .clone(),
            ),
            Key::Control(_) | Key::Function(_) => return,
            Key::Arrow(down, right) => return self.steer(down, right),
            Key::Tab(step) => return self.tab(step),
            Key::Page(step) => Control::Page(step),
            Key::Home | Key::End if self.page.is_some() || self.stage != Stage::Match => {
                Control::Scroll(if key == Key::Home { isize::MIN / 2 } else { isize::MAX / 2 })
            }
            Key::Home => Control::Command(Command::Seek(0)),
            Key::End => Control::Command(Command::Seek(usize::MAX)),
        };
        self.activate(control);
        if self.is_asking() {
            self.focus.typed.clear();
        }
    }

    /// The game may have changed under the focus.
    pub fn keep_focus_in_bounds(&mut self) {
        let Some(controller) = self.open_match.as_ref().map(|it| &it.controller) else {
            return;
        };
        let board = &controller.game().board;
        self.focus.cursor.take_if(|place| place.row >= board.rows || place.column >= board.columns);
        self.focus.hand.take_if(|of| !controller.droppable().contains(of));
        if self.focus.offer >= controller.offers().len() {
            self.focus.offer = 0;
        }
    }

    /// What has been typed, as it may be shown. A sealed choice is not, unless it turns out to be a command.
    pub fn shown_line(&self) -> String {
        let (typed, is_sealed) =
            (&self.focus.typed, self.controller().is_some_and(|it| it.state().is_sealed()));
        let is_command = typed.contains(' ') && Command::parse(typed.trim()).is_some();
        // The length of a word would tell it too.
        if is_sealed && !is_command && !typed.is_empty() {
            "(hidden)".into()
        } else {
            printable(typed)
        }
    }

    /// What stands in place of an empty line.
    pub fn advice(&self) -> String {
        let usual = match (&self.page, self.stage) {
            _ if self.is_asking() => "press y or n",
            (Some(page), _) if page.rows.is_empty() => "arrow keys scroll; Esc goes back",
            (Some(_), _) => "use the arrow keys and Enter; Esc goes back",
            (None, Stage::Match) if self.is_in_window => "type a move or a command",
            (None, Stage::Match) => "type a move, click, or use the arrow keys and Enter",
            (None, Stage::Selector) => "use the arrow keys and Enter, or type a name or a path",
            (None, Stage::Records) => "type to search the tags, or # and a game's number",
        };
        self.waiting_for().or_else(|| self.caption()).unwrap_or_else(|| usual.into())
    }

    /// In the window, a digit takes an offer by its place, or where there are none, a piece in hand.
    fn numbered(&self, digit: char) -> Option<Control> {
        let controller = self
            .controller()
            .filter(|it| self.is_in_window && self.page.is_none() && !it.is_editing())?;
        let (index, offers) = (digit as usize - '1' as usize, controller.offers());
        // A bid is given by its own number.
        if offers.iter().any(|offer| offer.label.ends_with(|last: char| last.is_ascii_digit()))
            && controller.state().is_sealed()
        {
            return None;
        } else if !offers.is_empty() {
            return (index < offers.len()).then_some(Control::Offer(index));
        }
        let hand =
            controller.hands().into_iter().find(|it| it.player == controller.state().turn())?;
        Some(Control::Hand(hand.pieces.get(index)?.0))
    }

    fn edit_line(&mut self, edit: impl FnOnce(&mut String)) {
        edit(&mut self.focus.typed);
        self.focus.entry = 0;
        self.poll_records();
    }

    fn write(&mut self, character: char) {
        self.edit_line(|line| line.extend((line.len() < LONGEST_LINE).then_some(character)));
    }

    fn paste(&mut self, text: &str) {
        let command = self.controller().and_then(|controller| controller.command_in(text.trim()));
        if let (true, Some(Ok(command @ Command::SetPosition(_)))) =
            (self.focus.typed.is_empty(), command)
        {
            return self.activate(Control::Command(command));
        }
        for character in text.chars() {
            match character {
                '\n' | '\r' if self.focus.typed.is_empty() => {}
                '\n' | '\r' => self.key(Key::Enter),
                _ if self.loading.is_some() => self.key(Key::Char(character)),
                _ => self.write(character),
            }
        }
    }

    /// Moves the page, the list or the moves that are showing.
    pub(super) fn scroll(&mut self, rows: isize) {
        match (&mut self.page, self.stage) {
            (Some(page), _) if page.rows.is_empty() => {
                page.scroll = page.scroll.saturating_add_signed(rows);
            }
            (Some(page), _) => {
                page.row = page.row.saturating_add_signed(rows).min(page.rows.len() - 1);
            }
            (None, Stage::Match) => self.focus.scroll = self.focus.scroll.saturating_add(rows),
            (None, Stage::Selector) => self.steer_selector(rows, 0),
            (None, Stage::Records) => {
                let last = self.records().map_or(0, |list| list.found.len().saturating_sub(1));
                self.focus.entry = self.focus.entry.saturating_add_signed(rows).min(last);
            }
        }
    }

    /// Moves whatever the arrow keys move now.
    pub fn steer(&mut self, down: i8, right: i8) {
        let step = isize::from(down + right);
        if let Some(page) = &self.page {
            return match page.rows.get(page.row) {
                Some(Row::Setting(..)) if right != 0 => self.adjust(page.row, step),
                _ => self.scroll(step),
            };
        }
        let Some(controller) = self.controller() else {
            return if self.stage == Stage::Selector {
                self.steer_selector(down.into(), right.into());
            } else {
                self.scroll(step);
            };
        };
        let (view, cursor) = (controller.view(), self.focus.cursor);
        if controller.must_choose() {
            self.focus.offer = cycle(self.focus.offer, step, controller.offers().len());
            self.controller_mut().into_iter().for_each(|controller| controller.notice = None);
        } else if let Some(cursor) = cursor {
            self.focus.cursor = next_place(&view, cursor, [down, right]).or(Some(cursor));
        } else if self.is_in_window
            && right != 0
            && controller.held().is_none()
            && !controller.is_editing()
        {
            self.activate(Control::Command(if right < 0 { Command::Undo } else { Command::Redo }));
            let news = "Left and Right undo and redo. Up, Down or Tab puts a pointer on the board.";
            self.tell(Notice::News(news.into()));
        } else {
            let live = controller.held().or(controller.live_cells().first().copied());
            self.focus.cursor = live.or(view.cells().next()).map(|cell| view.turn(cell));
        }
        self.focus.hand = None;
    }

    fn tab(&mut self, step: i8) {
        let has_page = self.page.is_some();
        let controller =
            self.controller_mut().filter(|controller| !controller.must_choose() && !has_page);
        let Some(controller) = controller else {
            return if has_page { self.steer(step, 0) } else { self.steer(0, step) };
        };
        if controller.is_editing() {
            return controller.turn_brush(step.into());
        }
        let mut places: Vec<Cell> =
            controller.live_cells().into_iter().map(|cell| controller.view().turn(cell)).collect();
        places.sort();
        let is_free = controller.held().is_none() && controller.dropping().is_none();
        let hand = controller.droppable().into_iter().filter(|_| is_free);
        let places = places.into_iter().map(|place| (Some(place), None));
        let stops: Vec<_> = places.chain(hand.map(|of| (None, Some(of)))).collect();
        let here = (self.focus.cursor, self.focus.hand);
        let next = match stops.iter().position(|&stop| stop == here) {
            Some(index) => cycle(index, step.into(), stops.len()),
            None if step < 0 => stops.len().saturating_sub(1),
            None => 0,
        };
        (self.focus.cursor, self.focus.hand) = stops.get(next).copied().unwrap_or(here);
    }

    /// The entry of the selector or of the list that the keyboard is on.
    fn pointed_entry(&self) -> Option<Control> {
        match self.records() {
            Some(list) => list.found.get(self.focus.entry).map(|&index| Control::Record(index)),
            None => self.entries().into_iter().nth(self.focus.entry).map(|entry| entry.control),
        }
    }

    /// Enter, with nothing typed.
    fn press_pointed(&mut self) {
        let focus = &self.focus;
        let control = match (&self.page, self.controller()) {
            (Some(page), _) => Some(page.usual_answer()),
            (None, None) => self.pointed_entry(),
            (_, Some(controller)) if controller.diagram().is_some() => Some(Control::Dismiss),
            (_, Some(controller)) if controller.is_computers_turn() => {
                Some(Control::Command(Command::Go))
            }
            (_, Some(controller)) if controller.must_choose() => Some(Control::Offer(focus.offer)),
            (_, Some(controller)) => match (focus.cursor, focus.hand) {
                (Some(place), _) => Some(Control::Cell(controller.view().turn(place))),
                (None, Some(of)) => {
                    self.activate(Control::Hand(of));
                    return self.tab(1);
                }
                (None, None) => return self.steer(0, 0),
            },
        };
        control.into_iter().for_each(|control| self.activate(control));
    }

    /// Enter, after a line.
    fn submit(&mut self) {
        if self.page.is_none() && self.stage != Stage::Match {
            return self.submit_search();
        }
        let line = mem::take(&mut self.focus.typed);
        let line = line.trim();
        match Command::parse(line) {
            Some(Ok(command @ (Command::Quit | Command::Rules))) if self.page.is_some() => {
                return self.activate(Control::Command(command));
            }
            // Whoever types a move at the dialog wants to play.
            _ if self.new_game.is_some() => self.activate(Control::Start),
            _ => (self.page, self.notice) = (None, None),
        }
        let Some(controller) = self.controller_mut() else { return };
        match take_line(controller, line) {
            Ok(control) => control.into_iter().for_each(|control| self.activate(control)),
            Err(fault) => controller.notice = Some(Notice::Error(fault)),
        }
    }

    fn submit_search(&mut self) {
        let line = self.focus.typed.trim();
        let control = match (Command::parse(line), self.pointed_entry()) {
            (
                Some(Ok(
                    command @ (Command::Open(_)
                    | Command::Help
                    | Command::Quit
                    | Command::Resume
                    | Command::Discard
                    | Command::Games),
                )),
                _,
            ) => Control::Command(command),
            (_, Some(Control::Command(Command::Open(None)))) => {
                Control::Command(Command::Open(command::path(line)))
            }
            (_, Some(control)) => control,
            (_, None) => return,
        };
        if !matches!(control, Control::Record(_)) {
            self.edit_line(String::clear);
        }
        self.activate(control);
    }
}

/// Makes the move that `line` gives, or says what else it asks for.
fn take_line(controller: &mut Controller, line: &str) -> Result<Option<Control>, String> {
    match (controller.offer_named(line), controller.command_in(line)) {
        (Some(index), _) => Ok(Some(Control::Offer(index))),
        (None, Some(command)) => command.map(|command| Some(Control::Command(command))),
        (None, None) if controller.ask_about_promotion(line) => Ok(None),
        (None, None) => controller.enter(line).map(|()| None).or_else(|refusal| {
            // A cell alone picks up its piece, or puts the one in hand there.
            let is_named = |&cell: &Cell| {
                cell_label(&controller.game().board, cell).eq_ignore_ascii_case(line)
            };
            controller
                .live_cells()
                .into_iter()
                .find(is_named)
                .map(|cell| Some(Control::Cell(cell)))
                .ok_or(refusal)
        }),
    }
}

/// Where an arrow key leads. It passes over the gaps of a board that is not drawn as squares.
fn next_place(view: &View, place: Cell, [down, right]: [i8; 2]) -> Option<Cell> {
    let board = &view.board;
    let has_gaps = board.is_hexagonal || view.surface == Surface::Intersections;
    let onward = successors(Some(place), |&place| board.offset(place, down, right));
    let mut onward = onward.skip(1).take(board.reach().into());
    onward.find(|&place| !has_gaps || !board.missing.has(view.turn(place)))
}

fn cycle(index: usize, step: isize, count: usize) -> usize {
    (index as isize + step).rem_euclid(count as isize).unsigned_abs()
}
