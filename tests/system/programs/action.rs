//! The scripts of the GitHub Action, with a stand-in for `gh`.

use crate::support::*;

fn run(sandbox: &Sandbox, before: &str, script: &str) -> Outcome {
    let action = repository().join(".github/actions/check-packs");
    sandbox.start_in_shell(&format!("{before} python3 '{}'/{script}", action.display())).wait()
}

#[test]
fn it_annotates_each_pack_and_keeps_their_text_from_being_a_command() {
    let (sandbox, head) = (Sandbox::new(), "format = 2\nname = 'test'\nplay = 'test'\n");
    sandbox.write("good/pack.toml", format!("{head}stages.test.steps = {{ wait = 50 }}"));
    sandbox.write(
        "a,b/pack.toml",
        format!("{head}stages.test.steps = {{ spawn = \"9% ::add-mask::x\" }}"),
    );
    sandbox.write(
        "mute/pack.toml",
        format!("{head}stages.test.steps = [{{ win = true }}, {{ say = 'Hi' }}]"),
    );
    let check = |packs: &str| {
        let inputs =
            "FUZZ_SECONDS=1 SEED= REQUIRE='stages, speeches' STRICT=false GITHUB_SHA=000000ff00";
        run(
            &sandbox,
            &format!("PATH=\"$0:$PATH\" PACKS='{packs}' {inputs}"),
            "check_packs.py out corpus",
        )
    };
    assert_has(
        &check("good\r\n\n").exits(0).stdout,
        "::notice file=good/pack.toml::Nothing diverged on seeds 255..",
    );
    let log = check("a,b\nmute\nlost\ngood").exits(1).stdout;
    assert_has(&log, "::error file=a%2Cb/pack.toml,line=4::");
    assert_has(&log, "9%25");
    assert_has(&log, "::error file=mute/pack.toml::Never reached, speeches: \"Hi\"");
    assert_has(&log, "::error file=lost::");
    assert!(
        log.lines().all(|line| ["::error ", "::warning ", "::notice "]
            .iter()
            .any(|it| line.starts_with(it))),
        "{log}"
    );
    assert_has(&sandbox.read("out/2/junit.xml"), "failures=\"1\"");
    assert!(sandbox.path("corpus/4/test.corpus").exists());
}

#[test]
fn it_downloads_the_release_that_it_belongs_to_and_checks_its_sum() {
    let sandbox = Sandbox::new();
    sandbox.write("mock/gh", "#!/bin/sh\necho \"$@\" >asked; cp -r release got");
    sandbox.write("wingmate-9/bin/wingmate-replay", "");
    let publish = "chmod +x mock/gh; mkdir release; tar -czf release/wingmate-9-linux-$(uname -m).tar.gz wingmate-9";
    sandbox
        .start_in_shell(&format!("{publish}; cd release; sha256sum wingmate* >SHA256SUMS"))
        .wait()
        .exits(0);
    let download = |before: &str| {
        run(&sandbox, &format!("{before} VERSION= PATH=\"$PWD/mock:$PATH\""), "download.py got")
    };
    assert_eq!(download("ACTION_REF=v9.0.0").exits(0).stdout, "got/wingmate-9/bin\n");
    assert_has(&sandbox.read("asked"), "-- v9.0.0\n");
    let spoilt = download("echo >>$(ls release/*.gz); ACTION_REF=main").exits(1);
    assert_has(&spoilt.stderr, "doesn't match the release's SHA256SUMS");
    assert_has(&sandbox.read("asked"), "got --\n");
}
