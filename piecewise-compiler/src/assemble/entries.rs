//! The routines that the machine begins with, made of the program's entries.
//!
//! The innermost loops of `perft` and of random games are here and not in the machine, so that a
//! state stays in its registers from one move to the next.

use piecewise_machine::bytecode::{Entry, Op};
use piecewise_runtime::native::Field;

use super::flow::{Label, Large, Operation};
use super::folding::CELL;
use super::frame::{Target, Writer};
use super::graph::{Id, ONE, ZERO, low};
use crate::program::{Statement, Type};

/// The loops get a copy of a move generator of up to this many operations, and call a larger one.
const SMALL_GENERATOR: usize = 4000;

impl Writer<'_, '_> {
    /// Writes an entry, and gives its results.
    pub fn entry(&mut self, entry: Entry) -> Vec<Id> {
        let state = self.parameter(Type::State);
        let name = match entry {
            Entry::Generate => return self.generate(&state, "ordinary", Target::Sets),
            Entry::List => {
                return self
                    .legal(&state, |writer| writer.generate(&state, "ordinary", Target::Moves));
            }
            Entry::Captures => {
                return self
                    .legal(&state, |writer| writer.generate(&state, "captures", Target::Moves));
            }
            Entry::Reply => return self.reply(&state),
            Entry::Playout => return self.playout(&state),
            Entry::Advance => return self.advance(&state),
            Entry::Resume | Entry::Skip => {
                let next =
                    self.ask(if entry == Entry::Skip { "skip" } else { "resume" }, &[&state]);
                let all = self.flow.graph.constant(self.assembler.all);
                return self.ask("tidy", &[&next, &[all]]);
            }
            Entry::WithoutTrail => "without_trail",
            Entry::Expand => "expand",
            Entry::Trace => "trace",
            Entry::IsCheck => "is_check",
            Entry::IsDecided => "is_decided",
            Entry::Attackers => "attackers",
            Entry::Verdict => "verdict",
            Entry::HasLine => "has_line",
            Entry::Score => "score",
        };
        let others = &self.assembler.function(self.assembler.entry(name)).parameters[1..];
        let others: Vec<Id> = others.iter().flat_map(|it| self.parameter(it.kind)).collect();
        self.ask(name, &[&state, &others])
    }

    fn ask(&mut self, name: &str, arguments: &[&[Id]]) -> Vec<Id> {
        self.call(self.assembler.entry(name), &arguments.concat(), Target::Sets)
    }

    fn jump_if_true(&mut self, name: &str, state: &[Id], target: Target, label: Label) {
        self.jump_on_call((self.assembler.entry(name), state, target), true, label);
    }

    /// Offers the compulsory moves, or else those of another entry.
    fn generate(&mut self, state: &[Id], otherwise: &str, target: Target) -> Vec<Id> {
        let end = self.flow.label();
        self.jump_if_true("compulsory", state, target, end);
        // An entry that offers a set and then finds it empty must leave the dice as they were.
        let mut may_offer_in_vain = false;
        for statement in &self.assembler.function(self.assembler.entry("compulsory")).body {
            statement.visit(&mut |it| {
                may_offer_in_vain |=
                    matches!(it, Statement::Run(.., crate::program::Receiver::Noted(_)));
            });
        }
        if may_offer_in_vain && matches!(target, Target::Sets) {
            self.effect(Op::Repick, 0, &[]);
        }
        self.call(self.assembler.entry(otherwise), state, target);
        self.flow.place(end);
        Vec::new()
    }

    /// The same as [`Entry::Generate`], inside another routine.
    fn generate_again(&mut self, state: &[Id]) -> Vec<Id> {
        let sizes =
            ["compulsory", "ordinary"].map(|name| self.assembler.size(self.assembler.entry(name)));
        if sizes[0] + sizes[1] <= SMALL_GENERATOR {
            self.generate(state, "ordinary", Target::Sets)
        } else {
            self.call_routine(false, Entry::Generate as usize, state, &[])
        }
    }

