piecewise::piecewise!(include "unreadable_file.game");

fn main() {
    let _ = UnreadableFile::new();
}
