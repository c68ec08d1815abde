//! Legal moves straight from masks: the cells that answer a check, and the lines of pinned pieces.
//!
//! Precondition: two players have one royal each for good, and whatever can take a royal has rays.
//!
//! Masks know of leaps and plain slides. Any other rider or hopper that lines up with the royal makes
//! that line suspect, and the moves to or from it are played and tested, as walked moves are.

use piecewise_runtime::native::FEW_WORDS;
use proc_macro2::TokenStream;
use quote::quote;

use super::floods::Floods;
use super::sets::{by_player, number, union};
use super::tables::{Tables, landings};
use super::{Hot, Part, attacks};
use crate::plan::{Hurdle, Line, Plan, Ray, Safety};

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
        let slides: Vec<_> =
            lines.iter().copied().filter(|line| line.is_plain_slide(plan)).collect();
        (!slides.is_empty()).then(|| tables.open(&quote!(target), &slides))
    });
    let rays = tables.of_sets(DIRECTIONS.len(), |cell, index| {
        landings(plan, cell, Line::whole(DIRECTIONS[index])).into_iter().collect()
    });
    let (directions, width) = (tables.of_bytes(directions(plan)), number(plan.layout.width()));
    let awkward = plan.has_suspects().then(|| {
        let in_line = attacks::attackers(plan, |lines| {
            let whole = lines
                .iter()
                .filter(|line| line.is_awkward(plan))
                .map(|line| Line::whole(line.step));
            let whole: Vec<_> = whole.collect();
            (!whole.is_empty()).then(|| tables.open(&quote!(royal), &whole))
        });
        quote! {
            let (player, attackers) = (rt::after(S::turn(self.turn), 2), enemy);
            let suspects = match (#in_line).any() {
                false => Cells::NONE,
                true if danger.has(royal) => PLAYABLE,
                true => self.suspects::<S>(),
            };
            let sink = &mut rt::Legal::new(self, cpu, suspects, sink);
        }
    });
    let (danger, suspects) = (danger(plan, tables), suspects(plan));
    let offers = quote! {
        let (royal, danger) = ((own & self.royals()).lowest(), self.danger::<S>(cpu));
        #awkward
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

        #[doc = "The cells on which the royal would be attacked."]
        #Hot
        fn danger<S: rt::Side>(&self, cpu: impl rt::Cpu) -> Cells {
            let clear = self.empty() | self.pieces.own() & self.royals();
            #danger
        }

        #[doc = "The cells on which a change could expose the royal in a way that masks do not show."]
        #Hot
        fn suspects<S: rt::Side>(&self) -> Cells {
            let (royal, empty) = (self.pieces.own() & self.royals(), self.empty());
            #suspects
        }
    };
    Part { offers, helpers, ..Part::default() }
}

/// Each line along which the opponent of `player` captures, with the pieces that do.
pub fn threats(plan: &Plan, player: u8) -> impl Iterator<Item = (Line, TokenStream)> {
    let lines = plan.capturing_lines(1 - player).into_iter();
    lines.map(move |((line, is_first_move), pieces)| {
        let mut attackers = plan.of_types(&quote!(self.pieces.enemy()), &pieces, &[1 - player]);
        attackers.extend(is_first_move.then(|| quote!(&self.unmoved)));
        (line, attackers)
    })
}

fn danger(plan: &Plan, tables: &mut Tables) -> TokenStream {
    let floods = Floods::over(plan, quote!(clear));
    by_player((0..2).map(|player| {
        let danger = if plan.layout.words() as usize <= FEW_WORDS {
            floods.along_all(threats(plan, player).collect())
        } else {
            piece_by_piece(plan, tables, &floods, 1 - player)
        };
        (vec![player], danger)
    }))
}

/// The cells that `player` attacks on a large board, where a flood would mostly move empty words.
fn piece_by_piece(plan: &Plan, tables: &mut Tables, floods: &Floods, player: u8) -> TokenStream {
    let mut body = quote!(let (occupied, mut danger) = (!clear, Cells::NONE););
    for piece in plan.rules.pieces_where(|piece| piece.owners.contains(&player)) {
        let (approach, facing) = (plan.approach(piece), plan.rules.player(player).facing());
        for is_first_move in [false, true] {
            let lines = |rays: &[Ray]| {
                let rays =
                    rays.iter().filter(|ray| ray.captures && ray.is_first_move == is_first_move);
                let mut lines: Vec<Line> = rays.map(|ray| Line::of(ray, facing)).collect();
                lines.sort_unstable();
                lines.dedup();
                lines
            };
            let mut pieces = plan.of_types(&quote!(self.pieces.enemy()), &[piece], &[player]);
            pieces.extend(is_first_move.then(|| quote!(&self.unmoved)));
            for line in lines(&approach.steps) {
                let reached = floods.along(&pieces, line);
                body.extend(quote!(danger |= #reached;));
            }
            let lines = lines(&approach.reaches);
            if !lines.is_empty() {
                let reached = tables.reach(&quote!(from), &lines);
                body.extend(quote!(for from in (#pieces).bits() { danger |= #reached; }));
            }
        }
    }
    quote!(#body danger)
}

fn suspects(plan: &Plan) -> TokenStream {
    let floods = Floods::over(plan, quote!(empty));
    by_player((0..2).map(|player| {
        let terms = threats(plan, player).filter(|(line, _)| line.is_awkward(plan)).map(|(line, attackers)| {
            let beyond = |from: TokenStream| floods.along(&from, Line::whole(line.reversed().step));
            let (first, second, third) = (beyond(quote!(royal)), beyond(quote!(first & !empty)), beyond(quote!(second & !empty)));
            // One move can take away one piece, or give a hopper its hurdle.
            let suspects = if line.hurdle == Hurdle::None {
                quote!((first | second).when((second & #attackers).any() & (first & self.pieces.own()).any()))
            } else {
                quote!(let line = first | second | #third; line.when((line & #attackers).any()))
            };
            quote!(({ let first = #first; let second = #second; #suspects }))
        });
        (vec![player], union(terms, quote!(Cells::NONE)))
    }))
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
        (Safety::Masks, true) => quote!(#targets & royal_allowed & !danger),
        (Safety::Masks, false) => {
            quote!(#targets & allowed & if pinned.has(from) { pin_lines & Self::ray(royal, from, royal) } else { PLAYABLE })
        }
        _ => quote!(#targets & allowed),
    }
}
