//! The limit: quinn with our transport settings and no game. Datagrams are read and thrown away, and
//! each group of four connections is sent one apiece on a timer, on the same eight phases as rooms.

use crate::PLAYERS;
use crate::process::Process;
use quinn::Connection;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;
use tokio::runtime::Runtime;
use tokio::sync::watch;
use tokio::time::{Instant, interval, interval_at, sleep};
use wingmate_net::quic::{self, Network, ServerKey, Udp};
use wingmate_protocol::{Invite, Secret};

/// QUIC's header, tag and an acknowledgement.
const PACKET_OVERHEAD: f64 = 30.0;
const FRAMES_A_SECOND: f64 = 60.0;

#[derive(Clone, Copy)]
pub struct Flow {
    pub a_second: f64,
    payload: usize,
}

impl Flow {
    pub fn carrying(a_second: f64, bytes_a_second: f64) -> Flow {
        Flow { a_second, payload: (bytes_a_second / a_second - PACKET_OVERHEAD) as usize }
    }
}

async fn discard(connection: Connection) {
    while connection.read_datagram().await.is_ok() {}
}

/// In a process of its own, for two minutes at most.
pub fn serve(threads: usize, payload: usize) {
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build();
    runtime.expect("a runtime").block_on(async {
        let key = ServerKey::from_pkcs8(&ServerKey::generate().expect("a key")).expect("a key");
        let config = quic::server_config(&key).expect("its settings");
        let endpoint = quic::bind(&Udp, ([127, 0, 0, 1], 0).into(), Some(config)).expect("a port");
        let (port, secret) =
            (endpoint.local_addr().expect("a port").port(), Secret::generate().expect("a secret"));
        println!(
            "{}",
            Invite {
                site: None,
                relay: None,
                host: "127.0.0.1".into(),
                port,
                secret,
                fingerprint: key.fingerprint()
            }
            .reveal()
        );
        tokio::spawn(async move {
            let (mut room, opened, period) =
                (Vec::new(), Instant::now(), Duration::from_secs(1) / 30);
            while let Some(incoming) = endpoint.accept().await {
                let Ok(connection) = incoming.await else { continue };
                tokio::spawn(discard(connection.clone()));
                room.push(connection);
                if room.len() == PLAYERS as usize {
                    let phase = opened.elapsed().div_duration_f64(period / 8).ceil() as u32;
                    let (room, mut beats) = (
                        std::mem::take(&mut room),
                        interval_at(opened + period / 8 * phase, period),
                    );
                    tokio::spawn(async move {
                        while room
                            .iter()
                            .all(|client| client.send_datagram(vec![0; payload].into()).is_ok())
                        {
                            beats.tick().await;
                        }
                    });
                }
            }
        });
        sleep(Duration::from_secs(120)).await;
    });
}

/// The server, and the runtime of its clients. Like the bots, a room's four share their frames.
pub fn start(
    threads: u32,
    rooms: u32,
    up: &watch::Receiver<Flow>,
    down: Flow,
) -> (Process, Runtime) {
    let mut command = Command::new(std::env::current_exe().expect("this program"));
    let mut server =
        Process::start(command.args(format!("bare {threads} {}", down.payload).split(' ')));
    let invite: Invite = server.next_line().parse().expect("an invite");
    let (runtime, network) =
        (Runtime::new().expect("a runtime"), Arc::new(Udp) as Arc<dyn Network>);
    runtime.block_on(async {
        for _ in 0..rooms {
            let mut room = Vec::new();
            for place in 0..PLAYERS {
                let (_, connection) = quic::dial(&network, &invite).await.expect("it answers");
                tokio::spawn(discard(connection.clone()));
                room.push((connection, f64::from(place) / f64::from(PLAYERS)));
            }
            let up = up.clone();
            let mut frames = interval(Duration::from_secs_f64(1.0 / FRAMES_A_SECOND));
            tokio::spawn(async move {
                loop {
                    frames.tick().await;
                    let up = *up.borrow();
                    for (connection, owed) in &mut room {
                        *owed += up.a_second / FRAMES_A_SECOND;
                        if *owed >= 1.0 {
                            *owed -= 1.0;
                            let _ = connection.send_datagram(vec![0; up.payload].into());
                        }
                    }
                }
            });
            sleep(Duration::from_millis(13)).await;
        }
    });
    (server, runtime)
}
