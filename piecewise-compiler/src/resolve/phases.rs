//! Lays phases out as the steps of a small program.

use piecewise_runtime::engine::{CellMask, Role};
use piecewise_runtime::notation::quoted;

use super::armies::Musters;
use super::resolver::{MoveScope, Resolver, Scope};
use crate::diagnostic::Code;
use crate::rules::{Condition, Effect, Instruction, Question, Set, Slot, Step, World};
use crate::span::Span;
use crate::syntax::logic;
use crate::syntax::tree::{Decider, Item, Phase, Spanned};

/// The word for the cell that was picked last.
const PICKED: &str = "picked";
const MAX_STEPS: usize = 250;
const MAX_ANSWERS: usize = 250;
/// The most numbers that one `choose` offers.
const MAX_CHOICES: i32 = 32;

impl Resolver<'_> {
    /// Declares the numbers that are chosen anywhere in `phase`.
    pub(super) fn declare_choices(&mut self, phase: &Phase) {
        for item in &phase.items {
            match &item.value {
                Item::Phase(inner) | Item::Option(inner) => self.declare_choices(inner),
                Item::Pick(_) if !self.has_picks => {
                    self.has_picks = true;
                    self.declare_mark(
                        &Spanned { value: PICKED.into(), span: item.span },
                        CellMask::default(),
                    );
                }
                Item::Choose(name, range) => {
                    self.path.clone_from(&phase.path);
                    if range.value[1].saturating_sub(range.value[0]) >= MAX_CHOICES {
                        self.fault(
                            Code::LimitExceeded,
                            range.span,
                            format!("this is past the limit of {MAX_CHOICES} choices"),
                            "shorten the range",
                        );
                    }
                    let is_by_all = phase.by.is_some_and(|by| by.value.0 == Decider::All);
                    self.declare(name, Role::Chosen, is_by_all, *range, None);
                }
                _ => {}
            }
        }
    }

    pub(super) fn course(&mut self) {
        let game = self.game;
        let Some(first) = game.opening.as_ref().or(game.turn.as_ref()) else { return };
        // A rule may speak of a phase that comes after it, so a first pass finds where each lies.
        let (faults, words, notes) = (self.faults.len(), self.words, self.notes.clone());
        self.lay_out();
        self.faults.truncate(faults);
        (self.words, self.notes) = (words, notes);
        self.lay_out();
        let script = &self.script;
        let (is_long, has_move) = (
            script.steps.len() > MAX_STEPS || script.answers.len() > MAX_ANSWERS,
            script.opener() > 0,
        );
        self.path.clone_from(&first.path);
        if is_long {
            let message = format!("the phases are past the limit of {MAX_STEPS} steps or answers");
            self.fault(
                Code::LimitExceeded,
                first.name.span,
                message,
                "each decision, condition and effect is a step",
            );
        } else if let Some(turn) = game.turn.as_ref().filter(|_| !has_move) {
            self.fault(
                Code::InvalidPhase,
                turn.name.span,
                "no phase of the turn moves a piece",
                "add `phase Move { play: own piece }`",
            );
        }
    }

    /// The opening and each turn begin with no move made and no number chosen.
    fn begin_course(&mut self) {
        self.follows_a_play = false;
        self.chosen.clear();
    }

    fn lay_out(&mut self) {
        let (game, scope) = (self.game, Scope { last_move: MoveScope::Latest, ..Scope::OF_GAME });
        let musters = Musters::new(game, self.facings.len() as u8);
        self.begin_course();
        let mut layout = Layout { resolver: self, steps: Vec::new(), phases: Vec::new(), musters };
        game.opening.iter().for_each(|opening| layout.items(opening, scope));
        layout.resolver.begin_course();
        layout.push("", Instruction::Begin);
        match &game.turn {
            Some(turn) => layout.items(turn, scope),
            None => {
                _ = layout.push(
                    "Move",
                    Instruction::Play {
                        pieces: (0..game.pieces.len() as u8).collect(),
                        pass: None,
                    },
                );
            }
        }
        layout.push("", Instruction::End);
        layout.push("-", Instruction::Over);
        let Layout { steps, phases, .. } = layout;
        (self.script.steps, self.phases) = (steps, phases);
        self.script.steps.truncate(MAX_STEPS + 1);
    }

    /// The index of an answer.
    pub(super) fn answer(&mut self, label: &str) -> u8 {
        let answers = &mut self.script.answers;
        let known = answers.iter().take(MAX_ANSWERS).position(|other| other == label);
        answers.extend(known.is_none().then(|| label.into()));
        known.unwrap_or(answers.len() - 1) as u8
    }
}

