//! The match in progress, as every front end sees and changes it.

mod analysis;
mod aside;
mod citation;
mod clicks;
mod clock;
mod commands;
mod concession;
mod editor;
mod evidence;
mod files;
mod hands;
mod marks;
mod meanings;
mod move_list;
mod offers;
mod partial_move;
mod pieces;
mod players;
mod search_thread;
mod status;
mod variations;

pub use aside::Aside;
pub use hands::Hand;
pub use players::USUAL_LEVEL;

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::any_game::AnyGame;
use crate::catalog::{Opened, Provenance};
use crate::command::{Command, Edit};
use crate::diagram::Diagram;
use crate::notice::Notice;
use crate::options::PlayOptions;
use analysis::Findings;
use citation::Attempt;
use clock::Clock;
use concession::Concession;
use editor::Editor;
use files::{Earlier, Saved};
use move_list::MoveList;
use partial_move::PartialMove;
use piecewise_records::{Step, Transcript};
use piecewise_runtime::engine::{Engine, Snapshot, Verdict};
use piecewise_runtime::notation::{Choices, Typed};
use piecewise_runtime::rulebook::Limit;
use piecewise_runtime::{Cell, Description, Game, Match, MoveDetails, in_reading_order};
use players::Players;

#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub struct Controller {
    pub(crate) source: Provenance,
    /// The game with each limit lifted, as far as that has been needed.
    lifted: BTreeMap<Limit, Option<AnyGame>>,
    /// All that saving writes.
    transcript: Transcript<AnyGame>,
    /// How many steps of the list of moves lead to the point that is being looked at.
    ply: usize,
    /// The match at that point.
    history: Match<AnyGame>,
    /// The line that is shown: the moves made, and then those that were taken back.
    pub move_list: MoveList,
    /// In reading order; none once the game is over.
    legal: Vec<MoveDetails>,
    /// The moves that only the rule against repeating a position forbids.
    repeats: Vec<MoveDetails>,
    verdict: Option<Verdict>,
    /// The cells that show why the game has ended.
    evidence: Vec<Cell>,
    concession: Option<Concession>,
    partial_move: PartialMove,
    pub players: Players,
    pub(crate) clock: Option<Clock>,
    pub(crate) is_flipped: bool,
    is_analysing: bool,
    findings: Option<Findings>,
    editor: Option<Editor>,
    hint: Option<MoveDetails>,
    diagram: Option<Diagram>,
    /// The answer to the latest request.
    pub notice: Option<Notice>,
    /// A refusal, and the rule behind it.
    citation: Option<(String, String)>,
    pub motion: Option<Motion>,
    /// Whether a move or a note has been made that no file holds.
    pub(crate) is_unsaved: bool,
    /// Whether a comment or a variation has been added, which is worth keeping after the game's end.
    is_annotated: bool,
    /// Counts the changes to the transcript.
    pub(crate) revision: u64,
    file: Option<PathBuf>,
    saved: Option<Saved>,
    earlier: Option<Earlier>,
}

/// What has just happened on the board, for a front end that shows it happening.
pub struct Motion {
    /// For each piece that has moved, the cells that it went through.
    pub routes: Vec<Vec<Cell>>,
    /// The position before, once a whole move is made.
    pub before: Option<Snapshot>,
}

impl Controller {
    pub fn new(game: impl Into<Opened>) -> Self {
        let Opened { start, source } = game.into();
        let lost = &source.lost_images;
        let mut controller = Self {
            notice: (!lost.is_empty())
                .then(|| Notice::Warned("Some images are missing.".into(), lost.clone())),
            source,
            lifted: BTreeMap::new(),
            players: Players::new(start.describe()),
            transcript: Transcript::new(start.clone()),
            ply: 0,
            history: Match::new(start),
            move_list: MoveList::default(),
            legal: Vec::new(),
            repeats: Vec::new(),
            verdict: None,
            evidence: Vec::new(),
            concession: None,
            clock: None,
            is_analysing: false,
            findings: None,
            editor: None,
            partial_move: PartialMove::default(),
            is_flipped: false,
            hint: None,
            diagram: None,
            citation: None,
            motion: None,
            is_unsaved: false,
            is_annotated: false,
            revision: 0,
            file: None,
            saved: None,
            earlier: None,
        };
        controller.arrive();
        controller
    }

    /// At the end of a record.
    pub(crate) fn reading(game: Opened, transcript: Transcript<AnyGame>, notice: Notice) -> Self {
        let mut controller = Self::new(game);
        controller.begin_again(transcript);
        controller.seek(usize::MAX);
        Self { notice: Some(notice), ..controller }
    }

