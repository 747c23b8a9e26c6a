//! A server, its clients and the network between them.

use crate::client::Client;
use crate::conditions::Conditions;
use crate::dialer::AnyDialer;
use crate::pilots::{Pilot, PilotState};
use crate::wire::{SERVER, SimulatedNetwork, Uplink, Wires};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;
use tempfile::TempDir;
use tokio::runtime::Runtime;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep_until};
use wingmate_net::Link;
use wingmate_protocol::{Invite, JoinIntent, Party, Secret, Session, Stats};
use wingmate_room::{FinishedRun, RoomConfig};
use wingmate_server::{Limits, Metrics, PackCache, Server};
use wingmate_sim::Rules;
use wingmate_sim::math::Random;
use wingmate_store::DataDir;

/// A display that isn't quite in step with the ticks, as few are.
const FRAME: Duration = Duration::from_micros(16_683);

pub struct Rig {
    pub clients: Vec<Client>,
    pub seed: u64,
    pub invite: Invite,
    pub metrics: Arc<Metrics>,
    pub takes_knocks: Arc<AtomicBool>,
    /// Whether clients that come from now on use WebTransport.
    pub is_next_a_browser: bool,
    /// By client.
    next_frames: Vec<Instant>,
    rules: Arc<Rules>,
    network: SimulatedNetwork,
    random: Random,
    origin: Instant,
    stop: Option<oneshot::Sender<()>>,
    drain: Option<oneshot::Sender<Duration>>,
    runs: mpsc::Receiver<FinishedRun>,
    runtime: Runtime,
    data: TempDir,
}

/// Totals over all runs and all clients.
#[derive(Debug)]
pub struct Outcome {
    pub runs: Vec<FinishedRun>,
    pub desyncs: u32,
    pub reconnects: u32,
    pub inputs: u64,
    pub late_inputs: u64,
    pub mean_ticks_early: f64,
}

impl Rig {
    /// One room, as when a player hosts.
    pub fn new(config: RoomConfig, seed: u64) -> Rig {
        Rig::start(config, PackCache::default(), None, false, seed)
    }

    /// A server for many rooms.
    pub fn serving(config: RoomConfig, limits: Limits) -> Rig {
        Rig::offering(config, PackCache::default(), limits)
    }

    /// The same, with other games to choose from.
    pub fn offering(config: RoomConfig, packs: PackCache, limits: Limits) -> Rig {
        Rig::start(config, packs, Some(limits), false, 1)
    }

    pub fn serving_browsers(config: RoomConfig, limits: Limits) -> Rig {
        Rig::start(config, PackCache::default(), Some(limits), true, 1)
    }

    fn start(
        mut config: RoomConfig,
        packs: PackCache,
        limits: Option<Limits>,
        takes_browsers: bool,
        seed: u64,
    ) -> Rig {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_time()
            .start_paused(true)
            .build()
            .expect("a runtime");
        let _inside = runtime.enter();
        let (mut random, data) =
            (Random::seeded(seed), TempDir::new().expect("a folder for the server"));
        let network = SimulatedNetwork {
            wires: Arc::new(Mutex::new(Wires::new(random.next_u64()))),
            line: None,
        };
        let server = Server::bind_on(&network, SERVER, &DataDir(data.path().into()))
            .expect("the server starts")
            .offering(packs);
        let server = match limits {
            Some(limits) => server.for_many_rooms(limits),
            None => server,
        };
        let server = match takes_browsers {
            true => server.taking_browsers("https://example.org/".into()).expect("it has a key"),
            false => server,
        };
        let ((drain, drained), metrics) = (oneshot::channel(), server.metrics());
        let takes_knocks = server.takes_knocks();
        let grace = async { drained.await.unwrap_or_default() };
        let ((stop, stopped), (report, runs)) = (oneshot::channel(), mpsc::channel());
        let (rules, invite) = (config.game.pack.rules.clone(), server.invite().clone());
        (config.setup.seed, config.keeps_seed) = (seed, false);
        tokio::spawn(server.serve_and_drain(
            config,
            grace,
            async { drop(stopped.await) },
            move |run| drop(report.send(run)),
        ));
        let origin = Instant::now();
        Rig {
            clients: Vec::new(),
            seed,
            next_frames: Vec::new(),
            rules,
            invite,
            network,
            random,
            origin,
            stop: Some(stop),
            drain: Some(drain),
            metrics,
            takes_knocks,
            is_next_a_browser: takes_browsers,
            runs,
            runtime,
            data,
        }
    }

