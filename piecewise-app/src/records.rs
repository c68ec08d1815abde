//! Names files of saved games, and reads one game of such a file.

use std::fs::File;
use std::path::Path;

use crate::any_game::AnyGame;
use crate::notice::Notice;
use piecewise_records::{Record, Transcript};

pub(super) fn has_extension(path: &Path, wanted: &[&str]) -> bool {
    wanted.iter().any(|wanted| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(wanted)))
}

/// Whether a file's name is that of saved games.
pub fn is_record(path: &Path) -> bool {
    has_extension(numbered(path).0, &["pgn", "pdn", "sgf"])
}

/// Splits `games.pgn#3`, unless a file has that very name.
pub(super) fn numbered(path: &Path) -> (&Path, Option<usize>) {
    let parts = path.to_str().and_then(|text| text.rsplit_once('#')).filter(|_| !path.exists());
    let split =
        parts.and_then(|(file, number)| Some((Path::new(file), Some(number.parse().ok()?))));
    split.filter(|&(_, number)| number > Some(0)).unwrap_or((path, None))
}

/// The game with this number, from 1, and what to say of it.
pub(super) fn read(
    start: &AnyGame,
    path: &Path,
    number: usize,
) -> Result<(Transcript<AnyGame>, Notice), String> {
    let name = path.display();
    let file = File::open(path).map_err(|error| format!("cannot open {name}: {error}"))?;
    let mut records = Record::read(start, file);
    records.pass_over(number - 1);
    let record = records.next().ok_or_else(|| too_few(path, number))?;
    let next = records.next().map(|_| format!("; {name}#{} is the next", number + 1));
    let news = match (number, next.as_deref().unwrap_or_default()) {
        (1, "") => format!("Opened {name}."),
        (_, next) => format!("Opened game {number} of {name}{next}."),
    };
    let record = record.map_err(|fault| match next {
        Some(next) => format!("cannot open game {number} of {name}: {fault}{next}"),
        None => format!("cannot open {name}: {fault}"),
    })?;
    let warnings = record.warnings().to_vec();
    Ok((
        record.transcript,
        if warnings.is_empty() { Notice::News(news) } else { Notice::Warned(news, warnings) },
    ))
}

pub(super) fn too_few(path: &Path, number: usize) -> String {
    match number {
        1 => format!("{} holds no game", path.display()),
        _ => format!("{} holds fewer than {number} games", path.display()),
    }
}
