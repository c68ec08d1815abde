//! `piecewise replay`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::ExitCode;

use piecewise::{Game, Record};
use piecewise_app::{fail, warn};
use piecewise_runtime::engine::Labels;
use piecewise_runtime::notation::{printable, write_pdn_fen};

pub fn run(start: &impl Game, path: &Path) -> ExitCode {
    let name = path.display();
    let input: Box<dyn Read> = match File::open(path) {
        _ if path.as_os_str() == "-" => Box::new(io::stdin()),
        Ok(file) => Box::new(file),
        Err(error) => return fail(format_args!("cannot open {name}: {error}")),
    };
    let is_pdn = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("pdn") => true,
        Some("pgn") => false,
        _ => start.description().board().labels == Labels::Draughts,
    };
    let (mut games, mut bad) = (0_u64, 0_u64);
    let printed = crate::print(Record::read(start, input).map(|record| {
        games += 1;
        match record {
            Ok(record) => {
                record
                    .warnings()
                    .iter()
                    .for_each(|warning| warn(format_args!("game {games}: {warning}")));
                let state = record.as_match().state();
                let short = is_pdn.then(|| write_pdn_fen(state.description(), &state.snapshot()));
                short.flatten().unwrap_or_else(|| state.position())
            }
            Err(fault) => {
                bad += 1;
                printable(&format!("error: game {games}, {fault}"))
            }
        }
    }));
    match (games, bad) {
        (0, _) => fail(format_args!("{name} holds no game")),
        (_, 0) => printed,
        _ => fail(format_args!("{bad} of the {games} games in {name} could not be replayed")),
    }
}
