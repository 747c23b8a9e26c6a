//! What several commands put into the same words.

use wingmate_replay::{Day, KnownPilot, SeedSource, SignedRun};
use wingmate_sim::{Ending, TICKS_PER_SECOND};

pub fn outcome(ending: Option<Ending>) -> &'static str {
    match ending {
        Some(Ending::Won) => "won",
        Some(Ending::Lost) => "lost",
        None => "stopped",
    }
}

pub fn minutes(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn describe_signature(SignedRun { server, statement, .. }: &SignedRun) -> String {
    let (began, timing) = (Day::and_time_at(statement.began), statement.timing);
    let pilots: Vec<_> = statement.pilots.iter().map(KnownPilot::label).collect();
    let seed = match statement.seed_source {
        SeedSource::Given => "a seed that could be known early".into(),
        SeedSource::Drawn => "a drawn seed".into(),
        SeedSource::Daily(day) => format!("the daily seed of {day}"),
    };
    let (pilots, pauses, stopped) =
        (pilots.join(", "), timing.pauses, timing.stopped_millis / 1000);
    format!("{server} for [{pilots}] at {began}, on {seed}, pauses {pauses}, still for {stopped} s")
}
