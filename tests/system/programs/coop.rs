use crate::support::*;
use wingmate_sim::TICKS_PER_SECOND;

/// A server and two bots' clients play for `seconds`. Returns the verifier's line and their reports.
pub fn play_together(
    sandbox: &Sandbox,
    flags: &str,
    seconds: u32,
) -> (serde_json::Value, [serde_json::Value; 2]) {
    let (server, invite) = sandbox
        .serve(&format!("--players 2 --seed 5 --ticks {} {flags}", seconds * TICKS_PER_SECOND));
    let ana = sandbox.start("wingmate join @invite --bot --name Ana --report ana.json --screenshot ana.png --data-dir ana");
    let ben = sandbox.start(&format!(
        "wingmate join {invite} --bot --name Ben --report ben.json --data-dir ben"
    ));
    let [served, ana, ben] = [server, ana, ben].map(|program| program.wait().exits(0));
    let verdict = sandbox.run("wingmate-replay verify data/replays --json").exits(0).json();

    let (summary, reports) =
        (served.json(), ["ana.json", "ben.json"].map(|name| sandbox.json(name)));
    assert_eq!(
        (&verdict["verdict"], &verdict["final_hash"]),
        (&"verified".into(), &summary["final_hash"])
    );
    for report in &reports {
        assert_eq!(
            (&report["final_hash"], &report["final_tick"]),
            (&summary["final_hash"], &verdict["ticks"])
        );
        assert_eq!((&report["desyncs"], &report["reconnects"]), (&0.into(), &0.into()));
    }
    let secret = invite.split(['/', '#']).nth(3).unwrap();
    assert!(
        [served, ana, ben]
            .iter()
            .all(|outcome| !(outcome.stdout.clone() + &outcome.stderr).contains(secret))
    );
    (verdict, reports)
}

#[test]
fn a_server_and_two_clients_play_barrage_and_all_agree_with_the_verifier() {
    let sandbox = Sandbox::new();
    let (verdict, reports) = play_together(&sandbox, "", 30);
    assert!(verdict["ticks"] == 1800 && verdict["score"].as_u64().unwrap() > 2000, "{verdict}");
    for report in reports {
        let count = |key: &str| report[key].as_u64().unwrap();
        assert!(count("full_snapshots") >= 10 && count("delta_snapshots") >= 450, "{report}");
    }
    let picture =
        png::Decoder::new(std::io::Cursor::new(std::fs::read(sandbox.path("ana.png")).unwrap()));
    assert_eq!(picture.read_info().unwrap().info().size(), (1280, 720));
    assert!(
        sandbox.path("ana.png").metadata().unwrap().len() > 100_000,
        "a blank picture would be tiny"
    );
}

#[test]
fn each_of_the_other_games_is_played_over_quic_and_its_replay_verifies() {
    std::thread::scope(|scope| {
        for (game, from) in
            [("asteroids", "belt"), ("swarm", "hive"), ("sortie", "orbit"), ("outpost", "wood")]
        {
            scope.spawn(move || {
                let (verdict, _) = play_together(
                    &Sandbox::new(),
                    &format!("--game {game} --from {from} --difficulty easy"),
                    15,
                );
                assert!(
                    verdict["game"] == game && verdict["score"].as_u64().unwrap() > 0,
                    "{verdict}"
                );
            });
        }
    });
}

#[test]
fn a_high_score_survives_a_restart_and_links_to_its_replay() {
    let sandbox = Sandbox::new();
    // Two copies of the game share the folder, and a bot's run doesn't count.
    sandbox.write("gift/pack.toml", format!("{HEAD}actors.gift = {{ points = 25, pickup = {{}} }}\nstages.test.steps = [{{ spawn = 'gift', x = 0.5, y = 0.875 }}, {{ wait = 9 }}]"));
    let runs = [1, 2].map(|seed| {
        sandbox.start(&format!("wingmate play gift --seed {seed} --ticks 100 --name Zoë"))
    });
    runs.into_iter().for_each(|run| drop(run.wait().exits(0)));
    sandbox.run("wingmate play gift --ticks 100 --bot").exits(0);

    let scores = sandbox.high_scores("test");
    assert_eq!(scores.len(), 2);
    for score in scores {
        let verdict = sandbox
            .run(&format!("wingmate-replay verify data/replays/{} --json", score.replay.unwrap()))
            .exits(0)
            .json();
        assert!(score.score == 25 && verdict["score"] == 25 && score.names == ["Zoë"]);
    }
}

#[test]
fn a_host_plays_with_a_guest_and_a_spectator() {
    let sandbox = Sandbox::new();
    let host = sandbox.start("wingmate host barrage --bind 127.0.0.1:0 --invite-file invite --players 2 --ticks 240 --bot --report host.json");
    sandbox.invite();
    let watcher = sandbox.start(
        "wingmate join @invite --spectate --ticks 100 --report watcher.json --data-dir watcher",
    );
    sandbox.run("wingmate join @invite --bot --report guest.json --data-dir guest").exits(0);
    host.wait().exits(0);
    watcher.wait().exits(0);
    let verdict = sandbox.run("wingmate-replay verify data/replays --json").exits(0).json();
    assert_eq!(
        [&sandbox.json("host.json")["final_hash"], &sandbox.json("guest.json")["final_hash"]],
        [&verdict["final_hash"]; 2]
    );
    assert_eq!(verdict["players"].as_array().unwrap().len(), 2);
    assert!(sandbox.json("watcher.json")["final_tick"].as_u64().unwrap() >= 100);
}

