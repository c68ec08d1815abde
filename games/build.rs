//! Lists the bundled games and their weights, so that adding a file is enough.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=.");
    write_list("bundled.rs", ".", ".game", |stem, text| format!("({stem:?}, {text})"))?;
    write_list("weights.rs", "weights", ".weights", |_, text| text)
}

/// `row` gets the stem of each file, and the Rust that gives its text.
fn write_list(
    name: &str,
    folder: &str,
    ending: &str,
    row: fn(&str, String) -> String,
) -> io::Result<()> {
    let mut stems: Vec<String> = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        stems.extend(name.to_str().and_then(|name| name.strip_suffix(ending)).map(String::from));
    }
    stems.sort();
    let row = |stem: &String| {
        let path = format!("/{folder}/{stem}{ending}");
        row(stem, format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))"))
    };
    let rows: Vec<String> = stems.iter().map(row).collect();
    let output = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(output.join(name), format!("&[{}]", rows.join(",")))
}
