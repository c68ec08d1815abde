//! Carries out commands.

use super::Controller;
use super::editor::Editor;
use crate::command::Command;
use crate::document;
use crate::notice::Notice;
use crate::page::Page;
use piecewise_records::Transcript;
use piecewise_runtime::Game;
use piecewise_runtime::engine::Engine;
use piecewise_runtime::notation::write_fen;

impl Controller {
    /// The command in `line`, or `None` if it is to be taken as a move.
    pub fn command_in(&self, line: &str) -> Option<Result<Command, String>> {
        // A piece may be named like a command.
        let position = || {
            let is_position = line.contains(['/', ':']) && self.state().with_position(line).is_ok();
            is_position.then(|| Ok(Command::SetPosition(line.into())))
        };
        Command::parse(line).or_else(position).filter(|_| self.state().parse_move(line).is_err())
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
        let suits_editing = matches!(
            command,
            Command::Edit(_)
                | Command::Flip
                | Command::Rules
                | Command::SetPosition(_)
                | Command::Notes
        );
        if self.is_editing() && !suits_editing {
            return Err("finish setting up first, with done or cancel".into());
        }
        match command {
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::Restart => {
                self.start_afresh(Transcript::new(self.transcript.start.state.clone()));
            }
            Command::Start(arrangement) => {
                let (start, number) = arrangement.of(self.state(), None)?;
                self.start_afresh(Transcript::new(start));
                self.notice = Some(Notice::News(format!("This is start {number}.")));
            }
            Command::SetPosition(text) => self.set_position(text)?,
            Command::Edit(edit) => self.edit(*edit)?,
            Command::Resign => self.resign()?,
            Command::OfferDraw => return self.offer_draw(),
            Command::Draw => self.agree_draw()?,
            Command::Analyse => self.toggle_analysis(),
            Command::Comment(text) => {
                self.comment(text)?;
                self.is_annotated = true;
            }
            Command::Uncomment => self.uncomment()?,
            Command::Variation(number) => self.follow_variation(*number)?,
            Command::MainLine => self.return_to_main_line()?,
            Command::Promote if self.move_list.fork().is_none() => {
                return Err("this is the main line".into());
            }
            Command::Promote => self.promote(),
            Command::Seek(ply) => {
                self.hold_clock();
                self.seek(*ply);
            }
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
            Command::Rules
            | Command::Notes
            | Command::Moves
            | Command::Position
            | Command::Sfen => {
                return self.page(command).map(Some);
            }
            Command::Games => return Err("there is no other game to choose here".into()),
            Command::New
            | Command::List
            | Command::Copy
            | Command::Resume
            | Command::Discard
            | Command::Menu => {
                return Err("that needs the full screen or the window".into());
            }
            Command::Help | Command::Quit => {}
        }
        Ok(None)
    }

    /// The answer to a command that only asks.
    fn page(&self, command: &Command) -> Result<Page, String> {
        Ok(match command {
            Command::Rules => Page::of(document::rules(&self.opened().start)),
            Command::Notes => self.aside(0).page(),
            Command::Moves if self.legal.is_empty() => {
                return Err("the game is over, so there are no moves".into());
            }
            Command::Moves => Page::verbatim(
                "Legal moves",
                &self.state().format_moves(None, &self.moves()).join("\n"),
            ),
            Command::Sfen if !self.has_secrets() => {
                Page::verbatim("Position", &self.state().sfen().ok_or("this position has no SFEN")?)
            }
            _ => Page::verbatim("Position", &self.position()?),
        })
    }

    /// As FEN.
    pub fn position(&self) -> Result<String, String> {
        if self.has_secrets() {
            return Err("the position would give away a sealed choice".into());
        }
        let edited = |editor: &Editor| write_fen(self.game(), &editor.position(self.game()));
        Ok(self.editor.as_ref().map_or_else(|| self.state().position(), edited))
    }

    fn is_by_person(&self, ply: usize) -> bool {
        self.is_analysing || !self.players.is_computer(self.move_list.player(ply))
    }

    /// Takes back the chain begun, or else the latest move of a person, with the computer's replies.
    fn undo(&mut self) -> Result<(), String> {
        if self.begun().is_empty() && !self.withdraw() {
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
