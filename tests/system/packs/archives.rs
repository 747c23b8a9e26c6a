//! A pack as one file.

use crate::support::*;
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

const MANIFEST: &str = "format = 1\nname = 'gift'\nplay = 'a'\nstages.a.steps = [{ wait = 5 }]";

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in entries {
        archive.start_file(path, SimpleFileOptions::default()).unwrap();
        archive.write_all(contents).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn every_command_that_takes_a_pack_takes_a_zip_a_wmpack_and_a_folder_too_deep() {
    let sandbox = Sandbox::new();
    sandbox.write("outer/gift/pack.toml", MANIFEST);
    sandbox.write(
        "outer/gift/art/unused.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'/>",
    );
    sandbox.write(
        "Mac.ZIP",
        zip(&[
            ("__MACOSX/Gift/._pack.toml", b"x"),
            ("Gift\\Pack.toml", MANIFEST.as_bytes()),
            ("Gift/._a.toml", b"x"),
        ]),
    );
    sandbox.run("wingmate-pack export outer").exits(0);
    sandbox.run("wingmate-pack export gift.wmpack -o out.zip").exits(0);
    for (number, pack) in ["outer", "Mac.ZIP", "gift.wmpack", "out.zip"].into_iter().enumerate() {
        let report = sandbox.run(&format!("wingmate-pack check {pack} --json")).exits(0).json();
        assert_eq!(report["left_out"].as_array().unwrap().len(), usize::from(pack == "outer"));
        sandbox.run(&format!("wingmate-pack install {pack}")).exits(0);
        sandbox.run(&format!("wingmate-pack new copy{number} --from {pack}")).exits(0);
        sandbox.run(&format!("wingmate play {pack} --bot --ticks 3")).exits(0);
        sandbox.run(&format!("wingmate open {pack} --ticks 3")).exits(0);
        #[cfg(unix)]
        {
            let dropping = format!(r#"exec "$0"/wingmate "$PWD"/{pack} "$PWD"/other --ticks 3"#);
            sandbox.start_in_shell(&dropping).wait().exits(0);
        }
    }
    assert_has(
        &sandbox.run("wingmate-pack export out.zip -o out.zip").exits(2).stderr,
        "is the pack itself",
    );
    let verdict = sandbox.run("wingmate-replay verify out.zip");
    assert_has(&(verdict.stdout + &verdict.stderr), "it is a zip");
}

#[test]
fn a_zip_is_held_to_a_folders_limits_and_says_what_is_wrong_with_it() {
    let (sandbox, manifest) = (Sandbox::new(), ("pack.toml", MANIFEST.as_bytes()));
    for (bytes, cause) in [
        (zip(&[("notes.txt", b"")]), "it has no pack.toml"),
        (zip(&[("a/pack.toml", b""), ("b/pack.toml", b"")]), "more than one pack"),
        (zip(&[manifest, ("art/a.png", &vec![0; 65 << 20])]), "larger than 64 MiB"),
        (zip(&[manifest, ("/a.toml", b"")]), "can't be the name of a file"),
        (zip(&[manifest])[..60].into(), "bad.zip is not a pack"),
    ] {
        sandbox.write("bad.zip", bytes);
        assert_has(&sandbox.run("wingmate-pack install bad.zip").exits(2).stderr, cause);
    }
}

#[test]
fn verify_skips_what_macos_keeps_beside_a_replay_but_no_replay_of_such_a_name() {
    let sandbox = Sandbox::new();
    let (replay, _) =
        wingmate_replay::record_bots(&builtin("swarm"), wingmate_sim::Setup::seeded(1), 1, 9);
    sandbox.write("runs/a.wmr", &replay);
    sandbox.write("runs/._a.wmr", b"\0\x05\x16\x07Mac OS X");
    sandbox.write("runs/._b.wmr", &replay);
    let output = sandbox.run("wingmate-replay verify runs").exits(0).stdout;
    assert!(output.contains("._b.wmr") && !output.contains("._a.wmr"), "{output}");
}

#[test]
fn an_export_replaces_only_an_earlier_export_of_the_same_game() {
    let sandbox = Sandbox::new();
    sandbox.write("gift/pack.toml", MANIFEST);
    sandbox.write("other/pack.toml", MANIFEST.replace("gift", "other"));
    sandbox.run("wingmate-pack export other").exits(0);
    sandbox.write("notes.wmpack", "Dear diary");
    sandbox.write("photos.zip", zip(&[("a.jpg", b"x")]));
    sandbox.write("backup.zip", zip(&[("gift/pack.toml", MANIFEST.as_bytes()), ("a.jpg", b"x")]));
    sandbox.write("source.zip", zip(&[("pack.toml", MANIFEST.as_bytes()), ("a.toml", b"# x")]));
    for file in ["other.wmpack", "notes.wmpack", "photos.zip", "backup.zip", "source.zip"] {
        let read = || std::fs::read(sandbox.path(file)).unwrap();
        let before = read();
        let said = sandbox.run(&format!("wingmate-pack export gift -o {file}")).exits(2).stderr;
        assert_has(&said, "is not an earlier export of `gift`");
        assert_eq!(read(), before);
    }
    for (number, file) in ["a.zip", "a.zip", "a.wmpack", "a.wmpack"].into_iter().enumerate() {
        let manifest = format!("{MANIFEST}\n# {number}");
        sandbox.write("gift/pack.toml", &manifest);
        sandbox.run(&format!("wingmate-pack export gift -o {file}")).exits(0);
        let exported = wingmate_content::disk::StoredPack::read(&sandbox.path(file)).unwrap();
        assert_eq!(exported.files, files(&[("pack.toml", &manifest)]));
    }
}

#[test]
fn an_export_has_the_permissions_of_any_new_file() {
    let sandbox = Sandbox::new();
    sandbox.write("gift/pack.toml", MANIFEST);
    let permissions = |file| sandbox.path(file).metadata().unwrap().permissions();
    for file in ["a.zip", "a.wmpack"] {
        sandbox.run(&format!("wingmate-pack export gift -o {file}")).exits(0);
        assert_eq!(permissions(file), permissions("gift/pack.toml"));
    }
}
