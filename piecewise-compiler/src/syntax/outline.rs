//! The blocks and entries of a file, with each value still a run of tokens.

use pest::iterators::Pair;
use piecewise_runtime::notation::quoted;

use super::comments::Comments;
use super::grammar::Rule;
use super::keys::BlockKind;
use super::parse_all;
use super::tree::{Name, Spanned};
use crate::diagnostic::{Code, Diagnostic, Report, closest, suggest};
use crate::span::Span;

pub const COMMENTS: &str = "a comment begins with `//`";
pub const QUOTES: [char; 4] = ['"', '“', '”', '„'];

#[derive(Clone, Debug)]
pub struct Token {
    pub rule: Rule,
    pub text: String,
    pub span: Span,
}

impl Token {
    fn of(pair: &Pair<Rule>, base: usize) -> Self {
        let (start, text) = (base + pair.as_span().start(), pair.as_str().trim_end());
        Self {
            rule: pair.as_rule(),
            text: text.into(),
            span: Span { start, end: start + text.len() },
        }
    }

    pub fn name(&self) -> Name {
        Spanned { value: self.text.clone(), span: self.span }
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Token,
    pub value: Vec<Token>,
    /// Whether it comes from the piece that this one `is`.
    pub is_inherited: bool,
    /// The `///` lines before it.
    pub doc: String,
}

impl Entry {
    pub fn new(key: Token, value: Vec<Token>) -> Self {
        Self { key, value, is_inherited: false, doc: String::new() }
    }
    pub fn has_key(&self, key: &str) -> bool {
        self.key.text.eq_ignore_ascii_case(key)
    }

    pub fn is_none(&self) -> bool {
        matches!(&self.value[..], [word] if word.text.eq_ignore_ascii_case("none"))
    }
}

#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub struct Block {
    pub kind: BlockKind,
    pub keyword: Span,
    pub name: Option<Name>,
    pub doc: String,
    pub entries: Vec<Entry>,
    /// Players, phases or options.
    pub children: Vec<Block>,
    /// The words after `is`.
    pub lineage: Vec<Name>,
    /// Whether it comes from `use`.
    pub is_used: bool,
    /// Whether it takes the place of an inherited piece, and starts from nothing.
    pub discards_inherited: bool,
    /// Whether it is `none`.
    pub is_deleted: bool,
    /// Whether some of its text could not be read.
    pub is_damaged: bool,
}

impl Block {
    pub fn new(kind: BlockKind, keyword: Span, name: Option<Name>) -> Self {
        Self {
            kind,
            keyword,
            name,
            doc: String::new(),
            entries: Vec::new(),
            children: Vec::new(),
            lineage: Vec::new(),
            is_used: false,
            discards_inherited: false,
            is_deleted: false,
            is_damaged: false,
        }
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.as_ref().is_some_and(|own| own.value == name)
    }

    pub fn is_piece(&self, name: &str) -> bool {
        self.kind == BlockKind::Piece && !self.is_deleted && self.is_named(name)
    }

    /// The length of its documentation and of its own entries' words.
    pub fn text_bytes(&self) -> usize {
        let tokens = self.entries.iter().flat_map(|entry| entry.value.iter().chain([&entry.key]));
        self.doc.len()
            + self.entries.iter().map(|entry| entry.doc.len()).sum::<usize>()
            + tokens.map(|token| token.text.len()).sum::<usize>()
    }

    /// Moves all its spans so far on in the sources.
    pub fn shift(&mut self, by: usize) {
        let names = self.name.iter_mut().chain(&mut self.lineage).map(|name| &mut name.span);
        let tokens =
            self.entries.iter_mut().flat_map(|it| it.value.iter_mut().chain([&mut it.key]));
        for span in names.chain(tokens.map(|token| &mut token.span)).chain([&mut self.keyword]) {
            *span = Span { start: span.start + by, end: span.end + by };
        }
        self.children.iter_mut().for_each(|child| child.shift(by));
    }

