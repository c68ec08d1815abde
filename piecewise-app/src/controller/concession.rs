//! The ways in which a match ends that its rules know nothing of: resigning, agreeing a draw, and the clock.

use std::time::Duration;

use super::Controller;
use super::search_thread::SearchThread;
use crate::command::Command;
use crate::notice::Notice;
use crate::page::Page;
use crate::prose;
use piecewise_computer::{Computer, Value};
use piecewise_records::Score;
use piecewise_runtime::engine::{Engine, Fate};
use piecewise_runtime::notation::list;
use piecewise_runtime::{Game, Outcome};

/// Before so many moves, the computer plays on in a level position.
const LONG_GAME: usize = 40;

pub(super) struct Concession {
    pub outcome: Outcome<u8>,
    /// A sentence.
    pub why: String,
}

impl Controller {
    /// The concession, if the last position of the main line is being looked at.
    pub(super) fn concession(&self) -> Option<&Concession> {
        self.concession.as_ref().filter(|_| self.is_at_end())
    }

    pub fn is_over(&self) -> bool {
        self.verdict.is_some() || self.concession().is_some()
    }

    /// The player to move, or if that is the computer's, the next person.
    fn person(&self) -> Result<u8, String> {
        if self.is_over() || self.recorded_result().is_some() {
            return Err("the game is over".into());
        } else if !self.is_at_end() {
            return Err("go to the last move of the main line first, with redo or End".into());
        }
        let (turn, count) = (self.state().turn(), self.game().player_count());
        let mut players = (0..count).map(|place| (turn + place) % count);
        players
            .find(|&player| !self.players.is_computer(player))
            .ok_or_else(|| "the computer plays every side".into())
    }

    pub(super) fn resign(&mut self) -> Result<(), String> {
        let player = self.person()?;
        self.lose(player, "resigns", false);
        Ok(())
    }

    pub(super) fn lose_on_time(&mut self, player: u8) {
        if !self.is_at_end() {
            self.promote();
        }
        self.lose(player, "has run out of time", true);
    }

    fn lose(&mut self, player: u8, how: &str, is_on_time: bool) {
        let game = self.game();
        let outcome = Fate::Lose.for_player(player, game.player_count(), game.facts.teams);
        self.conclude(outcome, format!("{} {how}.", game.player_name(player)), is_on_time);
    }

    /// The computer answers at once. People get the question that is returned.
    pub(super) fn offer_draw(&mut self) -> Result<Option<Page>, String> {
        let (player, game) = (self.person()?, self.game());
        let rivals =
            (0..game.player_count()).filter(|&other| !game.are_allies(player.into(), other.into()));
        let (computers, people): (Vec<u8>, Vec<u8>) =
            rivals.partition(|&other| self.players.is_computer(other));
        if computers.is_empty() && people.is_empty() {
            return Err("there is nobody to offer it to".into());
        } else if self.state().is_sealed() {
            return Err("offer it once the sealed choices are made".into());
        } else if !computers.is_empty() && !self.computer_accepts(player) {
            self.notice = Some(Notice::News("The computer declines the draw.".into()));
        } else if people.is_empty() {
            self.agree_draw()?;
        } else {
            let names = list(people.iter().map(|&other| game.player_name(other)), "and");
            let title = format!("{} offers a draw", game.player_name(player));
            let verb = if people.len() == 1 { "Does" } else { "Do" };
            return Ok(Some(Page::question(
                title,
                &format!("{verb} {names} accept?"),
                Command::Draw,
            )));
        }
        Ok(None)
    }

    fn computer_accepts(&self, offerer: u8) -> bool {
        let computer = Computer::with_nodes(25_000)
            .at_most(Duration::from_millis(200))
            .weights(self.players.weights.clone());
        let search = SearchThread::start(computer, self.history.clone(), true).ok();
        let Some(report) = search.and_then(SearchThread::final_report) else { return false };
        let is_theirs = self.game().are_allies(offerer.into(), self.state().turn().into());
        // How well the offerer stands, as a chance.
        let chance = match report.value {
            Value::Lead(lead) => 0.5 + f32::from(lead.clamp(-500, 500) as i16) / 1000.0,
            Value::Chance(chance) => chance,
            Value::Forced(None, _) => return true,
            Value::Forced(Some(is_won), _) => f32::from(u8::from(is_won)),
        };
        let chance = if is_theirs { chance } else { 1.0 - chance };
        chance >= if self.ply < LONG_GAME { 0.65 } else { 0.47 }
    }

    pub(super) fn agree_draw(&mut self) -> Result<(), String> {
        self.person()?;
        self.conclude(Outcome::Draw, "The players agree to a draw.".into(), false);
        Ok(())
    }

    fn conclude(&mut self, outcome: Outcome<u8>, why: String, is_on_time: bool) {
        let game = self.game();
        let score = match outcome {
            Outcome::Draw => Some(Score::Draw),
            Outcome::Win(player) if game.are_allies(0, player.into()) => Some(Score::FirstWins),
            Outcome::Win(_) => Some(Score::SecondWins),
            _ => None,
        };
        let words = if score.is_some() { why.clone() } else { prose::result(game, outcome) };
        self.transcript.conclude(score, &words, is_on_time);
        (self.concession, self.notice) = (Some(Concession { outcome, why }), None);
        self.note_change();
        self.arrive();
    }

    /// Takes the concession back, if it is showing.
    pub(super) fn withdraw(&mut self) -> bool {
        let Some(Concession { outcome, why }) = self.concession() else { return false };
        for words in [why.clone(), prose::result(self.game(), *outcome)] {
            self.transcript.withdraw(&words);
        }
        self.concession = None;
        self.note_change();
        self.seek(self.ply);
        true
    }
}
