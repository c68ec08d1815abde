//! What each key of each block says.

use piecewise_runtime::engine::Facing;
use piecewise_runtime::notation::quoted;

use super::keys::{BlockKind, DESCRIPTOR};
use super::outline::{Block, Entry, Outline};
use super::phrase::{Phrase, Read};
use super::tree::{Deal, Game, MayLack, Place, Placement, Player, Spanned};
use super::{board, endings, forms, logic, rules, scenery};
use crate::diagnostic::{Code, Diagnostic, Report, closest, suggest};
use crate::rules::MAX_PIECES;
use crate::span::Span;

pub fn read(outline: Outline, report: &mut Report) -> Game {
    let is_damaged = outline.is_damaged;
    let may_lack =
        MayLack { players: is_damaged, pieces: is_damaged, setup: is_damaged, script: is_damaged };
    let mut game = Game { name: outline.name, doc: outline.doc, may_lack, ..Game::default() };
    let pieces =
        outline.blocks.iter().filter(|block| block.kind == BlockKind::Piece).take(MAX_PIECES);
    let names = pieces.filter_map(|block| Some(block.name.clone()?.value));
    let declared: &Vec<String> = &names.chain(keywords_in_use(&outline.blocks)).collect();
    let mut seen: Vec<&Block> = Vec::new();
    for block in &outline.blocks {
        match seen.iter().find(|earlier| earlier.kind == block.kind) {
            Some(first) if !matches!(block.kind, BlockKind::Piece | BlockKind::Army) => {
                report.add(duplicate_block(block, first));
            }
            Some(_) => {}
            None => seen.push(block),
        }
        read_block(block, declared, &mut game, report);
    }
    let place = game.name.as_ref().map_or(outline.keyword, |name| name.span);
    for (kind, example) in [
        (BlockKind::Board, "board { size: 8x8 }"),
        (BlockKind::Players, "players { player White  player Black }"),
        (BlockKind::Piece, "piece Stone { place: any_empty_cell }"),
    ] {
        if !is_damaged && seen.iter().all(|block| block.kind != kind) {
            let message = format!("the game has no `{}` block", kind.keyword());
            let fault = Diagnostic::new(Code::MissingBlock, "game", place, message);
            report.add(fault.help(format!("add one, such as `{example}`")));
            game.may_lack.players |= kind == BlockKind::Players;
            game.may_lack.pieces |= kind == BlockKind::Piece;
        }
    }
    imply(&mut game);
    forms::find_counter(&mut game, report);
    game
}

/// The names of definitions, counters, chosen numbers and tags to which a keyword yields.
fn keywords_in_use(blocks: &[Block]) -> Vec<String> {
    let mut words = Vec::new();
    for block in blocks {
        for entry in &block.entries {
            if block.kind.keys().is_empty() {
                words.push(entry.key.text.clone());
            } else if entry.has_key("tags") || entry.has_key("choose") {
                words.extend(entry.value.iter().map(|word| word.text.clone()));
            }
        }
        words.extend(keywords_in_use(&block.children));
    }
    words.retain(|word| logic::YIELDING.iter().any(|keyword| keyword.eq_ignore_ascii_case(word)));
    words.sort();
    words.dedup();
    words
}

/// Fills in what one block says of another's pieces.
fn imply(game: &mut Game) {
    for piece in &mut game.pieces {
        if let Some([only]) = piece.owners.as_deref()
            && only.value.eq_ignore_ascii_case("nobody")
            && game.players.iter().all(|player| player.name.value != only.value)
        {
            (piece.neutrality, piece.owners) = (Some(only.span), None);
        }
        let is_held =
            !piece.notation.is_royal() && piece.demotion.is_none() && piece.neutrality.is_none();
        if let Some(span) = game.rules.captured_to_hand.filter(|_| is_held) {
            piece.place.get_or_insert(Spanned { value: Place::Captured, span });
            piece.abilities.in_hand.get_or_insert(Spanned { value: 0, span });
        }
    }
}

