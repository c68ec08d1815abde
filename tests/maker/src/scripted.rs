//! Makes up games from a seed, with random sets, conditions, abilities, armies and phases.
//!
//! Some of them misuse a word. The caller keeps those that the compiler accepts.

use crate::maker::Maker;

/// The text of the game `Scripted{seed}`, which differs with each `attempt`.
pub fn game(seed: u64, attempt: u64) -> String {
    let mut maker = Maker::new(seed << 20 | attempt);
    let third = if maker.chance(5) { "player C { forward: right }" } else { "" };
    let position = maker.pick(&[
        "rnkqr/ppppp/5/PPPPP/RNKQR",
        "r1kn1r/pq1ppp/6/6/PPP1QP/R1KN1R",
        "r1nk1qr/1pp1pp1/7/3*3/7/1PP1PP1/R1NK1QR",
        "r2nkq2r/1pp3pp1/9/9/9/9/1PP3PP1/R2NKQ2R",
    ]);
    let rows = position.split('/').count();
    let columns = [5, 6, 7, 9][rows - 5];
    let mut lines = vec![
        format!("game Scripted{seed} {{ board {{ size: {rows}x{columns} labels: algebraic }}"),
        format!("players {{ player A {{ forward: up }} player B {{ forward: down }} {third} }}"),
        "counters { coins: 1 of 0..3 }".into(),
        format!("define {{ home: {} }}", maker.cells()),
        r#"piece K { tags: K moves: "1*; ♦" castle: 2 with R }"#.into(),
        format!(
            r#"piece P {{ tags: P worth: 1 moves: "o1>; io2>; cX1>; cw[P]X1>" promote: {} -> own piece not P not royal }}"#,
            maker.pick(&["back_rank", "ranks 4..5"])
        ),
    ];
    for name in ["R", "N", "Q"] {
        lines.push(format!(
            "piece {name} {{ worth: {} {} }}",
            maker.within(1, 3),
            maker.abilities()
        ));
    }
    if maker.chance(2) {
        lines.push(format!("piece S {{ {} }}", maker.placement()));
    }
    if maker.chance(4) {
        lines.push("army Plain { } army Other { replace: R -> Q, N -> R }".into());
        lines.push(format!(
            "opening {{ phase Muster {{ by: {} choose: army }} }}",
            maker.pick(&["all", "all sealed"])
        ));
    }
    if !maker.chance(3) {
        let phases: Vec<String> =
            (0..maker.within(1, 3)).map(|number| maker.phase(number)).collect();
        lines.push(format!("turn {{ phase Main {{ play: own piece }}\n{} }}", phases.join("\n")));
    }
    if maker.chance(3) {
        lines.push("rules { pass: when_stuck }".into());
    }
    lines.push(format!("setup {{ position: \"{position}\" }}"));
    lines.push(format!(
        "win_condition {{ {} when: own coins = 3 and {} -> {} no_progress: 12 -> draw }} }}",
        maker.pick(&[
            "checkmate: next_player -> win",
            "no_moves_left: next_player -> most piece",
            "align: exactly 3 diagonal -> win"
        ]),
        maker.claim(),
        maker.pick(&["win", "lose", "draw"]),
    ));
    lines.join("\n")
}

