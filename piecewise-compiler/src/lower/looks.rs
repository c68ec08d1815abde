//! Chooses how each piece is drawn. Where the author does not say, its moves do.

use std::collections::BTreeSet;

use piecewise_runtime::facts::{Figure, Look, Rgb};

use crate::rules::{Appearance, Landing, Leg, Passing, Pattern, Piece, Rules};
use crate::syntax::looks::COLOURS;
use crate::syntax::tree::{self, Game, Image};

/// Marks that are drawn with a pen skip white and black.
const FIRST_INK: usize = 2;
/// Grey, which no player takes unasked.
const NEUTRAL: Rgb = COLOURS[COLOURS.len() - 1].1;

pub fn lower(game: &Game, players: &[&tree::Player], rules: &Rules) -> Appearance {
    let mut figures = Vec::new();
    for ((number, piece), written) in rules.numbered_pieces().zip(&game.pieces) {
        figures.extend((0..rules.player_count()).map(|player| {
            let place = piece.owners.iter().position(|&owner| owner == player).unwrap_or(0);
            match written.images.get(place).or(written.images.first()).map(|image| &image.value) {
                Some(&Image::Figure(figure)) => figure,
                _ => game.looks.figure.unwrap_or_else(|| usual_figure(rules, number, player)),
            }
        }));
    }
    let is_penned = figures.iter().any(|figure| matches!(figure, Figure::Cross | Figure::Nought));
    let colours = colours(players, is_penned);
    let piece_colours = game.pieces.iter().flat_map(|piece| {
        let own = piece.colour.or(piece.neutrality.map(|_| NEUTRAL));
        colours.iter().map(move |&colour| own.unwrap_or(colour))
    });
    let looks =
        figures.into_iter().zip(piece_colours).map(|(figure, colour)| Look { figure, colour });
    Appearance {
        looks: looks.collect(),
        colours,
        pictures: game.pictures.clone(),
        scenery: rules.appearance.scenery.clone(),
    }
}

/// A player has the written colour, or the one that is their name, or the first that is free.
fn colours(players: &[&tree::Player], is_penned: bool) -> Vec<Rgb> {
    let chosen = |player: &&tree::Player| {
        let named = COLOURS.iter().find(|(name, _)| name.eq_ignore_ascii_case(&player.name.value));
        player.colour.or(named.map(|&(_, colour)| colour))
    };
    let chosen: Vec<Option<Rgb>> = players.iter().map(chosen).collect();
    let free =
        COLOURS.iter().skip(if is_penned { FIRST_INK } else { 0 }).map(|&(_, colour)| colour);
    let mut free = free.filter(|&colour| !chosen.contains(&Some(colour)));
    chosen.iter().map(|colour| colour.or_else(|| free.next()).unwrap_or_default()).collect()
}

fn usual_figure(rules: &Rules, number: u8, player: u8) -> Figure {
    let (piece, chessman) =
        (rules.piece(number), |piece| chessman(piece, rules.board.is_hexagonal));
    let army = || rules.numbered_pieces().filter(|(_, other)| other.owners.contains(&player));
    let is_alone = army().count() == 1;
    let is_disc = |piece: &Piece| {
        piece.captures() && piece.legs().all(|leg| leg.takes_aside() || !lands_on_victims(leg))
    };
    let mark = if piece.has_written_symbol { &piece.symbol } else { &rules.player(player).name };
    let discs = || army().filter(|(_, other)| is_disc(other) && !other.is_royal);
    match mark.as_str() {
        "X" | "x" if is_alone && !piece.can_act() => Figure::Cross,
        "O" | "o" if is_alone && !piece.can_act() => Figure::Nought,
        _ if is_alone && (!piece.can_act() || chessman(piece).is_none()) => Figure::Disc,
        _ if is_disc(piece) && discs().count() == army().count() => {
            let is_crowned = rules.is_promoted(number);
            let peers = discs().filter(|&(other, _)| rules.is_promoted(other) == is_crowned);
            match peers.count() {
                1 if is_crowned => Figure::Crowned,
                1 => Figure::Disc,
                _ => Figure::Letter,
            }
        }
        // Two types that would look alike are told apart by lettering the later one.
        _ => chessman(piece)
            .filter(|&figure| {
                let mut earlier = army().take_while(|&(other, _)| other != number);
                earlier.all(|(_, other)| chessman(other) != Some(figure))
            })
            .unwrap_or(Figure::Letter),
    }
}

fn lands_on_victims(leg: &Leg) -> bool {
    matches!(&leg.landing, Landing::Cell { victims, .. } if !victims.is_nothing())
}

/// The chessman that a player would expect to move like `piece`.
fn chessman(piece: &Piece, is_hexagonal: bool) -> Option<Figure> {
    if piece.is_royal {
        return Some(Figure::King);
    } else if piece.has_pawn_tag {
        return Some(Figure::Pawn);
    } else if piece.changes_moves()
        || piece.immune_to.is_some()
        || piece.zone.is_some()
        || piece.requirement.is_some()
    {
        return None;
    }
    let mut ways = BTreeSet::new();
    for pattern in piece.plain_patterns() {
        let Pattern::Leg(leg) = pattern else { return None };
        let is_plain = matches!(leg.landing, Landing::Cell { is_quiet: true, .. })
            && matches!(leg.passing, Passing::Anything | Passing::Nothing)
            && (lands_on_victims(leg) && leg.repeats.0 == 1)
            && (leg.screen.is_none()
                && leg.conditions.is_empty()
                && piece.plain_exceptions().is_empty());
        if !is_plain {
            return None;
        }
        ways.extend(leg.ways.iter().map(|way| (way.offset, leg.repeats.1 > 1)));
    }
    // The squared lengths of a rook's step, a bishop's and a knight's.
    let (lengths, sides) = if is_hexagonal { ([1, 3, 7], 6) } else { ([1, 2, 5], 4) };
    let shapes = ways.iter().map(|&(offset, rides)| {
        let [ahead, aside] = [offset.ahead, offset.aside].map(i32::from);
        let length = ahead * ahead + aside * aside + i32::from(is_hexagonal) * ahead * aside;
        Some((lengths.iter().position(|&known| known == length)?, rides))
    });
    let shapes = shapes.collect::<Option<BTreeSet<_>>>().filter(|_| ways.len() % sides == 0)?;
    match (&*Vec::from_iter(shapes), ways.len() / sides) {
        ([(0, false), (1, false)], 2) => Some(Figure::King),
        ([(0, true), (1, true)], 2) => Some(Figure::Queen),
        ([(0, true)], 1) => Some(Figure::Rook),
        ([(1, true)], 1) => Some(Figure::Bishop),
        ([(2, false)], 2) => Some(Figure::Knight),
        _ => None,
    }
}