fn duplicate_block(block: &Block, first: &Block) -> Diagnostic {
    let message = format!("the game has a second `{}` block", block.kind.keyword());
    Diagnostic::new(Code::DuplicateBlock, block.path(), block.keyword, message)
        .related(first.keyword, "the first")
        .help("merge the two")
}

fn read_block(block: &Block, declared: &[String], game: &mut Game, report: &mut Report) {
    let lacks = |message: &str, help: &str| {
        Diagnostic::new(Code::MissingKey, block.path(), block.keyword, message).help(help)
    };
    match block.kind {
        BlockKind::Board => {
            let is_whole = entries(block, declared, report, |key, _, phrase| {
                board::read(key, phrase, &mut game.board)
            });
            if is_whole && game.board.size.is_none() {
                report.add(lacks(
                    "the board has no size",
                    "give rows and columns, as in `size: 8x8`",
                ));
            }
        }
        BlockKind::Players => {
            let is_whole = entries(block, declared, report, |key, _, phrase| {
                let value = phrase.like("White, Black").names("a player's name")?;
                phrase.end(BlockKind::Players.keys())?;
                let names = Spanned { value, span: phrase.span() };
                if key == "team" {
                    game.teams.push(names);
                } else {
                    game.turn_order = Some(names);
                }
                Ok(())
            });
            block.children.iter().for_each(|player| read_block(player, declared, game, report));
            if is_whole && block.children.is_empty() {
                report.add(lacks("there are no players", "declare each one, as in `player White`"));
            }
            game.may_lack.players |= !is_whole || block.children.is_empty();
        }
        BlockKind::Player => game.players.extend(player(block, report)),
        BlockKind::Piece => game.pieces.extend(super::piece::read(block, declared, report)),
        BlockKind::Setup => {
            game.may_lack.setup |= !entries(block, declared, report, |key, index, phrase| {
                match key {
                    "position" => {
                        game.position = Some(phrase.like("\"3/1M1/3\"").string("a position")?);
                    }
                    "shuffle" => {
                        game.shuffle =
                            Some(Spanned { value: shuffle(phrase)?, span: phrase.span() });
                    }
                    _ => game.setup.push(placement(index, phrase)?),
                }
                Ok(())
            });
        }
        BlockKind::Rules => {
            entries(block, declared, report, |key, _, phrase| {
                rules::read(key, phrase, &mut game.rules)
            });
        }
        BlockKind::Looks => {
            entries(block, declared, report, |key, index, phrase| {
                scenery::read(key, block.entries[index].is_inherited, phrase, &mut game.looks)
            });
        }
        BlockKind::Notation => {
            entries(block, declared, report, |key, _, phrase| forms::read(key, phrase, game));
        }
        BlockKind::Define
        | BlockKind::Counters
        | BlockKind::Memory
        | BlockKind::EveryMove
        | BlockKind::Army
        | BlockKind::Opening
        | BlockKind::Turn
        | BlockKind::Phase
        | BlockKind::Option => {
            game.may_lack.script |= !super::script::read(block, declared, game, report);
        }
        BlockKind::Endings => {
            entries(block, declared, report, |key, index, phrase| {
                game.endings.push(endings::read(key, index, phrase)?);
                Ok(())
            });
        }
    }
}

/// Hands `read` each entry's key, index and words. Tells whether the whole block could be read.
pub fn entries(
    block: &Block,
    declared: &[String],
    report: &mut Report,
    mut read: impl FnMut(&str, usize, &mut Phrase) -> Read<()>,
) -> bool {
    let mut is_whole = !block.is_damaged;
    let mut seen: Vec<(&str, Span)> = Vec::new();
    let keys = block.kind.keys();
    for (index, entry) in block.entries.iter().enumerate() {
        let Some(&key) = keys.iter().chain(&[DESCRIPTOR]).find(|key| entry.has_key(key)) else {
            report.add(unknown_key(block, entry));
            is_whole = false;
            continue;
        };
        let path = match block.kind {
            BlockKind::Setup | BlockKind::Endings => format!("{}[{index}]", block.path()),
            BlockKind::Players => key.into(),
            _ => format!("{}.{key}", block.path()),
        };
        if let Some(&(_, first)) = seen.iter().find(|(earlier, _)| *earlier == key) {
            let fault = Diagnostic::new(
                Code::DuplicateKey,
                path,
                entry.key.span,
                format!("`{key}` is given twice"),
            );
            report.add(fault.related(first, "first given here").help("keep one of the two"));
            continue;
        }
        if !block.kind.may_repeat(key) {
            seen.push((key, entry.key.span));
        }
        let mut phrase = Phrase::new(entry, path).knowing(declared);
        if let Err(fault) = read(key, index, &mut phrase).and_then(|()| phrase.end(keys)) {
            report.add(*fault);
            is_whole = false;
        }
    }
    is_whole
}

