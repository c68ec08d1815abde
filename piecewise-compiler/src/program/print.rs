//! A program as text for people to read and compare.

use std::fmt::{self, Display, Formatter};
use std::hash::Hasher;
use std::rc::Rc;

use piecewise_runtime::engine::Mixer;
use piecewise_runtime::native::{Bank, Cells as _, Field};

use super::{
    Binary, Bits, Block, Expr, Function, Local, Place, Program, Receiver, Statement, Unary,
};

impl fmt::Debug for Program {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.debug_struct("Program").finish_non_exhaustive()
    }
}

impl Display for Local {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.number {
            0 => out.write_str(self.name),
            number => write!(out, "{}_{number}", self.name),
        }
    }
}

/// A field in snake case, as in `victim_side_1`.
fn field_name(field: Field) -> String {
    heck::AsSnakeCase(format!("{field:?}")).to_string()
}

impl Display for Place {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Local(local) => local.fmt(out),
            Self::Field(state, field) => write!(out, "{state}.{}", field_name(field)),
            Self::Part(ply, part) => write!(out, "{ply}.{}", part.name()),
        }
    }
}

impl Display for Program {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (used, code) = (self.code.used(), &self.code);
        writeln!(out, "cells: {:?}\nmoves: {:?}", self.word, self.packing)?;
        for bank in [Bank::Sets, Bank::Words, Bank::Shorts, Bank::Bytes] {
            let fields: Vec<String> = self.shape.bank(bank).into_iter().map(field_name).collect();
            writeln!(out, "{}: [{}]", format!("{bank:?}").to_lowercase(), fields.join(", "))?;
        }
        writeln!(out, "endings: {:?}\nalignment: {:?}", self.endings, self.alignment)?;
        writeln!(out, "sided: {}\ncensus: {}", self.is_sided, self.has_census)?;
        if self.endings_last {
            writeln!(out, "endings last")?;
        }
        for &number in &used.set_tables {
            let table = &code.set_tables[number];
            let digest = digest(table.iter().flat_map(|set| set.0));
            writeln!(out, "sets_{number}: {} entries, digest {digest:08x}", table.len())?;
        }
        for &number in &used.number_tables {
            let table = &code.number_tables[number];
            let digest = digest(table.iter().map(|&entry| entry.into()));
            writeln!(out, "numbers_{number}: {} entries, digest {digest:08x}", table.len())?;
        }
        if let Some(automaton) = &self.automaton {
            let (points, legs) = (automaton.points.len(), automaton.legs.len());
            writeln!(out, "automaton: {points} points, {legs} legs")?;
        }
        used.functions.iter().try_for_each(|&number| self.function(out, &code.functions[number]))
    }
}

fn digest(words: impl Iterator<Item = u64>) -> u32 {
    let mut mixer = Mixer::default();
    words.for_each(|word| mixer.write_u64(word));
    mixer.finish() as u32
}

impl Program {
    fn function(&self, out: &mut Formatter<'_>, function: &Function) -> fmt::Result {
        let Function { name, role, offers, parameters, result, body } = function;
        let parameters: Vec<String> =
            parameters.iter().map(|local| format!("{local}: {:?}", local.kind)).collect();
        let role = format!("{role:?}").to_lowercase();
        let result = result.map(|kind| format!(" -> {kind:?}")).unwrap_or_default();
        let offers = if *offers { " offers" } else { "" };
        writeln!(out, "\n{role} {name}({}){offers}{result}", parameters.join(", "))?;
        self.block(out, body, 1)
    }

