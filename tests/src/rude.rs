//! Clients that hold a good invite and misbehave.

use crate::dialer::AnyDialer;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{sleep, timeout};
use wingmate_net::quic::Udp;
use wingmate_net::{CloseCode, Connection, Dialer, SendStream, read_frame, write_frame};
use wingmate_protocol::{
    Hello, Inputs, Invite, JoinIntent, Party, Secret, ToClient, ToServer, Version,
};
use wingmate_sim::{Change, Controls, Seat, Tick, codec};

#[derive(Clone, Copy, Debug)]
pub enum Misbehaviour {
    Garbage,
    Oversized,
    TooFast,
    FarFuture,
    /// It asks for the pack, and for snapshots, over and over.
    StopsReading,
}

impl Misbehaviour {
    pub const ALL: [Misbehaviour; 5] = [
        Misbehaviour::Garbage,
        Misbehaviour::Oversized,
        Misbehaviour::TooFast,
        Misbehaviour::FarFuture,
        Misbehaviour::StopsReading,
    ];
}

/// Opens a room and misbehaves in it for `time` at most, as a browser if it has a link. Returns why it
/// was cut off, if it was.
pub async fn misbehave(
    invite: &Invite,
    misbehaviour: Misbehaviour,
    time: Duration,
) -> Option<String> {
    let connection = AnyDialer::new(Arc::new(Udp), invite.site.is_some())
        .dial(invite)
        .await
        .expect("the server answers");
    let party = Party {
        token: Secret::generate().expect("a token"),
        names: vec!["Rude".into()],
        ships: Vec::new(),
        bot: true,
        proof: None,
    };
    let intent = JoinIntent::Open { name: "Rude".into(), is_public: false, game: String::new() };
    let act = async {
        let (mut send, mut receive) = connection.open_bi().await.ok()?;
        write_frame(&mut send, &Version::ours()).await.ok()?;
        write_frame(&mut send, &Hello { secret: invite.secret, intent, party }).await.ok()?;
        let ToClient::Welcome(welcome) = read_frame::<_, 4096>(&mut receive).await.ok()? else {
            return None;
        };
        let hash = welcome.game.hash;
        if !matches!(misbehaviour, Misbehaviour::StopsReading) {
            write_frame(&mut send, &ToServer::Loaded(hash)).await.ok()?;
            write_frame(&mut send, &ToServer::Ready(true)).await.ok()?;
        }
        let inputs = |through| {
            let changes = vec![(1, Change::Controls(Seat::FIRST, Controls::default())); 200];
            codec::encode(&ToServer::Inputs(Inputs {
                run: 1,
                confirmed: Tick(0),
                sent_at: u32::MAX,
                through,
                changes,
                hits: Vec::new(),
            }))
        };
        while connection.close_reason().is_none() {
            match misbehaviour {
                Misbehaviour::Garbage => connection.send_datagram(vec![0xFF; 900]),
                Misbehaviour::Oversized => send.write_all(&u32::MAX.to_le_bytes()).await.ok()?,
                Misbehaviour::TooFast => {
                    for _ in 0..100 {
                        connection.send_datagram(inputs(Tick(2)));
                        tokio::task::yield_now().await;
                    }
                }
                Misbehaviour::FarFuture => connection.send_datagram(inputs(Tick(u32::MAX))),
                Misbehaviour::StopsReading => {
                    for request in [ToServer::WantPackPart(hash, 0), ToServer::WantFull] {
                        write_frame(&mut send, &request).await.ok()?;
                    }
                }
            }
            sleep(Duration::from_millis(10)).await;
        }
        Some(())
    };
    // A stream may end a moment before its connection does.
    let reason = timeout(time, async { (act.await, connection.closed().await).1 }).await;
    connection.close(CloseCode::Done, "");
    reason.ok().map(|reason| reason.to_string())
}
