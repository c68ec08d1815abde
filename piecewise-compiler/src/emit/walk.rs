//! The general strategy: each piece follows its patterns leg by leg, in plain loops.
//!
//! No precondition. The code is out of line, and shared by every side, CPU and kernel.

use piecewise_runtime::engine::CaptureRule;
use proc_macro2::TokenStream;
use quote::quote;

use super::Strategy;
use super::description::spelled;
use super::sets::number;
use crate::plan::{Automaton, Plan};
use crate::rules::{Leg, Offset, PromotionRule, Removal, VictimRule};

pub fn emit(plan: &Plan) -> Strategy {
    let Some(automaton) = &plan.walked else { return Strategy::default() };
    let rules = plan.rules;
    let find = quote!(let found = self.walk_all(&mut |before, after| sink.hop(before, after)););
    let ranks_captures = rules.capture != CaptureRule::Optional && plan.jumps.is_empty();
    let compulsory = ranks_captures.then(|| {
        quote! {
            #find
            if found.are_compulsory() {
                found.offer(sink);
            }
            found.are_compulsory()
        }
    });
    let steps_quietly = !ranks_captures || plan.steps.is_empty();
    let ordinary = if steps_quietly { quote!(#find found.offer(sink);) } else { quote!() };

    let starts = automaton.starts.iter().map(|(&piece, &point)| {
        let (piece, point) = (number(piece), number(point));
        quote!(#piece => #point,)
    });
    let points = automaton.live_points().into_iter().map(|point| {
        let legs = automaton
            .point(point)
            .legs
            .iter()
            .map(|&(leg, next)| follow(plan, automaton, leg, next));
        let point = number(point);
        quote!(#point => { #(#legs)* })
    });
    let capture = spelled(rules.capture);
    let vanished = (rules.victims == VictimRule::Vanish).then(|| quote!(| ply.victims));
    let turns = (0..rules.player_count()).map(|player| {
        let unit = |ahead, aside| {
            Offset { ahead, aside }.on_board(rules.player(player).facing()).map(number)
        };
        let ([a, b], [c, d]) = (unit(1, 0), unit(0, 1));
        quote!([[#a, #b], [#c, #d]])
    });
    let helpers = quote! {
        #[inline(never)]
        fn walk_all(&self, hop: &mut dyn FnMut(Ply, Ply)) -> rt::Captures<Cells> {
            let mut found = rt::Captures::default();
            for from in self.pieces.own().bits() {
                let piece = self.pieces.piece(from);
                let point = match piece { #(#starts)* _ => continue };
                let mut walk = rt::Walk::new(rt::Walker { point, ply: Ply::quiet(from, from, piece) }, hop);
                while let Some(walker) = walk.take() {
                    self.walk(&mut walk, walker);
                }
                walk.finish(rt::CaptureRule::#capture, &mut found);
            }
            found
        }

        #[doc = "Tries each leg that can come next."]
        fn walk(&self, walk: &mut rt::Walk<'_, Cells>, rt::Walker { point, ply }: rt::Walker<Cells>) {
            let enemy = self.pieces.enemy() & !ply.victims;
            let empty = self.empty() | Cells::only(ply.from) #vanished;
            let [forward, right]: [[i8; 2]; 2] = [#(#turns),*][usize::from(self.turn)];
            let reach = |ahead: i8, aside: i8| {
                GRID.offset(ply.to, [0, 1].map(|axis| ahead * forward[axis] + aside * right[axis]))
            };
            match point {
                #(#points)*
                _ => {}
            }
        }
    };
    Strategy { compulsory, ordinary, helpers }
}

/// The loop over the displacements of one leg, which leads to the point `next`.
fn follow(plan: &Plan, automaton: &Automaton, leg: &Leg, next: u16) -> TokenStream {
    let offsets = leg.offsets.iter().map(|offset| {
        let (ahead, aside) = (number(offset.ahead), number(offset.aside));
        quote!([#ahead, #aside])
    });
    let after = match leg.removal {
        Removal::Nothing => quote!(let after = Ply { to, ..ply };),
        Removal::Middle => quote! {
            let Some(victim) = reach(ahead / 2, aside / 2).filter(|&bit| enemy.has(bit)) else { continue };
            let after = Ply { to, victims: ply.victims | Cells::only(victim), ..ply };
        },
    };
    let point = automaton.point(next);
    let promotes_now =
        leg.removal != Removal::Nothing && plan.rules.promotion != PromotionRule::WhenStopped;
    let promotion =
        plan.rules.piece(point.piece).promotion.filter(|_| promotes_now).map(|promoted| {
            let resume = automaton.resumptions.get(&promoted).map(|&point| go_on(point));
            quote! {
                if piece != ply.piece {
                    let after = Ply { piece, ..after };
                    walk.leg(ply, after);
                    walk.stop(after, piece);
                    #resume
                    continue;
                }
            }
        });
    let stop = point.may_stop.then(|| quote!(walk.stop(after, piece);));
    let onward = (!point.legs.is_empty()).then(|| go_on(next));
    quote! {
        for [ahead, aside] in [#(#offsets),*] {
            let Some(to) = reach(ahead, aside).filter(|&bit| empty.has(bit)) else { continue };
            #after
            let piece = self.promoted::<rt::Anyone>(ply.piece, to);
            #promotion
            walk.leg(ply, after);
            #stop
            #onward
        }
    }
}

fn go_on(point: u16) -> TokenStream {
    let point = number(point);
    quote!(walk.go_on(#point, after);)
}
