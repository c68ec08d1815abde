//! How a piece moves, and where it may go.

use piecewise_compiler::betza::{self, Atom, Gait};

use super::Translator;
use super::roster::Member;
use super::royalty::Royalty;
use crate::Refusal;
use crate::cells::Cells;
use crate::draft::Entries;
use crate::types::Type;
use crate::variant::mobility_key;

impl Translator<'_> {
    /// Adds its moves, and gives the piece of the library that has just those.
    pub fn moves(
        &self,
        member: &Member,
        entries: &mut Entries,
    ) -> Result<Option<&'static str>, Refusal> {
        let (variant, key) = (self.variant, member.kind.key());
        let mut atoms: Vec<Atom> =
            member.atoms.iter().filter(|it| !it.is_initial).cloned().collect();
        atoms.iter_mut().for_each(|atom| atom.takes_en_passant = false);
        let hops =
            atoms.iter().any(|it| matches!(it.gait, Gait::Cannon | Gait::Grasshopper | Gait::Hop));
        self.refuse_if(
            hops && self.setup.rows.contains('*'),
            &key,
            "no piece can hop over a wall",
        )?;

        let (mut more, mut guarded) = (Vec::new(), Vec::new());
        let crossing = variant.number("soldierPromotionRank");
        if key == "soldier" && crossing > 1 {
            atoms[0].steps = vec![[1, 0]];
            let across = self.cells_for(member, |side| {
                self.board.cells_where(|it| i32::from(self.board.seen(side, it.0)) >= crossing - 1)
            });
            guarded.extend(across.map(|cells| format!("\"1=\" if self is on {cells}")));
        } else if key == "janggiCannon" {
            let others: Vec<&str> = self
                .roster
                .iter()
                .filter(|it| it.kind != member.kind)
                .map(|it| &*it.name)
                .collect();
            atoms.clear();
            more.push(format!("%[{}]n+(far)", others.join(",")));
        }
        self.first_moves(member, &mut more, &mut guarded);
        self.en_passant(member, &mut more, &mut guarded)?;
        let confines =
            self.cells_for(member, |side| self.mobility(member, side)).filter(|it| it != "cell");
        let faces = member.kind == Type::KING
            && variant.flag("flyingGeneral")
            && member.owners == [true; 2];
        more.extend((faces && confines.is_none()).then(|| "cn+[King]".into()));
        let royalty = self.royalty(member)?;
        more.extend((royalty == Royalty::Sole).then(|| "♦".into()));

        let is_as_written = more.is_empty() && guarded.is_empty() && atoms == member.atoms;
        let guard = self.must_drop_guard()?;
        let parlett: Vec<String> = [betza::to_parlett(&atoms)]
            .into_iter()
            .chain(more)
            .filter(|it| !it.is_empty())
            .collect();
        match &parlett[..] {
            [] => {}
            _ if is_as_written && member.kind.is_custom() => {
                entries.add("moves", format!("betza \"{}\"{guard}", member.betza));
            }
            _ => entries.add("moves", format!("\"{}\"{guard}", parlett.join("; "))),
        }
        self.refuse_if(
            !guard.is_empty() && !guarded.is_empty(),
            "mustDrop",
            "it does not go with moves that have regions",
        )?;
        guarded.into_iter().for_each(|line| entries.add("also", line));
        if key == "janggiCannon" {
            entries.add("immune_to", self.word_for(member.kind));
        }
        if let Some(cells) = confines {
            entries.add("keeps_to", cells);
            if faces {
                entries.add("require", "no enemy King at \"n+\"");
            }
        }
        if royalty == Royalty::Each {
            entries.add("require", "no enemy piece attacking self");
        }
        if let Royalty::Scarce(most) = royalty {
            entries.add(
                "require",
                format!(
                    "count own {} > {most} or no enemy piece attacking self",
                    self.word_for(member.kind)
                ),
            );
        }
        Ok(member.model.filter(|_| is_as_written && guard.is_empty()))
    }

    pub fn mobility(&self, member: &Member, side: usize) -> Cells {
        self.variant.mobility(member.kind, side).unwrap_or(&self.board.cells).clone()
    }

    /// The moves that a piece has only from some region, with the option that gives it.
    fn initial(&self, member: &Member) -> Vec<(String, &'static str)> {
        let initial = member.atoms.iter().filter(|it| it.is_initial).map(|it| Atom {
            is_initial: false,
            captures: false,
            ..it.clone()
        });
        let doubles = if member.kind == Type::PAWN {
            "o2>".into()
        } else {
            betza::to_parlett(&initial.collect::<Vec<_>>())
        };
        let all = [
            (self.variant.flag("doubleStep") && !doubles.is_empty(), doubles, "doubleStepRegion"),
            (member.kind == Type::PAWN, "o3>".into(), "tripleStepRegion"),
        ];
        let has_cells = |name| self.cells_for(member, |side| self.region(name, side)).is_some();
        all.into_iter().filter(|it| it.0 && has_cells(it.2)).map(|it| (it.1, it.2)).collect()
    }

    fn first_moves(&self, member: &Member, plain: &mut Vec<String>, guarded: &mut Vec<String>) {
        for (notation, name) in self.initial(member) {
            // A pawn on its own cell of the setup cannot have moved, if it has no way to get to another's.
            let is_at_home = |side: usize| {
                let homes: Cells = self
                    .setup
                    .pieces
                    .iter()
                    .filter(|it| *it.1 == (side, member.guise))
                    .map(|it| *it.0)
                    .collect();
                !member.owners[side]
                    || homes == self.region(name, side)
                        && homes.first().map(|it| it.0) == homes.last().map(|it| it.0)
            };
            let is_one_way = member.kind == Type::PAWN
                && !self.is_held(member)
                && self.variant.text("flipEnclosedPieces") == "none";
            match self.cells_for(member, |side| self.region(name, side)) {
                _ if is_one_way && is_at_home(0) && is_at_home(1) => {
                    plain.push(format!("i{notation}"));
                }
                Some(cells) if cells != "cell" => {
                    guarded.push(format!("\"{notation}\" if self is on {cells}"));
                }
                _ => plain.push(notation),
            }
        }
    }

    /// The cells of each rank that a side's first moves can cross.
    pub fn crossed_by(&self, side: usize) -> Cells {
        let mut strides = Vec::new();
        for member in self.roster.iter().filter(|it| it.owners[side]) {
            if member.kind == Type::PAWN {
                strides.extend([("doubleStepRegion", 2), ("tripleStepRegion", 3)]);
            }
            for atom in member.atoms.iter().filter(|it| it.is_initial) {
                let times = match atom.gait {
                    Gait::Leap | Gait::Lame => 1,
                    Gait::Ride(Some(range)) => range as i8,
                    _ => self.board.ranks,
                };
                strides.extend(atom.steps.iter().map(|step| ("doubleStepRegion", step[0] * times)));
            }
        }
        let starts: Vec<_> =
            strides.into_iter().map(|(name, stride)| (self.region(name, side), stride)).collect();
        self.board.cells_where(|(rank, _)| {
            starts.iter().any(|(region, stride)| {
                region.iter().any(|start| {
                    let ahead = self.board.seen(side, rank) - self.board.seen(side, start.0);
                    ahead.signum() == stride.signum() && ahead.abs() < stride.abs().max(1)
                })
            })
        })
    }

    pub fn takes_en_passant(&self, member: &Member) -> Result<bool, Refusal> {
        let (mut plain, mut guarded) = (Vec::new(), Vec::new());
        self.en_passant(member, &mut plain, &mut guarded)?;
        Ok(!plain.is_empty() || !guarded.is_empty())
    }

    fn en_passant(
        &self,
        member: &Member,
        plain: &mut Vec<String>,
        guarded: &mut Vec<String>,
    ) -> Result<(), Refusal> {
        let is_enemy =
            |other: &&Member| (0..2).any(|side| member.owners[side] && other.owners[1 - side]);
        let crossers: Vec<&Member> =
            self.roster.iter().filter(is_enemy).filter(|it| !self.initial(it).is_empty()).collect();
        let region = self.cells_for(member, |side| self.region("enPassantRegion", side));
        let Some(region) = region.filter(|_| !crossers.is_empty()) else { return Ok(()) };
        if member.kind != Type::PAWN && !self.lists("enPassantTypes", member)? {
            return Ok(());
        }
        let crosses =
            |atom: &Atom| !atom.is_initial && (atom.gait != Gait::Leap || atom.leap[0] > 1);
        for crosser in &crossers {
            self.refuse_if(
                crosser.atoms.iter().any(crosses),
                &crosser.kind.key(),
                "it could be taken en passant after its other long moves too",
            )?;
        }
        // Only where it could not go anyway.
        let is_quiet = |step: &[i8; 2]| {
            member.atoms.iter().any(|it| it.moves && !it.is_initial && it.steps.contains(step))
        };
        let mut captures: Vec<Atom> =
            member.atoms.iter().filter(|it| it.captures && !it.is_initial).cloned().collect();
        captures.iter_mut().for_each(|atom| atom.steps.retain(|step| !is_quiet(step)));
        let mark =
            format!("cw[{}]", crossers.iter().map(|it| &*it.name).collect::<Vec<_>>().join(","));
        let legs: Vec<String> =
            captures.iter().flat_map(|atom| atom.alternatives(Some(&mark))).collect();
        let strays = |&side: &usize| {
            member.owners[side]
                && !self.mobility(member, side).is_superset(&self.crossed_by(1 - side))
        };
        if let Some(side) = (0..2).find(strays).filter(|_| !legs.is_empty()) {
            let why = "Fairy-Stockfish overlooks it in a capture en passant";
            return Err(self.variant.refuse(&mobility_key(member.kind, side), why));
        }
        if region == "cell" {
            plain.extend(legs);
        } else if !legs.is_empty() {
            guarded.push(format!("\"{}\" to {region}", legs.join("; ")));
        }
        Ok(())
    }

    /// The cells from which a piece could never move, if it may not go there.
    pub fn dead_cells(&self, member: &Member, side: usize) -> Cells {
        let sign = if side == 0 { 1 } else { -1 };
        let leads_on = |(rank, file): (i8, i8), atom: &Atom| {
            let farthest = if matches!(atom.gait, Gait::Leap | Gait::Lame) { 1 } else { 12 };
            let lands = |&[ahead, right]: &[i8; 2]| {
                (1..=farthest).any(|far| {
                    self.board
                        .cells
                        .contains(&(rank + sign * far * ahead, file + sign * far * right))
                })
            };
            atom.moves && !atom.is_initial && atom.steps.iter().any(lands)
        };
        self.board.cells_where(|cell| {
            self.variant.flag("immobilityIllegal")
                && !member.atoms.iter().any(|it| leads_on(cell, it))
        })
    }
}
