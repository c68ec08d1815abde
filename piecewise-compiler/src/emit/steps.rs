//! Steps: all the pieces that share a displacement make it in one shift.
//!
//! Precondition: the piece has only a few short rays, and the game few enough displacements to
//! inline a kernel for each.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::offer::{landing, with_promotions};
use super::sets::{by_player, number, union};
use super::tables::Tables;
use super::{Part, masks};
use crate::plan::{Plan, Ray, is_plain, may_leave_trail};
use crate::rules::Offset;

/// The moves that go in one set: those of one displacement, by one type or by all plain types.
type SetKey = (Option<u8>, Offset);

pub fn emit(plan: &Plan, tables: &mut Tables) -> Part {
    let offers = by_player((0..plan.rules.player_count()).map(|player| {
        let offers = sets(plan, player)
            .into_iter()
            .map(|(key, rays)| offer(plan, tables, player, key, &rays));
        (vec![player], offers.collect())
    }));
    Part { offers, ..Part::default() }
}

/// For each set, its rays, each cut to one length, with the types that have them.
fn sets(plan: &Plan, player: u8) -> BTreeMap<SetKey, BTreeMap<Ray, Vec<u8>>> {
    let mut sets: BTreeMap<SetKey, BTreeMap<Ray, Vec<u8>>> = BTreeMap::new();
    for (number, piece) in
        plan.rules.numbered_pieces().filter(|(_, piece)| piece.owners.contains(&player))
    {
        let class = (!is_plain(plan.rules, piece)).then_some(number);
        for (total, ray) in plan.approach(number).steps.iter().flat_map(|ray| ray.lengths()) {
            sets.entry((class, total)).or_default().entry(ray).or_default().push(number);
        }
    }
    sets
}

fn offer(
    plan: &Plan,
    tables: &mut Tables,
    player: u8,
    (class, total): SetKey,
    rays: &BTreeMap<Ray, Vec<u8>>,
) -> TokenStream {
    let rules = plan.rules;
    let facing = rules.player(player).facing();
    let Some(whole) = plan.layout.shift(total.on_board(facing)) else { return quote!() };
    let terms = rays.iter().filter_map(|(ray, pieces)| {
        let step = ray.step.on_board(facing);
        let shift = plan.layout.shift(step)?;
        let mut cells = plan.of_types(&quote!(movers), pieces, &[player]);
        cells.extend(ray.is_first_move.then(|| quote!(&self.unmoved)));
        cells.extend(masks::free_to_step(plan, tables, step).map(|free| quote!(& #free)));
        for _ in 1..ray.repeats.0 {
            let onward = plan.shifted(&cells, &shift);
            cells = quote!(#onward & empty);
        }
        let (ends, landing) = (plan.shifted(&cells, &shift), landing(ray.is_quiet, ray.captures));
        Some(quote!(#ends & #landing))
    });
    let (targets, by) = (union(terms, quote!(Cells::NONE)), number(whole.by));
    let mut group = quote!(rt::Group::stepping(#by));
    let Some(piece) = class else { return quote!(sink.set(#group, (#targets) & allowed);) };

    if may_leave_trail(rules, rules.piece(piece)) {
        let has_every_cell = rules.board.cells().count() == rules.board.area();
        group.extend(match total.between().len() {
            0 => quote!(),
            1 if has_every_cell => quote!(.crossing_one()),
            _ => quote!(.crossing_line()),
        });
    }
    // A first move starts from the setup, which is usually too far back to promote from.
    let [down, right] = total.on_board(facing);
    let homes =
        rules.start.pieces(&rules.board).filter(|(_, of)| (of.player, of.piece) == (player, piece));
    let mut ends = homes.filter_map(|(home, _)| rules.board.offset(home, down, right));
    let may_promote = rays.keys().any(|ray| !ray.is_first_move)
        || ends.any(|end| rules.promotes_on(piece, player, end))
        || !rules.script.armies.is_empty();
    let offer = with_promotions(plan, piece, player, &group, may_promote);
    quote! {
        let targets = (#targets) & allowed;
        #offer
    }
}
