//! A link through a relay. Its code is in a module of its own, which is downloaded on first use.

use js_sys::{Function, Promise};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use wingmate_net::bridge;
use wingmate_protocol::{Invite, JoinIntent, LinkError, LinkEvent, Party, ToServer, Traffic};

const NOT_LOADED: &str =
    "the code for joining through a relay didn't load. Check your connection, and reload the page";

#[wasm_bindgen]
extern "C" {
    /// `wingmate-web-relay`'s `RelayLink`.
    type Foreign;
    #[wasm_bindgen(method)]
    fn send(this: &Foreign, message: &[u8]);
    #[wasm_bindgen(method)]
    fn poll(this: &Foreign) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn traffic(this: &Foreign) -> Vec<u8>;
    #[wasm_bindgen(method)]
    fn free(this: &Foreign);
}

struct Opened(Foreign);

impl Drop for Opened {
    fn drop(&mut self) {
        self.0.free();
    }
}

/// `None` while it loads, and after its failure has been told.
pub struct RelayLink(Rc<RefCell<Option<Result<Opened, JsValue>>>>);

impl RelayLink {
    /// `opener` is `openRelayLink` in `site/boot.js`.
    pub fn open(opener: &Function, invite: &Invite, party: Party, intent: JoinIntent) -> RelayLink {
        let party = js_sys::Uint8Array::from(&bridge::encode(&(party, intent))[..]);
        let promised = opener.call2(&JsValue::NULL, &invite.reveal().into(), &party);
        let link = RelayLink(Rc::default());
        let slot = link.0.clone();
        spawn_local(async move {
            let opened = async { JsFuture::from(Promise::resolve(&promised?)).await }.await;
            slot.replace(Some(opened.map(|foreign| Opened(foreign.unchecked_into()))));
        });
        link
    }

    fn ask<T>(&self, ask: impl FnOnce(&Foreign) -> T) -> Option<T> {
        Some(ask(&self.0.borrow().as_ref()?.as_ref().ok()?.0))
    }

    pub fn send(&self, message: ToServer) {
        self.ask(|link| link.send(&bridge::encode(&message)));
    }

    pub fn poll(&mut self) -> Option<LinkEvent> {
        if self.0.borrow_mut().take_if(|opened| opened.is_err()).is_some() {
            return Some(LinkEvent::Ended(LinkError::Unsupported(NOT_LOADED)));
        }
        Some(bridge::decode_event(&self.ask(Foreign::poll)??))
    }

    pub fn traffic(&self) -> Traffic {
        self.ask(Foreign::traffic).and_then(|bytes| bridge::decode(&bytes).ok()).unwrap_or_default()
    }
}
