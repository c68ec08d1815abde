//! Makes up valid games from a seed, mixing everything in the classic language.

use crate::maker::Maker;

/// The text of the game `Made{seed}`.
pub fn game(seed: u64) -> String {
    let mut maker = Maker::new(seed);
    let (rows, columns) = maker.size();
    let players = maker.pick(&[1, 2, 2, 2, 2, 3, 4]);
    let pieces = maker.within(1, 5);
    let mut lines = vec![
        format!("game Made{seed} {{"),
        format!(
            "board {{ size: {rows}x{columns} playable_cells: {} labels: {} {} }}",
            maker.pick(&["all", "all", "dark", "light"]),
            maker.pick(&["numeric", "algebraic", "draughts"]),
            maker.pick(&["", "", "gravity: down"]),
        ),
        "players {".into(),
    ];
    for player in 0..players {
        let facing = if maker.chance(4) {
            maker.pick(&["left", "right"])
        } else {
            ["down", "up"][player as usize % 2]
        };
        lines.push(format!("player P{player} {{ forward: {facing} }}"));
    }
    lines.push("}".into());
    let only_places = seed.is_multiple_of(4);
    for piece in 0..pieces {
        let places = only_places || piece > 0 && maker.chance(6);
        let body = if places { "place: any_empty_cell".into() } else { maker.mover(piece, pieces) };
        lines.push(format!("piece K{piece} {{ {body} }}"));
    }
    lines.push("setup {".into());
    // Row 1 stays empty, so that there is somewhere to drop.
    for row in (2..=rows).filter(|_| !only_places) {
        if !maker.chance(3) {
            let (piece, owner) = (maker.within(0, pieces - 1), row * players / (rows + 1));
            lines.push(format!(
                "place: K{piece} owned_by P{owner} on rows {row}..{row} playable_cells"
            ));
        }
    }
    lines.push("}".into());
    lines.push(maker.rules());
    lines.push(maker.endings(rows.min(columns), only_places));
    lines.push("}".into());
    lines.join("\n")
}

impl Maker {
    /// Often a size at which a word is exactly full, so that there is no room for a spare column.
    fn size(&mut self) -> (u32, u32) {
        if self.chance(3) {
            self.pick(&[(3, 4), (4, 4), (4, 8), (8, 8), (8, 16), (16, 8), (12, 16)])
        } else {
            (self.within(4, 13), self.within(4, 13))
        }
    }

    fn mover(&mut self, piece: u32, pieces: u32) -> String {
        let mut lines = Vec::new();
        let flies = self.chance(5);
        if flies {
            lines.push(r#"moves: "onX; ^nX(far),†n(^nX(far))""#.into());
        }
        for _ in 0..if flies { 0 } else { self.within(1, 2) } {
            let (way, distance) = (self.pick(&["forward", "any"]), self.pick(&[1, 1, 2, 3]));
            lines.push(format!("move: diagonal {way} {distance} if empty"));
        }
        for _ in 0..if flies { 0 } else { self.within(0, 2) } {
            let (way, distance) = (self.pick(&["forward", "any"]), self.pick(&[2, 2, 2, 4]));
            lines.push(format!("capture: diagonal {way} {distance} if enemy"));
        }
        if pieces > 1 && !self.chance(3) {
            let other = (piece + self.within(1, pieces - 1)) % pieces;
            lines.push(format!("promote: back_rank -> K{other}"));
        }
        lines.join(" ")
    }

    pub fn rules(&mut self) -> String {
        format!(
            "rules {{ capture: {} promotion: {} victims: {} }}",
            self.pick(&["mandatory", "mandatory", "mandatory", "optional", "longest"]),
            self.pick(&["continues", "continues", "ends_move", "when_stopped"]),
            self.pick(&["vanish", "vanish", "vanish", "block"]),
        )
    }

    fn endings(&mut self, shortest_side: u32, only_places: bool) -> String {
        let mut conditions =
            vec!["board_full: no_winner".to_owned(), "no_moves_left: next_player".into()];
        if only_places {
            for direction in ["same_row", "same_col", "diagonal"] {
                conditions
                    .push(format!("align: {} {direction}", self.within(3, shortest_side.min(6))));
            }
        } else {
            conditions.push("no_pieces_left: next_player".into());
            conditions.push(format!("no_progress: {}", self.within(2, 12)));
        }
        conditions.retain(|_| !self.chance(5));
        let ending = |condition: String| {
            format!("{condition} -> {}", self.pick(&["win", "win", "lose", "draw"]))
        };
        format!(
            "win_condition {{ {} }}",
            conditions.into_iter().map(ending).collect::<Vec<_>>().join(" ")
        )
    }
}