    /// Its place in the model.
    pub fn path(&self) -> String {
        match (self.kind, &self.name) {
            (BlockKind::Piece, Some(name)) => format!("pieces.{}", name.value),
            (BlockKind::Piece, None) => "pieces".into(),
            (BlockKind::Player, Some(name)) => format!("players.{}", name.value),
            (BlockKind::Player, None) => "players".into(),
            (BlockKind::Army, Some(name)) => format!("armies.{}", name.value),
            (BlockKind::Phase | BlockKind::Option, Some(name)) => {
                format!("{}s.{}", self.kind.keyword(), name.value)
            }
            (BlockKind::Endings, _) => "win_conditions".into(),
            (kind, _) => kind.keyword().into(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Outline {
    pub keyword: Span,
    pub name: Option<Name>,
    pub doc: String,
    /// The file after `extends`.
    pub parent: Option<Name>,
    pub blocks: Vec<Block>,
    /// Whether text that could not be read may have held whole blocks.
    pub is_damaged: bool,
}

pub fn read(comments: &Comments, report: &mut Report) -> Option<Outline> {
    let mut outline: Option<Outline> = None;
    let pairs = parse_all(Rule::file, comments.code(), report)?;
    let mut reader = Reader { comments, report, has_lost_a_brace: false };
    for pair in pairs {
        let Some(first) = reader.tokens(&pair).into_iter().next() else {
            continue;
        };
        let found = quoted(&first.text);
        match (&mut outline, pair.as_rule()) {
            (None, Rule::game) => outline = Some(reader.game(pair, first.span)),
            (None, _) => {
                let fault = syntax("game", first.span, format!("expected `game`, found {found}"));
                reader.report.add(fault.help(if first.text == "#" {
                    COMMENTS
                } else {
                    "a file holds `game Name { … }` and comments"
                }));
            }
            (Some(game), Rule::game) => reader.report.add(
                syntax("game", first.span, "a file holds one game")
                    .related(game.keyword, "the first game")
                    .help("move this game to a file of its own"),
            ),
            (Some(game), _) => {
                game.is_damaged = true;
                let fault =
                    syntax("game", first.span, format!("found {found} after the game's end"));
                if !reader.has_lost_a_brace {
                    reader.report.add(fault.help("look above for one `}` too many"));
                }
            }
        }
    }
    outline
}

pub fn syntax(path: &str, span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Syntax, path, span, message)
}

struct Reader<'a> {
    comments: &'a Comments<'a>,
    report: &'a mut Report,
    /// After one brace is found missing, what the others belong to is a guess.
    has_lost_a_brace: bool,
}

/// The parts of a declaration that come before and after its contents.
struct Frame<'a> {
    keyword: Token,
    heading: Vec<Token>,
    open: Option<Span>,
    contents: Vec<Pair<'a, Rule>>,
    is_closed: bool,
}

impl<'a> Frame<'a> {
    fn of(pair: Pair<'a, Rule>, base: usize) -> Self {
        let mut parts = pair.into_inner();
        let keyword =
            Token::of(&parts.next().expect("a declaration begins with its keyword"), base);
        let mut frame = Self {
            keyword,
            heading: Vec::new(),
            open: None,
            contents: Vec::new(),
            is_closed: false,
        };
        for part in parts {
            match part.as_rule() {
                Rule::open => frame.open = Some(Token::of(&part, base).span),
                Rule::close => frame.is_closed = true,
                Rule::word | Rule::number | Rule::text | Rule::comma | Rule::mark => {
                    frame.heading.push(Token::of(&part, base));
                }
                _ => frame.contents.push(part),
            }
        }
        frame
    }
}

impl Reader<'_> {
    fn tokens(&self, pair: &Pair<Rule>) -> Vec<Token> {
        // Only the keyword of a whole game is wanted.
        let wanted = if pair.as_rule() == Rule::game { 1 } else { usize::MAX };
        pair.clone()
            .into_inner()
            .take(wanted)
            .map(|part| Token::of(&part, self.comments.start))
            .collect()
    }

    /// `use A, B` is `piece A is A` and `piece B is B`, looked up in the library alone.
    fn uses(&mut self, part: &Pair<Rule>, outline: &mut Outline) {
        let tokens = self.tokens(part);
        for (index, token) in tokens.iter().enumerate() {
            if token.rule == Rule::word {
                let piece = Block::new(BlockKind::Piece, token.span, Some(token.name()));
                outline.blocks.push(Block { lineage: vec![token.name()], is_used: true, ..piece });
            } else if tokens.get(index + 1).is_none_or(|next| next.rule != Rule::word) {
                let message = format!("expected a piece's name after {}", quoted(&token.text));
                self.report.add(syntax("pieces", token.span, message));
                outline.is_damaged = true;
            }
        }
    }

