//! Nothing in a pack can read outside it, hang the compiler or exhaust memory.

use super::problems::{problems_in, problems_in_pattern};
use crate::support::*;
use wingmate_content::{Pack, PackFiles, disk};
use wingmate_sim::codec;
use wingmate_sim::math::Random;

fn problems_in_svg(body: &str) -> String {
    let svg = format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>{body}</svg>");
    let manifest = format!("{HEAD}stages.test.steps = []");
    let pack =
        wingmate_content::Pack::compile(files(&[("pack.toml", &manifest), ("art/a.svg", &svg)]));
    let found = pack.map_or_else(|problems| problems.0, |pack| pack.warnings);
    found.first().map_or("none".into(), ToString::to_string)
}

#[test]
fn paths_cannot_leave_the_pack() {
    for path in [
        "../a.toml",
        "/etc/a.toml",
        "a/../../b.xml",
        "C:/a.toml",
        "a\\..\\b.toml",
        ".git/a.toml",
        "a\n.toml",
        "run.sh",
    ] {
        let bundle = codec::pack(&vec![(path, vec![0u8])]);
        assert_has(
            &PackFiles::from_bundle(&bundle).unwrap_err().to_string(),
            "can't be the name of a file",
        );
    }
    let found =
        problems_in(&[("more.toml", "guns.g = { pattern = '../outside.xml', bullet = 'shot' }")]);
    assert_has(&found, "the pack has no pattern `../outside.xml`");
}

#[cfg(unix)]
#[test]
fn links_are_refused() {
    for (link, target) in [("pack/secret.toml", "outside/secret.toml"), ("pack/more", "outside")] {
        let sandbox = Sandbox::new();
        sandbox.write("pack/pack.toml", HEAD);
        sandbox.write("outside/secret.toml", "");
        std::os::unix::fs::symlink(sandbox.path(target), sandbox.path(link)).unwrap();
        assert_has(
            &disk::read_whole_folder(&sandbox.path("pack")).unwrap_err().to_string(),
            "is a link",
        );
    }
}

#[test]
fn oversized_packs_and_compression_bombs_are_refused() {
    let error =
        |path, bytes| PackFiles::default().insert(path, vec![b' '; bytes]).unwrap_err().to_string();
    assert_has(&error("a.toml", 5 << 20), "rules are larger than 4 MiB");
    assert_has(&error("art/a.png", 65 << 20), "larger than 64 MiB");
    let bomb = codec::pack(&" ".repeat(70 << 20));
    assert_has(&PackFiles::from_bundle(&bomb).unwrap_err().to_string(), "larger than the limit");
}

#[test]
fn xml_entities_are_refused_and_an_external_dtd_is_never_read() {
    let body = "<bulletml><action label='top'><wait>1</wait></action></bulletml>";
    assert_eq!(
        problems_in_pattern(&format!("<!DOCTYPE bulletml SYSTEM 'no-such.dtd'>{body}")),
        "none"
    );
    let found = problems_in_pattern(&format!(
        "<!DOCTYPE bulletml [<!ENTITY a SYSTEM 'no-such.txt'>]>{body}"
    ));
    assert_has(&found, "XML entities are not allowed");
}

#[test]
fn deep_nesting_is_refused_without_overflowing_the_stack() {
    let deep = |open: &str, close: &str| open.repeat(40_000) + &close.repeat(40_000);
    assert_has(
        &problems_in_pattern(&format!("<bulletml>{}</bulletml>", deep("<action>", "</action>"))),
        "nested more than",
    );
    assert_has(
        &problems_in(&[("more.toml", &format!("a = {}", deep("[", "]")))]),
        "not valid TOML",
    );
    assert_has(
        &problems_in(&[("more.toml", &format!("[a{}]", ".a".repeat(40_000)))]),
        "more.toml:1",
    );
    let chain: String =
        (0..30_000).map(|n| format!("s{n}.steps = {{ call = 's{}' }}\n", n + 1)).collect();
    assert_eq!(
        problems_in(&[("more.toml", &format!("[scripts]\n{chain}s30000.steps = []"))]),
        "none"
    );
}

#[test]
fn a_small_pattern_cannot_compile_to_a_huge_one() {
    let speed = format!("<speed>$1{}</speed>", "+$1 ".repeat(120));
    let uses = "<fireRef label='f'/>".repeat(45_000);
    let found = problems_in_pattern(&format!(
        "<bulletml><action label='top'>{uses}</action><fire label='f'>{speed}<bullet/></fire></bulletml>"
    ));
    assert_has(&found, "patterns are too large");
}

