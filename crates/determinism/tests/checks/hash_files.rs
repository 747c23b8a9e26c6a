use crate::support::*;
use std::fs;
use wingmate_determinism::{Check, HashFile, Trace};

const OURS: Build = Build { bonus: 0, cars: 2 };
const THEIRS: Build = Build { bonus: 10, cars: 2 };
/// Never written again: later builds must go on reading it, and hashing as it did.
const FORMAT_1: &str = include_str!("format-1.hashes");

fn error_in(text: impl AsRef<[u8]>) -> String {
    HashFile::parse(text.as_ref()).unwrap_err().to_string()
}

#[test]
fn a_stored_file_passes_its_own_build_and_fails_another() {
    let file = HashFile::parse(FORMAT_1.as_bytes()).unwrap();
    assert_eq!(file.to_string(), FORMAT_1);
    let trace = file.find("race", 1).unwrap();
    trace.compare(&OURS, &[1; 5]).unwrap();
    assert_eq!(
        trace.compare(&THEIRS, &[1; 5]).unwrap_err().to_string(),
        "with seed 1, the run in the hash file diverged at tick 3: places[1] is 13 here and 3 there"
    );
    for ticks in [4, 6] {
        let detail = trace.compare(&OURS, &vec![1; ticks]).unwrap_err().detail;
        assert_eq!(detail, format!("it has {ticks} ticks here and 5 there"));
    }
}

#[test]
fn a_trace_says_as_much_as_it_has_room_for() {
    let [ours, theirs] = [0, 10].map(|bonus| Build { bonus, cars: 100 });
    for (room, words) in
        [(20_000, "places[99] is 13"), (1000, "places[..] differs"), (0, "its hash is")]
    {
        let traces = vec![Trace::record(&ours, "race", 1, &[1; 5], room).unwrap()];
        let text = HashFile { traces }.to_string();
        assert!(text.len() < room + 300);
        let file = HashFile::parse(text.as_bytes()).unwrap();
        let found = file.traces[0].compare(&theirs, &[1; 5]).unwrap_err();
        assert!(found.found_at == 3 && found.detail.starts_with(words), "{found}");
    }
}

#[test]
fn a_file_may_have_been_through_windows() {
    let text = format!("\u{feff}{}\r\n", FORMAT_1.replace('\n', "\r\n"));
    let [edited, plain] = [&text, FORMAT_1].map(|it| HashFile::parse(it.as_bytes()).unwrap());
    assert_eq!(edited, plain);
}

#[test]
fn a_bad_file_says_what_is_wrong() {
    assert!(error_in("").starts_with("it isn't a hash file"));
    assert!(error_in(b"\xff\xfew\0").starts_with("it isn't a hash file"));
    let short: Vec<&str> = FORMAT_1.lines().take(4).collect();
    assert_eq!(
        error_in(short.join("\n")),
        "line 4 is damaged: it ends before tick 2 of 5; write the file again"
    );
    assert!(error_in(FORMAT_1.replace("[[0,", "[[9,")).contains("its run has no field 9"));
    let endless = FORMAT_1.replace("\"ticks\":5", &format!("\"ticks\":{}", usize::MAX));
    assert!(error_in(endless).contains("it ends before tick 6"));
}

#[test]
fn no_cut_or_changed_byte_hides_a_divergence() {
    for at in 0..FORMAT_1.len() {
        let changed = b"9\"\n\xff".map(|byte| {
            let mut bytes = FORMAT_1.as_bytes().to_vec();
            bytes[at] = byte;
            bytes
        });
        for bytes in changed.iter().map(Vec::as_slice).chain([&FORMAT_1.as_bytes()[..at]]) {
            for trace in HashFile::parse(bytes).unwrap_or_default().traces {
                let detail = trace.compare(&THEIRS, &[1; 5]).unwrap_err().detail;
                assert!(!detail.contains("panicked"), "{detail}");
            }
        }
    }
}

#[test]
fn a_newer_or_foreign_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("race.hashes");
    for (text, words) in [
        (
            "wingmate-determinism hashes, format 2\n?",
            "race.hashes: it has format 2, and this build",
        ),
        ("my notes", "race.hashes: it isn't a hash file"),
    ] {
        fs::write(&path, text).unwrap();
        assert_unchecked(OURS.harness().hash_file(&path).run(), words);
        assert_unchecked(OURS.harness().write_hash_file(&path).run(), words);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_harness_compares_with_the_file_that_another_wrote() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("race.hashes");
    assert_unchecked(OURS.harness().hash_file(&path).run(), "no such file; run the test with");
    OURS.harness().write_hash_file(&path).assert();
    assert!(OURS.harness().hash_file(&path).run().unwrap().checks.contains(&Check::HashFile));
    let found = diverged(THEIRS.harness().hash_file(&path).run());
    assert_eq!(found.detail, "places[1] is 13 here and 3 there");
    assert_unchecked(OURS.harness().inputs([2; 5]).hash_file(&path).run(), "other inputs");
}
