//! The board of a mixed game, and what stands on it at the start.

use super::grammar::Words;
use crate::maker::Maker;
use crate::position;

/// Sizes by the set of bits that they need, each class with how often it is drawn.
const SIZES: [(usize, &[(usize, usize)]); 11] = [
    (5, &[(3, 4), (4, 3), (3, 5), (5, 3), (2, 7), (6, 2)]),
    (5, &[(4, 4), (4, 4), (8, 2)]),
    (16, &[(4, 5), (5, 4), (5, 5), (5, 6), (6, 5), (4, 7)]),
    (6, &[(4, 8), (8, 4)]),
    (12, &[(6, 6), (6, 7), (7, 5), (7, 7), (7, 8), (9, 7), (5, 12)]),
    (7, &[(8, 8), (8, 8), (8, 8), (4, 16), (16, 4)]),
    (5, &[(5, 13), (9, 9), (8, 10), (10, 10), (8, 16), (4, 26)]),
    (1, &[(12, 12), (12, 16), (26, 6)]),
    (1, &[(14, 14), (16, 16), (9, 26)]),
    (1, &[(17, 17), (19, 19), (16, 24)]),
    (1, &[(20, 20), (22, 23), (24, 24), (26, 24), (26, 26)]),
];

/// A row from the top, and a column.
type Cell = (usize, usize);

pub struct Board {
    rows: usize,
    columns: usize,
    is_top_left_dark: bool,
    /// `all`, `dark` or `light`.
    playable: &'static str,
    holes: Vec<Cell>,
}

impl Board {
    pub fn new(maker: &mut Maker, facts: &[&str], players: usize) -> Self {
        let is_chequered = facts.contains(&"chequered");
        let room = if facts.contains(&"check") && players > 2 { 8 } else { 5 };
        let least = room * players * if is_chequered { 2 } else { 1 };
        let classes: Vec<_> = SIZES.iter().flat_map(|&(odds, sizes)| vec![sizes; odds]).collect();
        let (rows, columns) = loop {
            let class = maker.pick(&classes);
            let (rows, columns) = maker.pick(class);
            if rows * columns >= least {
                break (rows, columns);
            }
        };
        let mut board = Self {
            rows,
            columns,
            is_top_left_dark: maker.chance(5),
            playable: if is_chequered { maker.pick(&["dark", "light"]) } else { "all" },
            holes: Vec::new(),
        };
        if facts.contains(&"holes") {
            let cells = board.cells();
            let count = maker.within(1, 1 + cells.len() as u32 / 10) as usize;
            // Holes at the very start change how the bits are numbered.
            board.holes =
                if maker.chance(4) { cells[..count].into() } else { maker.several(&cells, count) };
        }
        board
    }

    pub fn area(&self) -> usize {
        self.cells().len()
    }

    /// The playable cells, in reading order.
    fn cells(&self) -> Vec<Cell> {
        let all = (0..self.rows * self.columns).map(|at| (at / self.columns, at % self.columns));
        all.filter(|&(row, column)| {
            let is_dark = ((row + column) % 2 == 0) == self.is_top_left_dark;
            self.playable != if is_dark { "light" } else { "dark" }
                && !self.holes.contains(&(row, column))
        })
        .collect()
    }

