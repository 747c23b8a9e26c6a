//! Keeps `--invite-file` true when another server of the same folder replaces the secret.

use tokio::sync::watch;
use wingmate_protocol::{Invite, Secret};
use wingmate_server::HostArgs;

pub async fn keep_up_to_date(
    host: HostArgs,
    mut invite: Invite,
    mut secret: watch::Receiver<Secret>,
) {
    while secret.changed().await.is_ok() {
        let new = Invite { secret: *secret.borrow(), ..invite.clone() };
        let (host, old) = (host.clone(), std::mem::replace(&mut invite, new.clone()));
        let _ = tokio::task::spawn_blocking(move || replace(&host, &old, &new)).await;
    }
}

/// A file that no longer has our invite is another server's, or was removed on purpose.
fn replace(host: &HostArgs, old: &Invite, new: &Invite) {
    let written = host.invite_file.as_ref().and_then(|path| std::fs::read_to_string(path).ok());
    if written.is_some_and(|text| text.trim() == old.reveal())
        && let Err(error) = host.publish(new)
    {
        tracing::error!("{error:#}, so it holds an invite that is revoked");
    }
}
