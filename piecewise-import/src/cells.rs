//! Sets of cells, as a `variants.ini` writes them and as a game file does.

use std::collections::BTreeSet;

use piecewise_runtime::notation::quoted;

pub const MOST_FILES: i8 = 12;
pub const MOST_RANKS: i8 = 10;
pub const SIDES: [&str; 2] = ["White", "Black"];

/// A rank and a file, from 0 at `a1`.
pub type Cell = (i8, i8);
pub type Cells = BTreeSet<Cell>;

/// Reads `a1 b2`, `*3` for a rank, `c*` for a file, or `-`.
pub fn read(text: &str) -> Result<Cells, String> {
    let mut cells = Cells::new();
    for word in text.split([' ', ',']).filter(|word| !word.is_empty() && *word != "-") {
        let parts = word.split_at_checked(1).and_then(|(file, rank)| {
            let letter =
                (0..MOST_FILES).find(|&it| file.eq_ignore_ascii_case(&file_name(it).to_string()));
            let number = rank.parse().ok().filter(|it| (1..=MOST_RANKS).contains(it));
            let files = letter.map(|it| it..it + 1).or((file == "*").then_some(0..MOST_FILES))?;
            Some((
                number
                    .map(|it| it - 1..it)
                    .or((rank == "*" && file != "*").then_some(0..MOST_RANKS))?,
                files,
            ))
        });
        let (ranks, files) =
            parts.ok_or_else(|| format!("{} is not a square, `*3` or `c*`", quoted(word)))?;
        cells.extend(ranks.flat_map(|rank| files.clone().map(move |file| (rank, file))));
    }
    Ok(cells)
}

pub fn file_name(file: i8) -> char {
    (b'a' + file.unsigned_abs()).into()
}

#[derive(Clone)]
pub struct Board {
    pub ranks: i8,
    pub files: i8,
    /// All but the walls.
    pub cells: Cells,
}

impl Board {
    /// A rank as one side counts it, from 0 at its own edge.
    pub fn seen(&self, side: usize, rank: i8) -> i8 {
        if side == 0 { rank } else { self.ranks - 1 - rank }
    }

    pub fn cells_where(&self, fits: impl Fn(Cell) -> bool) -> Cells {
        self.cells.iter().copied().filter(|&cell| fits(cell)).collect()
    }

    /// One word for the cells of each side, which is `own` there. A side with `None` never asks.
    pub fn words(&self, each: [Option<&Cells>; 2]) -> String {
        let each = each.map(|cells| cells.map(|cells| &self.cells & cells));
        let runs = [0, 1].map(|side| each[side].as_ref().map(|cells| self.runs(cells, side)));
        let bracketed = |runs: &[String]| match runs {
            [] => "nothing".into(),
            [only] => only.clone(),
            _ => format!("({})", runs.join(", ")),
        };
        match runs {
            [Some(white), Some(black)] if white != black => {
                let sides = [white, black].into_iter().zip(SIDES).filter(|it| !it.0.is_empty());
                let sides: Vec<String> =
                    sides.map(|(runs, side)| format!("{} for {side}", bracketed(&runs))).collect();
                format!("({})", sides.join(", "))
            }
            [white, black] => bracketed(&white.or(black).unwrap_or_default()),
        }
    }

    fn runs(&self, cells: &Cells, side: usize) -> Vec<String> {
        let range = |noun: &str, first: i8, last: i8| {
            if first == last {
                format!("{noun} {}", first + 1)
            } else {
                format!("{noun}s {}..{}", first + 1, last + 1)
            }
        };
        if *cells == self.cells {
            return vec!["cell".into()];
        }
        let is_whole =
            |&rank: &i8| self.cells_where(|it| it.0 == self.seen(side, rank)).is_subset(cells);
        let whole: Vec<i8> = (0..self.ranks).filter(is_whole).collect();
        let mut runs: Vec<String> = whole
            .chunk_by(|a, b| a + 1 == *b)
            .map(|run| range("rank", run[0], run[run.len() - 1]))
            .collect();
        let rest: Vec<Cell> =
            cells.iter().copied().filter(|it| !whole.contains(&self.seen(side, it.0))).collect();
        let corners = rest.first().zip(rest.last()).filter(|(low, high)| {
            rest.len() > 4
                && self
                    .cells_where(|it| {
                        (low.0..=high.0).contains(&it.0) && (low.1..=high.1).contains(&it.1)
                    })
                    .iter()
                    .eq(&rest)
        });
        if let Some((&low, &high)) = corners {
            let turned = |(rank, file): Cell| (self.ranks - 1 - rank, self.files - 1 - file);
            let (low, high) = if side == 0 { (low, high) } else { (turned(high), turned(low)) };
            runs.push(format!(
                "({} {})",
                range("rank", low.0, high.0),
                range("file", low.1, high.1)
            ));
        } else {
            runs.extend(
                rest.iter().map(|&(rank, file)| format!("{}{}", file_name(file), rank + 1)),
            );
        }
        runs
    }
}
