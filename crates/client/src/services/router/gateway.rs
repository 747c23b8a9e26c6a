//! A router's UPnP service, with calls that wait for its answer.

use igd_next::PortMappingProtocol::UDP;
use igd_next::aio::{self, tokio::Tokio};
use igd_next::{AddPortError, GetExternalIpError, RemovePortError, SearchError, SearchOptions};
use std::net::{IpAddr, SocketAddr};
use tokio::runtime::{Builder, Runtime};

/// What the router's own list of ports calls ours.
const DESCRIPTION: &str = "Wingmate";

pub struct Gateway {
    service: aio::Gateway<Tokio>,
    runtime: Runtime,
}

impl Gateway {
    pub fn search(options: SearchOptions) -> Result<Gateway, SearchError> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        Ok(Gateway { service: runtime.block_on(aio::tokio::search_gateway(options))?, runtime })
    }

    pub fn address(&self) -> SocketAddr {
        self.service.addr
    }

    pub fn outside_ip(&self) -> Result<IpAddr, GetExternalIpError> {
        self.runtime.block_on(self.service.get_external_ip())
    }

    pub fn add_port(&self, port: u16, to: SocketAddr, seconds: u32) -> Result<(), AddPortError> {
        self.runtime.block_on(self.service.add_port(UDP, port, to, seconds, DESCRIPTION))
    }

    pub fn remove_port(&self, port: u16) -> Result<(), RemovePortError> {
        self.runtime.block_on(self.service.remove_port(UDP, port))
    }
}
