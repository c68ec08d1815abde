//! What the keys of the `board` block say.

use piecewise_runtime::engine::{Coordinates, Labels, Playable};

use super::phrase::{Phrase, Read};
use super::tree::{Board, Spanned};

pub fn read(key: &str, phrase: &mut Phrase, board: &mut Board) -> Read<()> {
    match key {
        "size" => board.size = Some(phrase.like("8x8").size()?),
        "playable_cells" => {
            let options =
                [("all", Playable::All), ("dark", Playable::Dark), ("light", Playable::Light)];
            let playable = phrase.choice(&options)?;
            board.playable = Some(phrase.spanned(playable));
        }
        "top_left" => board.starts_dark = phrase.choice(&[("light", false), ("dark", true)])?,
        "cells" => {
            let is_hexagonal = phrase.choice(&[("squares", false), ("hexagons", true)])?;
            board.hexagons = is_hexagonal.then(|| phrase.span());
        }
        "wrap" => {
            let mut value = [false; 2];
            while value == [false; 2] || phrase.accept(&[","]) {
                value[phrase.choice(&[("top_to_bottom", 0), ("left_to_right", 1)])?] = true;
            }
            board.wraps = Some(Spanned { value, span: phrase.span() });
        }
        "neighbours" => {
            let value = phrase.choice(&[("orthogonal", false), ("all_round", true)])?;
            board.has_diagonal_neighbours = Some(Spanned { value, span: phrase.span() });
        }
        "line" => loop {
            board
                .lines
                .push(phrase.like("a1 d1 g1, a1 a4 a7").spanning(|phrase| phrase.words("a cell"))?);
            if !phrase.accept(&[","]) {
                break;
            }
        },
        "blocks" => board.blocks = Some(phrase.like("3x3").size()?),
        "coordinates" => {
            board.coordinates = Some(Spanned { value: coordinates(phrase)?, span: phrase.span() });
        }
        "gravity" => {
            phrase.keyword("down")?;
            board.gravity = Some(phrase.span());
        }
        _ => {
            board.labels = phrase.choice(&[
                ("numeric", Labels::Numeric),
                ("algebraic", Labels::Algebraic),
                ("draughts", Labels::Draughts),
            ])?;
        }
    }
    Ok(())
}

fn coordinates(phrase: &mut Phrase) -> Read<Coordinates> {
    let mut coordinates = Coordinates::default();
    loop {
        match phrase.like("from_edge, skip j").choice(&[
            ("from_top", 0),
            ("from_edge", 1),
            ("skip", 2),
        ])? {
            0 => coordinates.from_top = true,
            1 => coordinates.from_edge = true,
            _ => coordinates.skipped = Some(phrase.letter("a letter")?),
        }
        if !phrase.accept(&[","]) {
            return Ok(coordinates);
        }
    }
}
