//! Play a line at a time.

mod keyboard;

use std::io::{self, Write};
use std::process::ExitCode;
use std::thread;

use crate::command::Command;
use crate::console::{complain, finish, warn};
use crate::controller::Controller;
use crate::interrupts::INTERRUPTED;
use crate::notice::Notice;
use crate::options::DisplayOptions;
use crate::page::Page;
use crate::prose;
use crate::text_board::TextBoard;
use keyboard::{Input, Keyboard, TICK};
use piecewise_runtime::Game;
use piecewise_runtime::engine::Engine;
use piecewise_runtime::notation::{Choices, cell_label, list, printable, sentence, write_stops};

pub(super) fn play(controller: Controller, display: DisplayOptions) -> ExitCode {
    converse(controller, display).unwrap_or_else(|error| finish(Err(error)))
}

fn converse(controller: Controller, display: DisplayOptions) -> io::Result<ExitCode> {
    let game = controller.game().clone();
    let mut mode = LineMode {
        controller,
        painter: TextBoard::new(&game, display.has_colour()),
        output: &mut io::stdout().lock(),
        keyboard: Keyboard::new()?,
        typed_ahead: None,
    };
    writeln!(mode.output, "{}", game.name())?;
    mode.print(&mode.painter.legend())?;
    mode.report()?;
    mode.show()?;
    loop {
        let (command, status) = match mode.next_input()? {
            Input::Line(line) => (mode.take_line(&line)?, 0),
            Input::End => (Some(Command::Quit), 0),
            Input::Interrupt => (Some(Command::Quit), INTERRUPTED),
        };
        match command {
            Some(command) if !mode.confirm(&command)? => {}
            Some(Command::Quit) => return mode.output.flush().map(|()| status.into()),
            Some(command) => mode.obey(&command)?,
            None => {}
        }
    }
}

struct LineMode<'a> {
    controller: Controller,
    painter: TextBoard<'a>,
    output: &'a mut dyn Write,
    keyboard: Keyboard,
    /// A line that was typed in place of an answer.
    typed_ahead: Option<String>,
}

