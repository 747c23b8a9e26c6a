//! `bots`: a load of real clients with no window.

use anyhow::{Result, ensure};
use clap::value_parser;
use parking_lot::Mutex;
use serde::Serialize;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;
use tokio::task::{JoinHandle, JoinSet};
use tokio::time::{Instant, MissedTickBehavior, interval_at};
use wingmate_bot::Bot;
use wingmate_content::disk::Library;
use wingmate_content::{Pack, find_mode};
use wingmate_net::Link;
use wingmate_net::quic::{QuicDialer, Udp};
use wingmate_protocol::{
    Choice, Invite, JoinIntent, LinkEvent, Party, Phase, Secret, Session, Time,
};
use wingmate_room::find_game;
use wingmate_server::read_invite;
use wingmate_sim::{Controls, Difficulty, MAX_SEATS};

const FRAME: Duration = Duration::from_micros(16_667);
/// Rooms open one after another, as they would with people.
const STAGGER: Duration = Duration::from_micros(21_300);
/// A bot thinks ten times a second, about as often as a person changes keys.
const TICKS_PER_THOUGHT: u32 = 6;
/// How long it waits for the lobby to show what it has asked for, before it asks again.
const REQUEST_INTERVAL: Time = Time::millis(500);

#[derive(clap::Args)]
pub struct Args {
    /// wingmate://..., or @FILE to read it from a file. A room's invite fills only that room
    invite: String,
    /// How many rooms to open
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=4096))]
    rooms: u32,
    /// How many bots go in each
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u8).range(1..=MAX_SEATS as i64))]
    players: u8,
    /// They start new runs until this time is up
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    seconds: u32,
    /// One of the server's games [default: its first]
    #[arg(long)]
    game: Option<String>,
    /// easy, normal or hard [default: the server's]
    #[arg(long, value_name = "LEVEL")]
    difficulty: Option<Difficulty>,
    /// One of that game's modes [default: the server's]
    #[arg(long, value_name = "NAME")]
    mode: Option<String>,
    /// Start each run at a stage, or at a boss phase in it
    #[arg(long, value_name = "STAGE[:PHASE]")]
    from: Option<String>,
    /// Print the totals as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Totals {
    /// Bots that got into their room.
    connected: u32,
    desyncs: u32,
    /// Times that a bot's connection ended or was cut after that.
    disconnects: u32,
    /// Summed over bots, as are the rest.
    ticks: u64,
    late_inputs: u32,
}

struct Load {
    args: Args,
    invite: Invite,
    library: Library,
    started: Instant,
    /// One copy serves them all.
    pack: Mutex<Option<Arc<Pack>>>,
    totals: Mutex<Totals>,
}

pub async fn run(args: Args, library: Library) -> Result<ExitCode> {
    let invite = read_invite(&args.invite)?;
    ensure!(
        invite.is_for_a_server() || args.rooms == 1,
        "that invite admits to one room only; --rooms needs the server's"
    );
    let load = Arc::new(Load {
        args,
        invite,
        library,
        started: Instant::now(),
        pack: Mutex::default(),
        totals: Mutex::default(),
    });
    let rooms: JoinSet<_> =
        (0..load.args.rooms).map(|number| fill_room(load.clone(), number)).collect();
    let mut failures: Vec<String> = rooms
        .join_all()
        .await
        .into_iter()
        .filter_map(Result::err)
        .map(|error| format!("{error:#}"))
        .collect();
    failures.sort();
    for alike in failures.chunk_by(PartialEq::eq) {
        tracing::error!(rooms = alike.len(), "{}", alike[0]);
    }
    let (totals, wanted) = (load.totals.lock(), load.args.rooms * u32::from(load.args.players));
    let Totals { connected, desyncs, disconnects, ticks, .. } = *totals;
    let summary = match load.args.json {
        true => serde_json::to_string(&*totals)?,
        false => format!(
            "{connected} of {wanted} bots connected and played {ticks} ticks, with {desyncs} desyncs and {disconnects} disconnects"
        ),
    };
    std::io::Write::write_all(&mut std::io::stdout(), format!("{summary}\n").as_bytes())?;
    let is_clean = failures.is_empty() && (connected, desyncs, disconnects) == (wanted, 0, 0);
    Ok(ExitCode::from(u8::from(!is_clean)))
}

async fn fill_room(load: Arc<Load>, number: u32) -> Result<()> {
    let mut pilots = Vec::new();
    let outcome = fly(&load, number, &mut pilots).await;
    let mut link_tasks = Vec::new();
    for Pilot { session, ticks, disconnects, link_task, .. } in pilots {
        let (mut totals, stats) = (load.totals.lock(), session.stats());
        totals.connected += u32::from(!session.seats().is_empty());
        totals.desyncs += stats.desyncs;
        totals.disconnects += disconnects;
        totals.late_inputs += stats.late_inputs;
        totals.ticks += ticks;
        link_tasks.push(link_task);
    }
    for link_task in link_tasks {
        link_task.await?;
    }
    outcome
}

