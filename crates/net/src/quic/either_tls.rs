//! Two TLS configurations on one port.
//!
//! The desktop game, from 0.1.0 on, takes only a bare key, and a browser only a certificate. rustls
//! does one or the other for a whole configuration, and quinn chooses one before it has read the
//! client's hello. So each reads that, and the one that doesn't refuse it goes on.

use quinn::ConnectionId;
use quinn::crypto::{
    ExportKeyingMaterialError, HeaderKey, KeyPair, Keys, PacketKey, ServerConfig, Session,
    UnsupportedVersion,
};
use quinn_proto::transport_parameters::TransportParameters;
use quinn_proto::{Side, TransportError};
use std::any::Any;
use std::sync::Arc;

/// They must have no protocol in common.
pub struct EitherTls(pub [Arc<dyn ServerConfig>; 2]);

impl ServerConfig for EitherTls {
    fn initial_keys(&self, version: u32, id: &ConnectionId) -> Result<Keys, UnsupportedVersion> {
        self.0[0].initial_keys(version, id)
    }

    fn retry_tag(&self, version: u32, id: &ConnectionId, packet: &[u8]) -> [u8; 16] {
        self.0[0].retry_tag(version, id, packet)
    }

    fn start_session(
        self: Arc<Self>,
        version: u32,
        params: &TransportParameters,
    ) -> Box<dyn Session> {
        let [session, other] = self.0.clone().map(|config| config.start_session(version, params));
        Box::new(EitherSession { session, other: Some(other) })
    }
}

struct EitherSession {
    session: Box<dyn Session>,
    /// Until the hello, which may come in pieces, has been refused by one of them.
    other: Option<Box<dyn Session>>,
}

impl Session for EitherSession {
    fn read_handshake(&mut self, bytes: &[u8]) -> Result<bool, TransportError> {
        let first = self.session.read_handshake(bytes);
        let Some(mut other) = self.other.take() else { return first };
        let second = other.read_handshake(bytes);
        if first.is_err() {
            self.session = other;
            return second;
        }
        self.other = second.is_ok().then_some(other);
        first
    }

    fn initial_keys(&self, id: &ConnectionId, side: Side) -> Keys {
        self.session.initial_keys(id, side)
    }

    fn handshake_data(&self) -> Option<Box<dyn Any>> {
        self.session.handshake_data()
    }

    fn peer_identity(&self) -> Option<Box<dyn Any>> {
        self.session.peer_identity()
    }

    fn early_crypto(&self) -> Option<(Box<dyn HeaderKey>, Box<dyn PacketKey>)> {
        self.session.early_crypto()
    }

    fn early_data_accepted(&self) -> Option<bool> {
        self.session.early_data_accepted()
    }

    fn is_handshaking(&self) -> bool {
        self.session.is_handshaking()
    }

    fn transport_parameters(&self) -> Result<Option<TransportParameters>, TransportError> {
        self.session.transport_parameters()
    }

    fn write_handshake(&mut self, buffer: &mut Vec<u8>) -> Option<Keys> {
        // Before either has chosen, both may ask for another hello, in the same bytes.
        self.other.iter_mut().for_each(|other| _ = other.write_handshake(&mut Vec::new()));
        self.session.write_handshake(buffer)
    }

    fn next_1rtt_keys(&mut self) -> Option<KeyPair<Box<dyn PacketKey>>> {
        self.session.next_1rtt_keys()
    }

    fn is_valid_retry(&self, id: &ConnectionId, header: &[u8], payload: &[u8]) -> bool {
        self.session.is_valid_retry(id, header, payload)
    }

    fn export_keying_material(
        &self,
        output: &mut [u8],
        label: &[u8],
        context: &[u8],
    ) -> Result<(), ExportKeyingMaterialError> {
        self.session.export_keying_material(output, label, context)
    }
}
