//! Carries out commands.

use super::{Controller, Notice};
use crate::command::Command;
use crate::session::Page;
use piecewise_records::Transcript;
use piecewise_runtime::Game;
use piecewise_runtime::engine::Engine;

impl Controller {
    /// The command in `line`, or `None` if it is to be taken as a move.
    pub fn command_in(&self, line: &str) -> Option<Result<Command, String>> {
        // A piece may be named like a command.
        Command::parse(line).filter(|_| self.state().parse_move(line).is_err())
    }

    /// Sets the notice, and returns any longer answer.
    pub fn obey(&mut self, command: &Command) -> Option<Page> {
        self.notice = None;
        if !matches!(command, Command::Piece(_) | Command::Flip) {
            self.diagram = None;
        }
        self.attempt(command).unwrap_or_else(|fault| {
            self.notice = Some(Notice::Error(fault));
            None
        })
    }

    fn attempt(&mut self, command: &Command) -> Result<Option<Page>, String> {
        match command {
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::Restart => {
                self.begin_again(Transcript::new(self.transcript.start.state.clone()));
                self.is_unsaved = false;
            }
            Command::Seek(ply) => self.seek(*ply),
            Command::Flip => self.is_flipped = !self.is_flipped,
            Command::Hint => self.ask_for_hint()?,
            Command::Go => self.go()?,
            Command::Assign { players, is_computer } => self.assign(players, *is_computer)?,
            Command::Swap => {
                let player = self.state().turn();
                self.assign(&(player + 1).to_string(), !self.players.is_computer(player))?;
            }
            Command::Level(level) => {
                self.players.level = *level;
                self.players.interrupt();
                self.notice = Some(Notice::News(format!("The computer plays at level {level}.")));
            }
            Command::Piece(name) => self.show_piece(name)?,
            Command::Save(Some(path)) => self.notice = Some(Notice::News(self.save(path)?)),
            Command::Open(Some(path)) => self.notice = Some(self.open(path)?),
            Command::Save(None) | Command::Open(None) => {
                return Err("give a file's name after it".into());
            }
            Command::Moves if self.legal.is_empty() => {
                return Err("the game is over, so there are no moves".into());
            }
            Command::Moves => {
                let moves = self.state().format_moves(None, &self.moves());
                return Ok(Some(Page::new("Legal moves", &moves.join("\n"))));
            }
            Command::Position if self.has_secrets() => {
                return Err("the position would give away a sealed choice".into());
            }
            Command::Position => return Ok(Some(Page::new("Position", &self.state().position()))),
            Command::Games => return Err("there is no other game to choose here".into()),
            Command::Help | Command::Quit => {}
        }
        Ok(None)
    }

    fn is_by_person(&self, ply: usize) -> bool {
        !self.players.is_computer(self.move_list.player(ply))
    }

    /// Takes back the chain begun, or else the latest move of a person, with the computer's replies.
    fn undo(&mut self) -> Result<(), String> {
        if self.begun().is_empty() {
            let last = self.ply().checked_sub(1).ok_or("there is nothing to undo")?;
            self.seek((0..=last).rfind(|&ply| self.is_by_person(ply)).unwrap_or(last));
        }
        self.put_down();
        Ok(())
    }

    fn redo(&mut self) -> Result<(), String> {
        let (next, end) = (self.ply() + 1, self.move_list.len());
        if next > end {
            return Err("there is nothing to redo".into());
        }
        let without_people = if self.is_by_person(next - 1) { end } else { next };
        self.seek((next..end).find(|&ply| self.is_by_person(ply)).unwrap_or(without_people));
        Ok(())
    }
}
