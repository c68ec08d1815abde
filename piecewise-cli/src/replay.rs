//! `piecewise replay`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::ExitCode;

use piecewise::{Game, Record};
use piecewise_app::{fail, warn};
use piecewise_runtime::engine::Labels;
use piecewise_runtime::facts::Standard;
use piecewise_runtime::notation::{printable, write_pdn_fen};

pub fn run(start: &impl Game, path: &Path, is_sfen: bool) -> ExitCode {
    let (name, game) = (path.display(), start.description());
    if is_sfen && start.sfen().is_none() {
        return fail(format_args!("{} has no SFEN, so leave out --sfen", game.name()));
    }
    let input: Box<dyn Read> = match File::open(path) {
        _ if path.as_os_str() == "-" => Box::new(io::stdin()),
        Ok(file) => Box::new(file),
        Err(error) => return fail(format_args!("cannot open {name}: {error}")),
    };
    let is_pdn = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("pdn") => true,
        Some("pgn") => false,
        _ => {
            game.board().labels == Labels::Draughts
                || game.facts.is_bundled_standard
                    && matches!(game.facts.standard, Some(Standard::Pdn(_)))
        }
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
                short
                    .flatten()
                    .or_else(|| state.sfen().filter(|_| is_sfen))
                    .unwrap_or_else(|| state.position())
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
