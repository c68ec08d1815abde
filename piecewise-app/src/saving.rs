//! Writes a file whole or not at all, and never loses the one that it replaces.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// Writes `text` to `path`. A file there that holds anything but `text` or `expendable` is first
/// kept under another name, which is returned.
///
/// # Errors
///
/// Fails, and changes nothing, if the file cannot be written.
pub fn save(path: &Path, text: &str, expendable: Option<&str>) -> io::Result<Option<PathBuf>> {
    survive_size_limits();
    // Replacing a link would cut it.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| {
        fs::read_link(path).map_or(path.into(), |target| path.with_file_name(target))
    });
    let mut draft = draft_beside(path)?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            draft.persist_noclobber(path)?;
            return Ok(None);
        }
        old => old?,
    };
    if !old.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    } else if old.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    draft.as_file().set_permissions(old.permissions())?;
    let holds = |known: &str| {
        old.len() == known.len() as u64
            && fs::read(path).is_ok_and(|bytes| bytes == known.as_bytes())
    };
    let is_expendable = holds("") || holds(text) || expendable.is_some_and(holds);
    let backup = if is_expendable { None } else { Some(back_up(path)?) };
    draft.persist(path)?;
    Ok(backup)
}

/// A write past the limit on a file's size then fails, where it would end the program and the match.
fn survive_size_limits() {
    #[cfg(unix)]
    {
        static ONCE: std::sync::Once = std::sync::Once::new();
        let signal = signal_hook::consts::SIGXFSZ;
        ONCE.call_once(|| drop(signal_hook::flag::register(signal, std::sync::Arc::default())));
    }
}

/// A hidden file in the same folder, with the permissions of any new file.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    Builder::new().make_in(folder.unwrap_or(".".as_ref()), |name| File::create_new(name))
}

/// Copies `game.pgn` to the first of `game.1.pgn`, `game.2.pgn`… that is free.
fn back_up(path: &Path) -> io::Result<PathBuf> {
    let mut copy = draft_beside(path)?;
    copy.as_file().set_permissions(fs::metadata(path)?.permissions())?;
    io::copy(&mut File::open(path)?, &mut copy)?;
    copy.as_file().sync_all()?;
    let extension = path.extension().unwrap_or_default();
    let mut names = (1..=u32::MAX)
        .map(|number| path.with_extension(number.to_string()).with_added_extension(extension));
    let name = names
        .find(|name| fs::symlink_metadata(name).is_err())
        .ok_or(io::ErrorKind::AlreadyExists)?;
    copy.persist_noclobber(&name)?;
    Ok(name)
}
