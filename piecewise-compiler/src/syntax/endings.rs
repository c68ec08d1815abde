//! What the lines of the `win_condition` block say.

use super::phrase::{Phrase, Read};
use super::tree::{Condition, Ending, Most, Spanned, Target};
use crate::rules::{Direction, Fate};

pub fn read(key: &str, index: usize, phrase: &mut Phrase) -> Read<Ending> {
    let target = |phrase: &mut Phrase| -> Read<Spanned<Target>> {
        let options = [("opponent", Target::Opponent), ("next_player", Target::NextPlayer)];
        let target = phrase.like("opponent -> win").choice(&options)?;
        Ok(phrase.spanned(target))
    };
    let mut claim = None;
    let condition = match key {
        "align" => {
            let is_exact = phrase.accept(&["exactly"]);
            let length = phrase.like("4 same_row -> win").number("the length of the line")?;
            let directions = [
                ("same_row", Direction::Row),
                ("same_col", Direction::Column),
                ("diagonal", Direction::Diagonal),
            ];
            Condition::Align(length, phrase.choice(&directions)?, is_exact)
        }
        "when" => {
            let words = phrase.like("own King is on d4 -> win").rest();
            let condition = super::logic::claim(phrase)?;
            let words: Vec<&str> = words[..words.len() - phrase.rest().len()]
                .iter()
                .map(|word| word.text.as_str())
                .collect();
            claim = Some((
                condition,
                format!(
                    "the rule `when: {}` applies",
                    words.join(" ").replace(" ,", ",").replace(" .. ", "..")
                ),
            ));
            Condition::When
        }
        "board_full" => {
            phrase.like("no_winner -> draw").keyword("no_winner")?;
            Condition::BoardFull
        }
        "no_pieces_left" => Condition::NoPieces(target(phrase)?),
        "no_moves_left" => Condition::NoMoves(target(phrase)?),
        "checkmate" => Condition::Checkmate(target(phrase)?),
        "stalemate" => Condition::Stalemate(target(phrase)?),
        "dead_material" => {
            phrase.like("no_mate -> draw").keyword("no_mate")?;
            Condition::DeadMaterial
        }
        "repetition" => {
            Condition::Repetition(phrase.like("3 -> draw").number("a number of times")?)
        }
        "perpetual_check" => {
            Condition::PerpetualCheck(phrase.like("3 -> lose").number("a number of times")?)
        }
        _ => Condition::NoProgress(phrase.like("40 -> draw").number("a number of turns")?),
    };
    let guard = (key == "no_progress" && phrase.accept(&["if"]))
        .then(|| super::logic::claim(phrase))
        .transpose()?;
    phrase.arrow()?;
    let may_count = !matches!(key, "repetition" | "perpetual_check");
    let most = if may_count && phrase.accept(&["most"]) {
        Some(Most::Pieces(super::logic::set(phrase)?))
    } else if may_count && phrase.accept(&["highest"]) {
        phrase.keyword("score")?;
        Some(Most::Score(phrase.spanned(()).span))
    } else {
        None
    };
    let fate = if most.is_some() {
        Fate::Win
    } else {
        phrase.choice(&[("win", Fate::Win), ("lose", Fate::Lose), ("draw", Fate::Draw)])?
    };
    if let Some((_, reason)) = &mut claim
        && let Some(text) = phrase.text()?
    {
        *reason = text.value.trim_end_matches('.').into();
    }
    Ok(Ending { index, span: phrase.span(), condition, fate, most, claim, guard })
}
