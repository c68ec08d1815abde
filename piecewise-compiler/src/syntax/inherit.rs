//! Flattens `extends`, `is`, `use` and `none`, so that one outline holds every entry that applies.

use std::sync::LazyLock;

use piecewise_runtime::notation::quoted;

use super::grammar::Rule;
use super::keys::{BlockKind, DESCRIPTOR};
use super::notation::Descriptor;
use super::outline::{Block, Entry, Outline, Token};
use super::read_outline;
use super::released::as_released;
use super::tree::Name;
use crate::diagnostic::{Code, Diagnostic, Report, closest};
use crate::rules::MAX_PIECES;
use crate::source::{MAX_BYTES, Sources};

const MAX_DEPTH: usize = 32;
/// Each heir gets a copy of its base, so a short file could otherwise fill the memory.
const MAX_COPIED_BYTES: usize = 2 * MAX_BYTES;
const LIBRARY: &str = include_str!("../library.game");

/// Parsed once, as the first of the sources. One game can need it several times.
static LIBRARY_BLOCKS: LazyLock<Vec<Block>> = LazyLock::new(|| {
    let mut sources = Sources::default();
    let file = sources.add("library.game", LIBRARY, None);
    read_outline(sources.file(file), &mut Report::default()).map(|it| it.blocks).unwrap_or_default()
});

pub struct Loader<'a> {
    sources: &'a mut Sources,
    report: &'a mut Report,
    /// Read when it is first needed.
    library: Option<Vec<Block>>,
    /// The release whose bundled games stand in for today's.
    release: Option<&'static str>,
    /// How much text `is` has copied.
    copied: usize,
}

impl<'a> Loader<'a> {
    pub fn new(sources: &'a mut Sources, report: &'a mut Report) -> Self {
        Self { sources, report, library: None, release: None, copied: 0 }
    }

    pub fn in_release(self, release: &'static str) -> Self {
        Self { release: Some(release), ..self }
    }

    /// The first of the sources, with all that it inherits.
    pub fn game(&mut self) -> Option<Outline> {
        let mut outline = self.flattened(&[0])?;
        self.import_promotions(&mut outline);
        for piece in outline
            .blocks
            .iter_mut()
            .filter(|block| block.kind == BlockKind::Piece)
            .take(MAX_PIECES)
        {
            if let (Some(name), false) =
                (&piece.name, piece.entries.iter().any(|entry| entry.has_key("symbol")))
                && let Some(namesake) = self.in_library(&name.value)
            {
                take_symbol(piece, &namesake);
            }
        }
        Some(outline)
    }

    pub fn library(&mut self) -> &[Block] {
        self.library.get_or_insert_with(|| {
            let file = self.sources.add("library.game", LIBRARY, None);
            let mut blocks = LIBRARY_BLOCKS.clone();
            blocks.iter_mut().for_each(|block| block.shift(self.sources.file(file).start));
            blocks
        })
    }

    /// `lineage` holds the files that extend one another, ending with the one to read.
    fn flattened(&mut self, lineage: &[usize]) -> Option<Outline> {
        let mut file = lineage[lineage.len() - 1];
        let text = &self.sources.file(file).text;
        if let Some(released) = self.release.and_then(|release| as_released(release, text)) {
            file = self.sources.add("", released, None);
        }
        let mut outline = read_outline(self.sources.file(file), self.report)?;
        let parent = outline.parent.clone().map(|name| self.parent(&name, lineage));
        outline.is_damaged |= parent
            .as_ref()
            .is_some_and(|parent| parent.as_ref().is_none_or(|parent| parent.is_damaged));
        let mut inherited = parent.flatten().map(|parent| parent.blocks).unwrap_or_default();
        // A variant is not the standard game, and does not go by its names.
        for block in inherited.iter_mut().filter(|block| block.kind == BlockKind::Rules) {
            block.entries.retain(|entry| !entry.has_key("standard") && !entry.has_key("variant"));
        }

        let written = std::mem::take(&mut outline.blocks);
        // Looking names up takes time in proportion to their number; the checks report the limit.
        let is_within_limit =
            written.iter().filter(|block| block.kind == BlockKind::Piece).count() <= MAX_PIECES;
        let scope =
            Scope { file: &written, parent: &inherited, may_lack_pieces: outline.is_damaged };
        let resolve = |block: &Block| {
            if is_within_limit { self.resolved(block, scope, &[]) } else { block.clone() }
        };
        let resolved: Vec<Block> = written.iter().map(resolve).collect();
        outline.blocks = self.merged(inherited, resolved, outline.is_damaged);

        let players = outline.blocks.iter().flat_map(|block| &block.children);
        let has_player_none = |word: &str| players.clone().any(|player| player.is_named(word));
        let spared: Vec<String> = ["none", "None", "NONE"]
            .into_iter()
            .filter(|word| has_player_none(word))
            .map(String::from)
            .collect();
        outline.blocks.iter_mut().for_each(|block| drop_deleted_keys(block, &spared));
        Some(outline)
    }

