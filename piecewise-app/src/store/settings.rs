//! The choices that a person should not have to make twice.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Store, read, write};
use crate::controller::USUAL_LEVEL;
use crate::time_control::TimeControl;

const MOST_RECENT: usize = 8;

/// Which way up the board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// As suits the only person at the board.
    Own,
    Usual,
    Turned,
}

const SIDES: [(Side, &str); 3] =
    [(Side::Own, "own"), (Side::Usual, "usual"), (Side::Turned, "turned")];

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub level: u8,
    /// For each place in the order of turns, whether the computer has it.
    pub computers: Vec<bool>,
    pub side: Side,
    /// For each player; 0 is no clock.
    pub minutes: u16,
    pub increment: u16,
    /// The latest first.
    pub recent: Vec<PathBuf>,
    pub window: Option<[i32; 2]>,
    /// In hundredths of the screen's own scale.
    pub zoom: u16,
}

impl Default for Settings {
    fn default() -> Self {
        let (computers, recent) = Default::default();
        Self {
            level: USUAL_LEVEL,
            computers,
            side: Side::Own,
            minutes: 0,
            increment: 0,
            recent,
            window: None,
            zoom: 100,
        }
    }
}

impl Settings {
    /// The recent files that hold rules.
    pub fn recent_games(&self) -> Vec<PathBuf> {
        self.recent
            .iter()
            .filter(|path| crate::records::has_extension(path, &["game"]))
            .cloned()
            .collect()
    }
    pub fn clock(&self) -> Option<TimeControl> {
        let [base, increment] =
            [60 * u64::from(self.minutes), self.increment.into()].map(Duration::from_secs);
        (self.minutes > 0).then_some(TimeControl { base, increment })
    }

    pub fn note_file(&mut self, path: PathBuf) {
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
    }

    /// Takes one setting. `None` if it has no such value.
    fn set(&mut self, key: &str, value: &Value) -> Option<()> {
        let number = |value: &Value, least: u16, most: u16| {
            u16::try_from(value.as_u64()?).ok().filter(|it| (least..=most).contains(it))
        };
        match key {
            "level" => self.level = number(value, 1, 10)? as u8,
            "computers" => {
                self.computers =
                    value.as_array()?.iter().map(Value::as_bool).collect::<Option<_>>()?;
            }
            "side" => self.side = SIDES.into_iter().find(|(_, name)| value == name)?.0,
            "minutes" => self.minutes = number(value, 0, 1440)?,
            "increment" => self.increment = number(value, 0, 3600)?,
            "recent" => {
                let paths = value.as_array()?.iter().take(MOST_RECENT);
                self.recent =
                    paths.map(|path| Some(path.as_str()?.into())).collect::<Option<_>>()?;
            }
            "window" if value.is_null() => {}
            "window" => {
                self.window = Some([
                    number(&value[0], 100, 20_000)?.into(),
                    number(&value[1], 100, 20_000)?.into(),
                ]);
            }
            "zoom" => self.zoom = number(value, 25, 800)?,
            "version" => {}
            _ => return None,
        }
        Some(())
    }

    fn to_json(&self) -> Value {
        let Self { level, computers, side, minutes, increment, recent, window, zoom } = self;
        let side = SIDES.into_iter().find_map(|(other, name)| (other == *side).then_some(name));
        let recent: Vec<&str> = recent.iter().filter_map(|path| path.to_str()).collect();
        json!({
            "level": level, "computers": computers, "side": side, "minutes": minutes,
            "increment": increment, "recent": recent, "window": window, "zoom": zoom,
        })
    }
}

impl Store {
    /// The settings, and either the text that they came from or a clause on what is wrong with it.
    pub fn settings(&self) -> (Settings, Result<Option<String>, String>) {
        let (mut settings, name) = (Settings::default(), self.settings.display());
        let text = read(&self.settings)
            .map_err(|why| format!("cannot read {name}, so the usual settings apply: {why}"));
        let text = text.and_then(|found| {
            let Some((text, value)) = found else { return Ok(None) };
            let entries = value.as_object().into_iter().flatten();
            let bad: Vec<&String> = entries
                .filter(|(key, value)| settings.set(key, value).is_none())
                .map(|(key, _)| key)
                .collect();
            match bad.first() {
                None => Ok(Some(text)),
                Some(key) => Err(format!(
                    "cannot use {} in {name}, so the usual setting applies",
                    piecewise_runtime::notation::quoted(key)
                )),
            }
        });
        (settings, text)
    }

    /// Changes the file as it is now, since another copy of the program may have written it too.
    pub fn change_settings(&self, change: impl Fn(&mut Settings)) -> Result<(), String> {
        let (old, text) = self.settings();
        let mut new = old.clone();
        change(&mut new);
        if new == old {
            return Ok(());
        }
        let written = write(&self.settings, new.to_json(), text.ok().flatten().as_deref());
        written.map(drop).map_err(|error| {
            format!("cannot keep the settings in {}: {error}", self.settings.display())
        })
    }
}
