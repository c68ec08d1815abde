//! Finds the folders that a path in a call of the macro may start from.
//!
//! rustc says which file holds the call. rust-analyzer may not, and a path that builds must resolve
//! in the editor too. So the crate's sources are then searched for the call.

use std::path::{Path, PathBuf};
use std::{env, fs};

use proc_macro2::Span;
use walkdir::{DirEntry, WalkDir};

/// The likeliest first. `quotation` is some of the call's text.
pub fn around(span: Span, quotation: &str) -> Vec<PathBuf> {
    let root = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    match span.local_file().as_deref().and_then(Path::parent) {
        Some(beside) => [beside.to_owned()].into_iter().chain(root).collect(),
        None => root.map_or_else(Vec::new, |root| search(root, quotation)),
    }
}

/// The folders of the sources that hold `quotation`, then `root`, and then all the others, in case
/// the call has not been saved yet.
fn search(root: PathBuf, quotation: &str) -> Vec<PathBuf> {
    let (mut quoting, mut others) = (Vec::new(), Vec::new());
    let entries = WalkDir::new(&root).min_depth(1).sort_by_file_name().into_iter();
    for path in entries.filter_entry(is_of_this_crate).flatten().map(DirEntry::into_path) {
        let is_source = path.extension().is_some_and(|extension| extension == "rs");
        if path.is_dir() {
            others.push(path);
        } else if is_source && fs::read_to_string(&path).is_ok_and(|text| text.contains(quotation))
        {
            quoting.extend(path.parent().map(Path::to_owned));
        }
    }
    [quoting, vec![root], others].concat()
}

/// Leaves out what is hidden, other crates, and the folders that Cargo builds in.
fn is_of_this_crate(entry: &DirEntry) -> bool {
    let holds = |name| entry.path().join(name).exists();
    !entry.file_name().to_string_lossy().starts_with('.')
        && !holds("Cargo.toml")
        && !holds("CACHEDIR.TAG")
}