    /// With no `pilot` it is a spectator. Returns its index.
    pub fn join(&mut self, pilot: Option<Pilot>, conditions: Conditions) -> usize {
        self.come_with(self.invite.secret, JoinIntent::Join, pilot, conditions)
    }

    pub fn come_with(
        &mut self,
        secret: Secret,
        intent: JoinIntent,
        pilot: Option<Pilot>,
        conditions: Conditions,
    ) -> usize {
        let _inside = self.runtime.enter();
        let line = self.network.lock().add_line(conditions);
        let names = pilot.iter().map(|_| format!("Pilot {line}")).collect();
        let party = Party {
            token: Secret::generate().expect("a token"),
            names,
            ships: Vec::new(),
            bot: true,
            proof: None,
        };
        let (link, carry) = Link::over(
            AnyDialer::new(
                Arc::new(SimulatedNetwork { line: Some(line), ..self.network.clone() }),
                self.is_next_a_browser,
            ),
            Invite { secret, ..self.invite.clone() },
            party,
            intent,
        );
        tokio::spawn(carry);
        let mut session = Session::default();
        session.keep_replays();
        self.clients.push(Client {
            session,
            is_stalled: false,
            refreshes_a_frame: 1,
            dismissal: None,
            replays: vec![Vec::new()],
            events: None,
            rooms: None,
            gets_ready: true,
            has_pack: true,
            line,
            link,
            pilot_state: PilotState::new(pilot.unwrap_or(Pilot::Keys), self.random.fork()),
            clock_drift: conditions.clock_drift,
            readied_for: None,
        });
        self.next_frames.push(Instant::now() + FRAME * self.random.below(100) / 100);
        self.clients.len() - 1
    }

    /// Only the last to have joined can.
    pub fn leave(&mut self, client: usize) {
        assert_eq!(client + 1, self.clients.len());
        self.clients.pop();
        self.next_frames.pop();
    }

    /// Four players, whose run starts once all have joined.
    pub fn with_four(config: RoomConfig, pilot: Pilot, conditions: Conditions, seed: u64) -> Rig {
        let mut rig = Rig::new(RoomConfig { start_with: Some(4), ..config }, seed);
        (0..4).for_each(|_| _ = rig.join(Some(pilot), conditions));
        rig.run_until(30.0, |rig| rig.clients.iter().all(|client| client.session.view().is_some()));
        rig
    }

    pub fn run_for(&mut self, seconds: f64) -> &mut Rig {
        let end = self.now() + Duration::from_secs_f64(seconds);
        while self.next_frame(end) {}
        self
    }

    /// Returns how many seconds it took, and panics if that would be over `limit`.
    #[track_caller]
    pub fn run_until(&mut self, limit: f64, mut is_done: impl FnMut(&mut Rig) -> bool) -> f64 {
        let start = self.now();
        while !is_done(self) {
            assert!(
                self.next_frame(start + Duration::from_secs_f64(limit)),
                "it didn't happen in {limit} s"
            );
        }
        (self.now() - start).as_secs_f64()
    }

    /// Seconds until a client's screen shows its own ship in play, in step with the first client's.
    #[track_caller]
    pub fn time_until_in_play(&mut self, client: usize) -> f64 {
        self.run_until(30.0, |rig| {
            let (session, first) = (&rig.clients[client].session, rig.clients[0].confirmed().tick);
            let is_in_play = |world: &wingmate_sim::World| {
                session
                    .seats()
                    .iter()
                    .all(|&seat| world.present().any(|player| player.seat == seat))
            };
            session.confirmed().is_some_and(|world| first.since(world.tick) < 10)
                && session.view().is_some_and(|(world, _)| is_in_play(world) && world.tick > first)
        })
    }

    /// False if the time ran out first.
    fn next_frame(&mut self, end: Instant) -> bool {
        let next = self.next_frames.iter().copied().zip(0..).min().filter(|&(due, _)| due <= end);
        self.runtime.block_on(async { sleep_until(next.map_or(end, |(due, _)| due)).await });
        let Some((_, index)) = next else { return false };
        self.next_frames[index] += FRAME * self.clients[index].refreshes_a_frame;
        let (elapsed, _inside) = (self.now() - self.origin, self.runtime.enter());
        if !self.clients[index].is_stalled {
            self.clients[index].frame(elapsed, &self.rules);
        }
        true
    }

    fn now(&self) -> Instant {
        let _inside = self.runtime.enter();
        Instant::now()
    }

