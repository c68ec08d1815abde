//! What each key of each block says.

use piecewise_runtime::engine::{CaptureRule, Facing, Labels, Playable};
use piecewise_runtime::facts::Standard;
use piecewise_runtime::notation::quoted;

use super::keys::{DESCRIPTOR, Kind};
use super::outline::{Block, Entry, Outline};
use super::phrase::{Phrase, Read};
use super::tree::{
    Board, Condition, Ending, Game, MayLack, Name, Placement, Player, RulesBlock, Spanned, Target,
};
use crate::diagnostic::{Code, Diagnostic, Report, closest, suggest};
use crate::rules::{Direction, Fate, MAX_PIECES, PromotionRule, VictimRule};
use crate::source::Span;

pub fn read(outline: Outline, report: &mut Report) -> Game {
    let is_damaged = outline.is_damaged;
    let may_lack =
        MayLack { players: is_damaged, pieces: is_damaged, setup: is_damaged, script: is_damaged };
    let mut game = Game { name: outline.name, doc: outline.doc, may_lack, ..Game::default() };
    let pieces = outline.blocks.iter().filter(|block| block.kind == Kind::Piece).take(MAX_PIECES);
    let declared: &Vec<String> =
        &pieces.filter_map(|block| Some(block.name.clone()?.value)).collect();
    let mut seen: Vec<&Block> = Vec::new();
    for block in &outline.blocks {
        match seen.iter().find(|earlier| earlier.kind == block.kind) {
            Some(first) if !matches!(block.kind, Kind::Piece | Kind::Army) => {
                report.add(duplicate_block(block, first));
            }
            Some(_) => {}
            None => seen.push(block),
        }
        read_block(block, declared, &mut game, report);
    }
    let place = game.name.as_ref().map_or(outline.keyword, |name| name.span);
    for (kind, example) in [
        (Kind::Board, "board { size: 8x8 }"),
        (Kind::Players, "players { player White  player Black }"),
        (Kind::Piece, "piece Stone { place: any_empty_cell }"),
    ] {
        if !is_damaged && seen.iter().all(|block| block.kind != kind) {
            let message = format!("the game has no `{}` block", kind.keyword());
            let fault = Diagnostic::new(Code::MissingBlock, "game", place, message);
            report.add(fault.help(format!("add one, such as `{example}`")));
            game.may_lack.players |= kind == Kind::Players;
            game.may_lack.pieces |= kind == Kind::Piece;
        }
    }
    game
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
        Kind::Board => {
            let is_whole = entries(block, declared, report, |key, _, phrase| {
                board(key, phrase, &mut game.board)
            });
            if is_whole && game.board.size.is_none() {
                report.add(lacks(
                    "the board has no size",
                    "give rows and columns, as in `size: 8x8`",
                ));
            }
        }
        Kind::Players => {
            let is_whole = entries(block, declared, report, |_, _, phrase| {
                let value = phrase.like("White, Black").names("a player's name")?;
                phrase.end(Kind::Players.keys())?;
                game.turn_order = Some(Spanned { value, span: phrase.span() });
                Ok(())
            });
            block.children.iter().for_each(|player| read_block(player, declared, game, report));
            if is_whole && block.children.is_empty() {
                report.add(lacks("there are no players", "declare each one, as in `player White`"));
            }
            game.may_lack.players |= !is_whole || block.children.is_empty();
        }
        Kind::Player => game.players.extend(player(block, report)),
        Kind::Piece => game.pieces.extend(super::piece::read(block, declared, report)),
        Kind::Setup => {
            game.may_lack.setup |= !entries(block, declared, report, |key, index, phrase| {
                match key {
                    "position" => {
                        game.position = Some(phrase.like("\"3/1M1/3\"").string("a position")?);
                    }
                    _ => game.setup.push(placement(index, phrase)?),
                }
                Ok(())
            });
        }
        Kind::Rules => {
            entries(block, declared, report, |key, _, phrase| rules(key, phrase, &mut game.rules));
        }
        Kind::Define
        | Kind::Counters
        | Kind::Army
        | Kind::Opening
        | Kind::Turn
        | Kind::Phase
        | Kind::Option => {
            game.may_lack.script |= !super::script::read(block, declared, game, report);
        }
        Kind::Endings => {
            entries(block, declared, report, |key, index, phrase| {
                game.endings.push(ending(key, index, phrase)?);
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
            Kind::Setup | Kind::Endings => format!("{}[{index}]", block.path()),
            Kind::Players => key.into(),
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
    let help = match Kind::with_key(&key.to_lowercase()) {
        Some(home) if closest(key, keys.iter().copied()).is_none() => {
            format!("it belongs in a `{}` block", home.keyword())
        }
        _ => suggest(key, keys, "keys here"),
    };
    let message = format!("a `{}` block has no key {}", block.kind.keyword(), quoted(key));
    Diagnostic::new(Code::UnknownKey, block.path(), entry.key.span, message).help(help)
}

fn board(key: &str, phrase: &mut Phrase, board: &mut Board) -> Read<()> {
    match key {
        "size" => board.size = Some(phrase.like("8x8").size()?),
        "playable_cells" => {
            let options =
                [("all", Playable::All), ("dark", Playable::Dark), ("light", Playable::Light)];
            let playable = phrase.choice(&options)?;
            board.playable = Some(phrase.spanned(playable));
        }
        "top_left" => board.starts_dark = phrase.choice(&[("light", false), ("dark", true)])?,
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

fn player(block: &Block, report: &mut Report) -> Option<Player> {
    let (mut forward, mut colour) = (None, None);
    let is_whole = entries(block, &[], report, |key, _, phrase| {
        if key == "color" {
            colour = Some(super::looks::colour(phrase)?);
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
        is_damaged: !is_whole,
    })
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

fn rules(key: &str, phrase: &mut Phrase, rules: &mut RulesBlock) -> Read<()> {
    fn setting<T: Copy>(phrase: &mut Phrase, options: &[(&'static str, T)]) -> Read<Spanned<T>> {
        Ok(Spanned { value: phrase.choice(options)?, span: phrase.span() })
    }
    match key {
        "capture" => {
            use CaptureRule::{Longest, Mandatory, Optional};
            let options = [("optional", Optional), ("mandatory", Mandatory), ("longest", Longest)];
            rules.capture = Some(setting(phrase, &options)?);
        }
        "promotion" => {
            use PromotionRule::{Continues, EndsMove, WhenStopped};
            let options =
                [("continues", Continues), ("ends_move", EndsMove), ("when_stopped", WhenStopped)];
            rules.promotion = Some(setting(phrase, &options)?);
        }
        "pass" => {
            phrase.keyword("when_stuck")?;
            rules.forced_pass = Some(phrase.span());
        }
        "allow" => {
            for name in phrase.like("can_run_forever").names("a warning's code")? {
                rules.allowed.push(warning(&name, phrase.path())?);
            }
        }
        "standard" => rules.standard = Some(standard(phrase)?),
        "variant" => rules.variant_names = variant_names(phrase)?,
        _ => {
            let options = [("vanish", VictimRule::Vanish), ("block", VictimRule::Block)];
            rules.victims = Some(setting(phrase, &options)?);
        }
    }
    Ok(())
}

fn warning(name: &Name, path: &str) -> Read<Spanned<Code>> {
    let fault = |message: String| Diagnostic::new(Code::UnknownWord, path, name.span, message);
    match Code::ALL.iter().find(|code| code.to_string().eq_ignore_ascii_case(&name.value)) {
        Some(&value) if !value.is_error() => Ok(Spanned { value, span: name.span }),
        Some(code) => {
            Err(fault(format!("`{code}` is an error, and only a warning can be allowed"))
                .help("mend what it reports")
                .into())
        }
        None => {
            let warnings: Vec<String> =
                Code::ALL.iter().filter(|code| !code.is_error()).map(Code::to_string).collect();
            let help = suggest(
                &name.value,
                &warnings.iter().map(String::as_str).collect::<Vec<_>>(),
                "warnings",
            );
            Err(fault(format!("there is no warning {}", quoted(&name.value))).help(help).into())
        }
    }
}

fn standard(phrase: &mut Phrase) -> Read<Standard> {
    if phrase.like("pdn 21").choice(&[("pgn", true), ("pdn", false)])? {
        return Ok(Standard::Pgn);
    }
    let number = phrase.number("the game's number in PDN")?;
    let message = "PDN's numbers run from 0 to 65535";
    let fault =
        |_| Diagnostic::new(Code::LimitExceeded, phrase.path(), number.span, message).into();
    number.value.try_into().map(Standard::Pdn).map_err(fault)
}

fn variant_names(phrase: &mut Phrase) -> Read<Vec<String>> {
    let mut names = Vec::new();
    while names.is_empty() || phrase.accept(&[","]) {
        let name = phrase.like(r#""King of the Hill", "KOTH""#).string("a name")?;
        if !name.value.contains(char::is_alphanumeric) {
            return Err(phrase.fault(phrase.span(), "a name needs a letter or a digit"));
        }
        names.push(name.value);
    }
    Ok(names)
}

fn ending(key: &str, index: usize, phrase: &mut Phrase) -> Read<Ending> {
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
        _ => Condition::NoProgress(phrase.like("40 -> draw").number("a number of turns")?),
    };
    let guard = (key == "no_progress" && phrase.accept(&["if"]))
        .then(|| super::logic::claim(phrase))
        .transpose()?;
    phrase.arrow()?;
    let counts = key != "repetition" && phrase.accept(&["most"]);
    let most = counts.then(|| super::logic::set(phrase)).transpose()?;
    let fate = if counts {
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
