//! Makes up valid games from a seed, with random notation, board sizes and royals.

use crate::maker::Maker;

/// The text of the game `Fairy{seed}`. Every third has only leapers, riders and hoppers, and so has masks.
pub fn game(seed: u64) -> String {
    let mut maker = Maker::new(seed);
    let is_tame = seed.is_multiple_of(3);
    let (rows, columns) = maker.pick(&[
        (5, 5),
        (6, 6),
        (6, 7),
        (7, 5),
        (8, 8),
        (8, 8),
        (7, 10),
        (9, 9),
        (11, 12),
        (10, 26),
    ]);
    let players = if is_tame { 2 } else { maker.pick(&[2, 2, 2, 2, 3]) };
    let has_check = is_tame || !maker.chance(4);
    let mut lines = vec![
        format!(
            "game Fairy{seed} {{ board {{ size: {rows}x{columns} labels: {} }}",
            maker.pick(&["algebraic", "numeric", "draughts"])
        ),
        "players { player A { forward: up } player B { forward: down }".into(),
        format!("{} }}", if players == 3 { "player C { forward: right }" } else { "" }),
    ];
    let king =
        if maker.chance(2) { "1*".into() } else { format!("1+; {}", maker.alternative(is_tame)) };
    lines.push(format!(
        "piece K {{ symbol: K moves: \"{king}; ♦\" castle: {} with R }}",
        maker.within(1, 3)
    ));
    let pawn = maker.pick(&[
        "o1>; io2>; cX1>; cw[P]X1>",
        "o1X>; c1>; io2X>; cw[P]1>",
        "o1>; io2-3>; cX1>; cw[P]X1>",
        "1*>; >[K]",
    ]);
    let promotion =
        maker.pick(&["R", "R, N", "own piece not royal", if is_tame { "N" } else { "K, Q" }]);
    lines
        .push(format!("piece P {{ tags: P moves: \"{pawn}\" promote: back_rank -> {promotion} }}"));
    for name in ["R", "N", "Q"] {
        let alternatives: Vec<String> =
            (0..maker.within(1, 3)).map(|_| maker.alternative(is_tame)).collect();
        let promotes = if name == "N" && maker.chance(4) { "promote: back_rank -> Q" } else { "" };
        lines.push(format!(
            "piece {name} {{ moves: \"o1>; {}\" {promotes} }}",
            alternatives.join("; ")
        ));
    }
    lines.push(format!(
        "setup {{ position: \"{}\" }}",
        maker.position(rows, columns, players, is_tame)
    ));
    if maker.chance(3) {
        lines.push(maker.rules());
    }
    let mate =
        if has_check { "checkmate: next_player -> win dead_material: no_mate -> draw" } else { "" };
    lines.push(format!(
        "win_condition {{ {mate} stalemate: next_player -> draw no_progress: 12 -> draw }} }}"
    ));
    lines.join("\n")
}

impl Maker {
    fn alternative(&mut self, is_tame: bool) -> String {
        if is_tame {
            let tame = [
                "n+",
                "nX",
                "n*>",
                "~1/2",
                "~2+",
                "~2X",
                "1-2*",
                "2+",
                "2-4X",
                "n<=",
                "~1/3>",
                "c1*",
                "ic~3+",
                "cn|",
                "o%n*",
                "on(~1/2)",
                "~n=",
                "c%n+(far)",
                "%n*",
                "n(~1/2)",
                "n~2+",
            ];
            return self.pick(&tame).into();
        }
        let (first, second) = (self.leg(), self.leg());
        match self.within(0, 15) {
            0 => format!("{first},{second}"),
            1 => format!("{first}†{second}"),
            2 => format!("{first},†{}(away)", self.pick(&["n+", "nX", "~1/2"])),
            3 => format!(
                "{first},†n({})",
                self.pick(&["^2X", "^2+", "o~1/2", "o1>", "^nX(far)", "c1>"])
            ),
            4 => format!("{first},†2({second};1=)"),
            5 => format!("n({})", self.pick(&["1>,1=", "c1+", "^2*", "2+", "o1X;c1X", "p1X"])),
            6 => format!("{first}; !{second}"),
            7 => self
                .pick(&[
                    "0/0",
                    "~2|,~1=",
                    "~n|,o~1X",
                    "~1X,~2+",
                    "n^2+",
                    "2-3(~1/2)",
                    "w1*",
                    "cw1*",
                    "@wn+",
                ])
                .into(),
            _ => first,
        }
    }

    fn leg(&mut self) -> String {
        let travel = match self.within(0, 5) {
            0 => format!(
                "{}{}",
                self.pick(&["~1/2", "1/2", "2/1", "2/2", "~1/3", "n~1/2", "%1/2", "^2/1"]),
                self.pick(&["", "", ">"])
            ),
            1 => format!(
                "{}n{}{}",
                self.pick(&["%", "%", "%", "%%", "^", "%☺", "^☺☻"]),
                self.direction(),
                self.pick(&["", "(far)"])
            ),
            _ => format!(
                "{}{}",
                self.pick(&[
                    "1", "1", "n", "n", "2", "1-3", "~2", "~n", "n~2", "%2", "%3", "^2", "^3"
                ]),
                self.direction()
            ),
        };
        let landing = if travel.contains('^') {
            ""
        } else {
            self.pick(&["", "", "", "o", "c", "@", "c☺☻", "c[P]", "o[♦]", "ci"])
        };
        let condition = self.pick(&["", "", "", "", "", "i", "p", "p☺", "■", "□", "pi[R]"]);
        // Written in this order, `i` is not taken for a qualifier of the landing.
        format!("{condition}{travel}{landing}")
    }

    fn direction(&mut self) -> &'static str {
        self.pick(&["+", "X", "*", "*>", "X>", "<=", "|"])
    }

    /// A wide board gets hardly more pieces than a narrow one, to keep the tests quick.
    fn row(&mut self, columns: u32, options: &[&'static str]) -> Vec<&'static str> {
        let odds = if columns > 12 { 8 } else { columns.div_ceil(8) };
        (0..columns).map(|_| if self.chance(odds) { self.pick(options) } else { "1" }).collect()
    }

    fn position(&mut self, rows: u32, columns: u32, players: u32, is_tame: bool) -> String {
        let mut back: Vec<&str> = self.row(columns, &["R", "N", "Q", "1", "1"]);
        let (middle, last) = (back.len() / 2, back.len() - 1);
        (back[0], back[middle], back[last - usize::from(self.chance(2))]) = ("R", "K", "R");
        if !is_tame && self.chance(4) {
            back[1] = "K";
        }
        let pawns: Vec<&str> = self.row(columns, &["P", "P", "1"]);
        let mut grid = vec![vec!["1"; back.len()]; rows as usize - 4];
        if self.chance(3) {
            grid[0][last] = "*";
        }
        if players == 3 {
            let row = grid.len() / 2;
            grid[row][..2].copy_from_slice(&["(K:C)", "(P:C)"]);
        }
        let write = |cells: &[&str]| -> String {
            let runs = cells.chunk_by(|a, b| (*a, *b) == ("1", "1"));
            runs.map(|run| if run[0] == "1" { run.len().to_string() } else { run[0].into() })
                .collect()
        };
        let (back, pawns) = (write(&back), write(&pawns));
        let middle: Vec<String> = grid.iter().map(|row| write(row)).collect();
        format!(
            "{}/{}/{}/{pawns}/{back}",
            back.to_lowercase(),
            pawns.to_lowercase(),
            middle.join("/")
        )
    }
}
