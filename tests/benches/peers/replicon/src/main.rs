//! Four ships among 1,000 bullets, replicated by bevy_replicon over renet's encrypted UDP on loopback.
//!
//! - `server WAY` prints its port, and then each second its players, the bullets alive, and a
//!   player's bytes a second both ways, as renet counts them.
//! - `clients WAY PORT` flies its four ships.
//!
//! With the way `positions` the server sends where everything is. With `spawns` it sends a bullet only
//! when that comes and goes, and each client moves it. Either side stops after two minutes.

use bevy::app::ScheduleRunnerPlugin;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::common_conditions::{on_timer, once_after_delay};
use bevy_replicon::prelude::*;
use bevy_replicon_renet::netcode::{
    ClientAuthentication, NetcodeClientTransport, NetcodeServerTransport, ServerAuthentication,
    ServerConfig,
};
use bevy_replicon_renet::renet::ConnectionConfig;
use bevy_replicon_renet::{RenetChannelsExt, RenetClient, RenetServer, RepliconRenetPlugins};
use serde::{Deserialize, Serialize};
use std::net::{Ipv4Addr, UdpSocket};
use std::time::{Duration, Instant, SystemTime};

const PLAYERS: usize = 4;
const RING: u32 = 5;
const FIELD: Rect = Rect { min: Vec2::ZERO, max: Vec2::new(640.0, 480.0) };
/// As our rooms do, it wakes 30 times a second, steps two ticks and sends them.
const WAKE: Duration = Duration::from_nanos(1_000_000_000 / 30);
const LIFE: Duration = Duration::from_secs(120);

#[derive(Component, Serialize, Deserialize)]
struct Position(Vec2);

#[derive(Component, Serialize, Deserialize)]
struct Bullet {
    start: Vec2,
    velocity: Vec2,
}

/// The heading of the ship of this client.
#[derive(Component, Default)]
struct Stick(Vec2);

#[derive(Component, Serialize, Deserialize)]
struct Ship;

#[derive(Message, Serialize, Deserialize)]
struct Steer(i8, i8);

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["server", way] => serve(way),
        ["clients", way, port] => fly(way, port.parse().expect("a port")),
        _ => panic!("give `server WAY` or `clients WAY PORT`"),
    }
}

fn app(way: &str) -> (App, ConnectionConfig) {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins.set(ScheduleRunnerPlugin::run_loop(WAKE)),
        StatesPlugin,
        RepliconPlugins.set(ServerPlugin::new(PostUpdate)),
        RepliconRenetPlugins,
    ))
    .insert_resource(Time::<Fixed>::from_hz(60.0))
    .add_client_message::<Steer>(Channel::Ordered)
    .replicate_once::<Ship>();
    match way {
        "positions" => app.replicate::<Position>(),
        "spawns" => app.replicate_filtered::<Position, With<Ship>>().replicate_once::<Bullet>(),
        _ => panic!("the way is `positions` or `spawns`"),
    };
    let channels = app.world().resource::<RepliconChannels>();
    let config = ConnectionConfig {
        server_channels_config: channels.server_configs(),
        client_channels_config: channels.client_configs(),
        ..default()
    };
    (app, config)
}

fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().expect("the clock is set")
}

fn socket() -> UdpSocket {
    UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).expect("a port")
}

fn serve(way: &str) {
    let ((mut app, config), socket) = (app(way), socket());
    let address = socket.local_addr().expect("a port");
    let netcode = ServerConfig {
        current_time: now(),
        max_clients: PLAYERS,
        protocol_id: 0,
        public_addresses: vec![address],
        authentication: ServerAuthentication::Unsecure,
    };
    println!("{}", address.port());
    app.insert_resource(RenetServer::new(config))
        .insert_resource(NetcodeServerTransport::new(netcode, socket).expect("a transport"))
        .add_observer(add_ship)
        .add_systems(FixedUpdate, (steer, fire, move_bullets).chain())
        .add_systems(Update, report.run_if(on_timer(Duration::from_secs(1))))
        .add_systems(Update, (|| std::process::exit(0) as ()).run_if(once_after_delay(LIFE)))
        .run();
}

fn add_ship(client: On<Add, AuthorizedClient>, mut commands: Commands) {
    let ship = (Ship, Position(Vec2::new(320.0, 420.0)), Stick::default(), Replicated);
    commands.entity(client.entity).insert(ship);
}

fn steer(
    mut asked: MessageReader<FromClient<Steer>>,
    mut ships: Query<(&mut Position, &mut Stick)>,
) {
    for FromClient { client_id, message: Steer(x, y) } in asked.read() {
        if let Some((_, mut stick)) = client_id.entity().and_then(|ship| ships.get_mut(ship).ok()) {
            stick.0 = Vec2::new((*x).into(), (*y).into());
        }
    }
    for (mut position, stick) in &mut ships {
        position.0 = (position.0 + 4.0 * stick.0).clamp(FIELD.min, FIELD.max);
    }
}

fn fire(mut degrees: Local<f32>, mut commands: Commands) {
    *degrees += 0.3;
    for index in 0..RING {
        let angle = (*degrees + 360.0 * index as f32 / RING as f32).to_radians();
        let (start, velocity) = (FIELD.center(), 1.5 * Vec2::from_angle(angle));
        commands.spawn((Bullet { start, velocity }, Position(start), Replicated));
    }
}

fn move_bullets(
    mut bullets: Query<(Entity, &mut Position, &Bullet), Without<Ship>>,
    ships: Query<&Position, With<Ship>>,
    mut commands: Commands,
) {
    let ships: Vec<Vec2> = ships.iter().map(|ship| ship.0).collect();
    for (entity, mut position, bullet) in &mut bullets {
        position.0 += bullet.velocity;
        let hits = |ship: &Vec2| ship.distance_squared(position.0) < 36.0;
        if !FIELD.contains(position.0) || ships.iter().any(hits) {
            commands.entity(entity).despawn();
        }
    }
}

fn report(bullets: Query<&Bullet>, clients: Query<&ConnectedClientStats>) {
    let rates: Vec<f64> = clients.iter().map(|it| it.sent_bps + it.received_bps).collect();
    let each = rates.iter().sum::<f64>() / PLAYERS as f64;
    println!("{} {} {each}", rates.len(), bullets.count());
}

/// Each changes its keys six times a second.
fn fly(way: &str, port: u16) {
    let client = |client_id| {
        let ((mut app, config), server_addr) = (app(way), (Ipv4Addr::LOCALHOST, port).into());
        let unsecure = ClientAuthentication::Unsecure {
            client_id,
            protocol_id: 0,
            server_addr,
            user_data: None,
        };
        let transport =
            NetcodeClientTransport::new(now(), unsecure, socket()).expect("a transport");
        app.insert_resource(RenetClient::new(config)).insert_resource(transport).finish();
        app
    };
    let (mut clients, started) = (Vec::from_iter((0..PLAYERS as u64).map(client)), Instant::now());
    for frame in (0u32..).take_while(|_| started.elapsed() < LIFE) {
        for app in &mut clients {
            if frame % 5 == 0 {
                let [x, y] = [frame / 5, frame / 15].map(|turn| (turn % 3) as i8 - 1);
                app.world_mut().write_message(Steer(x, y));
            }
            app.update();
        }
        std::thread::sleep((WAKE * (frame + 1)).saturating_sub(started.elapsed()));
    }
}
