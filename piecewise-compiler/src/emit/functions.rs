//! A program's functions and statements as Rust.
//!
//! Every function takes the token `cpu`, and one that offers moves takes a `sink`. One that is
//! inlined is also told, as `S`, what is known about whose turn it is in its state.

use std::rc::Rc;

use crate::program::{
    Block, Expr, Function, Local, Place, Program, Receiver, Role, Statement, Type, Used,
};

/// A debug build would gain nothing but code from inlining.
const INLINE: &str = "#[cfg_attr(not(debug_assertions), inline(always))]";

/// Prints one function.
pub struct Printer<'a> {
    pub program: &'a Program,
    pub function: &'a Function,
}

pub fn rust_type(kind: Type) -> &'static str {
    match kind {
        Type::Bool => "bool",
        Type::Int => "i64",
        Type::Cells => "Cells",
        Type::Ply => "Ply",
        Type::State => "State",
        Type::List => "rt::Plies<Cells>",
        Type::Distinct => "rt::Distinct<Cells>",
        Type::Loans => "Loans",
    }
}

/// How a value of this type is lent to a function, if it is not copied.
fn borrow(kind: Type) -> &'static str {
    match kind {
        Type::State | Type::Loans => "&",
        Type::List | Type::Distinct => "&mut ",
        _ => "",
    }
}