impl Maker {
    fn cells(&mut self) -> &'static str {
        self.pick(&[
            "edge",
            "not corner",
            "dark",
            "light",
            "ranks 2..4",
            "files 1..3",
            "c3, b2, d4",
            "not back_rank",
        ])
    }

    fn pieces(&mut self) -> String {
        let who = self.pick(&["own", "enemy", "enemy", ""]);
        let what =
            self.pick(&["piece", "piece not royal", "P", "R", "N", "unmoved piece", "royal"]);
        let place = self.pick(&[
            "",
            "",
            "on home",
            "on edge",
            "within 2 of own royal",
            r#"at "n*" of enemy Q"#,
        ]);
        format!("{who} {what} {place}")
    }

    fn neighbours(&mut self) -> String {
        let near = self.pick(&[
            "within 1",
            "within 2",
            r#"at "n+""#,
            r#"at "~1/2""#,
            r#"along "n*" up_to own piece"#,
            r#"along "1+" up_to own piece"#,
            r#"along "2-3*" up_to own piece"#,
            "not mover not victim within 1",
        ]);
        format!(
            "{} {near}",
            self.pick(&["enemy piece not royal", "enemy P", "piece not royal", "enemy piece"])
        )
    }

    fn claim(&mut self) -> String {
        match self.within(0, 6) {
            0 => format!("no {}", self.pieces()),
            1 => format!("count {} >= count {}", self.pieces(), self.pieces()),
            2 => format!("worth {} < 4", self.pieces()),
            3 => format!("(own coins > 0 or not any {})", self.pieces()),
            4 => format!("own K is {}", self.cells()),
            5 => self
                .pick(&["any own piece attacking enemy piece", "not enemy stuck", "not own stuck"])
                .into(),
            _ => format!("any {}", self.pieces()),
        }
    }

    fn power(&mut self) -> String {
        let start = match self.within(0, 7) {
            0 => "anywhere to empty edge".into(),
            1 => format!("through \"{}\"", self.pick(&["2*", "3+", "2X"])),
            2 => format!(
                "like {}",
                self.pick(&[
                    "last_moved",
                    "enemy last_moved",
                    "own last_moved",
                    "enemy piece attacking self",
                    "own piece within 1",
                    r#"basic own piece at "1+""#
                ])
            ),
            _ => format!(
                "\"{}\"",
                self.pick(&["n+", "~1/2", "1*", "0/0", "onX", "^2*", "%n*", "@2>"])
            ),
        };
        let clause = match self.within(0, 7) {
            0 if !start.contains(" to ") => format!("to {}", self.cells()),
            1 => format!(
                "if {}",
                self.pick(&["no royal victim", "any victim", "own coins > 0", "self is on home"])
            ),
            2 => format!("provided {} {}", self.pick(&["any", "no"]), self.neighbours()),
            3 => format!("then remove {}", self.neighbours()),
            4 => format!("then remove {}", self.pick(&["self", "mover on dark, P within 1"])),
            _ => String::new(),
        };
        format!("{start} {clause}")
    }

    fn abilities(&mut self) -> String {
        let limit = match self.within(0, 9) {
            0 => format!(
                "immune_to: {}",
                self.pick(&["P", "piece not within 2", "enemy piece on dark"])
            ),
            1 => r#"zone: at "1*" stops enemy piece"#.into(),
            2 => format!("keeps_to: {}", self.cells()),
            3 => format!(
                "require: {}",
                self.pick(&["no enemy piece attacking self", "any own piece within 2"])
            ),
            4 => format!("also: {}", self.power()),
            _ => String::new(),
        };
        format!(
            "moves: \"{}\" also: {} {limit}",
            self.pick(&["1+", "n+", "o1>", "~1/2"]),
            self.power()
        )
    }

    fn placement(&mut self) -> String {
        let clause = match self.within(0, 4) {
            0 => format!("provided any {}", self.neighbours()),
            1 => format!("then convert {}", self.neighbours()),
            2 => format!("then remove {}", self.neighbours()),
            3 => format!("if {}", self.claim()),
            _ => String::new(),
        };
        format!("in_hand: {} place: {} {clause}", self.within(1, 3), self.cells())
    }

    fn effect(&mut self) -> &'static str {
        self.pick(&[
            "add 1 to own coins",
            "subtract 1 from own coins",
            "add count victim to own coins",
            "remove mover if mover is P",
            "remove enemy P within 1 of mover",
            r#"convert enemy P at "1*" of mover"#,
            "subtract 1 from enemy coins then add 1 to own coins",
        ])
    }

    fn phase(&mut self, number: u32) -> String {
        let guard = match self.within(0, 3) {
            0 => "each: enemy victim".into(),
            1 => "if: any victim".into(),
            2 => format!("if: {}", self.claim()),
            _ => String::new(),
        };
        let decision = match self.within(0, 3) {
            0 => format!(
                "play: {} {}",
                self.pick(&["own royal", "P, N", "own piece"]),
                self.pick(&["", "pass: always", "pass: if own coins > 0"])
            ),
            1 => format!(
                "by: {} choose: bid{number} from 0..2 require: any piece",
                self.pick(&["own", "enemy", "own sealed", "all sealed"])
            ),
            2 => format!(
                "by: {} option No{number} {{ }} option Yes{number} {{ require: {} do: {} }}",
                self.pick(&["own", "enemy"]),
                self.claim(),
                self.effect()
            ),
            _ => String::new(),
        };
        format!("phase Extra{number} {{ {guard} {decision} do: {} }}", self.effect())
    }
}