struct Layout<'a, 'b> {
    resolver: &'a mut Resolver<'b>,
    steps: Vec<Step>,
    phases: Vec<(String, std::ops::Range<u8>)>,
    musters: Musters,
}

impl Layout<'_, '_> {
    fn next(&self) -> u8 {
        self.steps.len().min(MAX_STEPS) as u8
    }

    fn push(&mut self, name: &str, instruction: Instruction) -> usize {
        self.steps.push(Step { name: name.into(), instruction });
        self.steps.len() - 1
    }

    /// Makes the steps at `sources` go to whichever is pushed next.
    fn join(&mut self, sources: impl IntoIterator<Item = usize>) {
        let next = self.next();
        for source in sources {
            if let Instruction::Unless(_, target)
            | Instruction::Jump(target)
            | Instruction::Ask { otherwise: target, .. } = &mut self.steps[source].instruction
            {
                *target = next;
            }
        }
    }

    fn unless(&mut self, condition: Option<&logic::Claim>, scope: Scope) -> Option<usize> {
        let condition = self.resolver.condition(condition?, scope);
        Some(self.push("", Instruction::Unless(condition, 0)))
    }

    fn invalid(&mut self, span: Span, message: &str, help: &str) {
        self.resolver.fault(Code::InvalidPhase, span, message, help);
    }

    fn phase(&mut self, phase: &Phase, mut scope: Scope) {
        let (name, first) = (&phase.name, self.next());
        self.resolver.path.clone_from(&phase.path);
        if self.steps.len() > MAX_STEPS || self.phases.len() > MAX_STEPS {
            self.push("", Instruction::Jump(0));
            return;
        } else if self.phases.iter().any(|(other, _)| *other == name.value) {
            self.resolver.fault(
                Code::DuplicateName,
                name.span,
                format!("{} is declared twice", quoted(&name.value)),
                "rename one",
            );
        }
        let index = self.phases.len();
        self.phases.push((name.value.clone(), 0..0));
        let mut exits: Vec<usize> =
            self.unless(phase.condition.as_ref(), scope).into_iter().collect();
        let again = phase.each.as_ref().map(|written| {
            let set = self.resolver.set(written, scope);
            if scope.last_move == MoveScope::Each {
                self.invalid(written.span, "this is already inside an `each`", "narrow `victim` with `if` instead");
            } else if !matches!(&set, Set::Types(World::Victims, _)) && !matches!(&set, Set::All(parts) if matches!(parts.first(), Some(Set::Types(World::Victims, _)))) {
                self.invalid(written.span, "`each` goes through the victims of the latest move", "write it like `each: enemy victim`");
            }
            scope.last_move = MoveScope::Each;
            self.push("", Instruction::Do(Effect::Queue(set)));
            let again = self.next();
            exits.push(self.push("", Instruction::Unless(Condition::Exists(Set::Current), 0)));
            again
        });
        self.items(phase, scope);
        if let Some(again) = again {
            self.push("", Instruction::Do(Effect::Dequeue));
            self.push("", Instruction::Jump(again));
        }
        self.join(exits);
        self.phases[index].1 = first..self.next();
    }

