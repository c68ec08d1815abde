//! Adds to the rules everything that is written with sets and conditions.

use std::collections::BTreeMap;

use piecewise_runtime::Cell;
use piecewise_runtime::engine::{Castle, CellMask};

use super::resolver::{MoveScope, Resolver, Scope};
use super::{Notes, Vocabulary, armies, bare, castles, pieces, setup, turn_order};
use crate::budget::spend;
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{Condition, Ending, Move, Number, Reason, Rules, Set, Source, World};
use crate::syntax::logic::Meaning;
use crate::syntax::tree::{self, Game};

const MAX_DEFINITIONS: usize = 200;
const MAX_REASONS: usize = 200;

/// For each written ending, by its index: the condition and the reason, if it has a `when` or a
/// guard, and what `most` counts.
pub type Verdicts = BTreeMap<usize, (Option<(Condition, Reason)>, Option<Number>)>;

/// What is wrong with a game's sets, conditions and phases. This needs only the board and the names
/// to be sound.
pub fn faults(game: &Game) -> Vec<Diagnostic> {
    let mut rules =
        bare(game, pieces::without_moves(game, &Vocabulary::new(game), &turn_order(game)));
    // A bad position is reported elsewhere.
    let _ = setup::place_position(game, &mut rules);
    add_script(game, &mut rules).2
}

/// The pieces are on the board, and the castlings known.
pub fn add_script(game: &Game, rules: &mut Rules) -> (Verdicts, Notes, Vec<Diagnostic>) {
    let vocabulary = Vocabulary::new(game);
    let mut resolver = Resolver::new(game, &vocabulary, rules);
    if let Some((name, _)) = game.definitions.get(MAX_DEFINITIONS) {
        resolver.path = "define".into();
        resolver.fault(
            Code::LimitExceeded,
            name.span,
            format!("this is past the limit of {MAX_DEFINITIONS} definitions"),
            "remove some",
        );
        return (Verdicts::new(), resolver.notes, resolver.faults);
    }
    let hands: Vec<Option<u8>> =
        (0..).zip(&game.pieces).map(|(number, piece)| resolver.hand(piece, number)).collect();
    game.opening.iter().chain(&game.turn).for_each(|course| resolver.declare_choices(course));
    for (name, start) in &game.memory {
        resolver.path = format!("memory.{}", name.value);
        let start = resolver.fixed_cells(start)[0];
        resolver.declare_mark(name, start);
    }
    resolver.course();
    if resolver.script.steps[..resolver.script.begin().into()]
        .iter()
        .any(|step| step.played().is_some())
    {
        // Pieces move in the opening too, where its numbers last.
        resolver.chosen.extend(0..resolver.script.registers.len() as u8);
    }
    let reads_of_phases = resolver.reads.len();
    for (number, ((piece, written), hand)) in
        (0..).zip(rules.pieces.iter_mut().zip(&game.pieces).zip(hands))
    {
        resolver.piece = Some(written);
        resolver.abilities(written, number, hand, piece);
        resolver.path = format!("pieces.{}.promotion", piece.name);
        piece.promotion_zone =
            written.promotion_zone.as_ref().map(|zone| resolver.fixed_cells(zone));
        piece.promotes_across = written.promotes_across;
        let nowhere = vec![CellMask::default(); game.players.len()];
        piece.forced_zone = written.may_decline_promotion.then(|| {
            written.forced_zone.as_ref().map_or(nowhere, |zone| resolver.fixed_cells(zone))
        });
    }
    resolver.piece = None;
    let castling = |before| Move { before, ..Move::new(Source::Castling) };
    rules.castlings = resolver.castle_guards(rules).into_iter().map(castling).collect();
    rules.preferences = resolver.preferences();
    resolver.script.check_guard = resolver.check_guard();
    resolver.script.consulted = resolver.reads[reads_of_phases..].iter().copied().collect();
    resolver.script.aftermath = resolver.aftermath();
    rules.shuffle = resolver.shuffle(rules);
    let earlier_reads = resolver.reads.len();
    rules.score = resolver.score();
    let score = rules.score.as_ref();
    let verdicts =
        game.endings.iter().map(|ending| (ending.index, resolver.ending(ending, score))).collect();
    resolver.script.judged = resolver.reads[earlier_reads..].iter().copied().collect();
    for &register in &resolver.reads {
        resolver.script.registers[usize::from(register)].facts.is_read = true;
    }
    resolver.settings();
    resolver.definitions();
    rules.appearance.scenery = resolver.scenery();
    rules.script = resolver.script;
    armies::enlist(game, rules);
    (verdicts, resolver.notes, resolver.faults)
}