impl Printer<'_> {
    /// The entries, as methods of `Native`; and the other functions.
    pub fn all(program: &Program, used: &Used) -> [String; 2] {
        let mut all = [String::new(), String::new()];
        for function in used.functions.iter().map(|&number| &program.code.functions[number]) {
            all[usize::from(function.role != Role::Entry)] +=
                &Printer { program, function }.definition();
        }
        all
    }

    fn definition(&self) -> String {
        let Function { name, role, offers, parameters, result, body } = self.function;
        let declare = |it: &Local| format!("{it}: {}{}, ", borrow(it.kind), rust_type(it.kind));
        let others: String = parameters[1..].iter().map(declare).collect();
        let sink = if *offers { "sink: &mut impl rt::Sink<Cells>, " } else { "" };
        let (state, body) = (parameters[0], self.block(body));
        let result = result.map(|kind| format!("-> {}", rust_type(kind))).unwrap_or_default();
        let rest = format!("cpu: impl rt::Cpu, {sink}{others}) {result}");
        match role {
            Role::Entry => format!(
                "{INLINE} fn {name}<S: rt::Side>(&self, {rest} {{ let {state} = self; {body} }}"
            ),
            Role::Inline => {
                format!("{INLINE} fn {name}<S: rt::Side>({state}: &State, {rest} {{ {body} }}")
            }
            Role::Apart => format!(
                "#[inline(always)] fn {name}({state}: &State, {rest} {{ cpu.call(#[inline(always)] move || {{ {body} }}) }}"
            ),
        }
    }

    /// A call, with the sink that gets its moves if it offers any.
    pub fn call(&self, callee: usize, arguments: &[Rc<Expr>], sink: Option<&str>) -> String {
        let (caller, callee) = (self.function, &self.program.code.functions[callee]);
        let is_own_state = *arguments[0] == Expr::Read(Place::Local(caller.parameters[0]));
        let side = match callee.role {
            Role::Apart => "",
            _ if is_own_state && caller.role != Role::Apart => "::<S>",
            _ => "::<rt::Anyone>",
        };
        // A copy is lent out, so that a small state can stay in registers.
        let is_copied = callee.role == Role::Apart
            && (caller.role != Role::Apart || !is_own_state)
            && self.program.state_bytes() <= 256;
        let mut texts =
            arguments.iter().zip(&callee.parameters).map(|(argument, Local { kind, .. })| {
                match **argument {
                    _ if *kind == Type::State && is_copied => {
                        format!("&{{ {} }}", self.expr(argument))
                    }
                    Expr::Read(Place::Local(local)) if caller.parameters.contains(&local) => {
                        local.to_string()
                    }
                    Expr::Read(Place::Local(local)) => format!("{}{local}", borrow(*kind)),
                    _ => format!("{}{}", borrow(*kind), self.expr(argument)),
                }
            });
        let first =
            texts.next().into_iter().chain(["cpu".to_owned()]).chain(sink.map(str::to_owned));
        format!(
            "self::{}{side}({})",
            callee.name,
            first.chain(texts).collect::<Vec<_>>().join(", ")
        )
    }

    fn block(&self, block: &Block) -> String {
        block.iter().map(|statement| self.statement(statement)).collect()
    }

    /// What follows an offer.
    fn stop(&self) -> &'static str {
        if self.function.result.is_some() {
            "if sink.is_done() { return true; }"
        } else {
            "if sink.is_done() { return; }"
        }
    }

    fn statement(&self, statement: &Statement) -> String {
        let stop = self.stop();
        match statement {
            Statement::Let(local, value) => format!("let mut {local} = {};", self.expr(value)),
            &Statement::Assign(place, ref value) => match self.place(place) {
                (place, Some(kind)) => format!("{place} = {};", self.cast(value, kind)),
                (place, None) => format!("{place} = {};", self.expr(value)),
            },
            Statement::If(condition, [yes, no]) => {
                let otherwise = if no.is_empty() {
                    String::new()
                } else {
                    format!("else {{ {} }}", self.block(no))
                };
                format!("if {} {{ {} }} {otherwise}", self.expr(condition), self.block(yes))
            }
            Statement::Switch(selector, values, blocks) => {
                let patterns = values
                    .iter()
                    .map(|all| all.iter().map(i64::to_string).collect::<Vec<_>>().join(" | "));
                let arms = patterns.chain(["_".into()]).zip(blocks);
                let arms: Vec<String> = arms
                    .map(|(pattern, block)| format!("{pattern} => {{ {} }}", self.block(block)))
                    .collect();
                format!("match {} {{ {} }}", self.expr(selector), arms.concat())
            }
            Statement::Each(member, (Type::List | Type::Distinct, list), body) => {
                format!("for {member} in {}.plies() {{ {} }}", self.expr(list), self.block(body))
            }
            Statement::Each(member, (kind, source), body) => {
                let source = if *kind == Type::Int {
                    format!("({})", self.cast(source, "u64"))
                } else {
                    self.operand(source)
                };
                format!(
                    "for {member} in {source}.bits() {{ let {member} = {member} as i64; {} }}",
                    self.block(body)
                )
            }
            Statement::Count(index, [first, end], body) => {
                format!(
                    "for {index} in {}..{} {{ {} }}",
                    self.operand(first),
                    self.operand(end),
                    self.block(body)
                )
            }
            Statement::Loop(body) => format!("loop {{ {} }}", self.block(body)),
            Statement::Break => "break;".into(),
            Statement::Return(value) => format!("return {};", self.list(value.as_slice())),
            Statement::OfferSet([group, cells]) => {
                format!("sink.set({}, {}); {stop}", self.cast(group, "u32"), self.expr(cells))
            }
            Statement::Offer(ply) => format!("sink.one({}); {stop}", self.expr(ply)),
            Statement::Run(callee, arguments, receiver) => self.run(*callee, arguments, *receiver),
            Statement::Walk(operands) => self.walk(operands),
            Statement::Insert { list, ply, is_new } => {
                format!("{is_new} = {list}.insert({});", self.expr(ply))
            }
            Statement::Lend(loans, [bit, types]) => {
                format!("{loans}.add({}, {});", self.cast(bit, "u32"), self.expr(types))
            }
            Statement::Yield => "rt::mind_the_clock();".into(),
        }
    }

    fn run(&self, callee: usize, arguments: &[Rc<Expr>], receiver: Receiver) -> String {
        let (call, stop) = (|sink: &str| self.call(callee, arguments, Some(sink)), self.stop());
        let leaves_kernel = self.program.code.functions[callee].role == Role::Apart
            && self.function.role != Role::Apart;
        match receiver {
            Receiver::Caller if leaves_kernel => {
                format!("sink.lend(#[inline(always)] |sink| {}); {stop}", call("sink"))
            }
            Receiver::Caller => format!("{}; {stop}", call("sink")),
            Receiver::Noted(flag) => format!(
                "{}; {stop}",
                call(&format!("&mut rt::Noted {{ sink, has_any: &mut {flag} }}"))
            ),
            Receiver::Local(local) => format!("{};", call(&format!("&mut {local}"))),
        }
    }

    fn walk(&self, operands: &[Rc<Expr>]) -> String {
        let [state, gait, from, halts, immune] =
            [0, 1, 2, 3, 4].map(|index| self.operand(&operands[index]));
        format!(
            "rt::walk::Surroundings {{ game: &DESCRIPTION, grid: &GRID, automaton: &AUTOMATON, fields: rt::Native::fields(&{state}), \
            kinds: &[{}], halts: {halts}, immune: {immune} }}.walk({gait} as u16, {from} as u32, sink);",
            self.list(&operands[5..])
        )
    }
}
