//! How much time each player is given, as in `5+3`.

use std::str::FromStr;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base: Duration,
    /// Added whenever a player's move leaves it to another to decide.
    pub increment: Duration,
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const DAY: Duration = Duration::from_hours(24);
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let span = |text: &str, unit: f64| {
            Duration::try_from_secs_f64(text.trim().parse::<f64>().ok()? * unit)
                .ok()
                .filter(|&span| span <= DAY)
        };
        let (base, increment) = span(minutes, 60.0)
            .filter(|base| !base.is_zero())
            .zip(span(seconds, 1.0))
            .ok_or("give minutes, up to a day's, and perhaps seconds of increment, as in 5+3")?;
        Ok(Self { base, increment })
    }
}
