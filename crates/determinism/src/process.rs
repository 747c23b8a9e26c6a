//! Compares a run with the same run in fresh processes.
//!
//! A child runs the caller's own code up to the same call, so neither the simulation nor its inputs
//! have to be sent. There it prints its trace, and exits.

use crate::rerun::play_another_seed;
use crate::{Check, Divergence, Failure, HashFile, Simulation, Trace};
use std::cell::Cell;
use std::io::{self, Write};
use std::process::{self, Command, Stdio};
use std::{env, thread};

/// In a child, the number of the call that it is to answer.
const CALL: &str = "WINGMATE_DETERMINISM_CALL";
/// Set in a child that plays another seed first, to fill any cache that lasts as long as it does.
const WARM_UP: &str = "WINGMATE_DETERMINISM_WARM_UP";
/// Parts the trace from whatever the child printed before.
const MARKER: &str = "\n-- wingmate-determinism trace --\n";
const FIELD_BYTES: usize = 16 << 20;
const LINES_OF_ERRORS_SHOWN: usize = 12;

/// What differs between players' machines. There are two, so that one is unlike this process's.
const ENVIRONMENTS: [&[(&str, &str)]; 2] = [
    &[("TZ", "UTC"), ("LANG", "C"), ("LC_ALL", "C"), ("RAYON_NUM_THREADS", "1")],
    &[
        ("TZ", "Asia/Kathmandu"),
        ("LANG", "tr_TR.UTF-8"),
        ("LC_ALL", "tr_TR.UTF-8"),
        ("RAYON_NUM_THREADS", "3"),
        (WARM_UP, "1"),
    ],
];

thread_local! {
    static CALLS: Cell<usize> = const { Cell::new(0) };
}

/// Plays `inputs` in two fresh processes, and compares each with a run in this one.
///
/// On a test's thread, each runs that test again. On the main thread, each runs the program again
/// with the same arguments. All that comes before this call is therefore done again, and must lead
/// to the same inputs; earlier calls of this function pass there at once. A program for which that
/// won't do can start itself in its own way, and pass a [`HashFile`].
pub fn check_processes<S: Simulation>(
    sim: &S,
    seed: u64,
    inputs: &[S::Input],
) -> Result<(), Failure<S::Input>> {
    match Call::next() {
        Call::InParent(call) => compare_children(sim, call, "", seed, inputs),
        Call::Awaited => answer(sim, "", seed, inputs),
        Call::Skipped => Ok(()),
    }
}

/// What one call is to do, given which process it is in.
pub enum Call {
    InParent(usize),
    Awaited,
    /// A child never starts children.
    Skipped,
}

impl Call {
    pub fn next() -> Call {
        let call = CALLS.replace(CALLS.get() + 1);
        match env::var_os(CALL) {
            None => Call::InParent(call),
            Some(awaited) if awaited == *call.to_string() => Call::Awaited,
            Some(_) => Call::Skipped,
        }
    }
}

pub fn answer<S: Simulation>(sim: &S, name: &str, seed: u64, inputs: &[S::Input]) -> ! {
    if env::var_os(WARM_UP).is_some() {
        play_another_seed(sim, seed, inputs, &mut S::Engine::default());
    }
    let trace = Trace::record(sim, name, seed, inputs, FIELD_BYTES).unwrap_or_else(|panic| {
        _ = writeln!(io::stderr(), "at tick {}, {}", panic.found_at, panic.detail);
        process::exit(1)
    });
    // The lock is held to the end, so that no other thread adds to the trace.
    let mut output = io::stdout().lock();
    let written = write!(output, "{MARKER}{}", HashFile { traces: vec![trace] });
    process::exit(written.and_then(|()| output.flush()).is_err().into())
}

pub fn compare_children<S: Simulation>(
    sim: &S,
    call: usize,
    name: &str,
    seed: u64,
    inputs: &[S::Input],
) -> Result<(), Failure<S::Input>> {
    for environment in ENVIRONMENTS {
        let unchecked = |cause: &str| Failure::Unchecked(format!("a fresh process {cause}"));
        let file = run_child(call, environment).map_err(|cause| unchecked(&cause))?;
        let trace = file.find(name, seed).ok_or_else(|| {
            unchecked("was given another seed or other inputs; they must be the same in every run")
        })?;
        let compared = trace.compare(sim, inputs);
        compared.map_err(|found| Divergence { check: Check::FreshProcess, ..found })?;
    }
    Ok(())
}

fn run_child(call: usize, environment: &[(&str, &str)]) -> Result<HashFile, String> {
    let mut command = this_again()?;
    command.envs(environment.iter().copied()).env(CALL, call.to_string()).stdin(Stdio::null());
    let output = command.output().map_err(|error| format!("couldn't be started: {error}"))?;
    let printed = String::from_utf8_lossy(&output.stdout);
    let Some((_, trace)) = printed.rsplit_once(MARKER) else {
        let errors = String::from_utf8_lossy(&output.stderr);
        let lines: Vec<&str> = errors.lines().collect();
        let last = lines[lines.len().saturating_sub(LINES_OF_ERRORS_SHOWN)..].join("\n");
        return Err(format!("ended without finishing the same check ({})\n{last}", output.status));
    };
    HashFile::parse(trace.as_bytes()).map_err(|error| format!("printed a bad trace: {error}"))
}

fn this_again() -> Result<Command, String> {
    let program = env::current_exe().map_err(|error| format!("couldn't be started: {error}"))?;
    let mut command = Command::new(program);
    // Rust's test runner names each thread after its test.
    match thread::current().name() {
        Some("main") => command.args(env::args_os().skip(1)),
        Some(test) => command.args([test, "--exact", "--include-ignored", "--nocapture"]),
        None => return Err("can be started only from a test's own thread, or the main one".into()),
    };
    Ok(command)
}
