//! Puts the strategies together into the methods that offer moves.

use piecewise_runtime::engine::CaptureRule;
use proc_macro2::TokenStream;
use quote::quote;

use super::description::spelled;
use super::sets::{is_one_of, number};
use super::tables::Tables;
use super::{Hot, Part, castling, jumps, masks, placement, reaches, steps, walk};
use crate::plan::{Plan, Safety};

pub fn emit(plan: &Plan, tables: &mut Tables) -> Part {
    let strategies = [
        masks::emit(plan, tables),
        placement::emit(plan),
        steps::emit(plan, tables),
        reaches::emit(plan, tables),
        castling::emit(plan),
        walk::emit(plan),
        jumps::emit(plan),
    ];
    let mut part: Part = strategies.into_iter().collect();
    let offers = std::mem::take(&mut part.offers);
    let rules = plan.rules;
    let lost = rules.has_check().then(|| {
        quote!(if self.has_lost_royals::<S>() {
            return;
        })
    });
    let test = (plan.safety == Safety::Test)
        .then(|| quote!(let sink = &mut rt::Legal::new(self, cpu, !Cells::NONE, sink);));
    let movers = if rules.has_phases() {
        quote!(let Some(movers) = self.movers() else { return };)
    } else {
        quote!(let movers = own;)
    };
    part.helpers.extend(quote! {
        #Hot
        fn offer<S: rt::Side>(&self, cpu: impl rt::Cpu, sink: &mut impl rt::Sink<Cells>, only_captures: bool) {
            #lost
            #test
            let (own, enemy) = (self.pieces.own(), self.pieces.enemy());
            let (occupied, empty) = (own | enemy, self.empty());
#movers
            let allowed = if only_captures { enemy } else { PLAYABLE };
            #offers
        }
    });
    part.helpers.extend((!rules.script.armies.is_empty()).then(|| recruits(plan)));
    if rules.capture != CaptureRule::Optional && plan.jumps.is_err() && rules.has_captures() {
        let rule = spelled(rules.capture);
        part.native.extend(quote! {
            #[inline(always)]
            fn compulsory<S: rt::Side>(&self, cpu: impl rt::Cpu, sink: &mut impl rt::Sink<Cells>) -> bool {
                let mut captures = rt::Ranked::new(self, rt::facts::#rule);
                cpu.enter(#[inline(always)] || self.offer::<S>(cpu, &mut captures, true));
                captures.pass_on(sink)
            }
        });
    }
    part
}

/// The method that tells whether the armies let one type promote to another.
fn recruits(plan: &Plan) -> TokenStream {
    let rules = plan.rules;
    let rosters = rules.script.armies.iter().map(|army| {
        spelled(
            rules
                .numbered_pieces()
                .map(|(piece, _)| army.roster.contains(&piece))
                .collect::<Vec<_>>(),
        )
    });
    let (across, players) = (
        is_one_of(&quote!(pawn), &rules.pieces_where(|piece| piece.promotes_across)),
        rules.player_count(),
    );
    quote! {
        #[inline]
        fn recruits(&self, pawn: u8, piece: u8) -> bool {
            const ROSTERS: &[&[bool]] = &[#(&#rosters),*];
            (0..#players).any(|player| {
                (player == self.turn || #across) && ROSTERS[usize::from(self.values[usize::from(player)])][usize::from(piece)]
            })
        }
    }
}

/// Offers the set `targets` as moves of `piece`, with one set for each promotion of `player`'s.
pub fn with_promotions(
    plan: &Plan,
    piece: u8,
    player: u8,
    group: &TokenStream,
    may_promote: bool,
) -> TokenStream {
    let promotions: Vec<_> =
        plan.rules.promotions(piece, player).filter(|_| may_promote).map(number).collect();
    let (far, piece) = (plan.promotion_zone(piece, player), number(piece));
    if promotions.is_empty() {
        return quote!(sink.set(#group.giving(#piece), targets););
    }
    let is_recruited =
        (!plan.rules.script.armies.is_empty()).then(|| quote!(.when(self.recruits(#piece, piece))));
    quote! {
        sink.set(#group.giving(#piece), targets & !#far);
        if (targets & #far).any() {
            for &piece in &[#(#promotions),*] {
                sink.set(#group.giving(piece), (targets & #far) #is_recruited);
            }
        }
    }
}

/// The cells on which a ray may end.
pub fn landing(is_quiet: bool, captures: bool) -> TokenStream {
    match (is_quiet, captures) {
        (true, true) => quote!(!own),
        (true, false) => quote!(empty),
        (false, _) => quote!(enemy),
    }
}
