//! Resolves armies: what each replaces, when its pieces appear, and what they promote to.

use std::collections::BTreeSet;

use piecewise_runtime::engine::Role;
use piecewise_runtime::notation::quoted;

use super::resolver::Resolver;
use crate::diagnostic::{Code, suggest};
use crate::rules::{Army, Rules};
use crate::syntax::tree::{Decider, Game, Item, Name, Phase, Promotion, Spanned};

const MAX_ARMIES: usize = 32;

impl Resolver<'_> {
    pub(super) fn armies(&mut self) {
        let game = self.game;
        for (index, army) in game.armies.iter().enumerate().take(MAX_ARMIES + 1) {
            self.path = format!("armies.{}", army.name.value);
            if index == MAX_ARMIES {
                self.fault(
                    Code::LimitExceeded,
                    army.name.span,
                    format!("this is past the limit of {MAX_ARMIES} armies"),
                    "remove some",
                );
            } else if self.script.armies.iter().any(|other| other.name == army.name.value) {
                let message = format!("{} is declared twice", quoted(&army.name.value));
                self.fault(Code::DuplicateName, army.name.span, message, "rename or remove one");
            }
            let mut replacements = Vec::new();
            for (old, new) in &army.replacements {
                let (Some(from), Some(to)) = (self.army_piece(old), self.army_piece(new)) else {
                    continue;
                };
                if replacements.iter().any(|&(earlier, _)| earlier == from) {
                    self.fault(
                        Code::DuplicateName,
                        old.span,
                        format!("{} is replaced twice", quoted(&old.value)),
                        "keep one",
                    );
                }
                replacements.push((from, to));
            }
            self.script.armies.push(Army {
                name: army.name.value.clone(),
                replacements,
                roster: Vec::new(),
            });
        }
        if let Some(first) = game.armies.first() {
            let Spanned { span, .. } = first.name;
            let range = Spanned { value: [0, self.script.armies.len() as i32 - 1], span };
            self.declare(&Spanned { value: "armies".into(), span }, Role::Army, true, range, None);
        }
    }

    fn army_piece(&mut self, name: &Name) -> Option<u8> {
        let game = self.game;
        let Some(number) = self.piece_number(name) else {
            let names: Vec<&str> =
                game.pieces.iter().map(|piece| piece.name.value.as_str()).collect();
            let help = format!(
                "{}; `use` brings in a piece of the library",
                suggest(&name.value, &names, "pieces").trim_end_matches('?')
            );
            self.fault(
                Code::UnknownWord,
                name.span,
                format!("there is no piece named {}", quoted(&name.value)),
                help,
            );
            return None;
        };
        if game.pieces[usize::from(number)].owners.is_some() {
            let message =
                format!("{} has an `owner`, but anyone may choose an army", quoted(&name.value));
            self.fault(Code::MisplacedWord, name.span, message, "remove its `owner` line");
        }
        Some(number)
    }
}

/// Decides whose pieces are replaced after each choice of an army. Each player's are replaced once,
/// since one replacement may bring in the piece that another takes out.
pub struct Musters {
    /// The seats whose armies are settled, but not yet on the board.
    waiting: BTreeSet<u8>,
    choices_left: usize,
    players: usize,
}

impl Musters {
    pub fn new(game: &Game, players: u8) -> Self {
        let [opening, turn] = [&game.opening, &game.turn]
            .map(|course| course.as_ref().map(choosers).unwrap_or_default());
        let chooses = |seat: u8| {
            let own = if seat == 0 { Decider::Own } else { Decider::Enemy };
            !turn.is_empty() || opening.contains(&Decider::All) || opening.contains(&own)
        };
        // Those who are never asked have the first army.
        let waiting = (0..players).filter(|&seat| !chooses(seat)).collect();
        Self { waiting, choices_left: opening.len() + turn.len(), players: players.into() }
    }

    /// The seats to muster now. A sealed choice stays off the board until the others are made.
    pub fn after_choice(&mut self, seats: Vec<u8>, is_sealed: bool) -> Option<Vec<u8>> {
        self.waiting.extend(seats);
        self.choices_left = self.choices_left.saturating_sub(1);
        let is_secret = is_sealed && self.choices_left > 0 && self.waiting.len() < self.players;
        (!is_secret).then(|| std::mem::take(&mut self.waiting).into_iter().collect())
    }
}

/// Who makes each choice of an army in `phase`.
fn choosers(phase: &Phase) -> Vec<Decider> {
    let within = |item: &Spanned<Item>| match &item.value {
        Item::Phase(inner) | Item::Option(inner) => choosers(inner),
        Item::ChooseArmy => vec![phase.by.map_or(Decider::Own, |by| by.value.0)],
        _ => Vec::new(),
    };
    phase.items.iter().flat_map(within).collect()
}

/// Works out each army's pieces, and lets a piece promote to whatever takes the place of its choices.
pub fn enlist(game: &Game, rules: &mut Rules) {
    let script = rules.script.clone();
    let replacements = || script.armies.iter().flat_map(|army| army.replacements.iter().copied());
    let is_usual = |piece: u8| {
        replacements().all(|(_, new)| new != piece)
            || replacements().any(|(old, _)| old == piece)
            || rules.start.cells.iter().flatten().any(|of| of.piece == piece)
    };
    let usual: Vec<u8> = (0..rules.pieces.len() as u8).filter(|&piece| is_usual(piece)).collect();
    for army in &mut rules.script.armies {
        let swap = |&piece: &u8| {
            army.replacements.iter().find(|&&(old, _)| old == piece).map_or(piece, |&(_, new)| new)
        };
        army.roster = usual.iter().map(swap).collect();
    }
    let royals = rules.pieces_where(|piece| piece.is_royal);
    for (number, (piece, written)) in (0..).zip(rules.pieces.iter_mut().zip(&game.pieces)) {
        if matches!(written.promotion.as_ref().map(|line| &line.value), Some(Promotion::To(_))) {
            let variants = piece.promotions.iter().flat_map(|&to| script.variants(to));
            piece.promotions = variants
                .filter(|to| !royals.contains(to) || piece.promotions.contains(to))
                .filter(|&to| to != number || !written.may_decline_promotion)
                .collect();
            piece.promotions.sort_unstable();
            piece.promotions.dedup();
        }
    }
}