impl Resolver<'_> {
    fn ending(
        &mut self,
        ending: &tree::Ending,
        score: Option<&Number>,
    ) -> (Option<(Condition, Reason)>, Option<Number>) {
        self.path = format!("win_conditions[{}]", ending.index);
        let scope = Scope { is_in_a_phase: false, ..Scope::OF_GAME };
        let guarded = match (ending.condition, &ending.guard) {
            (tree::Condition::NoProgress(turns), Some(guard)) => Some(Ending::no_progress(
                turns.value.unsigned_abs() as u16,
                self.condition(guard, scope),
            )),
            _ => None,
        };
        let when = ending.claim.as_ref().map(|(condition, reason)| {
            if self.script.reasons.len() == MAX_REASONS {
                self.fault(
                    Code::LimitExceeded,
                    ending.span,
                    format!("this is past the limit of {MAX_REASONS} `when` lines"),
                    "join some with `or`",
                );
            }
            self.script.reasons.push(reason.clone());
            let condition = self.condition(condition, scope);
            self.notes.endings.insert(ending.index, condition.clone());
            (condition, Reason::When((self.script.reasons.len() - 1) as u8))
        });
        let most = ending.most.as_ref().and_then(|written| self.most(written, score, scope));
        (when.or(guarded), most)
    }

    /// Reads each definition once, in case nothing uses it.
    fn definitions(&mut self) {
        let (needs, watched, notes) =
            (self.script.needs, self.script.watched.clone(), self.notes.clone());
        for (definitions, (name, meaning)) in self.game.definitions.iter().enumerate() {
            self.path = format!("define.{}", name.value);
            if self.definition(&name.value, definitions).is_some() {
                self.taken(name, "an earlier definition");
            } else if self.vocabulary.knows(&name.value) {
                self.taken(name, "a piece's name, symbol or tag");
            }
            let scope = Scope {
                has_self: true,
                last_move: MoveScope::Latest,
                has_lender: true,
                has_previous: true,
                definitions,
                ..Scope::OF_GAME
            };
            match meaning {
                Meaning::Set(set) => _ = self.set(set, scope),
                Meaning::Claim(condition) => _ = self.condition(condition, scope),
            }
        }
        (self.script.needs, self.script.watched, self.notes) = (needs, watched, notes);
    }

    fn castle_guards(&mut self, rules: &Rules) -> Vec<Condition> {
        let scope = Scope { may_ask_stuck: false, ..Scope::OF_GAME };
        let mut lines = Vec::new();
        for (number, piece) in (0..).zip(&self.game.pieces) {
            self.path = format!("pieces.{}.castle", piece.name.value);
            for line in piece.castlings.iter().map(|line| &line.value) {
                lines.push((
                    number,
                    line,
                    line.condition.as_ref().map(|condition| self.condition(condition, scope)),
                ));
            }
        }
        let is_confined = |number: u8| rules.piece(number).confines.is_some();
        let mut castlers = rules.castles.iter().flat_map(|castle| rules.castlers(castle)).flatten();
        if self.script.armies.is_empty()
            && lines.iter().all(|(.., condition)| condition.is_none())
            && !castlers.any(is_confined)
        {
            return vec![Condition::TRUE; rules.castles.len()];
        }
        let only = |cell: Cell| Set::Region(vec![CellMask::from_iter([cell]); self.facings.len()]);
        // One of these types stands on `from`, and may end a move on `to`.
        let goes = |types: Vec<u8>, from: Cell, to: Cell| {
            let stands =
                |types| Condition::Exists(Set::all([Set::Types(World::Board, types), only(from)]));
            let (confined, free): (Vec<u8>, Vec<u8>) =
                types.into_iter().partition(|&piece| is_confined(piece));
            let confined = confined.into_iter().map(|piece| {
                let confines =
                    rules.piece(piece).confines.as_ref().and_then(|set| set.anchored(&only(from)));
                spend(800 * (2 + confines.as_ref().map_or(0, Set::size)));
                Condition::All(vec![
                    stands(vec![piece]),
                    Condition::Exists(Set::all(confines.into_iter().chain([only(to)]))),
                ])
            });
            Condition::Any([stands(free)].into_iter().chain(confined).collect())
        };
        let guard = |castle: &Castle| {
            spend(5 * lines.len());
            let fitting =
                lines.iter().filter(|(_, line, _)| castles::allows(&rules.board, line, castle));
            Condition::Any(
                (fitting.map(|(number, line, condition)| {
                    // Each guard is kept, so this is dear enough to bound the memory too.
                    spend(
                        line.partners.len() * self.game.pieces.len() / 2
                            + 800 * (4 + condition.as_ref().map_or(0, Condition::size)),
                    );
                    let partners =
                        line.partners.iter().filter_map(|name| self.piece_number(name)).collect();
                    let pieces = [
                        goes(vec![*number], castle.from, castle.to),
                        goes(partners, castle.partner_from, castle.partner_to),
                    ];
                    Condition::All(pieces.into_iter().chain(condition.clone()).collect())
                }))
                .collect(),
            )
        };
        rules.castles.iter().map(guard).collect()
    }
}