#[test]
fn pictures_cannot_refer_outside_themselves() {
    assert_eq!(problems_in_svg("<g id='a'><circle r='2'/></g><use href='#a'/>"), "none");
    assert_has(
        &problems_in_svg("<use href='other.svg#a'/>"),
        "`other.svg#a` is outside this picture",
    );
    assert_has(
        &problems_in_svg("<rect style=\"fill: url('http://localhost/a')\"/>"),
        "is outside this picture",
    );
    let filter = "<svg xmlns='http://www.w3.org/2000/svg'><filter id='f'><feImage href='/etc/passwd'/></filter>
        <circle r='2' filter='url(#f)'/></svg>";
    assert_has(
        &wingmate_content::art::Drawing::resolve(filter, [0; 3]).unwrap().left_out[0],
        "`/etc/passwd` is not a picture in the pack",
    );
}

#[test]
fn a_huge_png_is_refused_by_its_header() {
    let mut bomb = Vec::new();
    let mut writer = png::Encoder::new(&mut bomb, 30_000, 30_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[]).unwrap();
    drop(writer);
    let mut files = files(&[("pack.toml", &format!("{HEAD}stages.test.steps = []"))]);
    files.insert("art/a.png", bomb).unwrap();
    assert_has(
        &Pack::compile(files).unwrap_err().to_string(),
        "the picture is 30000 by 30000 pixels",
    );
}

#[test]
fn a_packs_text_cannot_command_a_terminal() {
    let found = problems_in(&[(
        "more.toml",
        "\"\\u001b[2J\" = 1\nstages.b = { title = \"\\u001b[2J\", steps = [] }",
    )]);
    assert_has(&found, "holds a control character");
    assert!(!found.contains('\x1b'));
}

#[test]
fn mangled_games_are_refused_or_play_but_never_panic() {
    let mut random = Random::seeded(4);
    let (mut refused, mut played) = (0, 0);
    for pack in wingmate_content::builtin_names().map(builtin) {
        let rules = pack.files.rules_only();
        let listing: Vec<_> = rules.iter().collect();
        for _ in 0..40 {
            let (path, bytes) = listing[random.below(listing.len() as u32) as usize];
            let digits: Vec<usize> =
                (0..bytes.len()).filter(|&index| bytes[index].is_ascii_digit()).collect();
            let place = digits[random.below(digits.len() as u32) as usize];
            let splice = ["0", "-1", "999", "99999999999999999999", "0.00001", "", "\"", "$rand"]
                [random.below(8) as usize];
            let mut files = rules.clone();
            files
                .set(path, [&bytes[..place], splice.as_bytes(), &bytes[place + 1..]].concat())
                .unwrap();
            match wingmate_content::compile_rules(&files) {
                Ok(rules) => {
                    played += u32::from(
                        wingmate_replay::fuzz::run_case(&rules, random.next_u64()).unwrap() > 0,
                    )
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 20 && played > 20, "{refused} refused, {played} played");
}

#[test]
fn no_damage_to_a_picture_or_a_recording_takes_much_memory() {
    for folder in ["art", "sound"] {
        for file in
            std::fs::read_dir(repository().join("tests/samples").join(folder)).unwrap().flatten()
        {
            let (path, whole) = (
                format!("{folder}/ship.{}", file.path().extension().unwrap().display()),
                std::fs::read(file.path()).unwrap(),
            );
            for (at, byte) in
                (0..whole.len().min(160)).flat_map(|at| [0, 0x7F, 0xFF].map(|byte| (at, byte)))
            {
                let (mut damaged, mut files) = (
                    whole.clone(),
                    files(&[("pack.toml", &format!("{HEAD}stages.test.steps = []"))]),
                );
                damaged[at] = byte;
                files.set(&path, damaged).unwrap();
                let used = allocation_counter::measure(|| {
                    let sounds = wingmate_content::Pack::compile(files)
                        .map(|pack| pack.sounds)
                        .unwrap_or_default();
                    if let Some(wingmate_content::sound::ThemeSource::Recording(it)) =
                        sounds.theme("ship").map(|it| &it.source)
                    {
                        it.decode(|_| Ok(())).ok();
                    }
                });
                assert!(
                    used.bytes_max < 100 << 20,
                    "{file:?} with {byte} at {at}: {}",
                    used.bytes_max
                );
            }
        }
    }
}
