//! Each piece: how it moves, and its powers and limits.

use piecewise_runtime::notation::in_words;
use piecewise_runtime::rulebook::{Limit, Topic};

use super::english::{counted, each, either, with_article};
use super::notation::{describe, displacement, tag_in_words};
use super::sets::Form;
use super::words::{Speaker, Voice};
use super::{Book, flowed};
use crate::syntax::logic::Set;
use crate::syntax::notation::Notation;
use crate::syntax::tree::{
    Abilities, Castling, CastlingReach, Clauses, Lenders, MoveLine, Name, Piece, Place, Source,
    Spanned, Stride,
};

fn names(names: &[Name]) -> impl Iterator<Item = String> {
    names.iter().map(|name| in_words(&name.value))
}

impl Book<'_> {
    pub(super) fn piece(&mut self, number: u8, piece: &Piece) {
        self.say(flowed(&piece.doc));
        self.standing(number, piece);
        self.movement(number, piece);
        self.entrance(number, piece);
        self.promotion(number, piece);
        self.limits(number, &piece.abilities);
    }

    /// Whose it is, and how much it matters.
    fn standing(&mut self, number: u8, piece: &Piece) {
        let owners = piece
            .owners
            .as_ref()
            .map(|owners| format!("only {} can have one", each(names(owners))));
        let neutral = piece
            .neutrality
            .map(|_| "it is nobody's: anyone may move it, and nobody may capture it".to_owned());
        let royal = self.rules.piece(number).is_royal.then(|| {
            let check = if self.rules.has_check() {
                ": a player may not leave their last royal piece open to capture"
            } else {
                ""
            };
            format!("it is royal{check}")
        });
        let worth = piece
            .abilities
            .worth
            .map(|worth| format!("its worth is {}", worth.value))
            .or_else(|| {
                let mut replacements = self.game.armies.iter().flat_map(|army| &army.replacements);
                let (old, _) = replacements.find(|(_, new)| new.value == piece.name.value)?;
                Some(format!("its worth is {}", self.game.piece(old)?.abilities.worth?.value))
            });
        let tags = piece
            .tags
            .iter()
            .map(|tag| tag_in_words(&tag.value))
            .filter(|tag| !tag.eq_ignore_ascii_case(&piece.name.value));
        let tags: Vec<String> = tags.map(|tag| with_article(&in_words(tag))).collect();
        let tags = (!tags.is_empty()).then(|| format!("it counts as {}", each(tags)));
        self.add(Topic::General, "", [owners, neutral, royal, worth, tags].into_iter().flatten());
    }

    fn movement(&mut self, number: u8, piece: &Piece) {
        let speaker = self.speaker(Voice::Piece);
        speaker
            .describe(&piece.notation)
            .into_iter()
            .for_each(|text| self.add(Topic::Movement, "", [text]));
        let way = |Stride { is_forward_only, distance }: Stride| {
            format!(
                "{} diagonally{}",
                counted(distance.value, "cell"),
                if is_forward_only { " forwards" } else { "" }
            )
        };
        for line in &piece.moves {
            self.add(
                Topic::Movement,
                "",
                [format!("it goes {}, to an empty cell", way(line.value))],
            );
        }
        for line in &piece.captures {
            let text = format!(
                "it jumps {} to an empty cell, capturing the enemy halfway, and can then jump again",
                way(line.value)
            );
            self.add(Topic::Movement, "", [text]);
        }
        for Spanned { value: MoveLine { source, clauses }, span } in &piece.abilities.powers {
            let is_limited =
                clauses.to.is_some() || clauses.before.is_some() || clauses.after.is_some();
            let topic = if is_limited {
                Topic::Restriction(Limit::Clauses(number))
            } else {
                Topic::Movement
            };
            let sentences = match (source, speaker.empty_cell(clauses)) {
                (Source::Anywhere, Some(cell)) => {
                    speaker.clauses(format!("it goes straight to {cell}"), None, clauses)
                }
                _ => speaker.clauses(speaker.source(source), clauses.to.as_ref(), clauses),
            };
            let remark = self.remark(*span);
            self.add(topic, "", [remark].into_iter().chain(sentences));
        }
        for line in &piece.castlings {
            let remark = self.remark(line.span);
            self.add(
                Topic::General,
                "",
                [remark, speaker.castling(&line.value, self.rules.piece(number).is_royal)],
            );
        }
        if !piece.can_move() && !piece.notation.can_pass && piece.castlings.is_empty() {
            self.add(Topic::Movement, "", ["it does not move"]);
        }
    }

    /// How it comes on to the board.
    fn entrance(&mut self, number: u8, piece: &Piece) {
        let (speaker, Abilities { placing, in_hand, enters_behind, .. }) =
            (self.speaker(Voice::Piece), &piece.abilities);
        if let Some(place) = piece.place {
            let cell = speaker.empty_cell(placing).filter(|_| place.value != Place::Column);
            let (to, cell) = (
                placing.to.as_ref().filter(|_| cell.is_none()),
                cell.unwrap_or("an empty cell".into()),
            );
            let how = match (place.value, in_hand) {
                (Place::Column, _) => {
                    "a player may drop one into any column that is not full".into()
                }
                (Place::EmptyCell | Place::Captured, Some(_)) => {
                    format!("a player who has one in hand may put it on {cell}")
                }
                (Place::EmptyCell | Place::Captured, None) => {
                    format!("a player may put a new one on {cell}")
                }
            };
            let topic = if placing.is_empty() {
                Topic::General
            } else {
                Topic::Restriction(Limit::Placing(number))
            };
            let remark = if place.value == Place::Captured {
                String::new()
            } else {
                self.remark(place.span)
            };
            self.add(topic, "", [remark].into_iter().chain(speaker.clauses(how, to, placing)));
        }
        if let Some(count) = in_hand.filter(|count| count.value > 0) {
            self.say(format!("each owner starts with {} in hand", count.value));
        }
        if let Some(leaders) = enters_behind {
            let leader = speaker.noun(leaders, Form::A);
            self.say(format!("when {leader} moves, this one may come from the hand to the cell that it left, in the same move"));
        }
        if let Some(demotion) = &piece.demotion {
            self.say(format!(
                "once captured, it goes to the hand as {}",
                with_article(&in_words(&demotion.value))
            ));
        }
    }

    fn promotion(&mut self, number: u8, piece: &Piece) {
        let (speaker, rules) = (self.speaker(Voice::Piece), self.rules);
        let Some(line) = &piece.promotion else { return };
        let zone = piece
            .promotion_zone
            .as_ref()
            .map_or("on the far rank".into(), |zone| speaker.place(zone));
        let choices =
            rules.piece(number).promotions.iter().map(|&to| in_words(&rules.piece(to).name));
        let when = if piece.promotes_on_leaving { "starts or ends" } else { "ends" };
        let verb = if piece.may_decline_promotion { "may promote" } else { "promotes" };
        let army = match (self.game.armies.is_empty(), piece.promotes_across) {
            (true, _) => "",
            (false, true) => "the choice is from the armies of all the players",
            (false, false) => "the choice is from its owner's army",
        };
        let forced = piece
            .forced_zone
            .as_ref()
            .map(|zone| format!("it must promote {}", speaker.place(zone)));
        let text =
            format!("when its move {when} {zone}, it {verb} to {}", with_article(&either(choices)));
        let remark = self.remark(line.span);
        self.add(Topic::General, "", [remark, text, army.into(), forced.unwrap_or_default()]);
    }

    fn limits(&mut self, number: u8, abilities: &Abilities) {
        let Abilities {
            immune_to,
            zone,
            requirements,
            keeps_to,
            powers: _,
            placing: _,
            in_hand: _,
            enters_behind: _,
            worth: _,
        } = abilities;
        let speaker = self.speaker(Voice::Piece);
        for cells in keeps_to {
            let sentences = [
                self.remark(cells.span),
                format!("all its moves must end {}", speaker.place(cells)),
            ];
            self.add(Topic::Restriction(Limit::Confines(number)), "", sentences);
        }
        if let Some(takers) = immune_to {
            let sentences = [
                self.remark(takers.span),
                format!("{} can capture it", speaker.noun(takers, Form::No)),
            ];
            self.add(Topic::Restriction(Limit::Immunity(number)), "", sentences);
        }
        if let Some((cells, stops)) = zone {
            let text = format!(
                "{} that slides must stop {}",
                speaker.noun(stops, Form::A),
                speaker.place(cells)
            );
            let remark = self.remark(cells.span);
            self.add(Topic::Restriction(Limit::Zone(number)), "", [remark, text]);
        }
        for requirement in requirements {
            let text = format!(
                "its owner may make a move only if afterwards {}. Otherwise they are in check",
                speaker.claim(&requirement.value)
            );
            let remark = self.remark(requirement.span);
            self.add(Topic::Restriction(Limit::Requirement(number)), "", [remark, text]);
        }
    }
}

