//! Adds to the rules everything that is written with sets and conditions.

use std::collections::BTreeMap;

use piecewise_runtime::Cell;
use piecewise_runtime::engine::{Castle, CellMask};
use piecewise_runtime::notation::quoted;

use super::resolver::{DeedScope, Resolver, Scope};
use super::{Vocabulary, bare, pieces, setup, turn_order};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{Action, Claim, Condition, Effect, Rules, Set, World};
use crate::syntax::logic::Meaning;
use crate::syntax::tree::{self, Game, Promotion};

const MAX_DEFINITIONS: usize = 200;
const MAX_REASONS: usize = 200;

/// For each written ending, by its index: the condition of a `when`, and what `most` counts.
pub type Verdicts = BTreeMap<usize, (Option<Condition>, Option<Set>)>;

/// What is wrong with a game's sets, conditions and phases. This needs only the board and the names
/// to be sound.
pub fn faults(game: &Game) -> Vec<Diagnostic> {
    let mut rules =
        bare(game, pieces::without_moves(game, &Vocabulary::new(game), &turn_order(game)));
    // A bad position is reported elsewhere.
    let _ = setup::place_position(game, &mut rules);
    lower(game, &mut rules).1
}

/// The pieces are on the board, and the castlings known.
pub fn lower(game: &Game, rules: &mut Rules) -> (Verdicts, Vec<Diagnostic>) {
    let vocabulary = Vocabulary::new(game);
    let mut resolver = Resolver::new(game, &vocabulary, rules.board);
    if let Some((name, _)) = game.definitions.get(MAX_DEFINITIONS) {
        resolver.path = "define".into();
        resolver.fault(
            Code::LimitExceeded,
            name.span,
            format!("this is past the limit of {MAX_DEFINITIONS} definitions"),
            "remove some",
        );
        return (Verdicts::new(), resolver.faults);
    }
    let hands: Vec<Option<u8>> =
        (0..).zip(&game.pieces).map(|(number, piece)| resolver.hand(piece, number)).collect();
    game.opening.iter().chain(&game.turn).for_each(|course| resolver.declare_choices(course));
    resolver.course();
    for ((piece, written), hand) in rules.pieces.iter_mut().zip(&game.pieces).zip(hands) {
        piece.abilities = resolver.abilities(written, hand);
        resolver.path = format!("pieces.{}.promotion", piece.name);
        piece.promotion_zone =
            written.promotion_zone.as_ref().map(|zone| resolver.fixed_cells(zone));
        piece.promotes_across = written.promotes_across;
    }
    rules.castle_guards = resolver.castle_guards(rules);
    let verdicts =
        game.endings.iter().map(|ending| (ending.index, resolver.ending(ending))).collect();
    resolver.settings();
    resolver.definitions();
    rules.script = resolver.script;
    enlist(game, rules);
    (verdicts, resolver.faults)
}

impl Resolver<'_> {
    fn ending(&mut self, ending: &tree::Ending) -> (Option<Condition>, Option<Set>) {
        self.path = format!("win_conditions[{}]", ending.index);
        let condition = ending.claim.as_ref().map(|(claim, reason)| {
            if self.script.reasons.len() == MAX_REASONS {
                self.fault(
                    Code::LimitExceeded,
                    ending.span,
                    format!("this is past the limit of {MAX_REASONS} `when` lines"),
                    "join some with `or`",
                );
            }
            self.script.reasons.push(reason.clone());
            Condition::When(
                self.claim(claim, Scope::OF_GAME),
                (self.script.reasons.len() - 1) as u8,
            )
        });
        (
            condition,
            ending.most.as_ref().map(|set| {
                Set::all([Set::Side(World::Board, true), self.set(set, Scope::OF_GAME)])
            }),
        )
    }

    fn settings(&mut self) {
        let game = self.game;
        if let Some(span) = game.rules.forced_pass {
            self.path = "rules.pass".into();
            self.script.forced_pass = Some(self.answer("pass"));
            if !self.script.steps.is_empty() {
                self.fault(
                    Code::InvalidPhase,
                    span,
                    "in a game with phases, each phase says when it may be passed",
                    "write `pass: if own stuck` beside `play`",
                );
            }
        }
        let musters =
            self.script.steps.iter().any(|step| step.action == Action::Do(Effect::Muster));
        if let Some(army) = game.armies.first().filter(|_| !musters) {
            self.path = "armies".into();
            let help = "add `opening { phase Muster { by: all  choose: army } }`";
            self.fault(Code::InvalidPhase, army.name.span, "no phase chooses an army", help);
        }
    }

    /// Reads each definition once, in case nothing uses it.
    fn definitions(&mut self) {
        let needs = self.script.needs;
        for (definitions, (name, meaning)) in self.game.definitions.iter().enumerate() {
            self.path = format!("define.{}", name.value);
            if self.definition(&name.value, definitions).is_some()
                || self.vocabulary.knows(&name.value)
            {
                self.fault(
                    Code::DuplicateName,
                    name.span,
                    format!("the name {} is taken", quoted(&name.value)),
                    "choose another",
                );
            }
            let scope = Scope {
                has_self: true,
                deed: DeedScope::Latest,
                has_lender: true,
                definitions,
                ..Scope::OF_GAME
            };
            match meaning {
                Meaning::Set(set) => _ = self.set(set, scope),
                Meaning::Claim(claim) => _ = self.claim(claim, scope),
            }
        }
        self.script.needs = needs;
    }

    fn castle_guards(&mut self, rules: &Rules) -> Vec<Claim> {
        let scope = Scope { may_ask_stuck: false, ..Scope::OF_GAME };
        let mut lines = Vec::new();
        for (number, piece) in (0..).zip(&self.game.pieces) {
            self.path = format!("pieces.{}.castle", piece.name.value);
            for line in piece.castlings.iter().map(|line| &line.value) {
                lines.push((
                    number,
                    line,
                    line.condition.as_ref().map(|claim| self.claim(claim, scope)),
                ));
            }
        }
        if self.script.armies.is_empty() && lines.iter().all(|(.., condition)| condition.is_none())
        {
            return vec![Claim::TRUE; rules.castles.len()];
        }
        let stands = |types: Vec<u8>, cell: Cell| {
            let region = Set::Region(vec![CellMask::from_iter([cell]); self.facings.len()]);
            Claim::Exists(Set::all([Set::Types(World::Board, types), region]))
        };
        let guard = |castle: &Castle| {
            let fitting = lines.iter().filter(|(_, line, _)| setup::allows(line, castle));
            Claim::Any(
                (fitting.map(|(number, line, condition)| {
                    let partners =
                        line.partners.iter().filter_map(|name| self.piece_number(name)).collect();
                    let pieces =
                        [stands(vec![*number], castle.from), stands(partners, castle.partner_from)];
                    Claim::All(pieces.into_iter().chain(condition.clone()).collect())
                }))
                .collect(),
            )
        };
        rules.castles.iter().map(guard).collect()
    }
}

/// Works out each army's pieces, and lets a piece promote to whatever takes the place of its choices.
fn enlist(game: &Game, rules: &mut Rules) {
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
    for (piece, written) in rules.pieces.iter_mut().zip(&game.pieces) {
        if matches!(written.promotion.as_ref().map(|line| &line.value), Some(Promotion::To(_))) {
            let variants = piece.promotions.iter().flat_map(|&to| script.variants(to));
            piece.promotions = variants
                .filter(|to| !royals.contains(to) || piece.promotions.contains(to))
                .collect();
            piece.promotions.sort_unstable();
            piece.promotions.dedup();
        }
    }
}