    fn lineage(&mut self, part: &Pair<Rule>, piece: &mut Block) {
        let words = &self.tokens(part)[1..];
        match words.iter().find(|word| word.rule != Rule::word) {
            Some(other) => {
                let message =
                    format!("expected a piece or a descriptor, found {}", quoted(&other.text));
                self.report.add(syntax(&piece.path(), other.span, message));
                piece.is_damaged = true;
            }
            None => piece.lineage = words.iter().map(Token::name).collect(),
        }
    }

    fn game(&mut self, pair: Pair<Rule>, keyword: Span) -> Outline {
        let frame = Frame::of(pair, self.comments.start);
        let name = self.name(&frame, "game");
        let doc = self.comments.doc_before(keyword.start);
        let mut outline =
            Outline { keyword, name, doc, parent: None, blocks: Vec::new(), is_damaged: false };
        let mut follows_stray_text = false;
        for part in &frame.contents {
            let is_block =
                matches!(part.as_rule(), Rule::players | Rule::piece | Rule::section | Rule::army);
            if part.as_rule() == Rule::parent {
                let file = &self.tokens(part)[1];
                outline.parent =
                    Some(Spanned { value: file.text.trim_matches(QUOTES).into(), span: file.span });
                continue;
            } else if part.as_rule() == Rule::uses {
                self.uses(part, &mut outline);
                continue;
            } else if part.as_rule() == Rule::course {
                let tokens = part
                    .clone()
                    .into_inner()
                    .flatten()
                    .filter(|part| part.as_rule() != Rule::braces);
                let tokens: Vec<Token> =
                    tokens.map(|part| Token::of(&part, self.comments.start)).collect();
                let (block, is_closed) = super::phases::outline(&tokens, self.report);
                self.has_lost_a_brace |= !is_closed;
                outline.blocks.push(block);
                continue;
            } else if is_block {
                let block = self.block(part.clone());
                outline.is_damaged |= block.kind == BlockKind::Piece && block.name.is_none();
                outline.blocks.push(block);
            } else if !follows_stray_text || part.as_rule() == Rule::unknown {
                outline.is_damaged = true;
                self.outside_a_block(part);
            }
            follows_stray_text = !is_block && part.as_rule() != Rule::unknown;
        }
        self.braces(&frame, "game");
        outline.is_damaged |= self.has_lost_a_brace;
        outline
    }

    fn outside_a_block(&mut self, part: &Pair<Rule>) {
        let Some(first) = self.tokens(part).into_iter().next() else { return };
        let (found, lower) = (quoted(&first.text), first.text.to_lowercase());
        let blocks = BlockKind::ALL.into_iter().filter(|kind| kind.is_outermost());
        let blocks: Vec<&str> = blocks.map(BlockKind::keyword).collect();
        let nested = [
            ("player", BlockKind::Players),
            ("phase", BlockKind::Turn),
            ("option", BlockKind::Phase),
        ];
        let home = BlockKind::with_key(&lower)
            .or(nested.into_iter().find(|&(word, _)| word == lower).map(|(_, home)| home));
        self.report.add(match (part.as_rule(), home) {
            (_, Some(home)) => syntax("game", first.span, format!("{found} is outside any block"))
                .help(format!("it belongs in a `{}` block", home.keyword())),
            (Rule::entry, None) if blocks.contains(&lower.as_str()) => {
                syntax("game", first.span, format!("expected `{{` after {found}"))
                    .help("to delete what a block inherits, give its keys as `key: none`")
            }
            (_, None) if first.text == "#" => {
                syntax("game", first.span, "expected a block, found `#`").help(COMMENTS)
            }
            (Rule::unknown, None) => Diagnostic::new(
                Code::UnknownBlock,
                "game",
                first.span,
                format!("unknown block {found}"),
            )
            .help(suggest(&first.text, &blocks, "blocks")),
            (_, None) => syntax("game", first.span, format!("expected a block, found {found}"))
                .help(suggest(&first.text, &blocks, "blocks")),
        });
    }