async fn fly(load: &Load, number: u32, pilots: &mut Vec<Pilot>) -> Result<()> {
    let (args, mut bot) = (&load.args, Bot::default());
    let mut frames = interval_at(load.started + STAGGER * number, FRAME);
    frames.set_missed_tick_behavior(MissedTickBehavior::Skip);
    let end = load.started + Duration::from_secs(args.seconds.into());
    while frames.tick().await < end {
        match pilots.first().map(|first| first.session.room_secret()) {
            None if load.invite.is_for_a_server() => {
                let (name, game) =
                    (format!("Bots {}", number + 1), args.game.clone().unwrap_or_default());
                pilots.push(Pilot::new(
                    load.invite.clone(),
                    JoinIntent::Open { name, is_public: false, game },
                )?);
            }
            None => pilots.push(Pilot::new(load.invite.clone(), JoinIntent::Join)?),
            Some(Some(secret)) if pilots.len() < usize::from(args.players) => {
                pilots
                    .push(Pilot::new(Invite { secret, ..load.invite.clone() }, JoinIntent::Join)?);
            }
            Some(_) => {}
        }
        let now = Time::from(load.started.elapsed());
        pilots.iter_mut().try_for_each(|pilot| pilot.frame(now, load, &mut bot))?;
    }
    Ok(())
}

struct Pilot {
    session: Session,
    link: Link<quinn::Connection>,
    link_task: JoinHandle<()>,
    controls: Controls,
    next_request: Time,
    ticks: u64,
    disconnects: u32,
}

impl Pilot {
    fn new(invite: Invite, intent: JoinIntent) -> Result<Pilot> {
        let (token, names) = (Secret::generate()?, vec!["Bot".into()]);
        let party = Party { token, names, ships: Vec::new(), bot: true, proof: None };
        let (link, task) = Link::over(QuicDialer::new(Arc::new(Udp)), invite, party, intent);
        let mut session = Session::default();
        session.keep_replays();
        Ok(Pilot {
            session,
            link,
            link_task: tokio::spawn(task),
            controls: Controls::default(),
            next_request: Time(0),
            ticks: 0,
            disconnects: 0,
        })
    }

    fn frame(&mut self, now: Time, load: &Load, bot: &mut Bot) -> Result<()> {
        while let Some(event) = self.link.poll() {
            let is_in_a_room = !self.session.seats().is_empty();
            self.disconnects += u32::from(is_in_a_room && !matches!(event, LinkEvent::Message(_)));
            match event {
                LinkEvent::Message(message) => self.session.receive(now, message)?,
                LinkEvent::Interrupted => {}
                LinkEvent::Ended(why) => return Err(why.into()),
            }
        }
        let session = &mut self.session;
        if session.game_needed().is_some() || session.fetch_progress().is_some() {
            find_game(session, &mut load.pack.lock(), &load.library)?;
        }
        if let Some(line) = session.take_chat().into_iter().find(|line| line.seat.is_none()) {
            // Before any run, the server speaks only to refuse a choice.
            ensure!(
                session.status().phase != Phase::Lobby || !line.name.is_empty(),
                "the server says: {}",
                line.text
            );
        }
        session.advance(now, |seat, world, rules| {
            self.ticks += 1;
            if (world.tick.0 + seat.index() as u32).is_multiple_of(TICKS_PER_THOUGHT) {
                self.controls = bot.controls(world, rules, seat);
            }
            self.controls
        });
        drop((session.take_events(), session.take_replay_bytes()));
        self.get_ready(now, load);
        self.session.take_outbox().into_iter().for_each(|message| self.link.send(message));
        Ok(())
    }

    fn get_ready(&mut self, now: Time, load: &Load) -> Option<()> {
        let (args, session, status) = (&load.args, &self.session, self.session.status());
        let own = status.pilots.iter().find(|pilot| session.seats().contains(&pilot.seat))?;
        let is_between_runs = status.phase == Phase::Lobby
            || (matches!(status.phase, Phase::Ended { .. })
                && (session.view().is_none() || session.is_settled()));
        if own.ready
            || !is_between_runs
            || now < self.next_request
            || status.pilots.len() < usize::from(args.players)
        {
            return None;
        }
        // The room answers with the pack's own spelling.
        let rules = load.pack.lock().as_ref()?.rules.clone();
        let mode = args.mode.clone().map(|name| match find_mode(&rules, &name) {
            Ok(mode) => rules.modes[mode.unwrap_or_default()].name.clone(),
            Err(_) => name,
        });
        let wanted = Choice {
            game: status.choice.game.clone(),
            difficulty: args.difficulty.unwrap_or(status.choice.difficulty),
            mode: mode.or(status.choice.mode.clone()),
            from: args.from.clone().or(status.choice.from.clone()),
            is_daily: false,
        };
        match own.owner && wanted != status.choice {
            true => self.session.choose(wanted),
            false => self.session.set_ready(true),
        }
        self.next_request = now + REQUEST_INTERVAL;
        Some(())
    }
}