    pub fn with_options(game: Opened, options: &PlayOptions) -> Result<Self, String> {
        let mut controller = Self::new(game);
        if let Some(path) = &options.load {
            controller.notice = Some(controller.open(path)?);
        }
        for players in &options.computer {
            controller.assign(players, true)?;
        }
        controller.players.level = options.level.unwrap_or(controller.players.level);
        controller.players.seed = options.seed;
        if options.weights.is_given() {
            controller.players.weights = options.weights.open(controller.game())?;
        }
        controller.set_clock(options.clock);
        controller.is_flipped = !options.display.is_by_line() && controller.faces_away();
        Ok(controller)
    }

    /// Stops the computer and the clock, and tells whether the match is under way or not saved.
    pub(crate) fn set_aside(&mut self) -> bool {
        self.run_clock(true);
        self.arrive();
        self.notice =
            Some(Notice::News("This is the match that you left. Restart for a new one.".into()));
        self.is_unsaved || self.move_list.len() > 0 && !self.is_over()
    }

    /// The game at its usual start.
    pub(crate) fn opened(&self) -> Opened {
        let start = self.state().restore(&piecewise_runtime::notation::setup(self.game()));
        Opened { start, source: self.source.clone() }
    }

    /// Whether the main line has come to an end, and nothing has been added to it but moves.
    pub(crate) fn is_finished(&self) -> bool {
        self.is_at_end() && self.is_over() && !self.is_annotated
    }

    pub(crate) fn to_pgn(&self) -> String {
        self.transcript.to_pgn()
    }

