//! A server inside the client, on a thread of its own.

use crate::settings::Settings;
use anyhow::{Context, Result, anyhow};
use std::net::IpAddr;
use std::thread::JoinHandle;
use tokio::sync::{oneshot, watch};
use wingmate_content::store::DataDir;
use wingmate_protocol::Invite;
use wingmate_server::{FinishedRun, HostArgs, RoomConfig, Server};

/// Dropping it ends the run, tells the guests, and finishes the replay.
pub struct Hosting {
    /// For friends.
    pub invite: Invite,
    /// For the host's own client.
    pub own_invite: Invite,
    finished: watch::Receiver<Option<FinishedRun>>,
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Hosting {
    /// `args` come before `settings`. Without them the invite is not printed, since a desktop may
    /// keep what a program prints in its log.
    pub fn start(
        config: RoomConfig,
        args: Option<&HostArgs>,
        settings: &Settings,
        data: &DataDir,
    ) -> Result<Hosting> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let address = args.and_then(|args| args.bind).unwrap_or(settings.bind);
        let server =
            runtime.block_on(async { Server::bind(address, data) }).map_err(
                |error| match args {
                    Some(_) => error,
                    None => {
                        anyhow!("{error:#}. In the settings, “Host on” changes the address too")
                    }
                },
            )?;
        let (invite, own_invite) =
            (renamed(server.invite(), &settings.public_host)?, server.own_invite()?);
        let config = match args {
            Some(args) => args.publish(&invite).map(|()| args.apply(config))?,
            None => config,
        };
        let (stop, stopped) = oneshot::channel();
        let (announce, finished) = watch::channel(None);
        let on_finish = move |run| drop(announce.send_replace(Some(run)));
        let serve = move || {
            runtime.block_on(server.serve(config, async { drop(stopped.await) }, on_finish))
        };
        let thread = std::thread::Builder::new().name("server".into()).spawn(serve)?;
        Ok(Hosting { invite, own_invite, finished, thread: Some((stop, thread)) })
    }

    /// Who can use the invite.
    pub fn advice(&self) -> String {
        let port = self.invite.port;
        if self.invite.host.parse().is_ok_and(|address: IpAddr| address.is_loopback()) {
            "This invite works on this machine only. To let others in, change “Host on” in the settings.".into()
        } else {
            format!(
                "Send friends this invite. Those outside your network need UDP port {port} forwarded, and your public address in the settings."
            )
        }
    }

    pub fn last_finished(&self) -> Option<FinishedRun> {
        self.finished.borrow().clone()
    }
}

fn renamed(invite: &Invite, public_host: &str) -> Result<Invite> {
    if public_host.is_empty() {
        return Ok(invite.clone());
    }
    let host = public_host.trim_matches(['[', ']']).to_owned();
    let is_bare = !host.contains(':') || host.parse::<IpAddr>().is_ok();
    let renamed = Invite { host, ..invite.clone() }.reveal().parse().ok().filter(|_| is_bare);
    renamed.with_context(|| format!("{public_host:?} can't be the address in invites: in the settings, give a name or an IP address, with no port"))
}

impl Drop for Hosting {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