    fn block(&self, out: &mut Formatter<'_>, block: &Block, depth: usize) -> fmt::Result {
        let indent = "  ".repeat(depth);
        for statement in block {
            writeln!(out, "{indent}{}", self.head(statement))?;
            match statement {
                Statement::If(_, [yes, no]) => {
                    self.block(out, yes, depth + 1)?;
                    if !no.is_empty() {
                        writeln!(out, "{indent}else")?;
                        self.block(out, no, depth + 1)?;
                    }
                }
                Statement::Switch(_, values, arms) => {
                    for (index, arm) in arms.iter().enumerate() {
                        match values.get(index) {
                            Some(values) => writeln!(out, "{indent}case {values:?}")?,
                            None => writeln!(out, "{indent}otherwise")?,
                        }
                        self.block(out, arm, depth + 1)?;
                    }
                }
                Statement::Each(_, _, body)
                | Statement::Count(_, _, body)
                | Statement::Loop(body) => {
                    self.block(out, body, depth + 1)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn head(&self, statement: &Statement) -> String {
        let operands = self.list(statement.operands());
        match statement {
            Statement::Let(local, _) => format!("let {local} = {operands}"),
            Statement::Assign(place, _) => format!("{place} = {operands}"),
            Statement::If(..) => format!("if {operands}"),
            Statement::Switch(..) => format!("switch {operands}"),
            Statement::Each(local, ..) => format!("for {local} in {operands}"),
            Statement::Count(local, ..) => format!("for {local} in range({operands})"),
            Statement::Loop(_) => "loop".into(),
            Statement::Break => "break".into(),
            Statement::Return(_) => format!("return {operands}").trim_end().into(),
            Statement::OfferSet(_) => format!("offer set({operands})"),
            Statement::Offer(_) => format!("offer {operands}"),
            Statement::Run(function, _, receiver) => {
                let call = format!("run {}({operands})", self.code.functions[*function].name);
                match receiver {
                    Receiver::Caller => call,
                    Receiver::Noted(flag) => format!("{call} noting {flag}"),
                    Receiver::Local(local) => format!("{call} into {local}"),
                }
            }
            Statement::Walk(_) => format!("walk({operands})"),
            Statement::Insert { list, is_new, .. } => {
                format!("{is_new} = insert({list}, {operands})")
            }
            Statement::Lend(loans, _) => format!("lend({loans}, {operands})"),
            Statement::Yield => "yield".into(),
        }
    }

    fn list(&self, operands: &[Rc<Expr>]) -> String {
        operands.iter().map(|operand| self.text(operand)).collect::<Vec<_>>().join(", ")
    }

    fn operand(&self, expr: &Expr, outer: Option<Binary>) -> String {
        let text = self.text(expr);
        let is_negation = matches!(expr, Expr::Unary(Unary::Not, _));
        if expr.needs_brackets(outer) && !is_negation { format!("({text})") } else { text }
    }

    fn text(&self, expr: &Expr) -> String {
        let named = |name: &dyn Display| format!("{name}({})", self.list(expr.operands()));
        let snake = |operator: &dyn fmt::Debug| heck::AsSnakeCase(format!("{operator:?}"));
        match expr {
            Expr::Bool(value) => value.to_string(),
            Expr::Int(value) => value.to_string(),
            Expr::Cells(cells) => self.constant(*cells),
            Expr::Empty(kind) => format!("empty {kind:?}"),
            Expr::Read(place) => place.to_string(),
            Expr::Ply(_) => named(&"ply"),
            Expr::Unary(operator, operand) => match operator {
                Unary::Not => format!("!{}", self.operand(operand, None)),
                Unary::Shift(by) => format!("shift({}, {by})", self.text(operand)),
                Unary::SetAt(table) => format!("sets_{table}[{}]", self.text(operand)),
                Unary::NumberAt(table) => format!("numbers_{table}[{}]", self.text(operand)),
                _ => named(&snake(operator)),
            },
            Expr::Binary(operator, [left, right]) => match operator.sign() {
                Some(sign) => {
                    let (left, right) =
                        (self.operand(left, Some(*operator)), self.operand(right, None));
                    format!("{left} {sign} {right}")
                }
                None => named(&snake(operator)),
            },
            Expr::Select(_) => named(&"select"),
            Expr::Ride(_) => named(&"ride"),
            Expr::Flood { by, most, .. } => named(&format!("flood<{by}, {most}>")),
            Expr::Fan { by, most, .. } => named(&format!("fan<{by:?}, {most}>")),
            Expr::Call(function, ..) => named(&self.code.functions[*function].name),
        }
    }

    fn constant(&self, cells: Bits) -> String {
        if cells == Bits::NONE || cells == !Bits::NONE {
            return if cells.any() { "ALL" } else { "NONE" }.into();
        }
        let words: Vec<String> =
            self.word.split(cells).into_iter().rev().map(|word| format!("{word:x}")).collect();
        format!("0x{}", words.join(":"))
    }
}
