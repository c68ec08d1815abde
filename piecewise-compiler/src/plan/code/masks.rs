//! Legal moves straight from masks: the cells that answer a check, and the lines of pinned pieces.
//!
//! Masks know of leaps and plain slides at a player's last royal. All else only puts some cells in
//! doubt (see `doubts.rs`), and a move from or to one of those is played and tested.

use super::{Code, Words};
use crate::plan::threats::Simple;
use crate::plan::{Line, Threats};
use crate::program::{Bool, Cells, Int, State, Word};

#[derive(Clone)]
pub struct Masks {
    /// Whether the player to move has exactly one royal, and if so its bit.
    pub is_last: Bool,
    pub royal: Int,
    /// The cells that answer every check.
    pub evasions: Cells,
    pub pinned: Cells,
    /// The lines that those pieces keep to.
    pub pin_lines: Cells,
    /// A move from one of these is tested, and so is a move to one of `wary`.
    pub suspects: Cells,
    wary: Cells,
    /// More of the latter, for the moves of some types.
    typed_wary: Vec<TypedCells>,
    /// Where the royal would be attacked, if that is worked out for all cells at once.
    pub danger: Option<Cells>,
}

/// Some types of piece, and cells that matter only to them.
pub type TypedCells = (Vec<u8>, Cells);

impl Masks {
    /// The cells to which a move is tested, if it is by a type that `fits`.
    pub fn wary_of(&self, fits: impl Fn(&u8) -> bool) -> Cells {
        let more = self.typed_wary.iter().filter(|(types, _)| types.iter().any(&fits));
        more.fold(self.wary.clone(), |all, (_, cells)| all | cells)
    }
}

/// The cells that a piece can move to: those that are sure to be legal, and those to be tested.
pub type Targets = [Cells; 2];

impl<'a> Code<'a> {
    pub(super) fn masks(&mut self, state: &State) -> Masks {
        let (plan, at) = (self.plan, self.at(state));
        let has_check = plan.rules.has_check();
        let royals = self.bind("royals", at.royals(0).when(has_check));
        let is_last = self.bind("is_last", royals.any() & !royals.several() | plan.has_one_royal);
        let royal = self.guarded(&is_last, 0, |_| royals.lowest());
        let royal = self.bind("royal", royal);
        let mut masks = [Cells::all(), Cells::none(), Cells::none(), Cells::none()];
        if has_check {
            let [evasions, pinned, pin_lines] = [
                ("evasions", Cells::all()),
                ("pinned", Cells::none()),
                ("pin_lines", Cells::none()),
            ]
            .map(|(name, start)| self.variable(name, start));
            let is_sure = plan.checks.are_plain(plan);
            let suspects =
                if is_sure { Cells::none() } else { self.variable("suspects", Cells::none()) };
            self.when(&is_last, |code| {
                code.pins(
                    state,
                    &plan.checks,
                    (&royal, &Cells::all()),
                    [&evasions, &pinned, &pin_lines],
                );
                if is_sure {
                    return;
                }
                let is_checked = code.bind("is_checked", !evasions.equals(Cells::all()));
                let found = code.suspects(state, &plan.checks, (&royal, &Cells::all()));
                code.assign(&suspects, found);
                if plan.checks.may_fail() {
                    code.add(&suspects, &pinned | Cells::all().when(&is_checked));
                }
                code.when(suspects.has(&royal), |code| {
                    code.add(&suspects, evasions.when(&is_checked));
                    code.assign(&evasions, Cells::none());
                });
            });
            masks = [evasions, pinned, pin_lines, suspects];
        }
        let [evasions, pinned, pin_lines, suspects] = masks;
        let [leavers, landings] = self.aftermath_doubts(state);
        let suspects = suspects | self.requirement_doubts(state) | leavers;
        let suspects = self.bind("suspects", suspects);
        let wary = &suspects | self.wary(state) | landings;
        let wary = self.bind("wary", wary);
        let typed_wary =
            [self.promotion_doubts(state), self.typed_aftermath_doubts(state)].concat();
        Masks {
            is_last,
            royal,
            evasions,
            pinned,
            pin_lines,
            suspects,
            wary,
            typed_wary,
            danger: None,
        }
    }

    /// Sets the cells that answer every attack on `ward` from `among` some pieces, and adds the
    /// pinned pieces and their lines.
    pub(super) fn pins(
        &mut self,
        state: &State,
        threats: &Threats,
        (ward, among): (&Int, &Cells),
        masks: [&Cells; 3],
    ) {
        let ([evasions, pinned, pin_lines], at, layout) =
            (masks, self.at(state), &self.plan.layout);
        let mut in_line = |fits: &dyn Fn(Line) -> bool| {
            self.for_player(state, |code, words| {
                code.in_line(words, &threats.simple(|player| words.is_enemy(player), fits), ward)
                    & among
            })
        };
        let (leapers, snipers) =
            (in_line(&Line::is_leap), in_line(&|line| line.is_plain_slide(layout)));
        let leapers = self.bind("leapers", leapers);
        self.assign(
            evasions,
            (&leapers | Cells::all().when(!leapers.any())).when(!leapers.several()),
        );
        self.each("sniper", &snipers, |code, sniper: Int| {
            let line = code.beyond([ward, &sniper], ward) ^ code.beyond([ward, &sniper], &sniper);
            let line = code.bind("line", line);
            let blockers = code.bind("blockers", &line & at.occupied() ^ sniper.only());
            code.assign(evasions, evasions & (&line | Cells::all().when(blockers.any())));
            code.add(pinned, blockers.when(!blockers.several()));
            code.add(pin_lines, line.when(!blockers.several()));
        });
    }

