//! `wingmate-server`, as an operator runs it.

use crate::support::*;
use serde_json::Value;
use std::time::Duration;
use wingmate_tests::rude::{Misbehaviour, misbehave};
use wingmate_tests::{http_get, metric};

pub fn metrics_address(server: &Running) -> String {
    server.address_after("metrics are at http://")
}

fn verdicts(sandbox: &Sandbox) -> Vec<Value> {
    let lines = sandbox.run("wingmate-replay verify data/replays --json").stdout;
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn wait_for_seconds_of_play(sandbox: &Sandbox, rooms: usize) {
    eventually("two seconds of play", || {
        std::thread::sleep(Duration::from_millis(300));
        let long_enough =
            verdicts(sandbox).iter().filter(|line| line["ticks"].as_u64() >= Some(120)).count();
        (long_enough >= rooms).then_some(())
    });
}

#[test]
fn bots_fill_rooms_and_every_replay_verifies_while_one_client_is_rude() {
    let sandbox = Sandbox::new();
    let (server, invite) = sandbox.serve("--metrics 127.0.0.1:0 --log-format json");
    let (address, runtime) = (metrics_address(&server), tokio::runtime::Runtime::new().unwrap());
    let bots = sandbox.start(
        "wingmate-server bots @invite --rooms 3 --players 2 --seconds 15 --game swarm --json",
    );
    let rude = Misbehaviour::ALL.map(|misbehaviour| {
        let (invite, seconds) = (
            invite.parse().unwrap(),
            if matches!(misbehaviour, Misbehaviour::FarFuture) { 3 } else { 60 },
        );
        runtime.spawn(async move {
            misbehave(&invite, misbehaviour, Duration::from_secs(seconds)).await
        })
    });
    let told = rude.map(|task| runtime.block_on(task).unwrap().unwrap_or("ignored".into()));
    for (told, expected) in
        told.iter().zip(["can't be read", "4096", "far faster", "ignored", "couldn't keep up"])
    {
        assert_has(told, expected);
    }
    let totals = bots.wait().exits(0).json();
    assert_eq!(
        ["connected", "desyncs", "disconnects"].map(|key| totals[key].as_u64().unwrap()),
        [6, 0, 0]
    );
    let played = eventually("their runs to end", || {
        let mut all = verdicts(&sandbox);
        all.retain(|line| line["game"] == "swarm" && line["verdict"] == "verified");
        (all.len() == 3).then_some(all)
    });
    assert!(
        played.iter().all(|line| line["players"].as_array().unwrap().len() == 2
            && line["score"].as_u64() > Some(0))
    );

    let metrics = http_get(&address, "/metrics").1;
    assert_eq!(metric(&metrics, "refusals_total{reason=\"unreadable\"}"), 2.0);
    assert!(metric(&metrics, "tick_lateness_seconds_count") > 300.0);
    assert_eq!([http_get(&address, "/health").0, http_get(&address, "/").0], [200, 404]);
    let log: Vec<Value> =
        server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(log.iter().any(|line| line["game"] == "swarm" && line["span"]["room"].is_string()));
    assert!(!(server.log() + &metrics).contains(invite.split(['/', '#']).nth(3).unwrap()));
}

#[cfg(unix)]
#[test]
fn a_stopped_server_finishes_its_replays_and_a_killed_one_leaves_them_intact() {
    for (signals, grace, verdict) in [
        (&["TERM"][..], 1, "verified"),
        (&["TERM", "TERM"], 900, "verified"),
        (&["INT"], 900, "verified"),
        (&["KILL"], 1, "unfinished"),
    ] {
        let sandbox = Sandbox::new();
        let (server, _) = sandbox.serve(&format!("--grace-seconds {grace} --metrics 127.0.0.1:0"));
        let _bots =
            sandbox.start("wingmate-server bots @invite --rooms 2 --players 1 --seconds 140");
        wait_for_seconds_of_play(&sandbox, 2);
        server.signal(signals[0]);
        if let Some(second) = signals.get(1) {
            eventually("it to say so", || {
                (http_get(&metrics_address(&server), "/health").0 == 503).then_some(())
            });
            server.signal(second);
        }
        let outcome = server.wait();
        let verdicts = verdicts(&sandbox);
        assert!(verdicts.iter().all(|line| line["verdict"] == verdict), "{signals:?} {verdicts:?}");
        if verdict == "verified" {
            assert_eq!(outcome.exits(0).stdout.lines().count(), 2);
        }
    }
}

#[test]
fn an_invite_outlasts_a_restart_until_the_secret_is_replaced() {
    let sandbox = Sandbox::new();
    let secret_and_key = |invite: &str| invite.rsplit('/').next().unwrap().to_owned();
    let [(first, one), (_second, two)] =
        [sandbox.serve(""), sandbox.serve("--public-address Games.example:9")];
    assert_eq!(two, format!("wingmate://games.example:9/{}", secret_and_key(&one)));
    #[cfg(unix)]
    for private in ["data/server.key", "invite"] {
        let mode = std::os::unix::fs::PermissionsExt::mode(
            &sandbox.path(private).metadata().unwrap().permissions(),
        );
        assert_eq!(mode & 0o777, 0o600);
    }
    let (address, key) = (one.split('/').nth(2).unwrap(), sandbox.read("data/server.key"));
    let taken = sandbox.run(&format!("wingmate-server --bind {address} --new-secret")).exits(1);
    assert_has(&taken.stderr, &format!("can't listen on UDP {address}"));
    assert_eq!(sandbox.read("data/server.key"), key, "a start that fails revokes nothing");
    drop(first);

    let (_third, three) = sandbox.serve("--new-secret");
    assert_eq!(three.split('#').nth(1), one.split('#').nth(1));
    let revoked = three.replace(&secret_and_key(&three), &secret_and_key(&one));
    assert_has(
        &sandbox.run(&format!("wingmate-server bots {revoked} --seconds 99")).exits(1).stderr,
        "secret is wrong",
    );
    assert_eq!(secret_and_key(&sandbox.serve("").1), secret_and_key(&three));

    let newer = key.replace("format = 1", "format = 2");
    sandbox.write("data/server.key", &newer);
    assert_has(
        &sandbox.run("wingmate-server --bind 127.0.0.1:0").exits(2).stderr,
        "from a newer Wingmate",
    );
    assert_eq!(sandbox.read("data/server.key"), newer);
}

#[test]
fn a_flag_comes_before_a_variable_and_that_before_the_file_however_it_was_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("etc/server.toml", "\u{FEFF}format = 1\r\n\r\n Public_Address = ' file.example '\r\nBIND='127.0.0.1:0'\r\ninvite-file = 'out/invite'\r\nlog-format = 'JSON'\r\nno-fair-hits = true\r\nmax-rooms = 3\r\n");
    let variable = [("WINGMATE_PUBLIC_ADDRESS", "variable.example")];
    for (flag, variables, host) in [
        ("", &[][..], "file"),
        ("", &variable, "variable"),
        ("--public-address flag.example", &variable, "flag"),
    ] {
        let server = sandbox
            .start_with(&format!("wingmate-server --config etc/server.toml {flag}"), variables);
        let invite = eventually("an invite", || {
            std::fs::read_to_string(sandbox.path("etc/out/invite")).ok()
        });
        assert_has(&invite, &format!("//{host}.example:"));
        server.wait_for_log("{\"timestamp\"");
        std::fs::remove_file(sandbox.path("etc/out/invite")).unwrap();
    }

    sandbox.write("bad.toml", "max-roms = 3\nplayers = 9\nlog-format = 'xml'\nnew-secret = true\nagones = 'perhaps'\n[limits]\n");
    let problems = sandbox.run("wingmate-server --config bad.toml").exits(2).stderr;
    for problem in [
        "bad.toml:1: `max-roms`: there is no such setting; did you mean `max-rooms`?",
        "bad.toml:2: `players`: 9 won't do: 9 is not in 1..=4",
        "bad.toml:3: `log-format`: \"xml\" won't do: give text or json",
        "bad.toml:4: `new-secret`: it can only be given as a flag",
        "bad.toml:5: `agones`: \"perhaps\" won't do",
        "bad.toml:6: `limits`: this file has no sections",
    ] {
        assert_has(&problems, problem);
    }
    sandbox.write("newer.toml", "format = 2\nwarp = 9");
    assert_has(
        &sandbox.run("wingmate-server --config newer.toml").exits(2).stderr,
        "from a newer Wingmate",
    );
}

