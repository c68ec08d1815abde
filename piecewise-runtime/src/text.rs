//! Bytes to text, for rules and records alike.
//!
//! The libraries decide everything: `encoding_rs_io` follows a byte order mark, and `chardetng`
//! names the encoding of the rest, unless the text does. They are asked about one block at a time, so that a file of any
//! size is read in little memory.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// `chardetng` is quick up to the first byte that is not ASCII and slow after it, so blocks are small.
const BLOCK: u64 = 1 << 12;
const LONGEST_WORD: u64 = 1 << 20;
/// `chardetng` takes its expectations from a country's domain. A few accents are too little to go
/// on, and this makes it take them for Windows-1252.
const WESTERN: &[u8] = b"fr";

/// The text of some bytes, a block at a time.
pub struct Text<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    /// Finds the name of an encoding in a block, in a format that has a place for one.
    find_label: fn(&[u8]) -> Option<&[u8]>,
    declared: Option<&'static Encoding>,
}

impl<R: Read> Text<R> {
    pub fn new(input: R) -> Self {
        Self::labelled(input, |_| None)
    }

    pub fn labelled(input: R, find_label: fn(&[u8]) -> Option<&[u8]>) -> Self {
        let mut builder = DecodeReaderBytesBuilder::new();
        let input = BufReader::new(builder.utf8_passthru(true).strip_bom(true).build(input));
        Self { input, find_label, declared: None }
    }

    fn block(&mut self) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.input.by_ref().take(BLOCK).read_to_end(&mut bytes)?;
        // A space is never part of a longer character.
        self.input.by_ref().take(LONGEST_WORD).read_until(b' ', &mut bytes)?;
        self.declared = (self.find_label)(&bytes).map_or(self.declared, Encoding::for_label);
        // Editors keep the label when they save as UTF-8, and programs put Latin-1 on anything.
        let is_credible = |declared: &&'static Encoding| {
            *declared != WINDOWS_1252 && declared.is_ascii_compatible()
        };
        if let Some(declared) = self.declared.filter(is_credible)
            && str::from_utf8(&bytes).is_err()
            && let Some(text) = declared.decode_without_bom_handling_and_without_replacement(&bytes)
        {
            return Ok(text.into_owned());
        }
        // The detector would say the same, a hundred times more slowly.
        if let Ok(text) = str::from_utf8(&bytes) {
            return Ok(text.into());
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes, true);
        Ok(detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(&bytes).0.into_owned())
    }
}

impl<R: Read> Iterator for Text<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.block()).filter(|block| !block.as_ref().is_ok_and(String::is_empty))
    }
}
