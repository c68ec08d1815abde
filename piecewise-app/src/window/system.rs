//! What the window asks of the system: a display, its scale, and the names of files.

use std::path::{Path, PathBuf};

use fltk::app;
use fltk::dialog::{FileDialog, FileDialogAction, FileDialogOptions, FileDialogType};

/// FLTK ends the process if it finds no display, so this looks first. It cannot judge a remote one.
#[cfg(all(unix, not(target_os = "macos")))]
pub(super) fn has_display() -> bool {
    use std::os::unix::net::UnixStream;

    let display = std::env::var("DISPLAY").unwrap_or_default();
    let Some(local) = display.strip_prefix(':') else { return display.contains(':') };
    let socket = format!("/tmp/.X11-unix/X{}", local.split('.').next().unwrap_or_default());
    #[cfg(target_os = "linux")]
    {
        use std::os::linux::net::SocketAddrExt;
        use std::os::unix::net::SocketAddr;

        // A sandbox may hide the file and leave this other name for it.
        if SocketAddr::from_abstract_name(&socket)
            .and_then(|name| UnixStream::connect_addr(&name))
            .is_ok()
        {
            return true;
        }
    }
    UnixStream::connect(socket).is_ok()
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
pub(super) fn has_display() -> bool {
    true
}

/// A person's own factor, on top of the one that FLTK takes from each screen's density.
pub(super) struct Zoom {
    scales: Vec<f32>,
    percent: u16,
}

impl Zoom {
    pub fn new() -> Self {
        Self { scales: (0..app::screen_count()).map(app::screen_scale).collect(), percent: 100 }
    }

    pub fn set(&mut self, percent: u16) {
        if std::mem::replace(&mut self.percent, percent) != percent {
            (0..).zip(&self.scales).for_each(|(screen, scale)| {
                app::set_screen_scale(screen, scale * f32::from(percent) / 100.0);
            });
        }
    }
}

/// Asks for a file whose name fits `pattern`.
pub(super) fn file_to_open(title: &str, pattern: &str) -> Option<PathBuf> {
    let mut dialog = FileDialog::new(FileDialogType::BrowseFile);
    dialog.set_filter(pattern);
    ask(dialog, title, Path::new("."))
}

pub(super) fn file_to_save(suggestion: &Path) -> Option<PathBuf> {
    let mut dialog = FileDialog::new(FileDialogType::BrowseSaveFile);
    dialog.set_option(FileDialogOptions::NewFolder);
    dialog.set_preset_file(&suggestion.file_name().unwrap_or_default().to_string_lossy());
    let folder = suggestion.parent().filter(|folder| folder.is_dir());
    ask(dialog, "Save the game", folder.unwrap_or(Path::new(".")))
}

fn ask(mut dialog: FileDialog, title: &str, folder: &Path) -> Option<PathBuf> {
    dialog.set_title(title);
    if let Ok(folder) = std::path::absolute(folder) {
        // If this fails, the dialog starts where the system likes.
        let _ = dialog.set_directory(&folder);
    }
    let is_chosen = matches!(dialog.try_show(), Ok(FileDialogAction::Success));
    is_chosen.then(|| dialog.filename()).filter(|path| !path.as_os_str().is_empty())
}
