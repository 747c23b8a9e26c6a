//! Carries a session's messages to and from a server.

use super::tab_state::{TabState, Visit, show_link};
use crate::page::window;
use wasm_bindgen_futures::spawn_local;
use wingmate_net::Link;
use wingmate_net::web_transport::{BrowserConnection, BrowserDialer};
use wingmate_protocol::{
    Fingerprint, Invite, LinkError, LinkEvent, Party, Secret, ToClient, ToServer,
};
use wingmate_view::input::Seating;
use wingmate_view::platform::{Channel, ConnectRequest, LinkNews};

pub struct ServerLink {
    link: Link<BrowserConnection>,
    view: Channel<LinkNews, ToServer>,
    /// `None` if it only lists rooms.
    visit: Option<Visit>,
    invite: Invite,
    has_failed: bool,
}

impl ServerLink {
    /// If it can't be opened, the view is told why.
    pub fn open(
        request: ConnectRequest,
        view: Channel<LinkNews, ToServer>,
        secret: Option<Secret>,
    ) -> Option<ServerLink> {
        let ConnectRequest { invite, intent, names, is_bot, keeps_token } = request;
        let token = check_browser().and_then(|()| token_for(&invite, secret));
        let token = token.map_err(|error| pass_on(LinkEvent::Ended(error), &view)).ok()?;
        let visit = |link| Visit { link, intent: intent.clone(), names: names.clone() };
        let visit = invite.reveal_link().filter(|_| keeps_token).map(visit);
        let (link, carry) =
            Link::over(BrowserDialer, invite.clone(), Party { token, names, bot: is_bot }, intent);
        spawn_local(carry);
        Some(ServerLink { link, view, visit, invite, has_failed: false })
    }

    pub fn is_for_a_room(&self) -> bool {
        self.visit.is_some()
    }

    /// False once the view has let go.
    pub fn poll(&mut self, seating: impl Fn() -> Seating) -> bool {
        if !self.view.pass_on(|message| self.link.send(message)) {
            return false;
        }
        while let Some(event) = self.link.poll() {
            match (&event, &mut self.visit) {
                (LinkEvent::Message(ToClient::Welcome(welcome)), Some(visit)) => {
                    visit.intent = visit.intent.to_return_to(welcome.room);
                    TabState::change(|tab| {
                        (tab.visit, tab.seating) = (Some(visit.clone()), seating())
                    });
                }
                // The one that we came by may be a whole server's.
                (&LinkEvent::Message(ToClient::Secret(secret)), _) => {
                    show_link(Invite { secret, ..self.invite.clone() }.reveal_link());
                }
                (LinkEvent::Ended(_), _) => self.has_failed = true,
                _ => {}
            }
            pass_on(event, &self.view);
        }
        self.view.send(LinkNews::Traffic(self.link.traffic()));
        true
    }
}

impl Drop for ServerLink {
    fn drop(&mut self) {
        if self.is_for_a_room() {
            TabState::change(|tab| tab.visit = None);
        }
        // After a failure, a reload tries again.
        if self.is_for_a_room() && !self.has_failed {
            show_link(None);
        }
    }
}

/// An ending goes to the console too, where it can be copied from.
fn pass_on(event: LinkEvent, view: &Channel<LinkNews, ToServer>) {
    if let LinkEvent::Ended(error) = &event {
        tracing::warn!("{error}");
    }
    view.send(LinkNews::Event(event));
}

fn check_browser() -> Result<(), LinkError> {
    Err(LinkError::Unsupported(if !window().is_secure_context() {
        "this page came without HTTPS, and a browser can't play online from such a page. Ask the host for an https:// link, or paste this one into the desktop game"
    } else if window().get("WebTransport").is_none() {
        "this browser has no WebTransport, which online play needs. Update it, or use a current Chrome, Edge, Firefox or Safari. You can still play alone"
    } else {
        return Ok(());
    }))
}

/// It goes by the key that the server proves, so that no server can ask for another's.
fn token_for(invite: &Invite, secret: Option<Secret>) -> Result<Secret, LinkError> {
    let secret = secret.map_or_else(Secret::generate, Ok)?;
    let key = invite.site.as_ref().map(|site| site.key.to_bytes()).unwrap_or_default();
    Ok(secret.token_for(Fingerprint::of(&key)))
}