#[test]
fn the_example_file_has_every_setting_with_its_real_default() {
    let (sandbox, example) = (
        Sandbox::new(),
        std::fs::read_to_string(repository().join("packaging/server.toml")).unwrap(),
    );
    let help = sandbox.run("wingmate-server -h").exits(0).stdout;
    let mut checked = 0;
    for entry in help.split("\n      --").skip(1) {
        let flag = entry.split_whitespace().next().unwrap();
        let default = entry
            .split_once("[default: ")
            .and_then(|(_, rest)| rest.split(']').next())
            .filter(|value| !value.contains(' '));
        let line = example.lines().find_map(|line| line.strip_prefix(&format!("#{flag} = ")));
        assert_eq!(line.is_none(), ["config", "new-secret"].contains(&flag), "{flag}");
        assert!(default.is_none_or(|default| line.unwrap().trim_matches('"') == default), "{flag}");
        checked += 1;
    }
    assert!(checked > 25);
    let uncommented: Vec<_> = example
        .lines()
        .map(|line| {
            line.strip_prefix('#')
                .filter(|rest| rest.starts_with(char::is_alphabetic))
                .unwrap_or(line)
        })
        .collect();
    sandbox.write("all.toml", uncommented.join("\n"));
    // Every value passes, and only then is the example's folder of packs found missing.
    assert_has(
        &sandbox
            .run("wingmate-server --config all.toml --bind 127.0.0.1:0 --packs nowhere")
            .exits(2)
            .stderr,
        "can't read the packs in nowhere",
    );
}