#[test]
fn playing_alone_is_recorded_has_no_late_input_and_can_be_watched() {
    let sandbox = Sandbox::new();
    sandbox
        .run("wingmate play barrage --from reef:anemone --bot --ticks 300 --report solo.json")
        .exits(0);
    let (verdict, report) = (
        sandbox.run("wingmate-replay verify data/replays --json").exits(0).json(),
        sandbox.json("solo.json"),
    );
    assert_eq!(
        (&report["final_hash"], &report["late_inputs"], &verdict["practice"]),
        (&verdict["final_hash"], &0.into(), &true.into())
    );
    sandbox
        .run(&format!(
            "wingmate watch {} --ticks 250 --screenshot seen.png",
            verdict["file"].as_str().unwrap()
        ))
        .exits(0);
    assert!(sandbox.path("seen.png").exists());
}

#[test]
fn a_wrong_fingerprint_or_secret_is_refused_with_its_reason() {
    let sandbox = Sandbox::new();
    let (server, invite) = sandbox.serve("");
    let (front, fingerprint) = invite.split_once('#').unwrap();
    let zeros = "0".repeat(32);
    let refusal =
        |invite: String| sandbox.run(&format!("wingmate join {invite} --bot")).exits(1).stderr;
    assert_has(
        &refusal(format!("{front}#{zeros}")),
        "the server's key doesn't match the invite's fingerprint",
    );
    assert_has(
        &refusal(format!("{}{zeros}#{fingerprint}", &front[..front.len() - 32])),
        "the invite's secret is wrong",
    );
    server.wait_for_log("for this machine only");
}

#[test]
fn silence_is_explained() {
    let (sandbox, silent) = (Sandbox::new(), std::net::UdpSocket::bind("127.0.0.1:0").unwrap());
    let invite = format!("wingmate://{}/{1}#{1}", silent.local_addr().unwrap(), "0".repeat(32));
    assert_has(&sandbox.run(&format!("wingmate join {invite} --bot")).exits(1).stderr, "firewall");
}

#[test]
fn a_replay_that_cannot_be_written_is_reported_and_play_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.write("data/replays", "a file where the folder should be");
    let outcome = sandbox.run("wingmate play barrage --bot --ticks 70 --report solo.json").exits(0);
    assert_has(&outcome.stderr, "this run is not recorded");
    assert_eq!(sandbox.json("solo.json")["final_tick"], 70);
}

/// Forwards one client's packets to the server and back, after what the conditions do to them.
async fn relay(front: tokio::net::UdpSocket, server: String, seed: u64) {
    let (front, back) = (
        std::sync::Arc::new(front),
        std::sync::Arc::new(tokio::net::UdpSocket::bind("127.0.0.1:0").await.unwrap()),
    );
    let (server, mut random) = (server.parse().unwrap(), wingmate_sim::math::Random::seeded(seed));
    let (mut up, mut down, mut client) = ([0; 2048], [0; 2048], server);
    loop {
        let (packet, socket, to) = tokio::select! {
            Ok((length, from)) = front.recv_from(&mut up) => {
                client = from;
                (up[..length].to_vec(), &back, server)
            }
            Ok((length, _)) = back.recv_from(&mut down) => (down[..length].to_vec(), &front, client),
        };
        for delay in wingmate_tests::Conditions::bad().fate(&mut random) {
            let (packet, socket) = (packet.clone(), socket.clone());
            tokio::spawn(async move {
                tokio::time::sleep(delay).await;
                socket.send_to(&packet, to).await
            });
        }
    }
}

#[test]
fn the_real_programs_agree_through_a_lossy_relay_and_each_guest_has_the_replay() {
    let (sandbox, runtime) = (
        Sandbox::new(),
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap(),
    );
    let (server, invite) = sandbox.serve("--game swarm --difficulty easy --players 2 --ticks 900");
    let address = invite.split('/').nth(2).unwrap();
    let guests = [1, 2].map(|guest| {
        let front = runtime.block_on(tokio::net::UdpSocket::bind("127.0.0.1:0")).unwrap();
        let relayed = invite.replace(address, &front.local_addr().unwrap().to_string());
        runtime.spawn(relay(front, address.into(), guest));
        sandbox.start(&format!(
            "wingmate join {relayed} --bot --report {guest}.json --data-dir {guest}"
        ))
    });
    let wait = runtime.spawn_blocking(|| {
        (guests.map(|guest| guest.wait().exits(0)), server.wait().exits(0).json()).1
    });
    let summary = runtime.block_on(wait).unwrap();
    for guest in [1, 2] {
        let (report, verdict) = (
            sandbox.json(&format!("{guest}.json")),
            sandbox.run(&format!("wingmate-replay verify {guest}/replays --json")).exits(0).json(),
        );
        assert_eq!(
            [&report["final_hash"], &verdict["final_hash"], &report["desyncs"]],
            [&summary["final_hash"], &summary["final_hash"], &0.into()]
        );
    }
}
