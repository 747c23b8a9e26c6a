//! Why a port couldn't be opened, in a player's words.

use igd_next::{AddPortError, GetExternalIpError, RequestError};
use std::net::{IpAddr, Ipv4Addr};
use wingmate_protocol::tidy_text;

const MAX_QUOTED_CHARS: usize = 60;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RouterFault {
    #[error("this game listens on this machine only; change “Host on” in the settings")]
    LoopbackOnly,
    #[error("this game listens on IPv6 only; change “Host on” in the settings")]
    Ipv6Only,
    #[error("the network can't be used: {0}")]
    NoNetwork(String),
    #[error("no router answered. It may lack UPnP, or have it switched off")]
    NoAnswer,
    #[error("the router refused. Its settings may forbid programs to open ports")]
    Refused,
    #[error("the router has given this port to another machine, and offers no other")]
    PortTaken,
    #[error("the router is not connected to the internet")]
    Offline,
    #[error("the router's own address, {0}, is a private one, so it sits behind another router")]
    BehindAnotherRouter(Ipv4Addr),
    #[error(
        "your provider shares one public address among many homes (carrier-grade NAT), so nobody \
         outside can reach your router"
    )]
    CarrierGradeNat,
    #[error(
        "the router has no public address. Your provider may share one among many homes \
         (carrier-grade NAT), or the router is behind another, or offline"
    )]
    NoPublicAddress,
    #[error("the router gave error {0}, “{1}”")]
    Other(u16, String),
    #[error("the router's answer made no sense")]
    Garbled,
    #[error("the router has stopped answering")]
    Silent,
}

/// Passes a router's outside address only if the internet can reach it.
pub fn public(address: IpAddr) -> Result<IpAddr, RouterFault> {
    let IpAddr::V4(ip) = address else { return Err(RouterFault::Garbled) };
    match ip.octets() {
        // The second range is that of DS-Lite.
        [100, 64..128, ..] | [192, 0, 0, _] => Err(RouterFault::CarrierGradeNat),
        [0 | 127 | 224.., ..] | [169, 254, ..] => Err(RouterFault::Offline),
        _ if ip.is_private() => Err(RouterFault::BehindAnotherRouter(ip)),
        _ => Ok(address),
    }
}

impl From<RequestError> for RouterFault {
    fn from(error: RequestError) -> RouterFault {
        match error {
            RequestError::ErrorCode(code, text) => {
                RouterFault::Other(code, tidy_text(&text, MAX_QUOTED_CHARS))
            }
            RequestError::UnsupportedAction(_) => RouterFault::Refused,
            RequestError::InvalidResponse(_)
            | RequestError::Utf8Error(_)
            | RequestError::HttpError(_) => RouterFault::Garbled,
            RequestError::HyperError(_)
            | RequestError::HyperClientError(_)
            | RequestError::IoError(_) => RouterFault::Silent,
        }
    }
}

impl From<GetExternalIpError> for RouterFault {
    fn from(error: GetExternalIpError) -> RouterFault {
        match error {
            GetExternalIpError::ActionNotAuthorized => RouterFault::Refused,
            // miniupnpd leaves the field empty for a shared or private address, as for none.
            GetExternalIpError::RequestError(RequestError::InvalidResponse(text))
                if text.contains("NewExternalIPAddress") =>
            {
                RouterFault::NoPublicAddress
            }
            GetExternalIpError::RequestError(error) => error.into(),
        }
    }
}

impl From<AddPortError> for RouterFault {
    fn from(error: AddPortError) -> RouterFault {
        match error {
            AddPortError::PortInUse | AddPortError::SamePortValuesRequired => {
                RouterFault::PortTaken
            }
            AddPortError::RequestError(error) => error.into(),
            _ => RouterFault::Refused,
        }
    }
}

impl From<std::io::Error> for RouterFault {
    fn from(error: std::io::Error) -> RouterFault {
        RouterFault::NoNetwork(error.to_string())
    }
}
