//! The tests for the end of the game.
//!
//! Lines are tested for the player who has just moved only: in a table on a tiny board, and
//! otherwise by shifts that double the length of a run at each step.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::Part;
use super::description::spelled;
use super::sets::{number, union};
use crate::plan::Plan;
use crate::rules::{Condition, Direction};

pub fn emit(plan: &Plan) -> Part {
    let rules = plan.rules;
    let mut helpers = TokenStream::new();
    let (mut decided, mut adjudicated, mut verdicts) = (Vec::new(), Vec::new(), Vec::new());
    for (index, ending) in rules.endings.iter().enumerate() {
        let holds = match &ending.condition {
            Condition::Line { length, directions } => {
                let name = format_ident!("has_line_{index}");
                let body = if plan.layout.fits_a_table() {
                    line_by_table(plan, &ending.condition)
                } else {
                    line_by_shifts(plan, *length, directions)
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
            Condition::BoardFull => quote!(!self.empty().any()),
            Condition::NoPieces => quote!(!self.pieces.own().any()),
            Condition::NoMoves => quote!(is_stuck()),
            Condition::Checkmate => quote!(self.is_check() && is_stuck()),
            Condition::Stalemate => quote!(!self.is_check() && is_stuck()),
            Condition::DeadMaterial { colourbound, lone } => {
                helpers.extend(dead_material(plan, colourbound, lone));
                quote!(self.is_dead())
            }
            Condition::NoProgress(turns) => {
                let moves = number(turns * u16::from(rules.player_count()));
                quote!((self.clock.quiet_moves >= #moves))
            }
        };
        match ending.condition {
            Condition::NoProgress(_) | Condition::DeadMaterial { .. } => {
                adjudicated.push(holds.clone());
            }
            // These leave no move anyway.
            Condition::NoMoves | Condition::Checkmate | Condition::Stalemate => {}
            Condition::BoardFull if !rules.has_movement() => {}
            Condition::NoPieces if !rules.has_placement() => {}
            Condition::BoardFull | Condition::NoPieces | Condition::Line { .. } => {
                decided.push(holds.clone());
            }
        }
        let (fate, reason, players) = (
            spelled(ending.fate),
            spelled(ending.condition.reason()),
            number(rules.player_count()),
        );
        verdicts.push(quote! {
            if #holds {
                return Some(rt::Verdict { outcome: rt::facts::#fate.outcome(self.turn, #players), reason: rt::facts::#reason });
            }
        });
    }
    let (decided, adjudicated) = (union(decided, quote!(false)), union(adjudicated, quote!(false)));
    let native = quote! {
        #[inline(always)]
        fn is_decided<S: rt::Side>(&self) -> bool {
            #decided
        }

        #[inline(always)]
        fn is_adjudicated(&self) -> bool {
            #adjudicated
        }

        #[inline(always)]
        fn verdict(&self, is_stuck: impl Fn() -> bool) -> Option<rt::Verdict> {
            #(#verdicts)*
            None
        }
    };
    Part { helpers, native, ..Part::default() }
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

fn line_by_shifts(plan: &Plan, length: u8, directions: &[Direction]) -> TokenStream {
    if length == 1 {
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
