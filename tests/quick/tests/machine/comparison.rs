//! Compares a back end with the reference on one game, within a fixed amount of work.

use std::cell::RefCell;
use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use piecewise_compiler::{Compilation, Interpreted};
use piecewise_maker::position;
use piecewise_quick_tests::{Coverage, Scrutiny, assert_same_game};
use piecewise_runtime::engine::Rng;
use piecewise_runtime::{Cell, Game, within_limits};

use crate::budget::Budget;
use crate::kernels::assert_kernels_agree;

/// The most games that are played of one set of rules.
const GAMES: u64 = 12;

/// Plays random games, from the setup and from scattered positions in turn, until `work` is spent.
/// Any panic is a disagreement.
pub fn compare<G: Game + PartialEq + Debug>(
    text: &str,
    compilation: &Compilation,
    load: impl Fn(&Compilation) -> Option<G>,
    work: usize,
) -> Result<Coverage, String> {
    caught(|| {
        let oracle = compilation.interpret().expect("the game has no errors");
        let start = load(compilation).expect("the game loads");
        let (mut coverage, mut budget) =
            (Coverage::default(), Budget::new(text, compilation, work));
        for seed in 0..GAMES {
            let play = || {
                let (ours, theirs) = match seed % 2 {
                    0 => (start.clone(), oracle.clone()),
                    _ => scattered(&start, &oracle, seed)?,
                };
                Some(assert_same_game(&ours, &theirs, seed, |state, ply, moves| {
                    if ply == 5 && seed < 2 {
                        assert_kernels_agree(state);
                    }
                    let scrutiny = budget.spend(state, ply, moves);
                    // The first game leaves some work for a scattered one.
                    if seed == 0 && budget.is_mostly_spent() { Scrutiny::Last } else { scrutiny }
                }))
            };
            // Reaching the limit on chains takes seconds, so once is enough.
            let Ok(more) = within_limits(play) else { break };
            coverage += more.unwrap_or_default();
            if budget.is_spent() {
                break;
            }
        }
        coverage
    })
}

/// The setup with its pieces on random cells, unless that position cannot occur.
fn scattered<G: Game>(start: &G, oracle: &Interpreted, seed: u64) -> Option<(G, Interpreted)> {
    let mut rows = position::read(oracle.position().split([' ', '[']).next()?);
    let mut take =
        |cell: Cell| std::mem::take(&mut rows[usize::from(cell.row)][usize::from(cell.column)]);
    let cells: Vec<Cell> = oracle.description().board.cells().collect();
    let mut contents: Vec<String> = cells.iter().map(|&cell| take(cell)).collect();
    let mut rng = Rng::new(seed);
    for cell in cells {
        let drawn = contents.swap_remove(rng.below(contents.len() as u32) as usize);
        rows[usize::from(cell.row)][usize::from(cell.column)] = drawn;
    }
    let text = position::write(&rows);
    let (ours, theirs) = (start.with_position(&text), oracle.with_position(&text));
    assert_eq!(ours.as_ref().err(), theirs.as_ref().err(), "reading {text}");
    ours.ok().zip(theirs.ok())
}

thread_local! {
    /// While `caught` runs, the panic that it has met.
    static MESSAGE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `job`, and returns a panic's message in place of printing it: shrinking meets hundreds.
pub fn caught<T>(job: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            MESSAGE.with_borrow_mut(|message| match message {
                Some(message) => *message = panic.to_string(),
                None => usual(panic),
            });
        }));
    });
    let outer = MESSAGE.replace(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(job));
    let message = MESSAGE.replace(outer);
    result.map_err(|_| message.unwrap_or_default())
}