    fn parent(&mut self, name: &Name, lineage: &[usize]) -> Option<Outline> {
        let fault =
            |code, message: String| Diagnostic::new(code, "game.extends", name.span, message);
        if lineage.len() > MAX_DEPTH {
            self.report.add(fault(
                Code::LimitExceeded,
                format!("`extends` is nested past the limit of {MAX_DEPTH}"),
            ));
            return None;
        }
        let file = match self.sources.add_parent(&name.value, lineage[lineage.len() - 1]) {
            Ok(file) => file,
            Err(cause) => {
                let message = format!("cannot extend {}: {}", quoted(&name.value), cause.message);
                self.report.add(Diagnostic { help: cause.help, ..fault(cause.code, message) });
                return None;
            }
        };
        if lineage
            .iter()
            .any(|&earlier| self.sources.file(earlier).is_same(self.sources.file(file)))
        {
            let message = format!("{} extends itself, by way of this file", quoted(&name.value));
            self.report.add(fault(Code::CyclicInheritance, message).help("remove one `extends`"));
            return None;
        }
        self.flattened(&[lineage, &[file]].concat())
    }

    /// A piece with the entries that it inherits. `heirs` are the pieces that are waiting for it.
    fn resolved(&mut self, piece: &Block, scope: Scope, heirs: &[&Block]) -> Block {
        let is_namesake =
            |other: &Block| other.kind == BlockKind::Piece && other.path() == piece.path();
        let discards_inherited = piece.lineage.is_empty() && scope.parent.iter().any(is_namesake);
        let mut flat = Block { lineage: Vec::new(), discards_inherited, ..piece.clone() };
        let mut descriptors = Vec::new();
        for (index, word) in piece.lineage.iter().enumerate() {
            let fault =
                |code, span, message: String| Diagnostic::new(code, piece.path(), span, message);
            let in_file = scope
                .file
                .iter()
                .find(|other| other.is_piece(&word.value) && other.keyword != piece.keyword);
            let in_file = in_file.filter(|_| !piece.is_used && !piece.is_named(&word.value));
            let in_parent = scope
                .parent
                .iter()
                .find(|other| other.is_piece(&word.value))
                .filter(|_| !piece.is_used);
            if self.copied > MAX_COPIED_BYTES {
                return Block { is_damaged: true, ..flat };
            }
            let base = match in_file {
                Some(base) if heirs.iter().any(|heir| heir.keyword == base.keyword) => {
                    let message = format!("{} is defined in terms of itself", quoted(&word.value));
                    // Each piece on the cycle finds it; the first to be declared reports it.
                    if heirs
                        .iter()
                        .skip_while(|heir| heir.keyword != base.keyword)
                        .chain([&piece])
                        .any(|other| other.keyword < base.keyword)
                    {
                        return Block { is_damaged: true, ..flat };
                    }
                    Err(fault(Code::CyclicInheritance, word.span, message))
                }
                Some(_) if heirs.len() >= MAX_DEPTH => Err(fault(
                    Code::LimitExceeded,
                    word.span,
                    format!("`is` is nested past the limit of {MAX_DEPTH}"),
                )),
                Some(base) => Ok(Some(self.resolved(base, scope, &[heirs, &[piece]].concat()))),
                None => Ok(in_parent.cloned().or_else(|| self.in_library(&word.value))),
            };
            let rest = &piece.lineage[index + 1..];
            let fault = match (base, rest.first()) {
                (Ok(Some(_)), None) if self.copied > MAX_COPIED_BYTES => None,
                (Ok(Some(base)), None) => {
                    self.copied += base.text_bytes();
                    if self.copied <= MAX_COPIED_BYTES {
                        return inheriting(flat, base, &descriptors);
                    }
                    let message = format!(
                        "the text that `is` copies is past the limit of {} MiB",
                        MAX_COPIED_BYTES >> 20
                    );
                    Some(
                        fault(Code::LimitExceeded, word.span, message)
                            .help("shorten the pieces that others start from"),
                    )
                }
                (Ok(None), Some(_))
                    if Descriptor::named(&word.value).is_some()
                        && descriptors.len() < MAX_DEPTH =>
                {
                    descriptors.push(word);
                    continue;
                }
                (Ok(Some(_)), Some(extra)) => {
                    let message =
                        format!("{} names a piece, so nothing can follow it", quoted(&word.value));
                    Some(
                        fault(Code::Syntax, extra.span, message)
                            .help("put descriptors first, as in `Knighted Rook`"),
                    )
                }
                (Ok(None), _) => (!scope.may_lack_pieces)
                    .then(|| self.unknown(piece, word, rest.is_empty(), scope)),
                (Err(fault), _) => Some(fault),
            };
            self.report.extend(fault);
            flat.is_damaged = true;
            break;
        }
        flat
    }

