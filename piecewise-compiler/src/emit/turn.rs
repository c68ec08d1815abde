//! Turns that are more than one move of a piece: passes, and the steps of phases.

use proc_macro2::TokenStream;
use quote::quote;

use super::Part;
use super::logic::Words;
use super::sets::{is_one_of, number};
use crate::plan::Plan;
use crate::rules::{ANY_STEP, Action, Effect, Question};

pub fn emit(plan: &Plan) -> Part {
    let rules = plan.rules;
    let ordinary = match rules.script.forced_pass {
        Some(pass) => {
            let players = rules.player_count();
            quote! {
                let mut noted = rt::Noted { sink, has_any: false };
                self.offer::<S>(cpu, &mut noted, false);
                if !noted.has_any && !self.is_check() && (0..#players).any(|player| player != self.turn && !self.is_stuck(player, #ANY_STEP)) {
                    sink.one(Ply::answer(#pass));
                }
            }
        }
        None if rules.has_phases() => quote! {
            self.offer::<S>(cpu, sink, false);
            self.each_answer(&mut |answer| sink.one(Ply::answer(answer)));
        },
        None => quote!(self.offer::<S>(cpu, sink, false);),
    };
    let native = quote! {
        #[inline(always)]
        fn ordinary<S: rt::Side>(&self, cpu: impl rt::Cpu, sink: &mut impl rt::Sink<Cells>) {
            #ordinary
        }
    };
    let at_step = rules.has_phases().then(|| quote!(self.step = step;));
    let mut helpers = quote! {
        #[inline(never)]
        fn can_move(&self) -> bool {
            let mut noted = rt::Noted { sink: &mut rt::Nowhere, has_any: false };
            [false, true].into_iter().any(|only_captures| {
                self.offer::<rt::Anyone>(rt::Portable, &mut noted, only_captures);
                noted.has_any
            })
        }

        fn is_stuck(mut self, player: u8, step: u8) -> bool {
            while self.turn != player {
                self = self.passed();
            }
            #at_step
            !self.can_move()
        }
    };
    if rules.has_phases() {
        helpers.extend([playable(plan), answers(plan), program(plan)]);
    }
    Part { helpers, native, ..Part::default() }
}

/// The methods that say which pieces may move, and which types be placed, at this step.
fn playable(plan: &Plan) -> TokenStream {
    let all: Vec<u8> = (0..plan.rules.pieces.len() as u8).collect();
    let plays = plan.rules.script.numbered_steps().filter_map(|(step, action)| match action {
        Action::Play { pieces, .. } => Some((step, pieces)),
        _ => None,
    });
    let plays: Vec<(u8, &Vec<u8>)> = plays.chain([(ANY_STEP, &all)]).collect();
    let (steps, types): (Vec<_>, Vec<_>) =
        plays.iter().map(|&(step, pieces)| (step, is_one_of(&quote!(piece), pieces))).unzip();
    let cells = plays.iter().map(|(_, pieces)| plan.typed(&quote!(self.pieces), pieces));
    quote! {
        #[inline(always)]
        fn may_play(&self, piece: u8) -> bool {
            match self.step { #(#steps => #types,)* _ => false }
        }

        #[inline(always)]
        fn movers(&self) -> Option<Cells> {
            Some(self.pieces.own() & match self.step { #(#steps => #cells,)* _ => return None })
        }
    }
}

/// The methods that list the open answers, and give one.
fn answers(plan: &Plan) -> TokenStream {
    let (words, mut listed, mut given) = (Words::new(plan), Vec::new(), Vec::new());
    for (step, action) in plan.rules.script.numbered_steps() {
        match action {
            Action::Play { pass: Some((claim, answer)), .. } => {
                let claim = words.claim(claim);
                listed.push(
                    quote!(#step => if #claim && !rt::Native::is_check(self) { found(#answer) },),
                );
                let forget = plan
                    .rules
                    .script
                    .needs
                    .last_move
                    .then(|| quote!(self.last_move = rt::LastMove::NONE;));
                given.push(quote!((#step, _) => { self = self.idled(); #forget self.step += 1; }));
            }
            Action::Ask { question: Question::Options(options), .. } => {
                let tests = options.iter().map(|(answer, claim, _)| (answer, words.claim(claim)));
                let tests = tests.map(|(answer, claim)| quote!(if #claim { found(#answer); }));
                listed.push(quote!(#step => { #(#tests)* }));
                given.extend(
                    options
                        .iter()
                        .map(|(answer, _, next)| quote!((#step, #answer) => self.step = #next,)),
                );
            }
            Action::Ask { question: Question::Value { slot, answers, requirement }, .. } => {
                let trial = Words { state: quote!(trial), ..words.clone() };
                let (labels, values): (Vec<u8>, Vec<u8>) = answers.iter().copied().unzip();
                let (tried, stored, requirement) =
                    (trial.slot(*slot), words.slot(*slot), trial.claim(requirement));
                listed.push(quote! {
                    #step => for (answer, value) in [#((#labels, #values)),*] {
                        let mut trial = *self;
                        #tried = value;
                        if #requirement { found(answer); }
                    },
                });
                given.push(quote!((#step, _) => { #stored = match answer { #(#labels => #values,)* _ => #stored }; self.step += 1; }));
            }
            _ => {}
        }
    }
    quote! {
        fn each_answer(&self, found: &mut dyn FnMut(u8)) {
            match self.step { #(#listed)* _ => {} }
        }

        fn answered(mut self, answer: u8) -> Self {
            match (self.step, answer) { #(#given)* _ => {} }
            self
        }

        #[doc = "How many answers are open, and the last of them."]
        fn open_answers(&self) -> (u32, u8) {
            let mut open = (0, 0);
            self.each_answer(&mut |answer| open = (open.0 + 1, answer));
            open
        }
    }
}

/// The method that takes every step which needs no player.
fn program(plan: &Plan) -> TokenStream {
    let (rules, script, words) = (plan.rules, &plan.rules.script, Words::new(plan));
    let (begin, over) = (script.begin(), script.over());
    let most_idle_turns = script.most_idle_rounds() * u16::from(rules.player_count());
    let forget = |are_judged: bool| -> TokenStream {
        let slots = script
            .choices(are_judged)
            .flat_map(|register| register.slots().map(move |slot| (slot, register.start)));
        slots.map(|(slot, start)| quote!(self.values[#slot] = #start;)).collect()
    };
    let arms = script.numbered_steps().map(|(step, action)| {
        let next = step + 1;
        let body = match action {
            Action::Begin => {
                let last_move = script.needs.last_move.then(|| quote!(self.last_move = rt::LastMove::NONE;));
                let (others, judged) = (forget(false), forget(true));
                quote!(#last_move #others if self.has_ended() || turns_ended > #most_idle_turns { #over } else { #judged #next })
            }
            Action::Unless(claim, target) => {
                let claim = words.claim(claim);
                quote!(if #claim { #next } else { #target })
            }
            Action::Jump(target) => quote!(#target),
            Action::Do(effect) => [self::effect(&words, effect), quote!(#next)].into_iter().collect(),
            Action::Play { .. } if step != script.opener() => quote!(if self.open_answers().0 > 0 || self.can_move() { return self } else { #next }),
            Action::Ask { is_sealed, otherwise, .. } => quote! {
                match self.open_answers() {
                    (0, _) => #otherwise,
                    (1, only) if !#is_sealed => { self = self.answered(only); self.step }
                    _ => return self,
                }
            },
            Action::End => quote!(self = self.ended(); turns_ended += 1; #begin),
            Action::Play { .. } | Action::Over => quote!(return self),
        };
        quote!(#step => { #body })
    });
    quote! {
        #[inline(never)]
        fn proceeded(mut self) -> Self {
            let mut turns_ended = 0;
            loop {
                self.step = match self.step { #(#arms)* _ => return self };
            }
        }
    }
}

fn effect(words: &Words, effect: &Effect) -> TokenStream {
    let rules = words.plan.rules;
    match effect {
        Effect::Remove(set) => {
            let loses_mover = quote!(if (cells & self.last_move.mover).any() {
                self.last_move.lose_mover(&GRID, &mut self.pieces);
            });
            let (cells, loses_mover) =
                (words.set(set), rules.script.needs.last_move.then_some(loses_mover));
            let progress = rules.has_clock().then(|| quote!(self.clock.quiet_moves *= u16::from(!(cells & self.pieces.enemy()).any());));
            quote!(let cells = #cells; #progress self.forget(cells); self.pieces.capture_any(cells); #loses_mover)
        }
        Effect::Convert(set) => {
            let cells = words.set(set);
            quote!(self.convert(#cells);)
        }
        Effect::Add { slot, amount, is_negative } => {
            let (register, value, amount) =
                (rules.script.register(slot.register), words.slot(*slot), words.number(amount));
            let (sign, least, most) = (
                if *is_negative { quote!(-) } else { quote!(+) },
                number(register.least),
                number(register.most),
            );
            quote!(#value = (i32::from(#value) #sign #amount).clamp(#least, #most) as u8;)
        }
        Effect::Muster(seats) => {
            let players = seats.iter().map(|&seat| words.player(seat));
            quote! {
                let before = self.pieces;
                for &[army, old, new] in DESCRIPTION.script.replacements.iter() {
                    for player in [#(#players),*].into_iter().filter(|&player| self.values[usize::from(player)] == army) {
                        self.pieces.retype(before.of(player, self.turn) & before.of_type(old), new);
                    }
                }
            }
        }
        Effect::Queue(set) => {
            let cells = words.set(set);
            quote!(self.last_move.pending = #cells;)
        }
        Effect::Dequeue => quote!(self.last_move.pending ^= self.last_move.current(&GRID);),
    }
}
