//! The blocks and entries of a file, with each value still a run of tokens.

use pest::iterators::Pair;
use piecewise_runtime::notation::quoted;

use super::comments::Comments;
use super::grammar::Rule;
use super::keys::Kind;
use super::parse_all;
use super::tree::{Name, Spanned};
use crate::diagnostic::{Code, Diagnostic, Report, closest, suggest};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Token {
    pub rule: Rule,
    pub text: String,
    pub span: Span,
}

impl Token {
    fn of(pair: &Pair<Rule>) -> Self {
        let (start, text) = (pair.as_span().start(), pair.as_str().trim_end());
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
}

#[derive(Clone, Debug)]
pub struct Block {
    pub kind: Kind,
    pub keyword: Span,
    pub name: Option<Name>,
    pub doc: String,
    pub entries: Vec<Entry>,
    pub players: Vec<Block>,
    /// Whether some of its text could not be read.
    pub is_damaged: bool,
}

impl Block {
    /// Its place in the model.
    pub fn path(&self) -> String {
        match (self.kind, &self.name) {
            (Kind::Piece, Some(name)) => format!("pieces.{}", name.value),
            (Kind::Piece, None) => "pieces".into(),
            (Kind::Player, Some(name)) => format!("players.{}", name.value),
            (Kind::Player, None) => "players".into(),
            (Kind::Endings, _) => "win_conditions".into(),
            (kind, _) => kind.keyword().into(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Outline {
    pub keyword: Span,
    pub name: Option<Name>,
    pub doc: String,
    pub blocks: Vec<Block>,
    /// Whether text that could not be read may have held whole blocks.
    pub is_damaged: bool,
}

pub fn read(comments: &Comments, report: &mut Report) -> Option<Outline> {
    let mut outline: Option<Outline> = None;
    let pairs = parse_all(Rule::file, comments.code(), report)?;
    let mut reader = Reader { comments, report, has_lost_a_brace: false };
    for pair in pairs {
        let Some(first) = pair.clone().into_inner().next().as_ref().map(Token::of) else {
            continue;
        };
        let found = quoted(&first.text);
        match (&mut outline, pair.as_rule()) {
            (None, Rule::game) => outline = Some(reader.game(pair, first.span)),
            (None, _) => {
                let fault = syntax("game", first.span, format!("expected `game`, found {found}"));
                reader.report.add(fault.help("a file holds `game Name { … }` and comments"));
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

fn syntax(path: &str, span: Span, message: impl Into<String>) -> Diagnostic {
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
    fn of(pair: Pair<'a, Rule>) -> Self {
        let mut parts = pair.into_inner();
        let keyword = Token::of(&parts.next().expect("a declaration begins with its keyword"));
        let mut frame = Self {
            keyword,
            heading: Vec::new(),
            open: None,
            contents: Vec::new(),
            is_closed: false,
        };
        for part in parts {
            match part.as_rule() {
                Rule::open => frame.open = Some(Token::of(&part).span),
                Rule::close => frame.is_closed = true,
                Rule::word | Rule::number | Rule::text | Rule::comma | Rule::mark => {
                    frame.heading.push(Token::of(&part));
                }
                _ => frame.contents.push(part),
            }
        }
        frame
    }
}

impl Reader<'_> {
    fn game(&mut self, pair: Pair<Rule>, keyword: Span) -> Outline {
        let frame = Frame::of(pair);
        let name = self.name(&frame, "game");
        let doc = self.comments.doc_before(keyword.start);
        let mut outline = Outline { keyword, name, doc, blocks: Vec::new(), is_damaged: false };
        let mut follows_stray_text = false;
        for part in &frame.contents {
            let is_block = matches!(part.as_rule(), Rule::players | Rule::piece | Rule::section);
            if is_block {
                let block = self.block(part.clone());
                outline.is_damaged |= block.kind == Kind::Piece && block.name.is_none();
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
        let Some(first) = part.clone().into_inner().next().as_ref().map(Token::of) else { return };
        let (found, lower) = (quoted(&first.text), first.text.to_lowercase());
        let blocks = Kind::ALL.into_iter().filter(|&kind| kind != Kind::Player);
        let blocks: Vec<&str> = blocks.map(Kind::keyword).collect();
        let home = Kind::with_key(&lower).or((lower == "player").then_some(Kind::Players));
        self.report.add(match (part.as_rule(), home) {
            (_, Some(home)) => syntax("game", first.span, format!("{found} is outside any block"))
                .help(format!("it belongs in a `{}` block", home.keyword())),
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
        let frame = Frame::of(pair);
        let kind = Kind::of(&frame.keyword.text);
        let is_named = matches!(kind, Kind::Piece | Kind::Player);
        let mut block = Block {
            kind,
            keyword: frame.keyword.span,
            name: is_named.then(|| self.name(&frame, kind.keyword())).flatten(),
            doc: self.comments.doc_before(frame.keyword.span.start),
            entries: Vec::new(),
            players: Vec::new(),
            is_damaged: false,
        };
        for part in &frame.contents {
            if part.as_rule() == Rule::player {
                let player = self.block(part.clone());
                block.is_damaged |= player.name.is_none();
                block.players.push(player);
                continue;
            }
            let mut tokens = part.clone().into_inner().map(|pair| Token::of(&pair));
            let Some(first) = tokens.next() else { continue };
            if matches!(part.as_rule(), Rule::entry | Rule::player_entry) {
                block.entries.push(Entry { key: first, value: tokens.collect() });
            } else {
                block.is_damaged = true;
                self.report.add(stray(&block, &first));
            }
        }
        if kind != Kind::Player || frame.open.is_some() {
            self.braces(&frame, &block.path());
        }
        block
    }

    fn name(&mut self, frame: &Frame, noun: &str) -> Option<Name> {
        let path = if noun == "game" { noun.into() } else { format!("{noun}s") };
        let help = "a name is one word of letters, digits and `_` that does not begin with a digit";
        let (span, message) = match frame.heading.as_slice() {
            [name] if name.rule == Rule::word => return Some(name.name()),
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
fn stray(block: &Block, first: &Token) -> Diagnostic {
    let (path, found, keys) = (block.path(), quoted(&first.text), block.kind.keys());
    if keys.contains(&first.text.to_lowercase().as_str()) {
        return syntax(&path, first.span, format!("expected `:` after {found}"));
    }
    if block.kind == Kind::Players {
        let fault =
            syntax(&path, first.span, format!("expected `player` or `turn_order:`, found {found}"));
        return match closest(&first.text, ["player", "turn_order"]) {
            Some(word) => fault.help(format!("did you mean `{word}`?")),
            None => fault.help("declare each player as `player Name`, with no commas between"),
        };
    }
    syntax(&path, first.span, format!("expected a key and `:`, found {found}")).help(suggest(
        &first.text,
        keys,
        "keys here",
    ))
}
