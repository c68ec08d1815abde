//! Resolves the effects of `do` lines, in phases and in `every_move`.

use piecewise_runtime::Cell;
use piecewise_runtime::engine::{CellMask, Role};
use piecewise_runtime::notation::quoted;

use super::Demand;
use super::resolver::{MoveScope, Resolver, Scope};
use crate::diagnostic::Code;
use crate::rules::{Aftermath, Condition, Effect, Set, Slot, World};
use crate::syntax::logic::{self, Whose};
use crate::syntax::notation::Notation;
use crate::syntax::tree::{Name, Spanned};

impl Resolver<'_> {
    pub(super) fn effect(&mut self, written: &logic::Effect, scope: Scope) -> Option<Effect> {
        Some(match written {
            logic::Effect::Remove(set) => Effect::Remove(self.removable(set, scope)),
            logic::Effect::Convert(set) => Effect::Convert(self.convertible(set, scope)),
            &logic::Effect::Add { ref amount, whose, ref counter, is_negative } => {
                let amount = self.number(amount, scope);
                Effect::Add { slot: self.changeable(whose, counter)?, amount, is_negative }
            }
            logic::Effect::Assign { whose, counter, value } => {
                let value = self.number(value, scope);
                Effect::Assign(self.changeable(*whose, counter)?, value)
            }
            logic::Effect::Remember { cells, name } => {
                let cells = self.set(cells, scope);
                Effect::Mark(self.known_mark(name)?, cells)
            }
            logic::Effect::Change(pieces, name) => self.change(pieces, name, scope)?,
            logic::Effect::Shift(pieces, notation) => self.shift(pieces, notation, scope)?,
            logic::Effect::Rotate { cells, is_clockwise } => self.rotation(cells, *is_clockwise)?,
        })
    }

    fn changeable(&mut self, whose: Whose, counter: &Name) -> Option<Slot> {
        let mut registers = self.script.registers.iter();
        let is_declared =
            registers.any(|it| it.name == counter.value && it.facts.role != Role::Passes);
        if counter.value == "passes" && !is_declared {
            let message = "only passing and moving change this";
            self.fault(Code::MisplacedWord, counter.span, message, "declare a counter");
            return None;
        }
        self.slot(whose, counter)
    }

    /// It leaves out the pieces whose owners cannot have the new type.
    fn change(&mut self, written: &logic::Set, name: &Name, scope: Scope) -> Option<Effect> {
        let (pieces, number) = (self.removable(written, scope), self.known_piece(name)?);
        let (game, players) = (self.game, super::turn_order(self.game));
        let target = &game.pieces[usize::from(number)];
        if target.neutrality.is_some() {
            let message =
                format!("{} is nobody's, so no piece can become one", quoted(&name.value));
            self.fault(Code::MisplacedWord, name.span, message, "name a piece that players own");
        }
        let owners = (0..).zip(&players).filter(|(_, player)| target.can_belong_to(&player.name));
        let owned = owners.map(|(player, _)| Set::Owner(World::Board, vec![player; players.len()]));
        Some(Effect::Change(Set::all([pieces, self.owned(World::Board, Set::any(owned))]), number))
    }

    fn shift(
        &mut self,
        written: &logic::Set,
        notation: &Spanned<Notation>,
        scope: Scope,
    ) -> Option<Effect> {
        let pieces = self.standing(written, scope);
        let pieces = self.demand(written.span, Demand::AnyPiece, pieces);
        let [(offset, (1, 1))] = self.strides(notation)[..] else {
            let help = "give one displacement, such as \"1>\" or \"~2<\"";
            self.fault(
                Code::InvalidNotation,
                notation.span,
                "this does not lead to exactly one cell",
                help,
            );
            return None;
        };
        let has_room = Set::Reached(vec![(offset.times(-1), (1, 1))], self.empty().into());
        let routes = self.facings.iter().map(|&facing| {
            let route = |cell| Some((cell, self.board.step(cell, offset.on_board(facing))?));
            self.board.cells().filter_map(route).collect()
        });
        Some(Effect::Carry(Set::all([pieces, has_room]), routes.collect()))
    }

    fn rotation(&mut self, written: &logic::Set, is_clockwise: bool) -> Option<Effect> {
        let regions = self.fixed_cells(written);
        let routes = |region: &CellMask| {
            let (first, last) = (region.cells().next()?, region.cells().last()?);
            let side = last.row - first.row;
            let turned = |cell: Cell| {
                let (down, right) = (cell.row - first.row, cell.column - first.column);
                let [down, right] =
                    if is_clockwise { [right, side - down] } else { [side - right, down] };
                (cell, Cell::new(first.row + down, first.column + right))
            };
            let is_square = last.column.checked_sub(first.column) == Some(side)
                && region.cells().eq(self.board.span(first, last))
                && region.cells().count() == usize::from(side + 1).pow(2);
            (is_square && !self.board.is_hexagonal).then(|| region.cells().map(turned).collect())
        };
        let routes = regions.iter().map(routes).collect::<Option<_>>();
        if routes.is_none() {
            let help = "name a square of playable cells, such as `block of b2`";
            self.fault(
                Code::MisplacedWord,
                written.span,
                "only a whole square can be rotated",
                help,
            );
        }
        Some(Effect::Carry(Set::Region(regions), routes?))
    }

    pub(super) fn aftermath(&mut self) -> Aftermath {
        let (written, mut aftermath) = (&self.game.every_move, Aftermath::default());
        let scope = Scope {
            last_move: MoveScope::Landed,
            may_ask_stuck: false,
            has_previous: true,
            ..Scope::OF_GAME
        };
        self.path = "every_move.do".into();
        for Spanned { value: (effects, condition), .. } in &written.effects {
            let condition =
                condition.as_ref().map_or(Condition::TRUE, |it| self.condition(it, scope));
            let effects = effects.iter().filter_map(|effect| self.effect(effect, scope)).collect();
            aftermath.effects.push((condition, effects));
        }
        self.path = "every_move.require".into();
        let reads = self.reads.len();
        for (line, claim) in written.requirements.iter().enumerate() {
            let condition = self.condition(&claim.value, scope);
            aftermath.requirements.extend(condition.conjuncts().into_iter().cloned());
            aftermath.lines.resize(aftermath.requirements.len(), line);
        }
        self.script.consulted.extend(&self.reads[reads..]);
        aftermath
    }
}