    fn in_library(&mut self, name: &str) -> Option<Block> {
        self.library().iter().find(|piece| piece.is_named(name)).cloned()
    }

    fn unknown(&mut self, piece: &Block, word: &Name, is_last: bool, scope: Scope) -> Diagnostic {
        let own = scope
            .file
            .iter()
            .chain(scope.parent)
            .filter(|other| !piece.is_used && other.keyword != piece.keyword);
        let pieces = own.chain(self.library()).filter(|block| block.kind == BlockKind::Piece);
        let (noun, nearest) = if is_last {
            (
                "piece",
                closest(
                    &word.value,
                    pieces.filter_map(|piece| Some(piece.name.as_ref()?.value.as_str())),
                ),
            )
        } else {
            ("descriptor", closest(&word.value, Descriptor::ALL.map(|(name, _)| name)))
        };
        let help = match nearest {
            _ if is_last && Descriptor::named(&word.value).is_some() => {
                "a descriptor needs a piece after it".into()
            }
            Some(name) => format!("did you mean {}?", quoted(name)),
            None => "`piecewise list` shows the library".to_owned(),
        };
        let message = format!("there is no {noun} named {}", quoted(&word.value));
        Diagnostic::new(Code::UnknownBasePiece, piece.path(), word.span, message).help(help)
    }

    /// Lays `own` blocks over `inherited` ones. A block that is written twice stays twice.
    fn merged(&mut self, mut blocks: Vec<Block>, own: Vec<Block>, may_lack: bool) -> Vec<Block> {
        let mut is_inherited = vec![true; blocks.len()];
        let looks = blocks.iter_mut().filter(|block| block.kind == BlockKind::Looks);
        looks.flat_map(|block| &mut block.entries).for_each(|entry| entry.is_inherited = true);
        for mut block in own {
            let is_match = |(other, &is_inherited): (&Block, &bool)| {
                is_inherited && other.path() == block.path()
            };
            let index = blocks.iter().zip(&is_inherited).position(is_match);
            if block.is_deleted && index.is_none() && !may_lack {
                let message = format!("there is no such {} to delete", block.kind.keyword());
                let span = block.name.as_ref().map_or(block.keyword, |name| name.span);
                self.report.add(Diagnostic::new(
                    Code::UnknownBasePiece,
                    block.path(),
                    span,
                    message,
                ));
            }
            let Some(index) = index else {
                block.children = self.merged(Vec::new(), block.children, may_lack);
                blocks.push(block);
                continue;
            };
            is_inherited[index] = false;
            let base = &mut blocks[index];
            if block.kind == BlockKind::Piece {
                // So that an inherited position still names it.
                take_symbol(&mut block, base);
            } else if !block.kind.is_replaced_whole() {
                block.entries =
                    overlay(block.kind, std::mem::take(&mut base.entries), block.entries);
                block.children =
                    self.merged(std::mem::take(&mut base.children), block.children, may_lack);
                block.is_damaged |= base.is_damaged;
            }
            *base = block;
        }
        blocks.retain(|block| !block.is_deleted);
        blocks
    }

