//! All the reports together, best first: as columns of text, or as CSV.

use super::Checked;
use crate::wording::outcome;
use anyhow::Result;
use std::cmp::Reverse;
use std::io::Write;
use wingmate_replay::{Day, KnownPilot, Report};
use wingmate_sim::{Ending, TICKS_PER_SECOND, Tick, printable};

const HEADINGS: [&str; 16] = [
    "place",
    "score",
    "time",
    "ending",
    "players",
    "game",
    "mode",
    "difficulty",
    "seed",
    "verdict",
    "signed_by",
    "date",
    "file",
    "duplicate_of",
    "splits",
    "remarks",
];

type Row = [String; HEADINGS.len()];

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Order {
    /// The highest first
    Score,
    /// The quickest win first
    Time,
}

fn has_a_place(checked: &Checked) -> bool {
    checked.report.verdict.is_verified() && checked.duplicate_of.is_none()
}

/// The first is the headings.
pub fn rows(mut all: Vec<Checked>, order: Order) -> Vec<Row> {
    let standing = |checked: &Checked| {
        let Report { score, ending, ticks, .. } = checked.report;
        let time = (ending == Some(Ending::Won) && matches!(order, Order::Time)).then_some(ticks);
        (!has_a_place(checked), time.unwrap_or(Tick(u32::MAX)), Reverse(score))
    };
    all.sort_by_key(standing);
    let rows = all.iter().map(|checked| {
        let ahead = all.partition_point(|other| standing(other) < standing(checked));
        row(has_a_place(checked).then_some(ahead + 1), checked)
    });
    [HEADINGS.map(String::from)].into_iter().chain(rows).collect()
}

fn row(place: Option<usize>, Checked { file, duplicate_of, report }: &Checked) -> Row {
    fn or_blank(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let (signed, was_played) = (report.signature.run(), report.score.is_some());
    let players = signed.map_or(report.players.clone(), |run| {
        run.statement.pilots.iter().map(KnownPilot::label).collect()
    });
    let splits = report.splits.iter().map(|split| format!("{} {}", split.stage, clock(split.tick)));
    let remarks = report.error.iter().chain(&report.refusals).map(String::as_str);
    [
        or_blank(place),
        or_blank(report.score),
        or_blank(was_played.then(|| clock(report.ticks))),
        or_blank(was_played.then(|| outcome(report.ending))),
        players.join(", "),
        or_blank(report.game.as_ref()),
        or_blank(report.mode.as_ref()),
        or_blank(report.difficulty),
        or_blank(report.seed),
        report.verdict.to_string(),
        or_blank(signed.map(|run| run.server)),
        or_blank(signed.map(|run| Day::and_time_at(run.statement.began))),
        file.clone(),
        or_blank(duplicate_of.as_ref()),
        splits.collect::<Vec<_>>().join("; "),
        remarks.collect::<Vec<_>>().join("; "),
    ]
    .map(|cell| printable(&cell))
}

/// With hours, or a spreadsheet would take the minutes for them.
fn clock(tick: Tick) -> String {
    let (seconds, hundredths) =
        (tick.0 / TICKS_PER_SECOND, tick.0 % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND);
    format!("{}:{:02}:{:02}.{hundredths:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// It leaves out the columns that are empty.
pub fn write_text(rows: &[Row], mut to: impl Write) -> Result<()> {
    let width = |column: usize| {
        let widest = rows[1..].iter().map(|row| row[column].chars().count()).max();
        Some((column, widest.filter(|&width| width > 0)?.max(HEADINGS[column].len())))
    };
    let columns: Vec<_> = (0..HEADINGS.len()).filter_map(width).collect();
    for row in rows {
        let cells =
            columns.iter().map(|&(column, width)| format!("{:1$}  ", row[column], width.min(80)));
        writeln!(to, "{}", cells.collect::<String>().trim_end())?;
    }
    Ok(())
}

pub fn write_csv(rows: &[Row], to: impl Write) -> Result<()> {
    // A spreadsheet would run a cell that begins like a formula. Quoting each keeps it whole
    // where a semicolon parts cells.
    let as_text = |cell: &String| match cell.trim_start().starts_with(['=', '+', '-', '@']) {
        true => format!("'{cell}"),
        false => cell.clone(),
    };
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(to);
    rows.iter().try_for_each(|row| writer.write_record(row.iter().map(as_text)))?;
    Ok(writer.flush()?)
}
