//! Shows diagnostics on standard error, for every command that opens a file.

use std::io::{self, IsTerminal, Write};

use piecewise_app::allows_colour;
use piecewise_compiler::{Compilation, Style};

/// How to show diagnostics on standard error.
pub fn style() -> Style {
    if io::stderr().is_terminal() && allows_colour() { Style::Coloured } else { Style::Plain }
}

pub fn show(compilation: &Compilation) {
    // With standard error closed, the exit status is all that can be said.
    let _ = write(compilation);
}

pub fn write(compilation: &Compilation) -> io::Result<()> {
    let (mut errors, style) = (io::stderr().lock(), style());
    let mut diagnostics = compilation.diagnostics().iter();
    diagnostics.try_for_each(|fault| writeln!(errors, "{}\n", compilation.render(fault, style)))
}