impl LineMode<'_> {
    /// Lets the computer make its moves, or find its hint, first.
    fn next_input(&mut self) -> io::Result<Input> {
        if let Some(line) = self.typed_ahead.take() {
            return Ok(Input::Line(line));
        }
        loop {
            self.keyboard.report_interrupts(self.controller.is_unsaved());
            if self.keyboard.is_interrupted() {
                return writeln!(self.output).map(|()| Input::Interrupt);
            }
            let ply = self.controller.ply();
            if self.keyboard.has_person() && self.controller.is_busy() {
                thread::sleep(TICK);
            } else if !self.controller.wait() {
                break;
            } else if self.controller.ply() > ply {
                self.show()?;
            }
        }
        self.report()?;
        let is_sealed = self.controller.state().is_sealed() && self.keyboard.has_person();
        self.ask(if is_sealed { "(hidden) > " } else { "> " }, is_sealed)
    }

    fn ask(&mut self, prompt: &str, is_hidden: bool) -> io::Result<Input> {
        let prompt = if self.keyboard.has_person() { prompt } else { "" };
        let mut show = || write!(self.output, "{prompt}").and_then(|()| self.output.flush());
        let input = if is_hidden {
            self.keyboard.read_hidden(show)?
        } else {
            show()?;
            self.keyboard.read()?
        };
        if is_hidden || self.keyboard.has_person() && !matches!(input, Input::Line(_)) {
            writeln!(self.output)?;
        }
        Ok(input)
    }

    /// Makes the move in `line`, or returns its command.
    fn take_line(&mut self, line: &str) -> io::Result<Option<Command>> {
        match self.controller.command_in(line) {
            None if line.is_empty() => {}
            None => match self.controller.enter(line) {
                Ok(()) => self.show()?,
                Err(refusal) => {
                    self.controller.notice = Some(Notice::Error(refusal));
                    self.report()?;
                }
            },
            Some(Ok(command)) => return Ok(Some(command)),
            Some(Err(fault)) => complain(fault),
        }
        Ok(None)
    }

    /// Whether to go on with `command`. A person is asked first if it would lose moves.
    fn confirm(&mut self, command: &Command) -> io::Result<bool> {
        if !self.keyboard.has_person() || !self.controller.is_endangered_by(command) {
            return Ok(true);
        }
        let question = prose::question(command);
        // To quit twice is to mean it, whichever way.
        let is_quitting = *command == Command::Quit;
        let Input::Line(line) =
            self.ask(&format!("Your moves are not saved. {question} [y/N] "), false)?
        else {
            return Ok(is_quitting);
        };
        Ok(match line.to_lowercase().as_str() {
            "y" | "yes" => true,
            "quit" | "exit" if is_quitting => true,
            "" | "n" | "no" => false,
            _ => {
                self.typed_ahead = Some(line);
                false
            }
        })
    }

    fn obey(&mut self, command: &Command) -> io::Result<()> {
        if matches!(command, Command::Analyse | Command::Edit(_)) {
            complain("that needs the full screen or the window");
            return Ok(());
        } else if let Some(page) = self.controller.obey(command) {
            return self.show_page(page);
        } else if !self.report()? {
            return Ok(());
        }
        match command {
            Command::Help => {
                writeln!(self.output, "{}\n", prose::HELP)?;
                self.print(&self.painter.legend())
            }
            Command::Piece(_) if self.controller.diagram().is_some() => {
                let mut lines = vec![String::new(), self.controller.headline()];
                lines.extend(self.painter.board(&self.controller.scene(), true));
                lines.extend([self.controller.detail(), prose::DIAGRAM_KEY.into()]);
                self.print(&lines)
            }
            Command::Save(_)
            | Command::Level(_)
            | Command::Go
            | Command::Hint
            | Command::Comment(_)
            | Command::Uncomment => Ok(()),
            _ => self.show(),
        }
    }

    fn show_page(&mut self, Page { document, pending, .. }: Page) -> io::Result<()> {
        // A FEN or a move must stay on its line.
        let width = if document.game.is_some() { 80 } else { usize::MAX };
        self.print(&document.lines(width).into_iter().map(|(line, _)| line).collect::<Vec<_>>())?;
        if let Some(command) = pending
            && let Input::Line(answer) = self.ask("[y/N] ", false)?
            && ["y", "yes"].contains(&answer.to_lowercase().as_str())
        {
            self.obey(&command)?;
        }
        Ok(())
    }

    /// Prints any notice. False if it was an error.
    fn report(&mut self) -> io::Result<bool> {
        let rule = self.controller.citation().filter(|_| self.keyboard.has_person()).map(printable);
        match self.controller.notice.take() {
            Some(Notice::Error(fault)) => {
                complain(fault);
                self.print(rule.as_slice())?;
                return Ok(false);
            }
            Some(Notice::News(news)) => writeln!(self.output, "{}", printable(&news))?,
            Some(Notice::Warned(news, warnings)) => {
                writeln!(self.output, "{}", printable(&news))?;
                warnings.iter().for_each(warn);
            }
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
        lines.extend(controller.recorded_ending().filter(|_| controller.verdict().is_none()));
        lines.extend(self.status());
        self.print(&lines)
    }

    /// The result, or what to type now.
    fn status(&self) -> Vec<String> {
        let controller = &self.controller;
        let (state, game, headline) =
            (controller.state(), controller.game(), controller.headline());
        if controller.is_over() {
            let mut lines = vec![controller.detail(), headline];
            lines.extend(self.keyboard.has_person().then(|| "Type undo, restart or quit.".into()));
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
        if moves.iter().any(|chosen| chosen.is_pick) {
            let picks = list(state.format_moves(None, &moves), "or");
            return vec![format!("{headline}.{phase}"), format!("Type {picks}.")];
        } else if let Some(question) = choices.question() {
            return vec![format!("{headline}.{phase}"), sentence(&question)];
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
