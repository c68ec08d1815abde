//! Prints how fast generated code and the machine are, as ratios within one run.
//!
//! An argument keeps only the rows of the first table whose name holds it, and the other tables of
//! that name: `cargo bench -- draughts`, `cargo bench -- sizes`.

mod back_ends;
mod baseline;
mod build;
mod command;
mod loops;
mod machine;
mod memory;
mod paths;
mod sizes;
mod speed;
mod stockfish;
mod stockfish_perft;
mod timing;

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let filter = filter.unwrap_or_default();
    if cfg!(target_feature = "bmi2") {
        println!("Note: our side was built with extra CPU features, which users do not pass.\n");
    }
    let tables: [(&str, fn()); 8] = [
        ("loops", loops::report),
        ("stockfish", stockfish::report),
        ("machine", machine::report),
        ("command", command::report),
        ("paths", paths::report),
        ("sizes", sizes::report),
        ("memory", memory::report),
        ("build", build::report),
    ];
    if tables.iter().all(|&(name, _)| name != filter) {
        speed::report(&filter);
    }
    for (_, report) in tables.into_iter().filter(|&(name, _)| filter.is_empty() || name == filter) {
        report();
    }
}
