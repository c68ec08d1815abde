//! `piecewise new`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use piecewise::Game;
use piecewise_app::fail;
use piecewise_compiler::{BUNDLED, Compilation, game_name};
use piecewise_runtime::notation::printable;

use crate::{diagnostics, games};

pub fn run(path: &Path, parent: Option<&Path>) -> ExitCode {
    let path = &if path.extension().is_none() { path.with_extension("game") } else { path.into() };
    let name = path.display().to_string();
    let text = match parent.map(|parent| variant(path, parent)) {
        None => include_str!("starter.game").into(),
        Some(Ok(text)) => text,
        Some(Err(status)) => return status,
    };
    let text = text.replacen("NAME", &game_name(&name), 1);
    let compilation = Compilation::of_text_at(&name, &text, Some(path));
    if compilation.has_errors() {
        diagnostics::show(&compilation);
        return fail(format_args!("{name} would not compile, so it was not written"));
    }
    // Half a file would stand in the way of the next attempt.
    let fill = |mut file: File| {
        file.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
    };
    match File::create_new(path).and_then(fill) {
        Ok(()) => {
            crate::print([format!("Wrote {0}. To play it: piecewise play {0}", printable(&name))])
        }
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            fail(format_args!("{name} exists already; choose another name"))
        }
        Err(error) => fail(format_args!("cannot write {name}: {error}")),
    }
}

fn variant(path: &Path, parent: &Path) -> Result<String, ExitCode> {
    let start = games::compile_valid(parent)
        .and_then(|compilation| compilation.load())
        .ok_or(ExitCode::FAILURE)?;
    let is_bundled = BUNDLED.iter().any(|(stem, _)| parent.as_os_str() == *stem);
    let file = if is_bundled { parent.with_extension("game") } else { as_seen_from(path, parent) };
    if Some(file.as_os_str()) == path.file_name() {
        return Err(fail(format_args!(
            "a file named {} would extend itself; choose another name",
            file.display()
        )));
    }
    let file = printable(&file.to_string_lossy().replace('\\', "/"));
    if file.contains(['"', '“', '”']) {
        return Err(fail(format_args!(
            "{file} cannot be extended, since its name holds a quotation mark"
        )));
    }
    let piece = start.description().pieces()[0].name();
    let parts =
        include_str!("variant.game").split("PARENT").map(|part| part.replace("PIECE", piece));
    Ok(parts.collect::<Vec<_>>().join(&file))
}

/// The way to `parent` from the folder of `path`: relative if it lies inside, and otherwise whole.
fn as_seen_from(path: &Path, parent: &Path) -> PathBuf {
    let folder = fs::canonicalize(path.with_file_name(".")).unwrap_or_default();
    let whole = fs::canonicalize(parent).unwrap_or(parent.into());
    whole.strip_prefix(folder).unwrap_or(&whole).into()
}
