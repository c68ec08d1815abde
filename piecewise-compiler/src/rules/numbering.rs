//! Whether a game's moves can be told apart by their ends, so that they can be numbered.

use super::{
    Landing, Leg, Lenders, Passing, Pattern, Piece, PromotionRule, Rules, Set, Source, World,
};

/// A way to capture other than by landing on the one victim.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// The ends tell the victims.
    Passing,
    /// En passant, where several players may have crossed one cell.
    OneOfMany,
    /// It stays where it is, and takes one piece.
    Strike,
    /// It stays where it is, and the position tells the victims.
    Blast,
    Unknown,
}

impl Rules {
    /// See [`GameFacts::capture_styles`](piecewise_runtime::facts::GameFacts::capture_styles).
    pub(super) fn capture_styles(&self) -> Option<u8> {
        let mut most = u8::from(self.has_movement());
        for piece in &self.pieces {
            let lenders = self
                .numbered_pieces()
                .filter(|&(number, other)| other.name != piece.name && may_borrow(piece, number));
            let styles: Vec<Style> = lenders
                .map(|(_, lender)| lender)
                .chain([piece])
                .flat_map(|piece| self.styles(piece))
                .collect();
            let count = |style| styles.iter().filter(|&&other| other == style).count();
            let in_place = count(Style::Blast) + count(Style::Strike).min(1);
            // Several strikes that promote would have the same ends.
            if count(Style::Unknown) > 0
                || count(Style::Passing) + count(Style::OneOfMany) > 1
                || in_place > 1
                || in_place > 0 && !piece.promotions.is_empty()
            {
                return None;
            }
            most = most.max(if in_place > 0 { 3 } else { 2 * count(Style::Passing) as u8 });
            most = most.max((3 + self.player_count()) * count(Style::OneOfMany) as u8);
        }
        Some(most)
    }

    /// Whether the ends of a move by `pattern` can leave a choice of victims.
    pub(super) fn is_chain(&self, pattern: &Pattern) -> bool {
        !matches!(pattern, Pattern::Leg(_)) && self.style(pattern) == Some(Style::Unknown)
    }

    /// Whether `pattern` can take a piece that does not stand where the move ends.
    pub(super) fn takes_aside(&self, pattern: &Pattern) -> bool {
        self.style(pattern).is_some()
    }

    /// Whether a piece that promotes during a capture can go on with it.
    pub(super) fn jumps_on(&self) -> bool {
        self.promotion == PromotionRule::Continues
            && self.pieces.iter().any(|piece| piece.chains().next().is_some())
    }

    fn styles(&self, piece: &Piece) -> Vec<Style> {
        let mut styles: Vec<Style> =
            piece.plain_patterns().iter().filter_map(|pattern| self.style(pattern)).collect();
        for rule in piece.special_moves() {
            let removes = rule.removes().is_some();
            match &rule.source {
                Source::Notation(notation) => {
                    let own: Vec<Style> = notation
                        .patterns
                        .iter()
                        .filter_map(|pattern| self.style(pattern))
                        .collect();
                    styles.extend((removes && notation.can_pass).then_some(Style::Blast));
                    styles.extend(
                        (removes && !notation.patterns.is_empty()).then_some(if own.is_empty() {
                            Style::Passing
                        } else {
                            Style::Unknown
                        }),
                    );
                    styles.extend(own);
                }
                Source::Through(_) => styles.push(Style::Passing),
                Source::Anywhere => styles.extend(removes.then_some(Style::Passing)),
                Source::Like { .. } => styles.extend(removes.then_some(Style::Unknown)),
                Source::Placement | Source::Castling => {}
            }
        }
        styles
    }

    fn style(&self, pattern: &Pattern) -> Option<Style> {
        let jumps_on = self.jumps_on();
        let has_one_victim = |leg: &Leg| match (&leg.passing, &leg.landing) {
            (Passing::Victim(_), _) => leg.ways.iter().all(|way| way.routes.concat().len() == 1),

            _ => true,
        };
        match pattern {
            _ if !pattern.can_capture() => None,
            Pattern::Leg(leg) if !jumps_on && has_one_victim(leg) => match leg.is_strike {
                true if leg.screen.is_none() => Some(Style::Strike),
                true => Some(Style::Unknown),
                false if matches!(leg.landing, Landing::Trail(_)) && self.player_count() != 2 => {
                    Some(Style::OneOfMany)
                }
                false => leg.takes_aside().then_some(Style::Passing),
            },
            _ if !jumps_on && takes_where_it_ends(pattern, true) => None,
            _ => Some(Style::Unknown),
        }
    }
}

/// Whether any victim stands where the move ends. `is_last` tells that nothing follows `pattern`.
fn takes_where_it_ends(pattern: &Pattern, is_last: bool) -> bool {
    match pattern {
        Pattern::Leg(leg) => {
            let goes_on = !is_last && !matches!(leg.landing, Landing::Cell { ends_move: true, .. });
            !(leg.takes_aside() || goes_on && pattern.can_capture())
        }
        Pattern::Either(options) => {
            options.iter().all(|option| takes_where_it_ends(option, is_last))
        }
        Pattern::Sequence(parts) => (1..)
            .zip(parts)
            .all(|(place, part)| takes_where_it_ends(part, is_last && place == parts.len())),
        Pattern::Repeat(body) => takes_where_it_ends(body, false),
    }
}

fn may_borrow(piece: &Piece, lender: u8) -> bool {
    let rules_out =
        |part: &Set| matches!(part, Set::Types(World::Board, types) if !types.contains(&lender));
    let lends = |lenders: &Lenders| !matches!(lenders, Lenders::Pieces(Set::All(parts)) if parts.iter().any(rules_out));

    !piece.borrows.is_empty() || piece.lenders().any(lends)
}