fn unknown_key(block: &Block, entry: &Entry) -> Diagnostic {
    let (key, keys) = (&entry.key.text, block.kind.keys());
    let help = match BlockKind::with_key(&key.to_lowercase()) {
        Some(home) if closest(key, keys.iter().copied()).is_none() => {
            format!("it belongs in a `{}` block", home.keyword())
        }
        _ => suggest(key, keys, "keys here"),
    };
    let message = format!("a `{}` block has no key {}", block.kind.keyword(), quoted(key));
    Diagnostic::new(Code::UnknownKey, block.path(), entry.key.span, message).help(help)
}

fn player(block: &Block, report: &mut Report) -> Option<Player> {
    let (mut forward, mut colour, mut bonus) = (None, None, None);
    let is_whole = entries(block, &[], report, |key, _, phrase| {
        if key == "color" {
            colour = Some(super::looks::colour(phrase)?);
            return Ok(());
        } else if key == "bonus" {
            bonus = Some(phrase.like("7.5").spanning(half_points)?);
            return Ok(());
        }
        forward = Some(phrase.choice(&[
            ("up", Facing::Up),
            ("down", Facing::Down),
            ("left", Facing::Left),
            ("right", Facing::Right),
        ])?);
        Ok(())
    });
    Some(Player {
        name: block.name.clone()?,
        doc: block.doc.clone(),
        forward,
        colour,
        bonus,
        is_damaged: !is_whole,
    })
}

fn half_points(phrase: &mut Phrase) -> Read<i32> {
    let is_negative =
        phrase.rest().first().is_some_and(|number| number.text.starts_with(['-', '−']));
    let whole = phrase.number("a number of points")?.value.saturating_mul(2);
    let fraction =
        phrase.accept(&["."]).then(|| phrase.number("the rest of the number")).transpose()?;
    let has_half = match fraction {
        None | Some(Spanned { value: 0, .. }) => false,
        Some(Spanned { value: 5, span }) if span.end - span.start == 1 => true,
        Some(other) => return Err(phrase.fault(other.span, "a bonus is in whole points or halves")),
    };
    Ok(whole.saturating_add(i32::from(has_half) * if is_negative { -1 } else { 1 }))
}

fn shuffle(phrase: &mut Phrase) -> Read<Vec<Deal>> {
    let mut deals = Vec::new();
    while deals.is_empty() || phrase.accept(&[","]) {
        let pieces = phrase
            .like("Bishop on light, Bishop on dark, Rook King Rook")
            .words("a piece's name")?;
        let cells = phrase.sees(0, &["on"]).then(|| logic::one_run(phrase)).transpose()?;
        deals.push(Deal { pieces, cells });
    }
    Ok(deals)
}

fn placement(index: usize, phrase: &mut Phrase) -> Read<Placement> {
    let piece =
        phrase.like("Man owned_by White on rows 6..8 playable_cells").name("a piece's name")?;
    phrase.keyword("owned_by")?;
    let owner = phrase.name("a player's name")?;
    phrase.keyword("on")?;
    phrase.keyword("rows")?;
    let first = phrase.number("the first row")?;
    if !phrase.accept(&["..="]) {
        phrase.keyword("..")?;
    }
    let last = phrase.number("the last row")?;
    phrase.accept(&["playable_cells"]);
    let rows = Spanned { value: [first.value, last.value], span: first.span.to(last.span) };
    Ok(Placement { index, piece, owner, rows })
}