    /// The cells on which the royal of the player to move would meet a simple threat.
    pub(super) fn danger(&mut self, state: &State) -> Cells {
        self.call(signature!(Inline, "danger", state), |code, state| {
            let at = code.at(&state);
            let clear = code.bind("clear", at.empty() | at.royals(0));
            code.for_player(&state, |code, words| {
                let threats = code.plan.checks.simple(|player| words.is_enemy(player), |_| true);
                let mut regions: Vec<_> = threats.iter().map(|simple| simple.region).collect();
                regions.sort_unstable();
                regions.dedup();
                Cells::union(regions.into_iter().map(|region| {
                    let lines =
                        code.threat_lines(words, threats.iter().filter(|it| it.region == region));
                    code.along_all(lines, &clear) & region.map_or(Cells::all(), Cells::from)
                }))
            })
        })
    }

    /// Each line of some threats, with the pieces that follow it.
    pub(super) fn threat_lines<'t>(
        &mut self,
        words: &Words<'a>,
        threats: impl Iterator<Item = &'t Simple>,
    ) -> Vec<(Line, Cells)> {
        let mut lines = Vec::new();
        for simple in threats {
            let makers = self.makers(words, simple);
            let makers = self.bind("makers", makers);
            lines.extend(simple.lines.iter().map(|&line| (line, makers.clone())));
        }
        lines
    }

    /// On one word, floods find all the danger sooner than a look at each cell would.
    pub(super) fn with_danger(&mut self, state: &State, masks: &Masks) -> Masks {
        let plan = self.plan;
        let floods = matches!(plan.layout.word(), Word::Narrow(_))
            && !plan.rules.board.is_wrapped()
            && !plan.checks.has_line(|it| it.is_awkward(&plan.layout));
        let danger = floods.then(|| {
            let danger = self.guarded(&masks.is_last, Cells::none(), |code| code.danger(state));
            self.bind("danger", danger)
        });
        Masks { danger, ..masks.clone() }
    }

    /// Those of `cells` on which the last royal is sure to be attacked, and those where it may be,
    /// also if some other pieces are `leaving`.
    pub(super) fn perils(
        &mut self,
        state: &State,
        masks: &Masks,
        cells: &Cells,
        leaving: &Cells,
    ) -> [Cells; 2] {
        let plan = self.plan;
        let royal = self.at(state).royals(0);
        let danger = masks
            .danger
            .clone()
            .unwrap_or_else(|| self.danger_among(state, &plan.checks, cells, &royal));
        let doubts = self.unusual_danger(state, &plan.checks, cells, &(royal | leaving));
        if plan.checks.may_fail() { [Cells::none(), danger | doubts] } else { [danger, doubts] }
    }

    /// Those of `cells` on which a ward would meet a simple threat, once it has `left`.
    pub(super) fn danger_among(
        &mut self,
        state: &State,
        threats: &Threats,
        cells: &Cells,
        left: &Cells,
    ) -> Cells {
        let name = format!("danger_to_{}", threats.name);
        self.call(signature!(Inline, name, state, cells, left), |code, state| {
            let (cells, left): (Cells, Cells) = (code.parameter("cells"), code.parameter("left"));
            let blockers = code.bind("blockers", code.at(&state).occupied() & !left);
            let danger = code.variable("danger", Cells::none());
            code.by_player(&state, |code, words| {
                let threats = threats.simple(|player| words.is_enemy(player), |_| true);
                code.each("cell", &cells, |code, cell: Int| {
                    let takers =
                        code.simple_takers(words, &threats, &cell, [&blockers, &Cells::all()]);
                    code.when(takers.any(), |code| code.add(&danger, cell.only()));
                });
            });
            danger
        })
    }

    /// Sorts the cells that the piece on `from` can reach, given those to which its move is tested.
    pub(super) fn targets(
        &mut self,
        state: &State,
        masks: &Masks,
        from: &Int,
        is_last_royal: &Bool,
        [cells, wary]: [Cells; 2],
    ) -> Targets {
        let cells = self.bind("targets", cells);
        let mut wary = wary | Cells::all().when(masks.suspects.has(from));
        let as_subject = |code: &mut Self| {
            let line = code.guarded(masks.pinned.has(from), Cells::all(), |code| {
                &masks.pin_lines & code.beyond([&masks.royal, from], &masks.royal)
            });
            &masks.evasions & line
        };
        let allowed = if is_last_royal.is_nothing() {
            as_subject(self)
        } else {
            let (allowed, doubts) =
                (self.variable("allowed", Cells::none()), self.variable("doubts", Cells::none()));
            let as_royal = |code: &mut Self| {
                let [danger, more] = code.perils(state, masks, &cells, &Cells::none());
                code.assign(&allowed, !danger);
                code.assign(&doubts, more);
            };
            self.either(is_last_royal, as_royal, |code| {
                let cells = as_subject(code);
                code.assign(&allowed, cells);
            });
            wary = wary | doubts.when(!self.plan.checks.are_plain(self.plan));
            allowed
        };
        let doubtful = self.bind("doubtful", &cells & wary);
        [cells & allowed & !&doubtful, doubtful]
    }
}
