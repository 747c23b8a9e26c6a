//! A date in UTC.

use jiff::civil::{Date, date};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

const MILLIS_PER_DAY: i64 = 86_400_000;
const FIRST: Date = date(1970, 1, 1);

/// Counted from 1 January 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub i32);

impl Day {
    pub fn at(unix_millis: i64) -> Day {
        Day(unix_millis.div_euclid(MILLIS_PER_DAY).try_into().unwrap_or(i32::MAX))
    }

    #[cfg(feature = "cli")]
    pub fn today() -> Day {
        Day::at(jiff::Timestamp::now().as_millisecond())
    }

    /// Such as `2027-01-04T09:30:00Z`.
    pub fn and_time_at(unix_millis: i64) -> String {
        let seconds = unix_millis.rem_euclid(MILLIS_PER_DAY) / 1000;
        let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
        format!("{}T{hours:02}:{minutes:02}:{:02}Z", Day::at(unix_millis), seconds % 60)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let date = FIRST.saturating_add(jiff::SignedDuration::from_hours(24 * i64::from(self.0)));
        write!(f, "{:04}-{:02}-{:02}", date.year(), date.month(), date.day())
    }
}

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Day, Self::Err> {
        let date: Date = text.trim().parse().or(Err("write a date such as 2027-01-31"))?;
        Ok(Day((date.duration_since(FIRST).as_hours() / 24) as i32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_turns_at_midnight_in_utc_and_any_number_can_be_shown() {
        assert_eq!(Day::and_time_at(1_799_020_799_999), "2027-01-03T23:59:59Z");
        assert_eq!("2027-01-04".parse(), Ok(Day::at(1_799_020_800_000)));
        assert_eq!(Day::at(i64::MIN).to_string(), "9999-12-31");
    }
}