    fn block(&mut self, pair: Pair<Rule>) -> Block {
        let frame = Frame::of(pair, self.comments.start);
        let kind = BlockKind::of(&frame.keyword.text);
        let is_named = matches!(kind, BlockKind::Piece | BlockKind::Player | BlockKind::Army);
        let name = is_named.then(|| self.name(&frame, kind.keyword())).flatten();
        let doc = self.comments.doc_before(frame.keyword.span.start);
        let mut block = Block { doc, ..Block::new(kind, frame.keyword.span, name) };
        let mut needs_braces = kind != BlockKind::Player;
        for part in &frame.contents {
            if matches!(part.as_rule(), Rule::lineage | Rule::deletion) {
                needs_braces = false;
                block.is_deleted = part.as_rule() == Rule::deletion;
                if !block.is_deleted {
                    self.lineage(part, &mut block);
                }
                continue;
            }
            if part.as_rule() == Rule::player {
                let player = self.block(part.clone());
                block.is_damaged |= player.name.is_none();
                block.children.push(player);
                continue;
            }
            let mut tokens = self.tokens(part).into_iter();
            let Some(first) = tokens.next() else { continue };
            if matches!(part.as_rule(), Rule::entry | Rule::player_entry) {
                block.entries.push(Entry::new(first, tokens.collect()));
            } else {
                block.is_damaged = true;
                self.report.add(stray(&block, &first));
            }
        }
        if needs_braces || frame.open.is_some() {
            self.braces(&frame, &block.path());
        }
        block
    }

    fn name(&mut self, frame: &Frame, noun: &str) -> Option<Name> {
        let path = match noun {
            "game" => noun.into(),
            "army" => "armies".into(),
            _ => format!("{noun}s"),
        };
        let help = "a name is one word of letters, digits and `_` that does not begin with a digit";
        let (span, message) = match frame.heading.as_slice() {
            [name] if name.rule == Rule::word => return Some(name.name()),
            [_, extra, ..] if extra.text.eq_ignore_ascii_case("extends") => {
                let fault =
                    syntax(&path, extra.span, "expected a file's name in quotes after `extends`");
                self.report.add(fault.help("write it like `extends \"other.game\"`"));
                self.has_lost_a_brace = true;
                return None;
            }
            [name, extra, ..] if name.rule == Rule::word => {
                let found = quoted(&extra.text);
                (extra.span, format!("expected `{{` after the {noun}'s name, found {found}"))
            }
            [other, ..] => {
                (other.span, format!("expected the {noun}'s name, found {}", quoted(&other.text)))
            }
            [] => (frame.keyword.span, format!("expected a name after `{noun}`")),
        };
        self.report.add(syntax(&path, span, message).help(help));
        None
    }

    fn braces(&mut self, frame: &Frame, path: &str) {
        let last = frame.heading.last().unwrap_or(&frame.keyword);
        let fault = match frame.open {
            None if frame.heading.len() > 1 => None,
            None => {
                Some(syntax(path, last.span, format!("expected `{{` after {}", quoted(&last.text))))
            }
            Some(_) if frame.is_closed => return,
            Some(_) if self.has_lost_a_brace => None,
            Some(open) => Some(
                syntax(path, open, "this `{` is never closed")
                    .help(format!("end the `{}` block with `}}`", frame.keyword.text)),
            ),
        };
        self.has_lost_a_brace = true;
        self.report.extend(fault);
    }
}

/// Explains text that stands where an entry should begin.
pub fn stray(block: &Block, first: &Token) -> Diagnostic {
    let (path, found, keys) = (block.path(), quoted(&first.text), block.kind.keys());
    if keys.contains(&first.text.to_lowercase().as_str()) {
        return syntax(&path, first.span, format!("expected `:` after {found}"));
    }
    if keys.is_empty() {
        return syntax(&path, first.span, format!("expected a name and `:`, found {found}"));
    }
    if block.kind == BlockKind::Players {
        let fault =
            syntax(&path, first.span, format!("expected `player` or `turn_order:`, found {found}"));
        return match closest(&first.text, ["player", "turn_order"]) {
            Some(word) => fault.help(format!("did you mean `{word}`?")),
            None => fault.help("write `player Name` for each: one word, and nothing between them"),
        };
    }
    syntax(&path, first.span, format!("expected a key and `:`, found {found}")).help(suggest(
        &first.text,
        keys,
        "keys here",
    ))
}