    fn items(&mut self, phase: &Phase, scope: Scope) {
        let (mut decision, mut exits): (Option<&Item>, _) = (None, Vec::new());
        for Spanned { value: item, span } in &phase.items {
            self.resolver.path.clone_from(&phase.path);
            match (item, decision) {
                (Item::Do(effects, condition), _) => {
                    let skip = self.unless(condition.as_ref(), scope);
                    effects.iter().for_each(|effect| self.effect(effect, scope));
                    self.join(skip);
                }
                (Item::Phase(inner), _) => self.phase(inner, scope),
                (Item::Option(_), Some(Item::Option(_))) => {}
                (_, Some(_)) => self.invalid(
                    *span,
                    "a phase holds one decision",
                    "put this one in a phase of its own",
                ),
                (_, None) => {
                    decision = Some(item);
                    match item {
                        Item::Play(set) => self.play(phase, set, scope),
                        Item::Pick(set) => self.pick(phase, set, scope),
                        Item::Option(_) => exits = self.options(phase, scope),
                        _ => exits = self.choose(phase, item, *span, scope),
                    }
                }
            }
        }
        self.resolver.path.clone_from(&phase.path);
        let is_play = matches!(decision, Some(Item::Play(_)));
        let is_own = is_play || matches!(decision, Some(Item::Pick(_)));
        if let Some(by) =
            phase.by.filter(|by| decision.is_none() || is_own && by.value != (Decider::Own, false))
        {
            self.invalid(
                by.span,
                "`by` needs a `choose` or options",
                "pieces are moved by the player whose turn it is",
            );
        }
        if let Some(pass) = phase.pass.as_ref().filter(|_| !is_play) {
            self.invalid(
                pass.span,
                "`pass` needs a `play`",
                "to let a player decline, add an empty `option`",
            );
        }
        let is_option = phase.path.starts_with("options");
        if let Some(line) = phase.requirements.first().filter(|_| {
            !is_option && !matches!(decision, Some(Item::Choose(..) | Item::ChooseArmy))
        }) {
            self.invalid(
                line.span,
                "`require` limits a `choose` or an option",
                "use `if`, or put it in the option or the piece",
            );
        }
        self.join(exits);
    }

    fn effect(&mut self, written: &logic::Effect, scope: Scope) {
        if let Some(effect) = self.resolver.effect(written, scope) {
            self.push("", Instruction::Do(effect));
        }
    }

    fn pick(&mut self, phase: &Phase, written: &logic::Set, scope: Scope) {
        let (cells, name) = (self.resolver.set(written, scope), &phase.name.value);
        let (answer, mark) = (self.resolver.answer(name), self.resolver.mark_named(PICKED));
        self.push(name, Instruction::Pick { cells, answer, mark: mark.unwrap_or(0) });
    }

    fn play(&mut self, phase: &Phase, written: &logic::Set, scope: Scope) {
        let set = self.resolver.set(written, scope);
        let has = |piece: u8| {
            set.admits(&|leaf| match leaf {
                Set::Types(World::Board, types) => Some(types.contains(&piece)),
                Set::Side(World::Board, is_own) => Some(*is_own),
                Set::Owner(World::Board, players)
                    if (0..).zip(players).all(|(own, &it)| own == it) =>
                {
                    Some(true)
                }
                _ => None,
            })
        };
        let pieces: Vec<u8> = (0..self.resolver.game.pieces.len() as u8)
            .filter(|&piece| has(piece) == Some(true))
            .collect();
        if pieces.is_empty() && set != Set::NOTHING {
            self.invalid(
                written.span,
                "`play` names types of the mover's own pieces",
                "write it like `play: own piece` or `play: King`",
            );
        } else if scope.last_move == MoveScope::Each {
            self.invalid(
                written.span,
                "no piece can move inside an `each`",
                "put this phase after it",
            );
        }
        let pass = phase.pass.as_ref().map(|pass| {
            (self.resolver.condition(&pass.value, scope), self.resolver.answer("pass"))
        });
        self.push(&phase.name.value, Instruction::Play { pieces, pass });
        self.resolver.follows_a_play = true;
    }