    /// What the grammar needs to know of the board.
    pub fn words(&self, maker: &mut Maker, facts: &[&str], players: &[&str]) -> Words {
        let Self { rows, columns, playable, .. } = *self;
        let is_renumbered =
            facts.contains(&"renumbered") && self.holes.is_empty() && playable == "all";
        let file = |column: usize| char::from(b'a' + column as u8);
        let name = |(row, column): Cell| {
            format!("{}{}", file(column), if is_renumbered { row + 1 } else { rows - row })
        };
        let up_to = |least: usize, most: usize| (least..=most).map(|n| n.to_string()).collect();
        let usual = maker.pick(&["", "", "", "top_left: light"]);
        let top_left = if self.is_top_left_dark { "top_left: dark" } else { usual };
        let setup = if facts.contains(&"rows") {
            self.filled_rows(maker, facts, players)
        } else {
            let mut grid = self.position(maker, facts, players);
            let more = if facts.contains(&"shuffled") && rows > 2 {
                shuffled(&mut grid, players)
            } else {
                extra_row(maker, facts, players, &grid).unwrap_or_default()
            };
            format!("position: \"{}\" {more}", position::write(&grid))
        };
        // A crowded setup would have a line of three at once.
        let shortest_line = if rows * columns < 64 || facts.contains(&"rows") { 4 } else { 3 };
        let mut shape = format!("size: {rows}x{columns} playable_cells: {playable} {top_left}");
        if is_renumbered {
            shape += if columns < 25 {
                " coordinates: from_top, from_edge, skip z"
            } else {
                " coordinates: from_top"
            };
        }
        if facts.contains(&"lined") {
            let across =
                (0..rows).map(|row| (0..columns).map(|column| name((row, column))).collect());
            let down = (0..columns)
                .step_by(2)
                .map(|column| (0..rows).map(|row| name((row, column))).collect());
            let lines: Vec<Vec<String>> = across.chain(down).collect();
            shape.extend(lines.iter().map(|line| format!(" line: {}", line.join(" "))));
        }
        let block =
            [rows, columns].map(|side| (2..=side).find(|&it| side.is_multiple_of(it)).unwrap_or(1));
        if facts.contains(&"blocks") {
            shape = format!("{shape} blocks: {}x{}", block[0], block[1]);
        }
        let only_if =
            |holds: bool, word: &str| holds.then(|| word.to_owned()).into_iter().collect();
        let square = [(0, 0), (0, 1), (1, 0), (1, 1)];
        let has_square =
            !facts.contains(&"hexagons") && square.iter().all(|cell| self.cells().contains(cell));
        let has_blocks = facts.contains(&"blocks");
        Words::from([
            ("square", only_if(has_square, &format!("({})", square.map(name).join(", ")))),
            (
                "like_block",
                only_if(
                    has_blocks && block.map(|side| side * side) == [rows, columns],
                    "block like",
                ),
            ),
            (
                "inside",
                only_if(has_blocks && playable == "all" && self.holes.is_empty(), "inside a block"),
            ),
            ("file", (1..columns - 1).map(|column| file(column).into()).collect()),
            ("shape", vec![shape]),
            ("setup", vec![setup]),
            ("cell", self.cells().into_iter().map(name).collect()),
            ("rank", up_to(2, rows.min(columns))),
            ("last_rank", vec![rows.to_string()]),
            ("length", up_to(shortest_line, rows.min(columns).min(5))),
        ])
    }

    fn filled_rows(&self, maker: &mut Maker, facts: &[&str], players: &[&str]) -> String {
        let lines = players.iter().zip([self.rows, 1]).map(|(player, row)| {
            let (piece, ending) = (maker.pick(&troops(facts)), maker.pick(&["", "playable_cells"]));
            format!("place: {piece} owned_by {player} on rows {row}..{row} {ending}")
        });
        lines.collect::<Vec<_>>().join(" ")
    }

