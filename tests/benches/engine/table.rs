//! Prints rows of a Markdown table: the work, our figure, what it is held beside, the ratio, the goal.

pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
    None,
}

pub fn compared(work: &str, ours: &str, beside: &str, ratio: f64, goal: Goal) {
    let mark = |is_met| if is_met { "" } else { ": **missed**" };
    let goal = match goal {
        Goal::AtLeast(least) => format!("≥ {least}{}", mark(ratio >= least)),
        Goal::AtMost(most) => format!("≤ {most}{}", mark(ratio <= most)),
        Goal::None => String::new(),
    };
    println!("| {work} | {ours} | {beside} | {ratio:.2} | {goal} |");
}

pub fn alone(work: &str, ours: &str) {
    println!("| {work} | {ours} | | | |");
}
