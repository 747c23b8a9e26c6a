//! Carries a session's messages to and from a server.

use super::player_key;
use super::relay_link::RelayLink;
use super::tab_state::{TabState, Visit, show_link};
use crate::page::window;
use js_sys::Function;
use wasm_bindgen_futures::spawn_local;
use wingmate_net::Link;
use wingmate_net::web_transport::{BrowserConnection, BrowserDialer};
use wingmate_protocol::{
    Fingerprint, Invite, KeyProof, LinkError, LinkEvent, Party, Secret, Site, ToClient, ToServer,
    Traffic,
};
use wingmate_view::input::Seating;
use wingmate_view::platform::{Channel, ConnectRequest, LinkNews};

enum AnyLink {
    Direct(Link<BrowserConnection>),
    Relayed(RelayLink),
}

impl AnyLink {
    fn send(&self, message: ToServer) {
        match self {
            AnyLink::Direct(link) => link.send(message),
            AnyLink::Relayed(link) => link.send(message),
        }
    }

    fn poll(&mut self) -> Option<LinkEvent> {
        match self {
            AnyLink::Direct(link) => link.poll(),
            AnyLink::Relayed(link) => link.poll(),
        }
    }

    fn traffic(&self) -> Traffic {
        match self {
            AnyLink::Direct(link) => link.traffic(),
            AnyLink::Relayed(link) => link.traffic(),
        }
    }
}

pub struct ServerLink {
    link: AnyLink,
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
        relay_opener: &Function,
    ) -> Option<ServerLink> {
        let ConnectRequest { mut invite, intent, names, ships, is_bot, keeps_token } = request;
        // A host's invite that was pasted here is a link to this page.
        invite.site = invite.site.or_else(this_site);
        let server = identity_of(&invite);
        let secret =
            check_browser(&invite).and_then(|()| Ok(secret.map_or_else(Secret::generate, Ok)?));
        let token = secret.map(|secret| secret.token_for(server));
        let token = token.map_err(|error| pass_on(LinkEvent::Ended(error), &view)).ok()?;
        let visit = |link| Visit { link, intent: intent.clone(), names: names.clone() };
        let visit = invite.reveal_link().filter(|_| keeps_token).map(visit);
        let key = player_key::load_or_create().ok().filter(|_| !names.is_empty());
        let proof = key.map(|key| KeyProof::new(&key, server, token));
        let party = Party { token, names, ships, bot: is_bot, proof };
        let link = if invite.relay.is_some() {
            AnyLink::Relayed(RelayLink::open(relay_opener, &invite, party, intent))
        } else {
            let (link, carry) = Link::over(BrowserDialer, invite.clone(), party, intent);
            spawn_local(carry);
            AnyLink::Direct(link)
        };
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

fn this_site() -> Option<Site> {
    let location = window().location();
    Some(Site { url: location.origin().ok()? + &location.pathname().ok()?, key: None })
}

fn check_browser(invite: &Invite) -> Result<(), LinkError> {
    Err(LinkError::Unsupported(if !window().is_secure_context() {
        "this page came without HTTPS, and a browser can't play online from such a page. Ask the host for an https:// link, or paste this one into the desktop game"
    } else if invite.relay.is_none() && window().get("WebTransport").is_none() {
        "this browser has no WebTransport, which online play needs. Update it, or use a current Chrome, Edge, Firefox or Safari. You can still play alone"
    } else {
        return Ok(());
    }))
}

/// It goes by the key that the server proves, so that no server can pass for another.
fn identity_of(invite: &Invite) -> Fingerprint {
    let key = invite.site.as_ref().and_then(|site| site.key).filter(|_| invite.relay.is_none());
    key.map_or(invite.identity(), |key| Fingerprint::of(&key.to_bytes()))
}
