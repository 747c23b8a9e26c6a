//! `wingmate scores`: a line for each table of high scores.

use anyhow::Result;
use serde::Serialize;
use std::io::Write;
use wingmate_cli::remark;
use wingmate_sim::{Difficulty, printable};
use wingmate_store::{Category, DataDir, Score, Standings};
use wingmate_view::ui::text_format;

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    category: &'a Category,
    scores: &'a [Score],
}

pub fn run(data: &DataDir, is_json: bool) -> Result<()> {
    let (mut output, mut tables) = (std::io::stdout().lock(), 0);
    for game in data.games_with_scores() {
        let warn = |why: String| remark(format!("warning: {}", printable(&why)));
        let all = Difficulty::ALL.into_iter().flat_map(|level| data.standings(&game, level, warn));
        for Standings { category, scores } in all {
            let line = match is_json {
                true => serde_json::to_string(&Line { category: &category, scores: &scores })?,
                false => printable(&describe(&category, &scores)),
            };
            writeln!(output, "{line}")?;
            tables += 1;
        }
    }
    if tables == 0 {
        remark(format!("There are no high scores in {} yet.", data.0.display()));
    }
    Ok(())
}

fn describe(category: &Category, scores: &[Score]) -> String {
    let Category { game, difficulty, players, .. } = category;
    let rules = category.rules_hash.as_ref().map(|hash| format!("rules {hash:.12}"));
    let rules = rules.unwrap_or("from 0.1.0".into());
    let mode = category.mode.as_ref().map(|mode| format!(", {mode}")).unwrap_or_default();
    let scores = scores.iter().map(|score| format!("{} {}", score.score, score.names.join(", ")));
    let scores: Vec<String> = scores.collect();
    format!(
        "{game} ({rules}){mode}, {difficulty}, {}: {}",
        text_format::players(*players),
        scores.join("; ")
    )
}
