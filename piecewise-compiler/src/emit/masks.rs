//! Legal moves straight from masks: the cells that answer a check, and the lines of pinned pieces.
//!
//! Precondition: two players have one royal each for good, and whatever can take a royal is a
//! leaper or a slider along rows, columns and diagonals. Walked moves are still played and tested.

use proc_macro2::TokenStream;
use quote::quote;

use super::sets::number;
use super::tables::{Line, Tables, landings};
use super::{Hot, Part, attacks};
use crate::plan::{Plan, Safety};

const DIRECTIONS: [[i8; 2]; 8] =
    [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];

pub fn emit(plan: &Plan, tables: &mut Tables) -> Part {
    if plan.safety != Safety::Masks {
        return Part::default();
    }
    let leapers = attacks::attackers(plan, |lines| {
        let leaps: Vec<_> = lines.iter().copied().filter(Line::is_leap).collect();
        (!leaps.is_empty()).then(|| tables.open(&quote!(target), &leaps))
    });
    let snipers = attacks::attackers(plan, |lines| {
        let slides: Vec<_> = lines.iter().copied().filter(|line| !line.is_leap()).collect();
        (!slides.is_empty()).then(|| tables.open(&quote!(target), &slides))
    });
    let rays = tables.of_sets(DIRECTIONS.len(), |cell, index| {
        landings(plan, cell, Line::whole(DIRECTIONS[index])).into_iter().collect()
    });
    let (directions, width) = (tables.of_bytes(directions(plan)), number(plan.layout.width()));
    let offers = quote! {
        let royal = (own & self.royals()).lowest();
        let [evasions, pinned, pin_lines] = self.pins::<S>(royal);
        let (royal_allowed, allowed) = (allowed, allowed & evasions);
    };
    let helpers = quote! {
        #[doc = "The cells beyond `start`, in the direction from `royal` to `other`."]
        #[inline(always)]
        fn ray(royal: u32, other: u32, start: u32) -> Cells {
            Cells::at(&#rays, 8 * start + u32::from(#directions[(royal * #width + other) as usize]))
        }

        #[doc = "The cells that answer every check, the pinned pieces, and the lines that they keep to."]
        #Hot
        fn pins<S: rt::Side>(&self, target: u32) -> [Cells; 3] {
            let (player, attackers) = (rt::after(S::turn(self.turn), 2), self.pieces.enemy());
            let leapers = #leapers;
            let mut evasions = (leapers | PLAYABLE.when(!leapers.any())).when(!leapers.has_several());
            let (mut pinned, mut pin_lines) = (Cells::NONE, Cells::NONE);
            for sniper in (#snipers).bits() {
                let line = Self::ray(target, sniper, target) ^ Self::ray(target, sniper, sniper);
                let blockers = line & self.pieces.occupied() ^ Cells::only(sniper);
                evasions &= (line | PLAYABLE.when(blockers.any()));
                pinned |= blockers.when(!blockers.has_several());
                pin_lines |= line.when(!blockers.has_several());
            }
            [evasions, pinned, pin_lines]
        }

        #[doc = "Those of `cells` on which the royal, once off `royal`, would not be attacked."]
        #Hot
        fn safe_cells<S: rt::Side>(&self, royal: u32, cells: Cells) -> Cells {
            let (player, occupied) = (rt::after(S::turn(self.turn), 2), self.pieces.occupied() ^ Cells::only(royal));
            let mut safe = cells;
            for target in cells.bits() {
                safe ^= Cells::only(target).when(self.attackers(player, self.pieces.enemy(), target, occupied).any());
            }
            safe
        }
    };
    Part { offers, helpers, ..Part::default() }
}

/// For each pair of bits, the index of the direction from the first to the second.
fn directions(plan: &Plan) -> Vec<u8> {
    let width = plan.layout.width() as usize;
    let mut table = vec![0; width * width];
    for cell in plan.rules.board.cells() {
        for (index, step) in (0..).zip(DIRECTIONS) {
            for other in landings(plan, cell, Line::whole(step)) {
                table[plan.layout.bit(cell) as usize * width + other as usize] = index;
            }
        }
    }
    table
}

/// The pieces that a pin lets make the single step `step`, if there are pins.
pub fn free_to_step(plan: &Plan, tables: &mut Tables, step: [i8; 2]) -> Option<TokenStream> {
    (plan.safety == Safety::Masks).then(|| {
        let line = tables.open(&quote!(royal), &[Line::whole(step), Line::whole(step).reversed()]);
        quote!((!pinned | #line))
    })
}

/// Those of `targets` that the piece on `from` may go to.
pub fn legal_targets(plan: &Plan, is_royal: bool, targets: &TokenStream) -> TokenStream {
    match (plan.safety, is_royal) {
        (Safety::Masks, true) => quote!(self.safe_cells::<S>(from, #targets & royal_allowed)),
        (Safety::Masks, false) => {
            quote!(#targets & allowed & if pinned.has(from) { pin_lines & Self::ray(royal, from, royal) } else { PLAYABLE })
        }
        _ => quote!(#targets & allowed),
    }
}
