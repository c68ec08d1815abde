//! Finds a font for a symbol: the one that is built in, or else one of the system's.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use ttf_parser::Face;

/// Fonts with ideographs that come with Windows, in its folder of fonts, and with macOS.
const WINDOWS: [&str; 4] = ["YuGothB.ttc", "msjhbd.ttc", "msyhbd.ttc", "malgunbd.ttf"];
const MACOS: [&str; 2] =
    ["/System/Library/Fonts/Hiragino Sans GB.ttc", "/System/Library/Fonts/STHeiti Medium.ttc"];

#[derive(Default)]
struct Found {
    /// The contents of each file, and which of its faces to use.
    fonts: Vec<(Vec<u8>, u32)>,
    /// A search is slow, so it is made once for each text.
    sought: HashSet<String>,
}

thread_local! {
    static FOUND: RefCell<Found> = RefCell::default();
}

pub(super) fn can_write(text: &str) -> bool {
    text.is_ascii() || with_face(text, |_| ()).is_some()
}

/// Calls `then` with a face that has every character of `text`, if there is one.
pub(super) fn with_face<T>(text: &str, then: impl FnOnce(&Face) -> T) -> Option<T> {
    if let Some(face) = covering(dejavu::sans::bold(), 0, text) {
        return Some(then(&face));
    }
    FOUND.with_borrow_mut(|found| {
        let fits = |(bytes, index): &(Vec<u8>, u32)| covering(bytes, *index, text).is_some();
        if !found.fonts.iter().any(fits) && found.sought.insert(text.into()) {
            let mut fonts =
                candidates(text).filter_map(|(path, it)| Some((fs::read(path).ok()?, it)));
            found.fonts.extend(fonts.find(fits));
        }
        let face = found.fonts.iter().find_map(|(bytes, index)| covering(bytes, *index, text))?;
        Some(then(&face))
    })
}

fn covering<'a>(bytes: &'a [u8], index: u32, text: &str) -> Option<Face<'a>> {
    let face = Face::parse(bytes, index).ok()?;
    text.chars().all(|character| face.glyph_index(character).is_some()).then_some(face)
}

fn candidates(text: &str) -> impl Iterator<Item = (PathBuf, u32)> {
    let windows = env::var_os("WINDIR")
        .into_iter()
        .flat_map(|folder| WINDOWS.map(|name| Path::new(&folder).join("Fonts").join(name)));
    let macos = MACOS.into_iter().filter(|_| cfg!(target_os = "macos")).map(PathBuf::from);
    windows.chain(macos).map(|path| (path, 0)).chain(ask_fontconfig(text))
}

fn ask_fontconfig(text: &str) -> Option<(PathBuf, u32)> {
    let codes: Vec<String> = text.chars().map(|it| format!("{:x}", u32::from(it))).collect();
    let pattern = format!("sans:bold:charset={}", codes.join(" "));
    let output =
        Command::new("fc-match").args(["-f", "%{index} %{file}", &pattern]).output().ok()?;
    let answer = String::from_utf8(output.stdout).ok()?;
    let (index, path) = answer.split_once(' ')?;
    // The high half numbers the weights of a variable font.
    Some((path.into(), index.parse::<u32>().ok()? & 0xffff))
}
