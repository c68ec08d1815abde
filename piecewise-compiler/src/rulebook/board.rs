//! The board with its regions and setup, and the players.

use piecewise_runtime::Cell;
use piecewise_runtime::engine::{CellMask, Facing, Labels, Playable};
use piecewise_runtime::notation::in_words;
use piecewise_runtime::rulebook::Topic;

use super::english::{cell_name, counted, each};
use super::words::Voice;
use super::{Book, flowed};
use crate::resolve::turn_order;
use crate::syntax::BlockKind;
use crate::syntax::tree::Deal;

impl Book<'_> {
    pub(super) fn board(&mut self) {
        let (board, written) = (self.rules.board, &self.game.board);
        let (rows, columns) =
            (counted(board.rows.into(), "row"), counted(board.columns.into(), "column"));
        let shape = if board.is_hexagonal { "hexagons" } else { "cells" };
        let count = board.cells().count();
        let played = match board.playable {
            _ if !self.rules.lines.is_empty() => {
                format!("Only the {count} points on its lines are played on")
            }
            Playable::Dark => format!("Only the {count} dark cells are played on"),
            Playable::Light => format!("Only the {count} light cells are played on"),
            Playable::All if count < board.area() => format!("Only {count} of them are part of it"),
            Playable::All => String::new(),
        };
        let corner = if written.starts_dark { "The top left cell is dark" } else { "" };
        self.add(
            Topic::General,
            "",
            [
                &format!("the board has {rows} and {columns} of {shape}"),
                &played,
                corner,
                &self.naming(),
            ],
        );
        let [down, across] = board.wraps;
        let all_round = written.has_diagonal_neighbours.map(|it| it.value);
        let features = [
            (
                board.is_hexagonal,
                "a move along a rank or file crosses the sides of hexagons, and a diagonal one goes out through their corners",
            ),
            (
                board.gravity,
                "the board stands upright: a piece that is put in falls to the lowest free cell of its column",
            ),
            (down, "the top edge joins the bottom one"),
            (across, "the left edge joins the right one"),
            (all_round == Some(true), "cells that touch at a corner are neighbours too"),
            (all_round == Some(false), "only cells that share a side are neighbours"),
        ];
        self.add(
            Topic::General,
            "",
            features.into_iter().filter_map(|(is_so, text)| is_so.then_some(text)),
        );
        if !self.rules.lines.is_empty() {
            let line = |line: &Vec<Cell>| {
                line.iter().map(|&cell| cell_name(&board, cell)).collect::<Vec<_>>().join("-")
            };
            self.say(format!(
                "points that follow each other on a line are neighbours. The lines are {}",
                each(self.rules.lines.iter().map(line))
            ));
        }
        if let Some([rows, columns]) = board.block {
            self.say(format!("it is cut into blocks of {rows} by {columns} cells"));
        }
        self.regions();
        self.shuffle();
    }

    fn naming(&self) -> String {
        let board = &self.rules.board;
        let example = board.cells().next().map(|cell| cell_name(board, cell)).unwrap_or_default();
        let how = match board.labels {
            Labels::Numeric => "its row and column, from 0 at the top left",
            Labels::Algebraic => "the letter of its file (column) and the number of its rank (row)",
            Labels::Draughts => "its number, from the top left",
        };
        format!("A cell is named by {how}: the first is {example}")
    }

    fn regions(&mut self) {
        let rules = self.rules;
        for regions in rules.appearance.scenery.regions.chunk_by(|one, next| one.name == next.name)
        {
            let places = regions.iter().map(|region| {
                let whose = region
                    .facts
                    .player
                    .map(|player| format!(" for {}", in_words(&rules.player(player).name)));
                self.cells(region.facts.cells) + &whose.unwrap_or_default()
            });
            let (name, places) = (&regions[0].name, places.collect::<Vec<_>>().join("; "));
            let definition = self.game.definitions.iter().find(|(own, _)| own.value == *name);
            let remark = definition.map(|(name, _)| self.remark(name.span)).unwrap_or_default();
            let opening = if definition.is_some() {
                "this region is"
            } else {
                "the board marks the cells that a way to win names:"
            };
            self.add(Topic::General, name, [remark, format!("{opening} {places}")]);
        }
    }

    /// The shortest way to name them.
    pub(super) fn cells(&self, mask: CellMask) -> String {
        let board = &self.rules.board;
        let mut cells: Vec<Cell> = mask.cells().collect();
        let (&[first, ..], &[.., last]) = (&cells[..], &cells[..]) else { return "no cell".into() };
        let is_inside = |cell: &Cell| {
            (first.row..=last.row).contains(&cell.row)
                && (first.column..=last.column).contains(&cell.column)
        };
        let corners = [Cell::new(last.row, first.column), Cell::new(first.row, last.column)];
        if cells.len() == board.cells().count() {
            "every cell".into()
        } else if cells.len() > 4
            && board.cells().filter(is_inside).eq(cells.iter().copied())
            && corners.iter().all(|&it| mask.has(it))
        {
            let [from, to] = corners.map(|cell| cell_name(board, cell));
            format!("the cells from {from} to {to}")
        } else {
            cells.sort_by_key(|cell| (cell.column, u8::MAX - cell.row));
            each(cells.iter().map(|&cell| cell_name(board, cell)))
        }
    }

    fn shuffle(&mut self) {
        let Some(shuffle) = &self.game.shuffle else { return };
        let deal = |Deal { pieces, cells }: &Deal| {
            let names = each(pieces.iter().map(|name| in_words(&name.value)));
            let order = if pieces.windows(2).any(|pair| pair[0].value != pair[1].value) {
                " in that order from the left"
            } else {
                ""
            };
            let place = cells
                .as_ref()
                .map(|cells| format!(" {}", self.speaker(Voice::Player).place(cells)));
            format!("{names}{order}{}", place.unwrap_or_default())
        };
        let deals: Vec<String> = shuffle.value.iter().map(deal).collect();
        self.say(format!("the bottom row may be dealt afresh, and the top one then mirrors it. These go in turn to any free cells: {}", deals.join("; ")));
    }

    pub(super) fn players(&mut self) {
        let (rules, count) = (self.rules, self.rules.player_count());
        let name = |player: u8| in_words(&rules.player(player).name);
        let order = (0..count).map(|place| name((rules.start.turn + place) % count));
        self.say(match count {
            1 => format!("{} plays alone", name(0)),
            _ => format!("{} take turns, in that order", each(order)),
        });
        if rules.has_teams() {
            let team = |team: u8| each((team..count).step_by(rules.teams.into()).map(name));
            let teams: Vec<String> = (0..rules.teams).map(team).collect();
            self.say(format!(
                "the teams are {}. Partners are not enemies, and win or lose together",
                teams.join(", against ")
            ));
        }
        for player in turn_order(self.game) {
            let forward = player.forward.map(|facing| {
                let edge = match facing {
                    Facing::Up => "top",
                    Facing::Down => "bottom",
                    Facing::Left => "left",
                    Facing::Right => "right",
                };
                format!("forwards is towards the {edge}, where their far rank lies")
            });
            let bonus = player.bonus.map(|halves| {
                format!("they have a bonus of {} points", f64::from(halves.value) / 2.0)
            });
            let remarks = self.remarks_in(BlockKind::Player, &player.name.value, |_| true);
            let sentences = [
                flowed(&player.doc),
                remarks,
                forward.unwrap_or_default(),
                bonus.unwrap_or_default(),
            ];
            if sentences.iter().any(|text| !text.is_empty()) {
                self.add(Topic::General, &player.name.value, sentences);
            }
        }
    }
}