#[test]
fn extra_packs_are_offered() {
    let sandbox = Sandbox::new();
    sandbox.write("packs/mine/pack.toml", format!("{HEAD}stages.test.steps = {{ wait = 30 }}"));
    sandbox.run("wingmate-pack export packs/mine -o packs/backup.zip").exits(0);
    sandbox.write("packs/notes.zip", "no pack");
    let (server, _) = sandbox.serve("--packs packs");
    assert_has(&server.wait_for_log("notes.zip"), "backup.zip is named `test`, as another game is");
    let _bots = sandbox.start(
        "wingmate-server bots @invite --players 1 --game test --seconds 140 --data-dir guest",
    );
    assert_has(&server.wait_for_log("run 2 starts"), "game=\"test\"");
    assert_has(&sandbox.run("wingmate-server bots @invite --game tset").exits(1).stderr, "`tset`");

    sandbox.write("packs/other/pack.toml", "format = 1");
    assert_has(
        &sandbox.run("wingmate-server --bind 127.0.0.1:0 --packs packs").exits(2).stderr,
        "other has problems",
    );
}

#[test]
fn an_address_that_may_yet_come_free_exits_with_a_code_that_the_unit_retries() {
    let sandbox = Sandbox::new();
    let udp = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let tcp = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    // The address is kept for documentation, so no interface has it. Binding sends nothing.
    for flags in [
        format!("--bind {}", udp.local_addr().unwrap()),
        format!("--bind 127.0.0.1:0 --metrics {}", tcp.local_addr().unwrap()),
        "--bind 203.0.113.7:0".into(),
        "--bind 127.0.0.1:0 --metrics 203.0.113.7:0".into(),
    ] {
        assert_has(
            &sandbox.run(&format!("wingmate-server {flags}")).exits(1).stderr,
            "can't listen",
        );
    }
    let unit = std::fs::read_to_string(repository().join("packaging/wingmate-server.service"));
    let unit = unit.unwrap();
    assert_has(&unit, "\nRestart=on-failure\n");
    assert_has(&unit, "\nRestartPreventExitStatus=2\n");
}

#[test]
fn a_server_listens_on_ipv6_too() {
    let sandbox = Sandbox::new();
    let server =
        sandbox.start("wingmate-server --bind [::1]:0 --invite-file invite --players 1 --ticks 30");
    if std::net::UdpSocket::bind("[::1]:0").is_err() {
        return assert_has(&server.wait().stderr, "can't listen on UDP [::1]:0");
    }
    assert_has(&sandbox.invite(), "wingmate://[::1]:");
    sandbox.run("wingmate join @invite --bot --data-dir guest").exits(0);
    assert_eq!(server.wait().exits(0).json()["final_tick"], 30);
}
