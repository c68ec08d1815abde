//! Reports which clauses the machine-made games use, alone and in pairs.

use piecewise_compiler::Compilation;
use piecewise_runtime::Game;

use crate::clauses::{self, Clause};
use crate::seeds;

#[test]
fn made_games_reach_every_clause() {
    let clauses = clauses::all();
    let games = seeds::on_all_cores(|seed| {
        let text = piecewise_maker::game(seed);
        let start = Compilation::of_text("made.game", &text).interpret()?;
        Some(clauses::used(&clauses, &text, start.description()))
    });
    let accepted: Vec<&Vec<usize>> = games.iter().filter_map(|(_, used)| used.as_ref()).collect();
    // How many games have both of two clauses, and so on the diagonal how many have one.
    let mut together = vec![vec![0_u32; clauses.len()]; clauses.len()];
    for used in &accepted {
        for &first in *used {
            used.iter().for_each(|&second| together[first][second] += 1);
        }
    }
    println!("{} of {} games are accepted\n", accepted.len(), games.len());
    for (index, clause) in clauses.iter().enumerate() {
        println!("{:>6}  {clause}", together[index][index]);
    }
    print_pairs(&clauses, &together);

    if seeds::are_usual() {
        let unused = (0..clauses.len()).filter(|&index| together[index][index] == 0);
        let unused: Vec<String> = unused.map(|index| clauses[index].to_string()).collect();
        assert!(unused.is_empty(), "no game has {unused:#?}");
    }
    assert!(games.len() < 100 || accepted.len() * 100 > games.len() * 94, "too many are refused");
}

/// The library's pieces are left out, since they are only other clauses under a name.
fn print_pairs(clauses: &[Clause], together: &[Vec<u32>]) {
    let paired = clauses.iter().take_while(|clause| clause.scope != "library").count();
    let (mut pairs, mut unmet) = (0, 0);
    println!("\nPairs that no game has:");
    for (first, clause) in clauses[..paired].iter().enumerate() {
        let mut others: Vec<usize> = (first + 1..paired).collect();
        others.retain(|&second| !clause.excludes(&clauses[second]));
        pairs += others.len();
        others.retain(|&second| together[first][second] == 0);
        unmet += others.len();
        let names: Vec<String> = others.iter().map(|&other| clauses[other].to_string()).collect();
        if !names.is_empty() {
            println!("  {clause} with {}", names.join(", "));
        }
    }
    println!("\n{} of the {pairs} pairs of {paired} clauses occur together", pairs - unmet);
}
