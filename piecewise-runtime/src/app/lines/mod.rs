//! Play a line at a time.

mod board;

use std::io::{self, BufRead, IsTerminal, Write};

use super::command::Command;
use super::controller::{Controller, Notice};
use super::{DisplayOptions, complain, prose, read_line};
use crate::Game;
use crate::engine::Engine;
use crate::notation::{Choices, cell_label, list, printable, write_stops};
use board::Painter;

pub(super) fn play(controller: Controller, display: DisplayOptions) -> io::Result<()> {
    let game = controller.game().clone();
    let mut table = Table {
        controller,
        painter: Painter::new(&game, display.has_colour()),
        output: &mut io::stdout().lock(),
        prompts: io::stdin().is_terminal(),
    };
    writeln!(table.output, "{}", game.name())?;
    table.print(&table.painter.legend())?;
    table.report()?;
    table.show()?;
    while let Some(line) = table.read_line(&mut io::stdin().lock())? {
        match table.controller.command_in(&line) {
            None if line.is_empty() => {}
            None => match table.controller.enter(&line) {
                Ok(()) => table.show()?,
                Err(refusal) => complain(refusal),
            },
            Some(Ok(Command::Quit)) => break,
            Some(Ok(command)) => table.obey(&command)?,
            Some(Err(fault)) => complain(fault),
        }
    }
    table.output.flush()
}

struct Table<'a> {
    controller: Controller,
    painter: Painter<'a>,
    output: &'a mut dyn Write,
    /// Whether a person is typing.
    prompts: bool,
}

impl Table<'_> {
    /// Lets the computer make its moves first.
    fn read_line(&mut self, input: &mut dyn BufRead) -> io::Result<Option<String>> {
        while self.controller.is_computers_turn() && self.controller.wait() {
            self.show()?;
        }
        self.report()?;
        if self.prompts {
            write!(self.output, "> ")?;
        }
        self.output.flush()?;
        let line = read_line(input)?;
        if line.is_none() && self.prompts {
            writeln!(self.output)?;
        }
        Ok(line)
    }

    fn obey(&mut self, command: &Command) -> io::Result<()> {
        if let Some(page) = self.controller.obey(command) {
            return self.print(&page.lines);
        } else if !self.report()? {
            return Ok(());
        }
        match command {
            Command::Help => {
                writeln!(self.output, "{}\n", prose::HELP)?;
                self.print(&self.painter.legend())
            }
            Command::Hint => {
                self.controller.wait();
                Ok(())
            }
            Command::Piece(_) if self.controller.diagram().is_some() => {
                let mut lines = vec![String::new(), self.controller.headline()];
                lines.extend(self.painter.board(&self.controller.scene(), true));
                lines.extend([self.controller.detail(), prose::DIAGRAM_KEY.into()]);
                self.print(&lines)
            }
            Command::Save(_) | Command::Level(_) | Command::Go => Ok(()),
            _ => self.show(),
        }
    }

    /// Prints any notice. False if it was an error.
    fn report(&mut self) -> io::Result<bool> {
        match self.controller.notice.take() {
            Some(Notice::Error(fault)) => {
                complain(fault);
                return Ok(false);
            }
            Some(Notice::News(news)) => writeln!(self.output, "{}", printable(&news))?,
            None => {}
        }
        Ok(true)
    }

    fn show(&mut self) -> io::Result<()> {
        let mut lines = vec![String::new()];
        let controller = &self.controller;
        // Sealed choices come out together.
        let is_sealed = |before: &usize| {
            controller.earlier_move(*before).is_some_and(|(state, _)| state.is_sealed())
        };
        let revealed = if controller.has_secrets() {
            1
        } else {
            (0..controller.ply()).take_while(is_sealed).count().max(1)
        };
        let moves = (0..revealed).rev().filter_map(|before| controller.earlier_move(before));
        for (before, chosen) in moves.filter(|_| controller.begun().is_empty()) {
            let player = before.describe().player_name(before.turn());
            lines.push(if controller.has_secrets() {
                format!("{player} has chosen in secret.")
            } else {
                format!("{player} played {}.", before.format_move(chosen))
            });
        }
        lines.extend(self.painter.board(&controller.scene(), false));
        for (player, info) in (0..).zip(controller.game().players()) {
            let holdings = controller.holdings(player);
            lines.extend((!holdings.is_empty()).then(|| format!("{}: {holdings}", info.name())));
        }
        lines.extend(self.status());
        self.print(&lines)
    }

    /// The result, or what to type now.
    fn status(&self) -> Vec<String> {
        let controller = &self.controller;
        let (state, game, headline) =
            (controller.state(), controller.game(), controller.headline());
        if controller.verdict().is_some() {
            let mut lines = vec![controller.detail(), headline];
            lines.extend(self.prompts.then(|| "Type undo, restart or quit.".into()));
            return lines;
        } else if controller.is_paused() {
            return vec![format!("{headline}. Type go to let the computer play on.")];
        } else if controller.is_computers_turn() {
            return vec![format!("{headline}.")];
        }
        let (moves, begun) = (controller.moves(), controller.begun());
        let choices = Choices::of(state, &moves);
        if !begun.is_empty() {
            let next = choices.next_stops(begun).into_iter();
            let next = list(next.map(|cell| cell_label(&game.board, cell)), "or");
            let (player, so_far) =
                (game.player_name(state.turn()), write_stops(&game.board, begun, true));
            return vec![format!("{player} has begun {so_far}. Type the next landing: {next}.")];
        }
        let phase = controller.phase().map(|phase| format!(" {phase}")).unwrap_or_default();
        if let Some(question) = choices.question() {
            return vec![format!("{headline}.{phase}"), prose::sentence(&question)];
        }
        let pass = if moves.iter().any(|chosen| chosen.answer.is_some()) { " pass," } else { "" };
        let duty = choices.obligation().map_or_else(String::new, |duty| format!("; {duty}"));
        let hint = moves.first().map(|example| {
            let (form, example) = (prose::form(game, example), state.format_move(example));
            format!("{headline}{duty}.{phase}\nType {form}, such as {example},{pass} or help.")
        });
        hint.into_iter().collect()
    }

    fn print(&mut self, lines: &[String]) -> io::Result<()> {
        lines.iter().try_for_each(|line| writeln!(self.output, "{line}"))
    }
}