    fn note_change(&mut self) {
        (self.is_unsaved, self.earlier, self.revision) = (true, None, self.revision + 1);
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// Whether `command` would lose moves, so that a person should be asked first.
    pub fn is_endangered_by(&self, command: &Command) -> bool {
        self.is_unsaved
            && matches!(
                command,
                Command::Quit
                    | Command::Restart
                    | Command::Start(_)
                    | Command::Open(Some(_))
                    | Command::New
                    | Command::SetPosition(_)
                    | Command::Edit(Edit::Done)
                    | Command::Resume
            )
    }

    pub fn state(&self) -> &AnyGame {
        self.history.state()
    }

    pub fn game(&self) -> &Description {
        self.state().describe()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// How many moves have been made.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// A move as the list shows it.
    pub fn move_text(&self, ply: usize) -> &str {
        self.move_list.text(ply, self.ply(), self.state().is_sealed())
    }

    /// Whether a choice has been made that the others may not know yet.
    pub fn has_secrets(&self) -> bool {
        self.history.secrets() > 0
    }

    /// The move that was made so many before the latest, with the state in which it was made.
    pub fn earlier_move(&self, before: usize) -> Option<(&AnyGame, &MoveDetails)> {
        let ply = self.history.moves().len().checked_sub(before + 1)?;
        Some((&self.history.states()[ply], &self.history.moves()[ply]))
    }

    /// The latest move, with the state in which it was made.
    pub fn last_move(&self) -> Option<(&AnyGame, &MoveDetails)> {
        self.earlier_move(0)
    }

    /// The legal moves that fit the chain begun so far.
    pub fn moves(&self) -> Vec<MoveDetails> {
        let fits =
            |chosen: &&MoveDetails| self.begun().is_empty() || self.partial_move.can_make(chosen);
        self.legal.iter().filter(fits).cloned().collect()
    }

    /// Takes a typed move or part of one. A refusal changes nothing.
    pub fn enter(&mut self, text: &str) -> Result<(), String> {
        if self.is_editing() {
            self.notice = None;
            return self.paint_typed(text);
        }
        self.check_turn()?;
        let moves = [self.moves(), self.repeats.clone()].concat();
        let entry = Choices::of(self.state(), &moves).read_entry(text, self.begun());
        self.notice = None;
        if entry.is_err()
            && let Some(index) = self.offer_named(text)
        {
            self.accept(index);
            return Ok(());
        }
        match entry {
            Ok(Typed::Partial(stops)) => self.take_up(stops),
            Ok(Typed::Whole(index)) => self.try_play(&moves[index])?,
            Err(refusal) => {
                let attempts = Choices::of(self.state(), &moves).attempts(text);
                return Err(self.cite(
                    refusal.to_string(),
                    &attempts.iter().map(Attempt::of).collect::<Vec<_>>(),
                ));
            }
        }
        Ok(())
    }

    /// Fails unless a person may move now.
    fn check_turn(&self) -> Result<(), String> {
        if self.is_over() {
            Err("the game is over; you can undo, restart or quit".into())
        } else if self.is_computers_turn() {
            Err(format!("the computer plays {}", self.game().player_name(self.state().turn())))
        } else {
            Ok(())
        }
    }

    /// Makes a legal move, or says why not and stops the computer.
    fn play(&mut self, chosen: &MoveDetails) {
        if let Err(fault) = self.try_play(chosen) {
            self.put_down();
            (self.notice, self.players.is_paused) = (Some(Notice::Error(fault)), true);
        }
    }

    /// Fails if the match refuses the move, as it does past the limit on moves, where no front end
    /// could go on.
    fn try_play(&mut self, chosen: &MoveDetails) -> Result<(), String> {
        self.history.play(chosen.clone()).map_err(|refusal| refusal.to_string())?;
        // The list of moves is written from the state before.
        self.history.undo();
        let mut route = self.state().routes(chosen).swap_remove(0);
        // What was entered jump by jump has been seen already.
        route.drain(..self.partial_move.legs_seen().min(route.len().saturating_sub(1)));
        let listed = (self.ply < self.move_list.len()).then(|| self.step_at(self.ply));
        if !matches!(listed, Some(Step::Move(listed)) if listed == chosen) {
            self.record(chosen);
        }
        let before =
            if self.begun().is_empty() { self.state().snapshot() } else { self.scene().snapshot };
        let mover = self.state().turn();
        self.history.play_unchecked(chosen.clone());
        if let Some(clock) = &mut self.clock {
            clock.press(self.ply, mover, self.history.state().turn());
        }
        self.ply += 1;
        self.players.is_paused = false;
        self.arrive();
        let routes =
            [route].into_iter().chain(chosen.partner.map(|(from, to)| vec![from, to])).collect();
        self.motion = Some(Motion { routes, before: Some(before) });
        Ok(())
    }

    /// Adds a move that is not the next in the list. In play it takes that one's place, and in
    /// analysis it is a variation.
    fn record(&mut self, chosen: &MoveDetails) {
        let (node, was_main) = (
            self.move_list.node_after(self.ply),
            self.move_list.fork().is_none_or(|fork| fork >= self.ply),
        );
        let known: Vec<_> = self.transcript.continuations(node).collect();
        self.is_annotated |= self.is_analysing;
        let next = if self.is_analysing {
            self.transcript.explore(node, chosen)
        } else {
            self.transcript.branch(node, chosen)
        };
        if was_main && self.transcript.result().is_none() {
            self.concession = None;
        }
        self.move_list.rewrite(&self.transcript, self.ply, self.history.state(), Some(next));
        if !self.transcript.continuations(node).eq(known) {
            self.note_change();
        }
    }

    fn step_at(&self, ply: usize) -> &Step<AnyGame> {
        self.transcript.step(self.move_list.node_after(ply + 1))
    }

    /// Goes back or forward along the list of moves. The computer then waits to be told to go on.
    fn seek(&mut self, ply: usize) {
        let ply = ply.min(self.move_list.len());
        while self.ply > ply && self.history.undo().is_some() {
            self.ply -= 1;
        }
        // A match cannot be taken back past a null move.
        if self.ply > ply {
            (self.history, self.ply) = (self.transcript.replay(0), 0);
        }
        for ply in self.ply..ply {
            self.transcript.step(self.move_list.node_after(ply + 1)).make(&mut self.history);
        }
        self.ply = ply;
        self.clock.iter_mut().for_each(|clock| clock.go_to(ply));
        self.arrive();
        self.players.is_paused = ply < self.move_list.len();
    }

    /// Takes up another transcript, at its start.
    fn begin_again(&mut self, transcript: Transcript<AnyGame>) {
        self.move_list.rewrite(&transcript, 0, &transcript.start.state, None);
        (self.concession, self.editor, self.revision) = (None, None, self.revision + 1);
        self.is_annotated = false;
        (self.history, self.ply) = (transcript.replay(0), 0);
        (self.transcript, self.saved, self.earlier) = (transcript, None, None);
        self.seek(0);
    }

    /// Begins a new match, with the same players and the whole time on the clock.
    fn start_afresh(&mut self, transcript: Transcript<AnyGame>) {
        self.begin_again(transcript);
        self.set_clock(self.clock.as_ref().map(|clock| clock.control));
        self.is_unsaved = false;
    }

    /// Forgets whatever belonged to the previous position.
    fn arrive(&mut self) {
        self.verdict = self.history.verdict();
        self.evidence = self.find_evidence();
        self.legal =
            if self.is_over() { Vec::new() } else { in_reading_order(self.state()).to_vec() };
        self.repeats.clear();
        if self.game().facts.forbids_repetition {
            let allowed = self.history.legal_moves();
            self.repeats.extend(self.legal.extract_if(.., |chosen| !allowed.contains(chosen)));
        }
        self.players.interrupt();
        (self.partial_move, self.hint, self.findings) = (PartialMove::default(), None, None);
        (self.diagram, self.motion) = (None, None);
    }
}