    pub fn set_outage(&mut self, client: usize, is_down: bool) -> &mut Rig {
        self.network.lock().lines[self.clients[client].line].is_down = is_down;
        self
    }

    pub fn set_conditions(&mut self, client: usize, conditions: Conditions) -> &mut Rig {
        self.network.lock().lines[self.clients[client].line].conditions = conditions;
        self
    }

    /// From now on, all that the server sends goes through one line with a deep queue.
    pub fn limit_uplink(&mut self, bytes_a_second: u64) -> &mut Rig {
        let _inside = self.runtime.enter();
        self.network.lock().uplink = Some(Uplink::new(bytes_a_second));
        self
    }

    /// How long each packet for a client has waited for that line, shortest first.
    pub fn uplink_waits(&self, client: usize) -> Vec<Duration> {
        let wires = self.network.lock();
        let all = wires.uplink.iter().flat_map(|uplink| &uplink.waits);
        let ours = all.filter(|(line, _)| *line == self.clients[client].line);
        let mut waits: Vec<Duration> = ours.map(|&(_, wait)| wait).collect();
        waits.sort();
        waits
    }

    /// All that the server has put on the wire for a client.
    pub fn bytes_sent_to(&self, client: usize) -> u64 {
        self.network.lock().lines[self.clients[client].line].bytes[1]
    }

    pub fn change_address(&mut self, client: usize) -> &mut Rig {
        self.network.lock().change_address(self.clients[client].line);
        self
    }

    /// Those who join from now on come from one address.
    pub fn share_one_address(&mut self) {
        self.network.lock().is_one_home = true;
    }

    /// As on SIGTERM.
    pub fn drain(&mut self, seconds: u64) -> &mut Rig {
        self.drain.take().map(|drain| drain.send(Duration::from_secs(seconds)));
        self
    }

    /// Those that have ended since it was last asked.
    pub fn ended_runs(&self) -> Vec<FinishedRun> {
        self.runs.try_iter().collect()
    }

    pub fn replays(&self) -> PathBuf {
        DataDir(self.data.path().into()).replays()
    }

    /// Runs, and returns the bytes a second that each client sent, and was sent, on the wire.
    pub fn traffic_of_each(&mut self, seconds: f64) -> Vec<[f64; 2]> {
        let counts = |rig: &Rig| -> Vec<[u64; 2]> {
            rig.network.lock().lines.iter().map(|line| line.bytes).collect()
        };
        let (before, after) = (counts(self), counts(self.run_for(seconds)));
        let rates = |(before, after): ([u64; 2], [u64; 2])| {
            [0, 1].map(|way| (after[way] - before[way]) as f64 / seconds)
        };
        before.into_iter().zip(after).map(rates).collect()
    }

    /// The most of those, each way.
    pub fn traffic_over(&mut self, seconds: f64) -> [f64; 2] {
        let rates = self.traffic_of_each(seconds);
        [0, 1].map(|way| rates.iter().map(|rate| rate[way]).fold(0.0, f64::max))
    }

    /// Stops the server. Every client must still have been there, and must agree with it.
    #[track_caller]
    pub fn finish(&mut self) -> Outcome {
        let cut_off: Vec<_> =
            self.clients.iter().filter_map(|client| client.dismissal.as_ref()).collect();
        assert!(cut_off.is_empty(), "{cut_off:?}");
        // Only so that the last hashes are sure to arrive in the second that a stopped server waits.
        (0..self.clients.len())
            .for_each(|client| _ = self.set_conditions(client, Conditions::default()));
        self.run_for(2.0).stop = None;
        let runs: Vec<FinishedRun> = self.run_for(3.0).ended_runs();
        let last = runs.last().map(|run| run.summary.final_hash);
        self.clients.iter().for_each(|client| assert_eq!(Some(client.confirmed().hash()), last));

        let total = |of: fn(Stats) -> u32| {
            self.clients.iter().map(|client| of(client.session.stats())).sum()
        };
        let counts = || runs.iter().map(|run| run.summary.counts);
        let inputs = counts().map(|counts| counts.inputs).sum();
        Outcome {
            desyncs: total(|stats| stats.desyncs),
            reconnects: total(|stats| stats.reconnects),
            inputs,
            late_inputs: counts().map(|counts| counts.late_inputs).sum(),
            mean_ticks_early: counts().map(|counts| counts.ticks_early).sum::<f64>()
                / inputs as f64,
            runs,
        }
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the rig's seed was {}", self.seed);
        }
    }
}