impl Speaker<'_> {
    /// With the names of pieces in place of their symbols.
    fn describe(&self, notation: &Notation) -> Vec<String> {
        let mut named = notation.renamed(|word| {
            if let [name] = &self.glossary.types(word)[..]
                && word != "♦"
                && tag_in_words(word) != name.to_lowercase()
            {
                word.clone_from(name);
            }
        });
        let stay = std::mem::take(&mut named.can_pass)
            .then(|| "It may stay where it is, and that counts as its move.".into());
        describe(&named).into_iter().chain(stay).collect()
    }

    fn source(&self, source: &Source) -> String {
        match source {
            Source::Notation(notation) => self.describe(notation).join(" "),
            Source::Anywhere => "it goes straight to any cell that holds no friend".into(),
            Source::Through(way) => format!(
                "it charges {}, capturing every piece in its way, friend or enemy. There must be one, and only the edge or a piece that it cannot capture stops it sooner",
                displacement(&way.value)
            ),
            Source::Like { lenders, is_basic } => {
                let lender = match lenders {
                    Lenders::Pieces(set) => self.noun(set, Form::A),
                    Lenders::LastMoved(None) => "the piece that moved last".into(),
                    Lenders::LastMoved(Some(is_own)) => {
                        format!("the piece that {} moved last", self.party(*is_own).name)
                    }
                };
                format!(
                    "it borrows the moves of {lender}{}",
                    if *is_basic { ", but none that are themselves borrowed" } else { "" }
                )
            }
        }
    }

    /// Where a move must end, if that can only be an empty cell.
    fn empty_cell(&self, clauses: &Clauses) -> Option<String> {
        let cells = clauses.to.as_ref()?;
        let is_empty = self.nominal(cells).adjectives.iter().any(|(word, _)| word == "empty");
        is_empty.then(|| self.noun(cells, Form::A))
    }

    /// The `opening`, and a sentence for each clause. `to` is absent if the opening has said it.
    fn clauses(
        &self,
        opening: String,
        to: Option<&Set>,
        Clauses { to: _, before, after, effects, never_mates }: &Clauses,
    ) -> Vec<String> {
        let sentences = [
            Some(opening),
            to.map(|cells| format!("that move must end {}", self.place(cells))),
            before.as_ref().map(|claim| format!("that is allowed only if {}", self.claim(claim))),
            after.as_ref().map(|claim| {
                format!("that is allowed only if, once it has landed, {}", self.claim(claim))
            }),
            never_mates.map(|_| "that move may not give checkmate".into()),
        ];
        let effects = effects.iter().map(|effect| format!("then {}", self.order(&effect.value)));
        sentences.into_iter().flatten().chain(effects).collect()
    }

    fn castling(
        &self,
        Castling { reach, goes_right, partners, condition }: &Castling,
        is_royal: bool,
    ) -> String {
        let (partner, side) = (
            with_article(&either(names(partners))),
            goes_right.map(|right| if right { " to the right" } else { " to the left" }),
        );
        let side = side.unwrap_or_default();
        let way = match reach.value {
            CastlingReach::Distance(cells) => {
                format!(
                    "it goes {} along its rank towards {partner}{side}, which lands on the last cell crossed",
                    counted(cells, "cell")
                )
            }
            CastlingReach::File(file) => format!(
                "with {partner}{side}, it goes to file {file}, and that piece to the cell on its inner side"
            ),
        };
        let safety = if is_royal {
            ", and it may not start on, cross or reach an attacked cell"
        } else {
            ""
        };
        let condition = condition
            .as_ref()
            .map(|claim| format!(" It may castle only if {}.", self.claim(claim)));
        format!(
            "it may castle: {way}. Neither may have moved, no other piece may be in their way{safety}.{}",
            condition.unwrap_or_default()
        )
    }
}