    /// A library piece brings along the library pieces that it promotes to.
    fn import_promotions(&mut self, outline: &mut Outline) {
        let Some(library) = &self.library else { return };
        let promotions = |blocks: &[Block]| -> Vec<Token> {
            let entries = blocks
                .iter()
                .flat_map(|block| &block.entries)
                .filter(|entry| entry.has_key("promote"));
            entries.filter_map(|entry| entry.value.last().cloned()).collect()
        };
        let in_library = promotions(library);
        for target in promotions(&outline.blocks) {
            if in_library.iter().any(|other| other.span == target.span)
                && !outline.blocks.iter().any(|block| block.is_piece(&target.text))
            {
                outline
                    .blocks
                    .extend(library.iter().find(|piece| piece.is_named(&target.text)).cloned());
            }
        }
    }
}

/// Where a piece's name is looked up before the library.
#[derive(Clone, Copy)]
struct Scope<'a> {
    file: &'a [Block],
    parent: &'a [Block],
    may_lack_pieces: bool,
}

/// Descriptors apply from the last to the first, after `moves` and before `also`.
fn inheriting(mut piece: Block, base: Block, descriptors: &[&Name]) -> Block {
    let (moves, others): (Vec<Entry>, Vec<Entry>) =
        piece.entries.into_iter().partition(|entry| entry.has_key("moves"));
    let is_replaced = |entry: &Entry| {
        let is_movement =
            ["moves", "also", "move", "capture", DESCRIPTOR].iter().any(|key| entry.has_key(key));
        let overrides =
            |own: &Entry| own.has_key(&entry.key.text) && (!own.has_key("also") || own.is_none());
        is_movement && !moves.is_empty() || others.iter().any(overrides)
    };
    let kept: Vec<Entry> = base.entries.into_iter().filter(|entry| !is_replaced(entry)).collect();
    let described = descriptors.iter().rev().map(|word| {
        let token = |text: &str| Token { rule: Rule::word, text: text.into(), span: word.span };
        Entry::new(token(DESCRIPTOR), vec![token(&word.value)])
    });
    let kept = kept.into_iter().map(|entry| Entry { is_inherited: true, ..entry });
    piece.entries = kept.chain(moves).chain(described).chain(others).collect();
    piece.is_damaged |= base.is_damaged;
    if piece.doc.is_empty() && descriptors.is_empty() {
        piece.doc = base.doc;
    }
    piece
}

/// Gives `piece` the symbol of `other`, unless it has a written one.
fn take_symbol(piece: &mut Block, other: &Block) {
    let is_symbol = |entry: &Entry| entry.has_key("symbol");
    let is_written = piece.entries.iter().any(|entry| is_symbol(entry) && !entry.is_inherited);
    if let Some(symbol) = other.entries.iter().find(|entry| is_symbol(entry) && !is_written) {
        piece.entries.retain(|entry| !is_symbol(entry));
        piece.entries.push(Entry { is_inherited: true, ..symbol.clone() });
    }
}

/// Each key of `own` takes the place of that key in `inherited`, unless it is deleted first.
fn overlay(kind: BlockKind, inherited: Vec<Entry>, mut own: Vec<Entry>) -> Vec<Entry> {
    // Where the author names the keys, they are names, and their case matters.
    let key = |entry: &Entry| {
        if kind.keys().is_empty() { entry.key.text.clone() } else { entry.key.text.to_lowercase() }
    };
    let mut keys: Vec<String> = own.iter().map(key).collect();
    // A position is the whole of a setup.
    keys.extend(
        own.iter()
            .any(|entry| kind == BlockKind::Setup && entry.has_key("position") && !entry.is_none())
            .then(|| "place".into()),
    );
    keys.sort();
    keys.dedup();
    let deleted: Vec<String> = own.iter().filter(|entry| entry.is_none()).map(key).collect();
    let mut entries = Vec::new();
    for entry in inherited {
        match keys.binary_search(&key(&entry)) {
            Ok(_) if kind == BlockKind::Endings && deleted.contains(&key(&entry)) => {}
            Ok(_) => entries.extend(own.extract_if(.., |own| key(own) == key(&entry))),
            Err(_) => entries.push(entry),
        }
    }
    entries.extend(own);
    entries
}

/// `spared` are the spellings of `none` that name a player.
fn drop_deleted_keys(block: &mut Block, spared: &[String]) {
    let keys = block.kind.keys();
    block.entries.retain(|entry| {
        let names_player = (entry.has_key("owner") || entry.has_key("turn_order"))
            && entry.value.first().is_some_and(|word| spared.contains(&word.text));
        !entry.is_none()
            || names_player
            || !keys.is_empty() && !keys.iter().any(|key| entry.has_key(key))
    });
    block.children.iter_mut().for_each(|player| drop_deleted_keys(player, spared));
}
