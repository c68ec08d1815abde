//! A frame of characters, with what a click on each does.

use std::io;

use crossterm::style::{
    Attribute, Color, Print, SetAttribute, SetBackgroundColor, SetForegroundColor,
};
use crossterm::terminal::{Clear, ClearType};
use crossterm::{cursor, queue};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::control::Control;
use crate::prose;
use piecewise_runtime::notation::printable;

/// Colours are from the 256 that nearly every terminal has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Style {
    pub ink: Option<u8>,
    pub paper: Option<u8>,
    pub emphasis: Option<Attribute>,
}

impl Style {
    pub const PLAIN: Self = Self { ink: None, paper: None, emphasis: None };
    pub const BOLD: Self = Self { emphasis: Some(Attribute::Bold), ..Self::PLAIN };
    pub const DIM: Self = Self { emphasis: Some(Attribute::Dim), ..Self::PLAIN };
    pub const REVERSED: Self = Self { emphasis: Some(Attribute::Reverse), ..Self::PLAIN };
    pub const ERROR: Self = Self { ink: Some(167), ..Self::BOLD };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Area {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Area {
    /// One line of this area.
    pub fn line(self, index: usize) -> Self {
        Self { top: self.top + index, height: usize::from(index < self.height), ..self }
    }

    /// What is left after the first `columns`.
    pub fn after(self, columns: usize) -> Self {
        Self { left: self.left + columns, width: self.width.saturating_sub(columns), ..self }
    }

    pub fn below(self, lines: usize) -> Self {
        Self { top: self.top + lines, height: self.height.saturating_sub(lines), ..self }
    }

    pub fn first(self, columns: usize) -> Self {
        Self { width: self.width.min(columns), ..self }
    }

    /// All but the last `lines`.
    pub fn without(self, lines: usize) -> Self {
        Self { height: self.height.saturating_sub(lines), ..self }
    }

    fn contains(self, column: usize, row: usize) -> bool {
        (self.left..self.left + self.width).contains(&column)
            && (self.top..self.top + self.height).contains(&row)
    }
}

#[derive(Default)]
pub(super) struct Canvas {
    /// The second column of a wide character holds no text.
    rows: Vec<Vec<(String, Style)>>,
    controls: Vec<(Area, Control)>,
    pub caret: Option<(usize, usize)>,
    pub has_colour: bool,
}

impl Canvas {
    pub fn new(width: usize, height: usize, has_colour: bool) -> Self {
        Self {
            rows: vec![vec![(" ".into(), Style::PLAIN); width]; height],
            has_colour,
            ..Self::default()
        }
    }

    pub fn area(&self) -> Area {
        Area {
            left: 0,
            top: 0,
            width: self.rows.first().map_or(0, Vec::len),
            height: self.rows.len(),
        }
    }

    /// Writes as much of `text` as fits on the first line of `area`, and returns the rest of that.
    pub fn write(&mut self, area: Area, text: &str, style: Style) -> Area {
        let style = if self.has_colour { style } else { Style { ink: None, paper: None, ..style } };
        let row = self.rows.get_mut(area.top).filter(|_| area.height > 0);
        let cells = row.and_then(|row| row.get_mut(area.left..)).unwrap_or_default();
        let (room, mut used, mut last) = (area.width.min(cells.len()), 0, None::<usize>);
        for character in printable(text).chars() {
            match (character.width().unwrap_or(0), last) {
                (0, Some(last)) => cells[last].0.push(character),
                (0, None) => {}
                (width, _) if used + width > room => break,
                (width, _) => {
                    // Half of a wide character cannot be shown.
                    if cells.get(used + width).is_some_and(|(text, _)| text.is_empty()) {
                        cells[used + width].0.push(' ');
                    }
                    cells[used..used + width].fill((String::new(), style));
                    cells[used].0.push(character);
                    (last, used) = (Some(used), used + width);
                }
            }
        }
        area.after(used)
    }

    /// Writes on whatever background is there.
    pub fn overlay(&mut self, area: Area, text: &str, style: Style) {
        let under = self.rows.get(area.top).and_then(|row| row.get(area.left));
        self.write(area, text, Style { paper: under.and_then(|(_, it)| it.paper), ..style });
    }

    /// Writes `text` on as many lines as it needs, and returns the room below them.
    pub fn paragraph(&mut self, area: Area, text: &str, style: Style) -> Area {
        let lines = prose::wrap(text, area.width, str::width);
        lines
            .iter()
            .enumerate()
            .for_each(|(index, line)| _ = self.write(area.line(index), line, style));
        area.below(lines.len())
    }

    pub fn centre(&mut self, area: Area, text: &str, style: Style) {
        self.write(area.after(area.width.saturating_sub(text.width()) / 2), text, style);
    }

    pub fn fill(&mut self, area: Area, style: Style) {
        for line in 0..area.height {
            self.write(area.line(line), &" ".repeat(area.width), style);
        }
    }

    /// Writes text that can be clicked.
    pub fn button(&mut self, area: Area, text: &str, style: Style, control: Control) -> Area {
        let rest = self.write(area, text, style);
        self.offer(area.line(0).first(area.width - rest.width), control);
        rest
    }

    pub fn offer(&mut self, area: Area, control: Control) {
        self.controls.push((area, control));
    }

    pub fn control_at(&self, column: usize, row: usize) -> Option<Control> {
        self.controls
            .iter()
            .rfind(|(area, _)| area.contains(column, row))
            .map(|(_, control)| control.clone())
    }

    /// The bytes that turn a screen that shows `old` into this.
    pub fn changes(&self, old: &Self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let is_resized = self.area() != old.area();
        queue!(bytes, cursor::Hide)?;
        if is_resized {
            queue!(bytes, Clear(ClearType::All))?;
        }
        for (index, row) in self
            .rows
            .iter()
            .enumerate()
            .filter(|&(index, row)| is_resized || old.rows[index] != *row)
        {
            let mut column = 0;
            for run in row.chunk_by(|one, next| one.1 == next.1) {
                // Terminals disagree on the width of some characters, so each run is placed afresh.
                let Style { ink, paper, emphasis } = run[0].1;
                queue!(bytes, cursor::MoveTo(column, index as u16))?;
                emphasis.map_or(Ok(()), |emphasis| queue!(bytes, SetAttribute(emphasis)))?;
                ink.map_or(Ok(()), |ink| queue!(bytes, SetForegroundColor(Color::AnsiValue(ink))))?;
                paper.map_or(Ok(()), |paper| {
                    queue!(bytes, SetBackgroundColor(Color::AnsiValue(paper)))
                })?;
                let text: String = run.iter().map(|(text, _)| text.as_str()).collect();
                queue!(bytes, Print(text), SetAttribute(Attribute::Reset))?;
                column += run.len() as u16;
            }
        }
        if let Some((column, row)) = self.caret {
            queue!(bytes, cursor::MoveTo(column as u16, row as u16), cursor::Show)?;
        }
        Ok(bytes)
    }
}
