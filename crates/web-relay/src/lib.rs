//! A [`Link`] over iroh, as a WebAssembly module of its own. The two modules share no memory, so
//! what passes between them is encoded as [`wingmate_net::bridge`] says.

#![cfg(target_arch = "wasm32")]

use wasm_bindgen::prelude::*;
use wingmate_net::relay::{RelayConnection, RelayDialer};
use wingmate_net::{Link, bridge};
use wingmate_protocol::{JoinIntent, Party};

/// Freeing it tells the host that we have left.
#[wasm_bindgen]
pub struct RelayLink(Link<RelayConnection>);

#[wasm_bindgen]
impl RelayLink {
    #[wasm_bindgen(constructor)]
    pub fn new(invite: &str, party: &[u8]) -> Result<RelayLink, JsError> {
        let (party, intent): (Party, JoinIntent) = bridge::decode(party)?;
        let (link, carry) = Link::over(RelayDialer::default(), invite.parse()?, party, intent);
        wasm_bindgen_futures::spawn_local(carry);
        Ok(RelayLink(link))
    }

    pub fn send(&self, message: &[u8]) -> Result<(), JsError> {
        self.0.send(bridge::decode(message)?);
        Ok(())
    }

    pub fn poll(&mut self) -> Option<Vec<u8>> {
        self.0.poll().map(bridge::encode_event)
    }

    pub fn traffic(&self) -> Vec<u8> {
        bridge::encode(&self.0.traffic())
    }
}
