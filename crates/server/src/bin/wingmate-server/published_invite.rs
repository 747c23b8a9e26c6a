//! Prints or writes the invite again when another server of the same folder replaces the secret.

use std::io;
use tokio::runtime::Handle;
use tokio::sync::watch;
use wingmate_protocol::{Invite, Secret};
use wingmate_server::HostArgs;

/// On a thread of its own, so that a full pipe can't keep the server from ending.
pub fn keep_up_to_date(
    host: HostArgs,
    mut invite: Invite,
    mut secret: watch::Receiver<Secret>,
) -> io::Result<()> {
    let runtime = Handle::current();
    let follow = move || {
        while runtime.block_on(secret.changed()).is_ok() {
            let is_wanted = is_still_published(&host, &invite);
            invite.secret = *secret.borrow();
            if is_wanted && let Err(error) = host.publish(&invite) {
                tracing::error!("the invite that it last gave is revoked: {error:#}");
            }
        }
    };
    std::thread::Builder::new().name("invite".into()).spawn(follow).map(drop)
}

/// A file that no longer has our invite is another server's, or was removed on purpose.
fn is_still_published(host: &HostArgs, invite: &Invite) -> bool {
    let has_it = |path| std::fs::read_to_string(path).is_ok_and(|it| it.trim() == invite.reveal());
    host.invite_file.as_ref().is_none_or(has_it)
}
