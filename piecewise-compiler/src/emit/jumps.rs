//! Jumps: shifts find the pieces that can capture. If none could jump twice, the moves are a set
//! for each direction; otherwise each of those pieces is followed.
//!
//! Precondition: captures are compulsory, each is one chain of jumps over a victim on the middle cell
//! or on an open line, and there is no check.

use piecewise_runtime::engine::CaptureRule;
use proc_macro2::TokenStream;
use quote::quote;

use super::floods::Floods;
use super::sets::{by_player, is_one_of, number, union};
use super::{Hot, Part};
use crate::plan::{Jumps, Line, Plan};
use crate::rules::{Offset, PromotionRule, VictimRule};

pub fn emit(plan: &Plan) -> Part {
    let Ok(jumps) = &plan.jumps else { return Part::default() };
    let (survey, singles) = (survey(plan, jumps), singles(plan, jumps));
    let chains = if plan.rules.capture == CaptureRule::Longest {
        quote! {
            let mut longest = rt::Ranked::new(state, rt::facts::Longest);
            state.chains::<S>(cpu, &mut longest, jumpers);
            longest.pass_on(sink);
        }
    } else {
        quote!(sink.lend(#[inline(always)] |sink| state.chains::<S>(cpu, sink, jumpers));)
    };
    let trace = plan.automaton.is_none().then(|| {
        let trace = trace();
        quote!(fn trace(&self, from: u32, sink: &mut impl rt::Sink<Cells>) { #trace })
    });
    let native = quote! {
        #[inline(always)]
        fn compulsory<S: rt::Side>(&self, cpu: impl rt::Cpu, sink: &mut impl rt::Sink<Cells>) -> bool {
            let [jumpers, chainers] = self.jumpers::<S>();
            if !jumpers.any() {
                return false;
            }
            if chainers.any() {
                // A copy, so that the state can stay in registers.
                let state = &{ *self };
                #chains
            } else {
                self.single_jumps::<S>(sink);
            }
            true
        }

        #trace
    };
    let mut helpers = quote! {
        #[doc = "The pieces that can jump, and a set that is empty if each has only short, single jumps."]
        #Hot
        fn jumpers<S: rt::Side>(&self) -> [Cells; 2] {
            let (own, enemy, empty) = (self.pieces.own(), self.pieces.enemy(), self.empty());
            #survey
        }

        #Hot
        fn single_jumps<S: rt::Side>(&self, sink: &mut impl rt::Sink<Cells>) {
            let (own, enemy, empty) = (self.pieces.own(), self.pieces.enemy(), self.empty());
            #singles
        }
    };
    helpers.extend(following(plan, jumps));
    Part { helpers, native, ..Part::default() }
}

/// A statement that reports each jump of the piece on `from`.
pub fn trace() -> TokenStream {
    quote!(self.chains::<rt::Anyone>(rt::Portable, sink, self.pieces.own() & Cells::only(from));)
}

/// Where a jump by twice `half` leads from `from`, over an `enemy` to an `empty` cell.
fn jumped(plan: &Plan, player: u8, from: &TokenStream, half: Offset) -> TokenStream {
    let Some(shift) = plan.layout.shift(half.on_board(plan.rules.player(player).facing())) else {
        return quote!(Cells::NONE);
    };
    let victims = plan.shifted(from, &shift);
    plan.shifted(&quote!(#victims & enemy), &shift)
}

fn survey(plan: &Plan, jumps: &Jumps) -> TokenStream {
    let (rules, floods) = (plan.rules, Floods::over(plan, quote!(empty)));
    by_player((0..rules.player_count()).map(|player| {
        let facing = rules.player(player).facing();
        // The cells from which a type could jump.
        let springs = |piece: u8| {
            let jumper = &jumps.0[usize::from(piece)];
            let terms = jumper.steps.iter().map(|step| step.times(-1)).map(|back| {
                if !jumper.flies {
                    return jumped(plan, player, &quote!(empty), back);
                }
                let victims = floods.step(&quote!(empty), back.on_board(facing));
                floods.along(&quote!(#victims & enemy), Line::whole(back.on_board(facing)))
            });
            union(terms, quote!(Cells::NONE))
        };
        let mut body = quote!(let (mut jumpers, mut chainers) = (Cells::NONE, Cells::NONE););
        for piece in jumps.pieces_where(|jumper| !jumper.steps.is_empty()) {
            let (jumper, able) = (&jumps.0[usize::from(piece)], springs(piece));
            let pieces = plan.of_types(&quote!(own), &[piece], &[player]);
            if !rules.piece(piece).owners.contains(&player) {
                continue;
            }
            if jumper.flies {
                body.extend(quote! {
                    let flyers = #pieces;
                    if flyers.any() {
                        let able = flyers & (#able);
                        (jumpers, chainers) = (jumpers | able, chainers | able);
                    }
                });
            } else {
                let landings = union(
                    jumper.steps.iter().map(|&half| jumped(plan, player, &quote!(pieces), half)),
                    quote!(),
                );
                let resumes = rules.promotion == PromotionRule::Continues
                    && !rules.piece(piece).promotions.is_empty();
                let far_row = resumes.then(|| plan.far_row(player)).map(|row| quote!(| #row));
                body.extend(quote! {
                    let (pieces, able) = (#pieces, #able);
                    jumpers |= pieces & able;
                    chainers |= (#landings) & empty & (able #far_row);
                });
            }
        }
        (vec![player], quote!(#body [jumpers, chainers]))
    }))
}

fn singles(plan: &Plan, jumps: &Jumps) -> TokenStream {
    by_player((0..plan.rules.player_count()).map(|player| {
        let sets = jumps.steps(false).into_iter().map(|half| {
            let pieces = jumps.pieces_where(|jumper| !jumper.flies && jumper.steps.contains(&half));
            let landings =
                jumped(plan, player, &plan.of_types(&quote!(own), &pieces, &[player]), half);
            let by =
                number(2 * plan.layout.distance(half.on_board(plan.rules.player(player).facing())));
            quote!(sink.set(rt::Group::stepping(#by).jumping(), #landings & empty);)
        });
        (vec![player], sets.collect())
    }))
}

/// Where the piece on `at` can land next, given `enemy` and `empty`.
fn landings(plan: &Plan, jumps: &Jumps) -> TokenStream {
    let floods = Floods::over(plan, quote!(empty));
    by_player((0..plan.rules.player_count()).map(|player| {
        let facing = plan.rules.player(player).facing();
        let [short, flying] = [false, true].map(|flies| {
            let terms = jumps.steps(flies).into_iter().map(|step| {
                let pieces = jumps
                    .pieces_where(|jumper| jumper.flies == flies && jumper.steps.contains(&step));
                let landings = if flies {
                    let line = Line::whole(step.on_board(facing));
                    let victims = floods.along(&quote!(at), line);
                    floods.along(&quote!(#victims & enemy), line)
                } else {
                    jumped(plan, player, &quote!(at), step)
                };
                let can_jump = is_one_of(&quote!(so_far.piece), &pieces);
                let is_for_all = pieces.len() == jumps.0.len();
                if is_for_all { landings } else { quote!((#landings).when(#can_jump)) }
            });
            union(terms, quote!(Cells::NONE))
        });
        (vec![player], quote!(empty & if Self::flies(so_far.piece) { #flying } else { #short }))
    }))
}

/// The methods that follow a piece from jump to jump.
fn following(plan: &Plan, jumps: &Jumps) -> TokenStream {
    let (rules, landings) = (plan.rules, landings(plan, jumps));
    let flies = is_one_of(&quote!(piece), &jumps.pieces_where(|jumper| jumper.flies));
    let vanished = (rules.victims == VictimRule::Vanish).then(|| quote!(| so_far.victims));
    let promoted = quote!(self.promoted::<S>(so_far.piece, to));
    let (landed, stopped) = match rules.promotion {
        PromotionRule::WhenStopped => {
            (quote!(so_far.piece), quote!(Ply { piece: #promoted, ..next }))
        }
        _ => (promoted, quote!(next)),
    };
    let goes_on = (rules.promotion == PromotionRule::EndsMove)
        .then(|| quote!(.when(next.piece == so_far.piece)));
    quote! {
        #[inline(always)]
        fn flies(piece: u8) -> bool {
            #flies
        }

        #Hot
        fn landings<S: rt::Side>(&self, so_far: Ply) -> Cells {
            let (at, enemy) = (Cells::only(so_far.to), self.pieces.enemy() & !so_far.victims);
            let empty = self.empty() | Cells::only(so_far.from) #vanished;
            #landings
        }

        #Hot
        fn chains<S: rt::Side>(&self, cpu: impl rt::Cpu, sink: &mut impl rt::Sink<Cells>, jumpers: Cells) {
            for from in jumpers.bits() {
                let mut seen = None;
                let start = Ply::quiet(from, from, self.pieces.piece(from));
                self.jump::<S>(cpu, sink, &mut seen, start, self.landings::<S>(start));
            }
        }

        #[doc = "Offers every chain that goes on from `so_far` to one of `landings`."]
        #[inline(always)]
        fn jump<S: rt::Side>(
            &self,
            cpu: impl rt::Cpu,
            sink: &mut impl rt::Sink<Cells>,
            seen: &mut Option<rt::Table<Ply, Cells>>,
            so_far: Ply,
            landings: Cells,
        ) {
            for to in landings.bits() {
                // A short jump's victim fixes its landing, so it takes three for routes to meet.
                let (victim, least) = if Self::flies(so_far.piece) {
                    (GRID.between::<Cells>(so_far.to, to) & self.pieces.enemy(), 2)
                } else {
                    (Cells::only((so_far.to + to) / 2), 3)
                };
                let next = Ply { to, piece: #landed, victims: so_far.victims | victim, ..so_far };
                sink.hop(so_far, next);
                if rt::is_repeated_jump(seen, next, least) {
                    continue;
                }
                let onward = self.landings::<S>(next) #goes_on;
                if onward.any() {
                    cpu.enter(#[inline(always)] || self.jump::<S>(cpu, sink, seen, next, onward));
                } else {
                    sink.one(#stopped);
                }
            }
        }
    }
}
