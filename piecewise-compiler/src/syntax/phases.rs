//! The blocks `opening` and `turn`, with the phases and options that nest in them.

use piecewise_runtime::notation::quoted;

use super::blocks::entries;
use super::grammar::Rule;
use super::keys::BlockKind;
use super::logic::{self, Claim, Effect, Set};
use super::outline::{Block, Entry, Token, stray, syntax};
use super::phrase::{Phrase, Read};
use super::tree::{Name, Spanned};
use crate::diagnostic::{Code, Diagnostic, Report};

const MAX_DEPTH: usize = 32;

/// A phase, an option, or the whole of an opening or a turn.
#[derive(Clone, Debug, Default)]
pub struct Phase {
    pub name: Name,
    pub path: String,
    pub condition: Option<Claim>,
    pub each: Option<Set>,
    pub by: Option<Spanned<(Decider, bool)>>,
    pub pass: Option<Spanned<Claim>>,
    pub requirements: Vec<Spanned<Claim>>,
    /// In written order.
    pub items: Vec<Spanned<Item>>,
}

impl Phase {
    /// Its own, and those of the phases and options inside it.
    pub fn effects(&self) -> Vec<&Effect> {
        let each = self.items.iter().flat_map(|item| match &item.value {
            Item::Do(effects, _) => effects.iter().collect(),
            Item::Phase(inner) | Item::Option(inner) => inner.effects(),
            _ => Vec::new(),
        });
        each.collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decider {
    Own,
    Enemy,
    All,
}

#[derive(Clone, Debug)]
pub enum Item {
    Do(Vec<Effect>, Option<Claim>),
    Phase(Phase),
    Option(Phase),
    Play(Set),
    Pick(Set),
    ChooseArmy,
    Choose(Name, Spanned<[i32; 2]>),
}

/// Finds the blocks among the tokens from `turn` to its `}`, and tells whether that is there.
pub fn outline(tokens: &[Token], report: &mut Report) -> (Block, bool) {
    let mut open =
        vec![(Block::new(BlockKind::of(&tokens[0].text), tokens[0].span, None), tokens[1].span)];
    let mut rest = &tokens[2..];
    let is_key = |tokens: &[Token]| matches!(tokens, [key, colon, ..] if key.rule == Rule::word && colon.text == ":");
    let is_heading = |token: &Token| {
        ["phase", "option"].iter().any(|word| token.text.eq_ignore_ascii_case(word))
    };
    let starts = |tokens: &[Token]| {
        is_key(tokens)
            || is_heading(&tokens[0])
            || matches!(tokens[0].rule, Rule::open | Rule::close)
    };
    while let Some(first) = rest.first() {
        let skipped = if is_key(rest) { 2 } else { 1 };
        let length =
            (skipped..rest.len()).find(|&index| starts(&rest[index..])).unwrap_or(rest.len());
        let depth = open.len();
        let block = &mut open[depth - 1].0;
        let used = match (first.rule, rest.get(length).filter(|next| next.rule == Rule::open)) {
            (Rule::close, _) if depth == 1 => return (open.remove(0).0, true),
            (Rule::close, _) => {
                let (inner, _) = open.remove(depth - 1);
                open[depth - 2].0.children.push(inner);
                1
            }
            _ if is_key(rest) => {
                block.entries.push(Entry::new(first.clone(), rest[2..length].to_vec()));
                length
            }
            _ if depth > MAX_DEPTH => {
                let message = format!("phases are nested past the limit of {MAX_DEPTH}");
                report.add(Diagnostic::new(Code::LimitExceeded, block.path(), first.span, message));
                return (Block { is_damaged: true, ..open.remove(0).0 }, true);
            }
            (Rule::open, _) | (_, Some(_)) => {
                let heading = if first.rule == Rule::open { &[] } else { &rest[..length] };
                let (inner, brace) =
                    (nested(block, first, heading, report), rest[heading.len()].span);
                open.push((inner, brace));
                heading.len() + 1
            }
            _ => {
                block.is_damaged = true;
                let unopened = format!("expected a name and `{{` after {}", quoted(&first.text));
                report.add(if is_heading(first) {
                    syntax(&block.path(), first.span, unopened)
                } else {
                    stray(block, first)
                });
                length
            }
        };
        rest = &rest[used..];
    }
    let (block, brace) = open.remove(0);
    let fault = syntax(&block.path(), brace, "this `{` is never closed");
    report.add(fault.help(format!(
        "end the `{}` block, and each phase in it, with `}}`",
        block.kind.keyword()
    )));
    (Block { is_damaged: true, ..block }, false)
}

fn nested(outer: &Block, first: &Token, heading: &[Token], report: &mut Report) -> Block {
    let kind = BlockKind::of(&first.text);
    let complaint = match (kind, heading) {
        (BlockKind::Option, _) if outer.kind != BlockKind::Phase => {
            "an option belongs directly in a phase".into()
        }
        (BlockKind::Phase | BlockKind::Option, [_, name]) if name.rule == Rule::word => {
            return Block::new(kind, first.span, Some(name.name()));
        }
        (BlockKind::Phase | BlockKind::Option, _) => {
            format!("expected one word as its name after {}", quoted(&first.text))
        }
        _ => format!("expected `phase` or `option`, found {}", quoted(&first.text)),
    };
    report.add(syntax(&outer.path(), first.span, complaint));
    Block { is_damaged: true, ..Block::new(BlockKind::Phase, first.span, None) }
}

/// `None` if any of it cannot be read.
pub fn read(block: &Block, declared: &[String], report: &mut Report) -> Option<Phase> {
    let name = block
        .name
        .clone()
        .unwrap_or(Spanned { value: block.kind.keyword().into(), span: block.keyword });
    let mut phase = Phase { name, path: block.path(), ..Phase::default() };
    let mut is_whole =
        entries(block, declared, report, |key, _, phrase| line(key, phrase, &mut phase));
    for child in &block.children {
        let inner = read(child, declared, report);
        is_whole &= inner.is_some();
        let item =
            inner.map(if child.kind == BlockKind::Option { Item::Option } else { Item::Phase });
        phase.items.extend(item.map(|value| Spanned { value, span: child.keyword }));
    }
    phase.items.sort_by_key(|item| item.span);
    is_whole.then_some(phase)
}

fn line(key: &str, phrase: &mut Phrase, phase: &mut Phase) -> Read<()> {
    let whole = |phrase: &Phrase, value| Spanned { value, span: phrase.span() };
    let item = match key {
        "play" => Some(Item::Play(logic::set(phrase.like("own piece"))?)),
        "pick" => Some(Item::Pick(logic::set(phrase.like("enemy piece"))?)),
        "choose" if phrase.takes("army") => Some(Item::ChooseArmy),
        "choose" => {
            let name = phrase.like("bid from 0..2").name("`army`, or a name for the number")?;
            phrase.keyword("from")?;
            Some(Item::Choose(name, phrase.range()?))
        }
        "do" => {
            let (effects, condition) = super::effects::line(phrase)?;
            Some(Item::Do(effects, condition))
        }
        _ => None,
    };
    phase.items.extend(item.map(|item| whole(phrase, item)));
    match key {
        "if" => phase.condition = Some(logic::claim(phrase.like("any victim"))?),
        "each" => phase.each = Some(logic::set(phrase.like("enemy victim"))?),
        "by" => {
            let deciders =
                [("own", Decider::Own), ("enemy", Decider::Enemy), ("all", Decider::All)];
            let value =
                (phrase.like("enemy sealed").choice(&deciders)?, phrase.accept(&["sealed"]));
            phase.by = Some(Spanned { value, span: phrase.span() });
        }
        "pass" => {
            let is_always =
                phrase.like("if own stuck").choice(&[("always", true), ("if", false)])?;
            let value = if is_always { Claim::All(Vec::new()) } else { logic::claim(phrase)? };
            phase.pass = Some(Spanned { value, span: phrase.span() });
        }
        "require" => {
            let value = logic::claim(phrase.like("bid <= own stones"))?;
            phase.requirements.push(Spanned { value, span: phrase.span() });
        }
        _ => {}
    }
    Ok(())
}
