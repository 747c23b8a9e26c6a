//! `wingmate-replay verify` as a whole process, beside bare `step` and hash, and on two cores.

use crate::games::{BotRun, packs};
use crate::table::Table;
use crate::timing;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use tempfile::TempDir;
use wingmate_sim::TICKS_PER_SECOND;
use wingmate_tests::Goal;

const HALF_AN_HOUR: u32 = 30 * 60 * TICKS_PER_SECOND;
const TWO_MINUTES: u32 = 2 * 60 * TICKS_PER_SECOND;
const FILES_A_GAME: usize = 40;

pub fn run(table: &mut Table) {
    let folder = TempDir::new().unwrap();
    whole_runs(table, folder.path());
    many_files(table, &folder.path().join("many"));
}

fn whole_runs(table: &mut Table, folder: &Path) {
    for pack in packs() {
        let (run, file) = (BotRun::of(&pack, HALF_AN_HOUR), folder.join("whole.wmr"));
        fs::write(&file, run.record(|_| {})).unwrap();
        let [process, bare] =
            timing::best_of(9, [&mut || verify(&file, 2), &mut || run.step_and_hash()]);
        let seconds = run.inputs.len() as u32 / TICKS_PER_SECOND;
        let work =
            format!("`verify`, {}:{:02} of {}", seconds / 60, seconds % 60, pack.rules.title);
        let (ours, speed) =
            (format!("{:.0} ms", process / 1e6), f64::from(seconds) * 1e9 / process);
        table.compared(&work, &ours, "Real time", speed, Goal::AtLeast(5000.0));
        let beside = format!("Bare `step` and hash: {:.0} ms", bare / 1e6);
        table.compared(&work, &ours, &beside, process / bare, Goal::AtMost(1.25));
    }
}

fn many_files(table: &mut Table, folder: &Path) {
    fs::create_dir(folder).unwrap();
    for pack in packs() {
        let replay = BotRun::of(&pack, TWO_MINUTES).record(|_| {});
        for copy in 0..FILES_A_GAME {
            fs::write(folder.join(format!("{copy}-{}.wmr", pack.rules.name)), &replay).unwrap();
        }
    }
    let [one, two] = timing::best_of(3, [&mut || verify(folder, 1), &mut || verify(folder, 2)]);
    table.compared(
        &format!(
            "`verify`, {} two-minute files, two threads",
            fs::read_dir(folder).unwrap().count()
        ),
        &format!("{:.2} s", two / 1e9),
        &format!("One thread: {:.2} s", one / 1e9),
        one / two,
        Goal::AtLeast(1.8),
    );
}

fn verify(path: &Path, threads: u32) {
    let bench = std::env::current_exe().unwrap();
    let program = bench.ancestors().nth(2).unwrap().join("wingmate-replay");
    let mut command = Command::new(program);
    command.arg("verify").arg(path).env("RAYON_NUM_THREADS", threads.to_string());
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
    assert!(status.expect("`scripts/bench` builds wingmate-replay").success(), "it must verify");
}
