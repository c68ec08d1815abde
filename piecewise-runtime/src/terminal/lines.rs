//! The loop that reads a line and answers it.

use std::io::{self, BufRead, Write};

use super::board::Painter;
use super::{complain, prose, read_line};
use crate::Game;
use crate::engine::{Engine, Snapshot};
use crate::notation::{Choices, cell_label, list, write_stops};
use crate::session::Session;

pub(super) struct Screen<'a> {
    pub output: &'a mut dyn Write,
    pub colour: bool,
    /// Whether a person is typing.
    pub prompts: bool,
}

pub(super) fn play<E: Engine>(start: E, input: &mut dyn BufRead, screen: Screen) -> io::Result<()> {
    let game = start.describe().clone();
    let painter = Painter::new(&game, screen.colour);
    let mut table = Table { session: Session::new(start), painter, screen };
    writeln!(table.screen.output, "{}", game.name())?;
    table.print(&table.painter.legend())?;
    table.show()?;
    while let Some(line) = table.read_line(input)? {
        match line.to_lowercase().as_str() {
            "" => {}
            "quit" | "exit" => break,
            "help" | "?" => {
                writeln!(table.screen.output, "{}\n", prose::HELP)?;
                table.print(&table.painter.legend())?;
            }
            "moves" => table.list_moves()?,
            "position" => writeln!(table.screen.output, "{}", table.session.state().position())?,
            "undo" if table.session.undo() => table.show()?,
            "undo" => complain("there is nothing to undo"),
            "restart" => {
                table.session.restart();
                table.show()?;
            }
            _ => table.enter(&line)?,
        }
    }
    table.screen.output.flush()
}

struct Table<'a, 'b, E: Engine> {
    session: Session<E>,
    painter: Painter<'a>,
    screen: Screen<'b>,
}

impl<E: Engine> Table<'_, '_, E> {
    fn read_line(&mut self, input: &mut dyn BufRead) -> io::Result<Option<String>> {
        if self.screen.prompts {
            write!(self.screen.output, "> ")?;
        }
        self.screen.output.flush()?;
        let line = read_line(input)?;
        if line.is_none() && self.screen.prompts {
            writeln!(self.screen.output)?;
        }
        Ok(line)
    }

    fn enter(&mut self, line: &str) -> io::Result<()> {
        if self.session.verdict().is_some() {
            complain("the game is over; type undo, restart or quit");
        } else if let Err(refusal) = self.session.enter(line) {
            complain(refusal);
        } else {
            self.show()?;
        }
        Ok(())
    }

    fn list_moves(&mut self) -> io::Result<()> {
        let state = self.session.state();
        let moves = self.session.moves();
        if moves.is_empty() {
            complain("the game is over, so there are no moves");
        }
        self.print(&moves.iter().map(|chosen| state.format_move(chosen)).collect::<Vec<_>>())
    }

    fn show(&mut self) -> io::Result<()> {
        let mut lines = vec![String::new()];
        if let Some((before, chosen)) = self.session.last_move()
            && self.session.begun().is_empty()
        {
            let player = before.describe().player_name(before.turn());
            lines.push(format!("{player} played {}.", before.format_move(chosen)));
        }
        lines.extend(self.painter.board(&self.snapshot()));
        lines.extend(self.status());
        self.print(&lines)
    }

    /// The position, with any chain that is begun shown as far as it has got.
    fn snapshot(&self) -> Snapshot {
        let state = self.session.state();
        let board = state.describe().board;
        let mut snapshot = state.snapshot();
        let begun = self.session.begun();
        let Some(&origin) = begun.first() else { return snapshot };
        let hops = state.hops(origin);
        let mut stop = hops.iter().map(|hop| &hop.from).find(|stop| stop.removed.is_empty());
        for &cell in &begun[1..] {
            let hop = hops.iter().find(|hop| Some(&hop.from) == stop && hop.to.cell == cell);
            stop = hop.map(|hop| &hop.to);
        }
        if let Some(stop) = stop
            && let Some(mut mover) = snapshot.cells[board.index(origin)].take()
        {
            for &victim in &stop.removed {
                snapshot.cells[board.index(victim)] = None;
            }
            mover.piece = stop.piece;
            snapshot.cells[board.index(stop.cell)] = Some(mover);
        }
        snapshot
    }

    /// The result, or what to type now.
    fn status(&self) -> Vec<String> {
        let state = self.session.state();
        let game = state.describe();
        if let Some(verdict) = self.session.verdict() {
            let mut lines = vec![
                prose::reason(game, verdict, state.turn()),
                prose::result(game, verdict.outcome),
            ];
            lines.extend(self.screen.prompts.then(|| "Type undo, restart or quit.".into()));
            return lines;
        }
        let player = game.player_name(state.turn());
        let moves = self.session.moves();
        let choices = Choices::of(state, &moves);
        let begun = self.session.begun();
        if !begun.is_empty() {
            let next = choices.next_stops(begun).into_iter();
            let next = list(next.map(|cell| cell_label(&game.board, cell)), "or");
            let so_far = write_stops(&game.board, begun, true);
            return vec![format!("{player} has begun {so_far}. Type the next landing: {next}.")];
        }
        let duty = choices.obligation().map_or_else(String::new, |duty| format!("; {duty}"));
        let check = if state.is_check() { ", in check" } else { "" };
        let hint = moves.first().map(|example| {
            let (form, example) =
                (prose::form(game, &state.details(example)), state.format_move(example));
            format!("{player} to move{check}{duty}.\nType {form}, such as {example}, or help.")
        });
        hint.into_iter().collect()
    }

    fn print(&mut self, lines: &[String]) -> io::Result<()> {
        lines.iter().try_for_each(|line| writeln!(self.screen.output, "{line}"))
    }
}