    fn requirement(&mut self, phase: &Phase, scope: Scope) -> Condition {
        Condition::All(
            phase
                .requirements
                .iter()
                .map(|line| self.resolver.condition(&line.value, scope))
                .collect(),
        )
    }

    /// The seats of those who decide, and whether they do so in secret.
    fn deciders(&mut self, phase: &Phase) -> (Vec<u8>, bool) {
        let Some(Spanned { value: (decider, is_sealed), span }) = phase.by else {
            return (vec![0], false);
        };
        let seats = match decider {
            Decider::Own => vec![0],
            Decider::Enemy => vec![self.resolver.opponent(span)],
            Decider::All => (0..self.resolver.facings.len() as u8).collect(),
        };
        (seats, is_sealed)
    }

    /// Returns the steps that leave the phase when no answer is open.
    fn choose(&mut self, phase: &Phase, item: &Item, span: Span, scope: Scope) -> Vec<usize> {
        let (seats, is_sealed) = self.deciders(phase);
        let registers = self.resolver.script.registers.clone();
        let wanted = if let Item::Choose(name, _) = item { name.value.as_str() } else { "armies" };
        let Some((register, found)) =
            (0..).zip(registers).find(|(_, register)| register.name == wanted)
        else {
            self.invalid(span, "the game has no armies", "declare some, as in `army Classic { }`");
            return Vec::new();
        };
        self.resolver.chosen.push(register);
        let requirement = self.requirement(phase, scope);
        let is_army = found.facts.role == Role::Army;
        let answer = |value: u8| {
            let label = if is_army {
                self.resolver.script.armies[usize::from(value)].name.clone()
            } else {
                format!("{wanted} {value}")
            };
            (self.resolver.answer(&label), value)
        };
        let answers: Vec<(u8, u8)> = (found.facts.least..=found.facts.most).map(answer).collect();
        let mut exits = Vec::new();
        for (index, seat) in seats.iter().copied().enumerate() {
            let slot = Slot { register, seat: (is_army || found.facts.count > 1).then_some(seat) };
            let question = Question::Value {
                slot,
                answers: answers.clone(),
                requirement: requirement.clone(),
            };
            let name = if index == 0 {
                phase.name.value.clone()
            } else {
                format!("{}.{}", phase.name.value, index + 1)
            };
            exits.push(
                self.push(&name, Instruction::Ask { seat, is_sealed, question, otherwise: 0 }),
            );
        }
        if is_army && let Some(seats) = self.musters.after_choice(seats, is_sealed) {
            self.push("", Instruction::Do(Effect::Muster(seats)));
        }
        exits
    }

    fn options(&mut self, phase: &Phase, scope: Scope) -> Vec<usize> {
        let (seats, is_sealed) = self.deciders(phase);
        if let Some(by) = phase.by.filter(|by| is_sealed || by.value.0 == Decider::All) {
            self.invalid(
                by.span,
                "an option takes effect at once, so one player takes it, openly",
                "use `choose` for this",
            );
        }
        let ask = self.push(&phase.name.value, Instruction::Over);
        let (mut options, mut ends) = (Vec::<(u8, Condition, u8)>::new(), Vec::new());
        for item in &phase.items {
            let Item::Option(option) = &item.value else { continue };
            self.resolver.path.clone_from(&option.path);
            let answer = self.resolver.answer(&option.name.value);
            if options.iter().any(|&(other, ..)| other == answer) {
                let message = format!("{} is declared twice", quoted(&option.name.value));
                self.resolver.fault(Code::DuplicateName, option.name.span, message, "rename one");
            }
            options.push((answer, self.requirement(option, scope), self.next()));
            self.items(option, scope);
            ends.push(self.push("", Instruction::Jump(0)));
        }
        self.join(ends);
        self.steps[ask].instruction = Instruction::Ask {
            seat: seats[0],
            is_sealed,
            question: Question::Options(options),
            otherwise: 0,
        };
        vec![ask]
    }
}
