//! The tests for the end of the game.
//!
//! Lines are tested for the player who has just moved only: in a table on a tiny board, and
//! otherwise by shifts that double the length of a run at each step.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::Part;
use super::description::spelled;
use super::logic::Words;
use super::sets::{number, union};
use crate::plan::Plan;
use crate::rules::{Claim, Condition, Direction, Ending};

pub fn emit(plan: &Plan) -> Part {
    let rules = plan.rules;
    let mut helpers = TokenStream::new();
    let (mut decided, mut adjudicated) = (Vec::new(), Vec::new());
    let mut tests = Vec::new();
    for (index, ending) in rules.endings.iter().enumerate() {
        let holds = holds(plan, &ending.condition, index, &mut helpers);
        match ending.condition {
            Condition::NoProgress(..) | Condition::DeadMaterial { .. } => {
                adjudicated.push(holds.clone());
            }
            // These leave no move anyway.
            Condition::BoardFull if !rules.has_movement() && !rules.is_scripted() => {}
            Condition::NoPieces if !rules.has_placement() && !rules.is_scripted() => {}
            _ => decided.extend(ending.condition.is_decisive().then(|| holds.clone())),
        }
        let (outcome, reason) = (outcome(plan, ending), spelled(ending.condition.reason()));
        let test = quote!(if #holds { return Some(rt::Verdict { outcome: #outcome, reason: rt::facts::#reason }); });
        tests.push((ending.condition.is_decisive(), test));
    }
    let tests = |wanted: fn(bool) -> bool| -> TokenStream {
        tests
            .iter()
            .filter(|(is_decisive, _)| wanted(*is_decisive))
            .map(|(_, test)| test.clone())
            .collect()
    };
    let (decided, mut adjudicated) =
        (union(decided, quote!(false)), union(adjudicated, quote!(false)));
    let every = tests(|_| true);
    let mut verdict = quote!(#every None);
    if rules.has_phases() {
        let (opener, over) = (rules.script.opener(), rules.script.over());
        adjudicated = quote!(self.step == #opener && (#adjudicated));
        let at_opener = tests(|is_decisive| !is_decisive);
        let when_over = if rules.script.opens_with_play() {
            quote! {
                let next_turn = Self { step: #opener, ..*self };
                let is_stuck = || !next_turn.can_move() && next_turn.open_answers().0 == 0;
                #every
            }
        } else {
            tests(|is_decisive| is_decisive)
        };
        verdict = quote! {
            match self.step { #opener => { #at_opener } #over => { #when_over } _ => {} }
            is_stuck().then_some(rt::Verdict { outcome: rt::Outcome::Draw, reason: rt::facts::NoMoves })
        };
    }
    // Where turns have phases, a game that has ended rests at a step with no moves.
    let is_decided = if rules.has_phases() { quote!(false) } else { quote!(self.has_ended()) };
    helpers.extend(quote! {
        #[inline(always)]
        fn has_ended(&self) -> bool {
            #decided
        }
    });
    let native = quote! {
        #[inline(always)]
        fn is_decided<S: rt::Side>(&self) -> bool {
            #is_decided
        }

        #[inline(always)]
        fn is_adjudicated(&self) -> bool {
            #adjudicated
        }

        #[inline(always)]
        fn verdict(&self, is_stuck: impl Fn() -> bool) -> Option<rt::Verdict> {
            #verdict
        }
    };
    Part { helpers, native, ..Part::default() }
}

fn outcome(plan: &Plan, ending: &Ending) -> TokenStream {
    let (fate, players) = (spelled(ending.fate), plan.rules.player_count());
    let Some(set) = &ending.most else {
        return quote!(rt::facts::#fate.outcome(self.turn, #players));
    };
    let (set, players) = (Words::of_owner(plan).set(set), 0..players);
    quote!(rt::most(&[#(#players),*].map(|own| #set.count())))
}

fn holds(
    plan: &Plan,
    condition: &Condition,
    index: usize,
    helpers: &mut TokenStream,
) -> TokenStream {
    let players = plan.rules.player_count();
    let of_mover = |claim: &Claim| {
        let claim = Words::of_owner(plan).claim(claim);
        quote!(({ let own = rt::before(self.turn, #players); #claim }))
    };
    match condition {
        &Condition::Line { length, ref directions, is_exact } => {
            let name = format_ident!("has_line_{index}");
            let body = if plan.layout.fits_a_table() && !is_exact {
                line_by_table(plan, condition)
            } else {
                line_by_shifts(plan, length, directions, is_exact)
            };
            helpers.extend(quote! {
                #[inline(always)]
                fn #name(&self) -> bool {
                    let cells = self.pieces.previous();
                    #body
                }
            });
            quote!(self.#name())
        }
        Condition::When(claim, _) => of_mover(claim),
        Condition::BoardFull => quote!(!self.empty().any()),
        Condition::NoPieces => quote!(!self.pieces.own().any()),
        Condition::NoMoves => quote!(is_stuck()),
        Condition::Checkmate => quote!(self.is_check() && is_stuck()),
        Condition::Stalemate => quote!(!self.is_check() && is_stuck()),
        Condition::DeadMaterial { colourbound, lone } => {
            helpers.extend(dead_material(plan, colourbound, lone));
            quote!(self.is_dead())
        }
        Condition::NoProgress(turns, claim) => {
            let moves = number(turns * u16::from(players));
            let guard = (*claim != Claim::TRUE).then(|| of_mover(claim)).into_iter();
            quote!((self.clock.quiet_moves >= #moves #(&& #guard)*))
        }
    }
}

fn dead_material(plan: &Plan, colourbound: &[u8], lone: &[u8]) -> TokenStream {
    let [colourbound, lone] =
        [colourbound, lone].map(|types| plan.of_types(&quote!(others), types, &[0, 1]));
    let dark = plan.constant(&plan.layout.set(|cell| plan.rules.board.is_dark(cell)));
    quote! {
        #[inline(always)]
        fn is_dead(&self) -> bool {
            let others = self.pieces.occupied() & !self.royals();
            // Nearly always there are pieces on both colours, so that is asked first.
            (!(others & #dark).any() || !(others & !#dark).any())
                && ((#colourbound) == others || !others.has_several() && (#lone) == others)
                && [self.pieces.own(), self.pieces.enemy()].iter().all(|&side| (side & self.royals()).count() == 1)
        }
    }
}

fn line_by_table(plan: &Plan, condition: &Condition) -> TokenStream {
    let lines = condition.lines(&plan.rules.board).into_iter();
    let lines: Vec<u32> =
        lines.map(|line| line.iter().map(|&cell| 1 << plan.layout.bit(cell)).sum()).collect();
    let size = 1_u32 << plan.layout.width();
    let has_line = |cells: u32| b'0' + u8::from(lines.iter().any(|line| line & !cells == 0));
    let (table, size) =
        (Literal::byte_string(&(0..size).map(has_line).collect::<Vec<u8>>()), number(size));
    quote!(#table[usize::from(cells) % #size] == b'1')
}

/// Whether the local `cells` holds such a line.
pub fn line_by_shifts(
    plan: &Plan,
    length: u8,
    directions: &[Direction],
    is_exact: bool,
) -> TokenStream {
    if is_exact {
        return exact_line(plan, length, directions);
    } else if length == 1 {
        return quote!(cells.any());
    }
    let steps = directions.iter().flat_map(|direction| direction.steps());
    let runs = steps.filter_map(|&step| plan.layout.shift(step)).map(|shift| {
        // A pair that does not wrap proves the same of every run that is made of pairs.
        let pairs = plan.shifted(&quote!(cells), &shift);
        let mut doublings = Vec::new();
        let mut reached = 2;
        while reached < i32::from(length) {
            let overlap = i32::from(shift.mask.is_some());
            let more = (reached - overlap).min(i32::from(length) - reached);
            doublings.push(number(shift.by * more));
            reached += more;
        }
        quote!({
            let run = cells & #pairs;
            #(let run = run & run.shifted(#doublings);)*
            run
        })
    });
    let runs = union(runs, quote!(Cells::NONE));
    quote!((#runs).any())
}

/// Follows each run from its first cell, and asks that it goes no further than `length`.
fn exact_line(plan: &Plan, length: u8, directions: &[Direction]) -> TokenStream {
    let shifted = |cells: &TokenStream, step: [i8; 2]| {
        plan.layout.shift(step).map_or(quote!(Cells::NONE), |shift| plan.shifted(cells, &shift))
    };
    let runs = directions.iter().flat_map(|direction| direction.steps()).map(|&step| {
        let (followers, leaders) =
            (shifted(&quote!(cells), step), shifted(&quote!(cells), step.map(|side| -side)));
        let onward = shifted(&quote!(ends), step);
        quote!((1..#length).fold(cells & !#followers, |ends, _| cells & #onward) & !#leaders)
    });
    let runs = union(runs, quote!(Cells::NONE));
    quote!((#runs).any())
}
