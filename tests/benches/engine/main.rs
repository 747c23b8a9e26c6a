//! The benchmarks that call the engine's crates. Each prints rows of the table in
//! `docs/performance.md`; `scripts/bench` builds what they need, and runs them. It exits 1 if a
//! goal is missed.

mod actors;
mod boards;
mod bullets;
mod float_bullets;
mod games;
mod replays;
mod table;
mod timing;
mod traffic;

use std::process::ExitCode;
use table::Table;

type Benchmark = fn(&mut Table);

const BENCHMARKS: [(&str, Benchmark); 6] = [
    ("bullets", bullets::run),
    ("actors", actors::run),
    ("games", games::run),
    ("replays", replays::run),
    ("boards", boards::run),
    ("traffic", traffic::run),
];

fn main() -> ExitCode {
    // Cargo adds `--bench`.
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for name in &wanted {
        assert!(BENCHMARKS.iter().any(|(known, _)| known == name), "no benchmark is called {name}");
    }
    let mut table = Table::default();
    for (name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            run(&mut table);
        }
    }
    table.verdicts.exit_code()
}
