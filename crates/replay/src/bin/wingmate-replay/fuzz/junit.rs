//! The findings as JUnit XML, which most CI services can show: a suite for each game.

use super::findings::Findings;
use quick_xml::escape::escape;

/// `is_strict` makes a dead end a failure.
pub fn report(all: &[Findings], is_strict: bool) -> String {
    let suites: String = all.iter().map(|findings| suite(findings, is_strict)).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"wingmate-replay fuzz\">\n{suites}</testsuites>\n"
    )
}

/// XML can't hold these two at all.
fn xml(text: &str) -> String {
    escape(&text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")).into_owned()
}

fn suite(findings: &Findings, is_strict: bool) -> String {
    let dead_ends = findings.dead_ends.iter().filter(|_| is_strict).map(|it| it.line());
    let cases = [
        ("determinism and invariants", findings.failure.iter().flat_map(|it| it.lines()).collect()),
        ("dead ends", dead_ends.collect()),
        ("coverage", findings.missed.clone()),
    ];
    // After a failure the rest were not looked at.
    let cases = &cases[..if findings.failure.is_some() { 1 } else { 3 }];
    let (game, failures) =
        (xml(&findings.game), cases.iter().filter(|(_, faults)| !faults.is_empty()).count());
    let mut text = format!(
        "  <testsuite name=\"{game}\" tests=\"{}\" failures=\"{failures}\" errors=\"0\" time=\"{:.3}\">\n",
        cases.len(),
        findings.seconds
    );
    for (name, faults) in cases {
        let failure = faults.first().map(|first| {
            format!("<failure message=\"{}\">{}</failure>", xml(first), xml(&faults.join("\n")))
        });
        text += &format!(
            "    <testcase classname=\"{game}\" name=\"{name}\">{}</testcase>\n",
            failure.unwrap_or_default()
        );
    }
    text + &format!("    <system-out>{}</system-out>\n  </testsuite>\n", xml(&findings.text()))
}
