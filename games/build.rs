//! Lists the bundled games, so that adding a file is enough.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=.");
    let mut stems: Vec<String> = Vec::new();
    for entry in fs::read_dir(".")? {
        let name = entry?.file_name();
        stems.extend(name.to_str().and_then(|name| name.strip_suffix(".game")).map(String::from));
    }
    stems.sort();
    let row = |stem: &String| {
        let path = format!("/{stem}.game");
        format!("({stem:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?})))")
    };
    let rows: Vec<String> = stems.iter().map(row).collect();
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(folder.join("bundled.rs"), format!("&[{}]", rows.join(",")))
}