    /// Does `offer` unless the game is decided.
    fn legal(&mut self, state: &[Id], offer: impl FnOnce(&mut Self) -> Vec<Id>) -> Vec<Id> {
        let end = self.flow.label();
        self.jump_if_true("is_decided", state, Target::Sets, end);
        offer(self);
        self.flow.place(end);
        Vec::new()
    }

    fn reply(&mut self, state: &[Id]) -> Vec<Id> {
        let [group, to] = [GROUP, CELL].map(|may| self.flow.graph.variable(low(may), 0));
        self.parameters.extend([group, to]);
        let ply = self.expand(state, group, to);
        let next = self.ask("apply", &[state, &ply]);
        self.legal(&next, |writer| writer.generate_again(&next));
        next
    }

    fn advance(&mut self, state: &[Id]) -> Vec<Id> {
        let ply = self.parameter(Type::Ply);
        let next = self.ask("apply", &[state, &ply]);
        let unmoved =
            self.assembler.program.shape.has_unmoved.then(|| self.assembler.field(Field::Unmoved));
        let moved = unmoved.map_or(ZERO, |field| self.flow.graph.xor(state[field], next[field]));
        self.ask("tidy", &[&next, &[moved]])
    }

    fn playout(&mut self, start: &[Id]) -> Vec<Id> {
        let most = self.parameter(Type::Int)[0];
        let (first, plies, is_stuck) =
            (self.reserve(start), self.reserve(&[ZERO]), self.reserve(&[ZERO]));
        let bits = self.assembler.fields.iter().copied().chain([low(u64::MAX)]);
        let repeat = self.flow.prepare(&(first..).zip(bits).collect::<Vec<_>>());
        self.flow.begin(&repeat, &[]);
        let (state, count) = (self.flow.slots[first..plies].to_vec(), self.flow.slots[plies]);
        self.flow.jump_if(!self.flow.graph.less(count, most), repeat.end);
        self.jump_if_true("is_decided", &state, Target::Sets, repeat.end);
        self.jump_if_true("is_adjudicated", &state, Target::Sets, repeat.end);
        self.generate_again(&state);

        self.flow.slots[is_stuck] = ONE;
        let ply = self.picked(&state, repeat.end);
        let next = self.ask("apply", &[&state, &ply]);
        self.flow.slots[first..plies].copy_from_slice(&next);
        self.flow.slots[plies] = self.flow.graph.multiply_add(count, ONE, ONE);
        self.flow.finish(&repeat, Operation::new(Op::Jump, &[], &[]));
        self.flow.slots.split_off(first)
    }

    /// The move that has been picked. It jumps to `stuck` if there is none.
    fn picked(&mut self, state: &[Id], stuck: Label) -> Vec<Id> {
        let to =
            |op, label| Operation { large: Large::Label(label), ..Operation::new(op, &[], &[]) };
        let member = |writer: &mut Self, otherwise| {
            let picked =
                writer.flow.branch(to(Op::PickedMember, otherwise), &[low(GROUP), low(CELL)]);
            writer.expand(state, picked[0], picked[1])
        };
        if !self.assembler.offers_singles {
            return member(self, stuck);
        }
        let (first, end, single) = (self.reserve(&[ZERO; 6]), self.flow.label(), self.flow.label());
        let ply = member(self, single);
        self.flow.slots[first..].copy_from_slice(&ply);
        self.flow.jump(end);
        self.flow.place(single);
        let ply = self.flow.branch(to(Op::PickedSingle, stuck), &self.assembler.bits_of(Type::Ply));
        self.flow.slots[first..].copy_from_slice(&ply);
        self.flow.place(end);
        self.flow.slots.split_off(first)
    }
}

/// The bits of a group.
const GROUP: u64 = u32::MAX as u64;
