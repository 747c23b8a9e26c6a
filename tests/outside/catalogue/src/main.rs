//! Prints what the harness and GGRS's SyncTest make of each kind in the catalogue.
//!
//! Run it with `cargo run`. It has Cargo make a release build too, to write the hash files.

#[path = "../../../../crates/determinism/tests/catalogue/kinds/mod.rs"]
mod kinds;
mod sync_test;

use kinds::*;
use std::env;
use std::error::Error;
use std::process::{Command, Stdio};
use wingmate_determinism::{Failure, Harness};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Entry {
    name: &'static str,
    field: &'static str,
    play: fn(tool: &str, file: &str) -> Result<String>,
}

macro_rules! entries {
    ($($name:ident: $kind:ty => $field:literal,)*) => {
        vec![$(Entry { name: stringify!($name), field: $field, play: play::<$kind> }),*]
    };
}

const CAUGHT: &str = "caught";
const PASSED: &str = "passed";

fn main() -> Result<()> {
    let mut faulty = within_one_build!(entries);
    faulty.extend(entries! {
        debug_assertion: builds::DebugAssertion => "keys",
        optimised_floats: builds::OptimisedFloats => "thrust",
    });
    let controls = entries! { control: control::Control => "", };

    if let [_, name, tool, file] = &env::args().collect::<Vec<_>>()[..] {
        let entry = faulty.iter().chain(&controls).find(|it| it.name == name);
        println!("{}", (entry.ok_or("no kind has that name")?.play)(tool, file)?);
        return Ok(());
    }
    if !cfg!(debug_assertions) {
        return Err("run it without --release, so that there are two builds to compare".into());
    }

    println!("| Kind | SyncTest, clones | SyncTest, bytes | Harness |\n|---|---|---|---|");
    let (mut by_clones, mut by_bytes, mut named) = (0, 0, 0);
    for entry in &faulty {
        let [clones, bytes, ours] = print_row(entry)?;
        by_clones += usize::from(clones == CAUGHT);
        by_bytes += usize::from(bytes == CAUGHT);
        named += usize::from(ours.split_once(": ").is_some_and(|it| names(it.1, entry.field)));
    }
    let has_false_alarm = print_row(&controls[0])? != [PASSED; 3];
    println!("| Of {} | {by_clones} | {by_bytes} | {named}, with the field |", faulty.len());
    if has_false_alarm || named < faulty.len() {
        return Err("a kind wasn't named, or the control didn't pass".into());
    }
    Ok(())
}

/// Each tool has a process to itself, so that none meets the statics that another has used.
fn print_row(entry: &Entry) -> Result<[String; 3]> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("release.hashes");
    let run = |mut command: Command, tool| -> Result<String> {
        let output =
            command.args([entry.name, tool]).arg(&file).stderr(Stdio::inherit()).output()?;
        if !output.status.success() {
            return Err(format!("`{tool}` failed on {}", entry.name).into());
        }
        Ok(String::from_utf8(output.stdout)?.trim().into())
    };
    let mut release = Command::new(env!("CARGO"));
    release.current_dir(env!("CARGO_MANIFEST_DIR")).args(["run", "--quiet", "--release", "--"]);
    run(release, "write")?;
    let debug = |tool| run(Command::new(env::current_exe()?), tool);
    let row = [debug("clones")?, debug("bytes")?, debug("harness")?];
    println!("| {} | {} |", entry.name, row.join(" | "));
    Ok(row)
}

fn play<K: Kind>(tool: &str, file: &str) -> Result<String> {
    let verdict = |is_caught| String::from(if is_caught { CAUGHT } else { PASSED });
    let harness = match tool {
        "clones" => return sync_test::catches(&inputs()?, K::clone, |state| state).map(verdict),
        "bytes" => {
            let save = |state: &K| rmp_serde::to_vec_named(state).expect("each kind can be saved");
            let load = |bytes: Vec<u8>| rmp_serde::from_slice(&bytes).expect("and restored");
            return sync_test::catches(&inputs()?, save, load).map(verdict);
        }
        "write" => harness::<K>().write_hash_file(file),
        _ => harness::<K>().hash_file(file),
    };
    match harness.run() {
        Ok(_) => Ok(PASSED.into()),
        Err(Failure::Diverged(found)) => {
            Ok(format!("{} at tick {}: {}", found.check, found.inputs.len(), found.detail))
        }
        Err(unchecked) => Err(unchecked.into()),
    }
}

/// The harness's own, drawn without playing any kind.
fn inputs() -> Result<Vec<u8>> {
    Ok(with_inputs(Harness::new(|_| (), |_, _| {})).run()?.inputs)
}