    /// Each player has a share of the cells, in which the armies stand near enough to meet soon.
    fn position(&self, maker: &mut Maker, facts: &[&str], players: &[&str]) -> Vec<Vec<String>> {
        let mut grid = vec![vec![String::new(); self.columns]; self.rows];
        self.holes.iter().for_each(|&(row, column)| grid[row][column] = "*".into());
        let field = self.field(maker);
        // The reference is slow on a large board, and slower with every piece.
        let (troops, most) = (troops(facts), if facts.contains(&"large") { 6 } else { 12 });
        let share = field.len() / players.len();
        for (index, player) in players.iter().enumerate() {
            // The first player is at the bottom and the second at the top. Any others lie between.
            let mut home: Vec<Cell> = match index {
                0 => field.iter().rev().take(share).copied().collect(),
                _ => field.iter().skip((index - 1) * share).take(share).copied().collect(),
            };
            let mut put = |(row, column): Cell, piece: &str| {
                if grid[row][column].is_empty() {
                    grid[row][column] = format!("({piece}:{player})");
                }
            };
            if facts.contains(&"King") {
                let back: Vec<Cell> = home.iter().copied().filter(|at| at.0 == home[0].0).collect();
                let throne = back[back.len() / 2];
                put(throne, "King");
                // Without guards, many a game would end at the first check.
                let is_guard =
                    |at: &&Cell| at.0.abs_diff(throne.0) == 1 && at.1.abs_diff(throne.1) <= 1;
                home.iter().filter(is_guard).for_each(|&at| put(at, maker.pick(&troops)));
                if facts.contains(&"castling") {
                    [back[0], back[back.len() - 1]].into_iter().for_each(|at| put(at, "Rook"));
                    // The way between them stays clear, if there is room elsewhere.
                    home.retain(|at| !back.contains(at) || share < 2 * back.len());
                }
            }
            let count = (share / 3).clamp(2, (most / players.len()).max(2)).min(home.len());
            for cell in maker.several(&home, count) {
                let is_spare_royal = facts.contains(&"King") && maker.chance(40);
                put(cell, if is_spare_royal { "King" } else { maker.pick(&troops) });
            }
        }
        grid
    }

    /// The cells on which pieces start. On a large board they are mostly those of one window,
    /// which may lie across the boundary between any two words.
    fn field(&self, maker: &mut Maker) -> Vec<Cell> {
        let side = if maker.chance(4) { 26 } else { 9 };
        let [rows, columns] = [self.rows, self.columns].map(|length| {
            let last = length.saturating_sub(side);
            let anywhere = maker.within(0, last as u32) as usize;
            let first = maker.pick(&[0, last, anywhere]);
            first..first + side
        });
        let mut cells = self.cells();
        cells.retain(|(row, column)| rows.contains(row) && columns.contains(column));
        cells
    }
}

/// Gives the two players mirrored rows, and says how to shuffle them.
fn shuffled(grid: &mut [Vec<String>], players: &[&str]) -> String {
    let (last, columns) = (grid.len() - 1, grid[0].len());
    grid.iter_mut().flatten().filter(|cell| cell.starts_with("(King")).for_each(String::clear);
    let mut row = vec![""; columns];
    (row[0], row[columns - 1]) = ("Rook", "Rook");
    row[columns / 2] = "King";
    if columns > 4 {
        row[1] = "Aide";
    }
    for (index, player) in [last, 0].into_iter().zip(players) {
        let cell = |piece: &&str| {
            if piece.is_empty() { String::new() } else { format!("({piece}:{player})") }
        };
        grid[index] = row.iter().map(cell).collect();
    }
    let others: Vec<&str> =
        row.into_iter().filter(|piece| ["Rook", "King"].contains(piece)).collect();
    format!("shuffle: {} {}", if columns > 4 { "Aide," } else { "" }, others.join(" "))
}

/// A `place` line beside the position, for a row that it leaves empty.
fn extra_row(
    maker: &mut Maker,
    facts: &[&str],
    players: &[&str],
    grid: &[Vec<String>],
) -> Option<String> {
    let row = 1 + grid.iter().position(|row| row.iter().all(String::is_empty))?;
    (facts.contains(&"extra_row") && grid[0].len() <= 9).then(|| {
        let (piece, player) = (maker.pick(&troops(facts)), maker.pick(players));
        format!("place: {piece} owned_by {player} on rows {row}..={row} playable_cells")
    })
}

/// The types that fill a setup, the likelier ones several times.
fn troops(facts: &[&str]) -> Vec<&'static str> {
    let optional = ["Pawn", "Pawn", "Pawn", "Man", "Man", "Man", "Wall"].into_iter();
    optional
        .filter(|name| facts.contains(name))
        .chain(["Rook", "Aide", "Aide", "Envoy", "Envoy"])
        .collect()
}
