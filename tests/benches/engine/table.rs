//! Prints rows of a Markdown table: the work, our figure, what it is held beside, the ratio, the goal.

use wingmate_tests::{Goal, Verdicts};

#[derive(Default)]
pub struct Table {
    pub verdicts: Verdicts,
}

impl Table {
    pub fn compared(
        &mut self,
        work: &str,
        ours: &str,
        beside: &str,
        ratio: f64,
        goal: impl Into<Option<Goal>>,
    ) {
        let goal = goal.into().map(|goal| self.verdicts.judge(ratio, goal)).unwrap_or_default();
        println!("| {work} | {ours} | {beside} | {ratio:.2} | {goal} |");
    }

    pub fn alone(&self, work: &str, ours: &str) {
        println!("| {work} | {ours} | | | |");
    }
}
