//! The last line of a check, such as "1 problem, and 2 warnings."

use wingmate_content::{Problem, Severity};

pub fn tally(problems: &[Problem]) -> String {
    let counted =
        |(severity, noun)| match problems.iter().filter(|it| it.severity == severity).count() {
            0 => None,
            1 => Some(format!("1 {noun}")),
            count => Some(format!("{count} {noun}s")),
        };
    let counts = [(Severity::Error, "problem"), (Severity::Warning, "warning")];
    let counts: Vec<String> = counts.into_iter().filter_map(counted).collect();
    if counts.is_empty() { "No problems.".into() } else { counts.join(", and ") + "." }
}
