//! Says a variant's rules in the language. Each file here takes one family of options.

mod castling;
mod drops;
mod effects;
mod endings;
mod flags;
mod misread;
mod moves;
mod promotion;
mod roster;
mod royalty;

use piecewise_compiler::game_name;
use piecewise_runtime::notation::printable;

use crate::Refusal;
use crate::cells::{Board, Cells, SIDES};
use crate::draft::{Draft, Entries, Piece};
use crate::setup::{self, Guise, Setup};
use crate::types::Type;
use crate::variant::Variant;
use roster::Member;

struct Translator<'a> {
    variant: &'a Variant,
    setup: &'a Setup,
    board: &'a Board,
    /// The pieces that can ever be in play.
    roster: Vec<Member>,
}

pub fn draft(variant: &Variant) -> Result<Draft, Refusal> {
    variant.check_options()?;
    let setup = &setup::read(variant).map_err(|why| variant.refuse("startFen", &why))?;
    let translator =
        Translator { variant, setup, board: &setup.board, roster: roster::gather(variant, setup)? };
    translator.refuse_if(translator.roster.is_empty(), "startFen", "it has no pieces")?;
    let name = printable(&variant.name);
    let parent =
        variant.parent.as_deref().map(|it| format!(", which starts from its {}", printable(it)));
    let prefix =
        if name.starts_with(|first: char| first.is_ascii_alphabetic()) { "" } else { "variant " };
    let mut draft = Draft {
        name: game_name(&format!("{prefix}{}.game", name.replace(['/', '\\'], " "))),
        doc: format!("The variant {name} of Fairy-Stockfish{}.", parent.unwrap_or_default()),
        ..Draft::default()
    };
    draft.board.add("size", format!("{}x{}", setup.board.ranks, setup.board.files));
    draft.board.add("labels", "algebraic");
    for member in &translator.roster {
        let mut entries = Entries::default();
        entries.add(
            "symbol",
            if member.symbol.len() == 1 {
                member.symbol.clone()
            } else {
                format!("\"{}\"", member.symbol)
            },
        );
        let model = translator.moves(member, &mut entries)?;
        translator.promotion(member, &mut entries, &mut draft)?;
        translator.drops(member, &mut entries)?;
        translator.progress(member, &mut entries)?;
        if member.owners != [true; 2]
            && (translator.is_held(member) || translator.is_promotion_of_one_side(member))
        {
            entries.add("owner", SIDES[usize::from(member.owners[1])]);
        }
        draft.pieces.push(Piece { name: member.name.clone(), model, entries });
    }
    let rights = translator.castling(&mut draft)?;
    translator.hands(&mut draft)?;
    translator.effects(&mut draft)?;
    translator.endings(&mut draft)?;
    draft.rules.add("variant", format!("\"{}\"", name.replace(['\\', '"'], "")));
    let fields = match (setup.is_blacks_turn, rights) {
        (false, None) => String::new(),
        (true, None) => " b".into(),
        (is_black, Some(rights)) => format!(" {} {rights}", if is_black { "b" } else { "w" }),
    };
    if !setup.pieces.is_empty() || setup.rows.contains('*') || setup.is_blacks_turn {
        draft.setup.add("position", format!("\"{}{fields}\"", setup.rows));
    }
    Ok(draft)
}

/// The key of an option for one side.
fn sided(name: &str, side: usize) -> String {
    format!("{name}{}", SIDES[side])
}

impl Translator<'_> {
    fn member(&self, guise: Guise) -> Option<&Member> {
        self.roster.iter().find(|member| member.guise == guise)
    }

    /// Each of our types that is `kind` to that program.
    fn members_of(&self, kind: Type) -> impl Iterator<Item = &Member> + Clone {
        self.roster.iter().filter(move |member| kind == member.kind || kind == Type::ANY)
    }

    /// One word for them.
    fn word_for(&self, kind: Type) -> String {
        let names: Vec<&str> = self.members_of(kind).map(|member| &*member.name).collect();
        match names[..] {
            _ if kind == Type::ANY => "piece".into(),
            [] => "nothing".into(),
            [only] => only.into(),
            _ => format!("({})", names.join(", ")),
        }
    }

    fn has_king(&self) -> bool {
        self.members_of(Type::KING).next().is_some()
    }

    /// The cells of the board that an option gives to one side.
    fn region(&self, name: &str, side: usize) -> Cells {
        self.variant.cells(&sided(name, side)) & &self.board.cells
    }

    /// One word for the cells that `each` gives to each owner of a piece; `None` if there are none.
    fn cells_for(&self, member: &Member, each: impl Fn(usize) -> Cells) -> Option<String> {
        let each = [0, 1].map(|side| member.owners[side].then(|| &each(side) & &self.board.cells));
        each.iter()
            .flatten()
            .any(|cells| !cells.is_empty())
            .then(|| self.board.words([each[0].as_ref(), each[1].as_ref()]))
    }

    /// What `each` gives to the owners of a piece, unless they differ in it because of the option `name`.
    fn alike<T: PartialEq>(
        &self,
        member: &Member,
        name: &str,
        each: impl Fn(usize) -> T,
    ) -> Result<T, Refusal> {
        let [white, black] = [0, 1].map(each);
        match member.owners {
            [true, true] if white != black => Err(self
                .variant
                .refuse(&sided(name, 1), "a piece that both sides have must be alike for both")),
            [true, _] => Ok(white),
            _ => Ok(black),
        }
    }

    /// Whether an option lists a piece, for its owners.
    fn lists(&self, name: &str, member: &Member) -> Result<bool, Refusal> {
        self.alike(member, name, |side| {
            self.variant
                .types(&sided(name, side))
                .iter()
                .any(|&it| it == member.kind || it == Type::ANY)
        })
    }

    /// Refuses an option if `applies`.
    fn refuse_if(&self, applies: bool, key: &str, why: &str) -> Result<(), Refusal> {
        if applies { Err(self.variant.refuse(key, why)) } else { Ok(()) }
    }
}
