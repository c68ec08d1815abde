//! A program's expressions as Rust.

use std::rc::Rc;

use piecewise_runtime::native::{Bank, Cells as _, Field};

use super::Printer;
use super::state::bank;
use super::tables::entry_size;
use crate::program::{Binary, Bits, Expr, Part, Place, Role, Type, Unary, Word};

pub fn constant(word: Word, cells: Bits) -> String {
    let words: Vec<String> = word.split(cells).iter().map(|it| format!("{it:#x}")).collect();
    match word {
        Word::Narrow(bits) => format!("{}_u{bits}", words[0]),
        Word::Wide(_) if !cells.any() => "Cells::NONE".into(),
        Word::Wide(_) => format!("rt::Wide([{}])", words.join(", ")),
    }
}

/// The Rust type of a number in a move.
fn part_type(part: Part) -> Option<&'static str> {
    ["u32", "u32", "u8", "u16"].get(part as usize).copied()
}

impl Printer<'_> {
    /// A place as Rust, with the type that it is kept in if it is a number other than `i64`.
    pub fn place(&self, place: Place) -> (String, Option<&'static str>) {
        match place {
            Place::Local(local) => (local.to_string(), None),
            Place::Part(ply, part) => (format!("{ply}.{}", part.name()), part_type(part)),
            Place::Field(state, field) => {
                let (kept, index) = self.program.shape.place(field);
                let [name, kind] = bank(kept);
                (format!("{state}.{name}[{index}]"), (kept != Bank::Sets).then_some(kind))
            }
        }
    }

    /// A value that can take a method or a cast.
    pub fn operand(&self, expr: &Expr) -> String {
        if expr.needs_brackets(None) { format!("({})", self.expr(expr)) } else { self.expr(expr) }
    }

    /// A number as another type.
    pub fn cast(&self, expr: &Expr, kind: &str) -> String {
        format!("{} as {kind}", self.operand(expr))
    }

    pub fn expr(&self, expr: &Expr) -> String {
        match expr {
            Expr::Bool(value) => value.to_string(),
            Expr::Int(value) => format!("{value}_i64"),
            Expr::Cells(cells) => constant(self.program.word, *cells),
            Expr::Empty(kind) => format!("<{}>::default()", super::functions::rust_type(*kind)),
            &Expr::Read(place) => self.read(place),
            Expr::Ply(parts) => {
                let fields = Part::ALL.into_iter().zip(parts).map(|(part, value)| {
                    let value =
                        part_type(part).map_or(self.expr(value), |kind| self.cast(value, kind));
                    format!("{}: {value}, ", part.name())
                });
                format!("(Ply {{ {} }})", fields.collect::<String>())
            }
            Expr::Unary(operator, operand) => self.unary(*operator, operand),
            Expr::Binary(operator, [left, right]) => self.binary(*operator, left, right),
            Expr::Select([condition, yes, no]) if **no == Expr::Cells(Bits::NONE) => {
                format!("{}.when({})", self.operand(yes), self.expr(condition))
            }
            Expr::Select(operands) => format!("rt::select({})", self.list(operands)),
            Expr::Ride([blockers, sides @ ..]) => {
                format!("{}.ride({})", self.operand(blockers), self.list(sides))
            }
            Expr::Flood { sets, by, most, onto } => {
                format!(
                    "rt::flood::<{{ {by} }}, {most}, Cells>({}, {})",
                    self.list(sets),
                    constant(self.program.word, *onto)
                )
            }
            Expr::Fan { sets: [from @ .., empty], by, most, onto } => {
                let (from, empty) = (self.list(from), self.expr(empty));
                format!(
                    "cpu.flood::<{most}>(rt::Fan {{ from: [{from}], by: {by:?}, onto: {onto:?} }}, {empty})"
                )
            }
            Expr::Call(callee, _, arguments) => self.call(*callee, arguments, None),
        }
    }

    pub fn list(&self, operands: &[Rc<Expr>]) -> String {
        operands.iter().map(|it| self.expr(it)).collect::<Vec<_>>().join(", ")
    }

    fn read(&self, place: Place) -> String {
        let is_parameter = self.function.parameters.contains(&place.local());
        match (place, self.place(place)) {
            (Place::Field(state, Field::Turn), (text, _))
                if state == self.function.parameters[0] && self.function.role != Role::Apart =>
            {
                format!("(S::turn({text}) as i64)")
            }
            (Place::Local(local), (text, _)) if local.kind == Type::Loans => {
                format!("{text}.clone()")
            }
            (Place::Local(local), (text, _)) if local.kind == Type::State && is_parameter => {
                format!("(*{text})")
            }
            (_, (text, Some(_))) => format!("({text} as i64)"),
            (_, (text, None)) => text,
        }
    }

    fn unary(&self, operator: Unary, operand: &Expr) -> String {
        let text = self.operand(operand);
        match operator {
            Unary::Not => format!("!{text}"),
            Unary::Only => format!("Cells::only({text} as u32)"),
            Unary::Any => format!("{text}.any()"),
            Unary::Several => format!("{text}.has_several()"),
            Unary::Count => format!("({text}.count() as i64)"),
            Unary::Lowest => format!("({text}.lowest() as i64)"),
            Unary::AsNumber => format!("({text}.word(0) as i64)"),
            Unary::Indicator => format!("({text} as i64)"),
            Unary::Shift(by) => format!("{text}.shifted({by})"),
            Unary::SetAt(table) => format!("Cells::at(&SETS_{table}, {text} as u32)"),
            Unary::NumberAt(table) => {
                let size = entry_size(&self.program.code.number_tables[table]);
                format!("rt::number_at::<{size}>(&NUMBERS_{table}, {text} as u32)")
            }
        }
    }

    fn binary(&self, operator: Binary, left: &Expr, right: &Expr) -> String {
        let is_chain = matches!(
            operator,
            Binary::And | Binary::Or | Binary::Xor | Binary::AndThen | Binary::OrElse | Binary::Add
        );
        let side = |expr: &Expr| match expr {
            Expr::Binary(inner, _) if is_chain && *inner == operator => self.expr(expr),
            Expr::Unary(Unary::Not, _) => self.expr(expr),
            _ => self.operand(expr),
        };
        match (operator, operator.sign(), left) {
            (_, Some(sign), _) => format!("{} {sign} {}", side(left), side(right)),
            (Binary::Min, ..) => format!("{}.min({})", self.operand(left), self.expr(right)),
            (Binary::Max, ..) => format!("{}.max({})", self.operand(left), self.expr(right)),
            (Binary::Borrowed, _, Expr::Read(loans)) => {
                format!("{}.of({})", loans.local(), self.expr(right))
            }
            (Binary::Borrowed, ..) => format!("{}.of({})", self.operand(left), self.expr(right)),
            _ => format!("{}.has({})", self.operand(left), self.cast(right, "u32")),
        }
    }
}
