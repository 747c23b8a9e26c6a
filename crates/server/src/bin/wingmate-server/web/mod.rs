//! The site that browsers play on: its settings, where its files are, and its address in links.

mod board_json;
mod board_pages;
mod board_site;
mod http;
mod tls;

pub use board_site::BoardSite;

use crate::tcp;
use anyhow::{Context, Result, bail, ensure};
use std::net::SocketAddr;
use std::path::PathBuf;
use tls::CertificateFiles;
use url::{Host, Url};
use wingmate_protocol::{Invite, Site, parse_address_or};
use wingmate_server::PublicAddress;

const DEFAULT_PORT: u16 = 7462;
/// From the program's own folder: as installed, in an archive without `bin`, and as built.
const USUAL_FOLDERS: [&str; 3] = ["../share/wingmate/web", "web", "../web"];

#[derive(clap::Args)]
#[command(next_help_heading = "Browsers")]
pub struct WebArgs {
    /// Serve the site that browsers play on, and print a link to it [with no address: 127.0.0.1:7462]
    #[arg(long, value_name = "ADDR", num_args = 0..=1, default_missing_value = "127.0.0.1", value_parser = parse_address)]
    web: Option<SocketAddr>,
    /// The site's files [default: those that came with this program]
    #[arg(long, value_name = "DIR")]
    web_dir: Option<PathBuf>,
    /// The site's address in links, if it is behind a proxy. Without --web, the site is hosted there
    #[arg(long, value_name = "URL", value_parser = parse_url)]
    web_url: Option<String>,
    /// Serve it over HTTPS, with this chain of certificates in PEM. It is read again when it is renewed
    #[arg(long, value_name = "FILE")]
    web_certificate: Option<PathBuf>,
    /// That certificate's private key, in PEM
    #[arg(long, value_name = "FILE")]
    web_key: Option<PathBuf>,
}

fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    parse_address_or(DEFAULT_PORT, text).or(Err("give an address and a port, such as 0.0.0.0:443"))
}

fn parse_url(text: &str) -> Result<String, &'static str> {
    Site::parse_url(Url::parse(text.trim()).or(Err(Site::URL_ADVICE))?.as_str())
}

impl WebArgs {
    /// Starts serving the site, if that is wanted. Returns its address, if browsers are to be taken.
    pub fn start(&self, invite: &Invite, boards: Option<BoardSite>) -> Result<Option<String>> {
        let url = match self.web {
            Some(address) => Some(self.serve(address, invite, boards)?),
            None => {
                let is_unused = [&self.web_dir, &self.web_certificate, &self.web_key];
                ensure!(
                    is_unused.iter().all(|path| path.is_none()),
                    "--web-dir, --web-certificate and --web-key need --web, to say where to listen"
                );
                self.web_url.clone()
            }
        };
        if url.as_deref().is_some_and(|url| !is_secure(url)) {
            tracing::warn!(
                "browsers can play online only from an HTTPS page; give --web-certificate and \
                 --web-key, or put a proxy in front and give --web-url"
            );
        }
        Ok(url)
    }

    fn serve(
        &self,
        address: SocketAddr,
        invite: &Invite,
        boards: Option<BoardSite>,
    ) -> Result<String> {
        let tls = match (&self.web_certificate, &self.web_key) {
            (Some(chain), Some(key)) => Some(CertificateFiles::load(chain, key)?.acceptor()?),
            (None, None) => None,
            _ => bail!("HTTPS needs both --web-certificate and --web-key"),
        };
        let (folder, listener) = (self.folder()?, tcp::bind(address, "--web")?);
        let (bound, scheme) =
            (listener.local_addr()?, if tls.is_some() { "https" } else { "http" });
        tracing::info!("serving {} on TCP {bound}, over {scheme}", folder.display());
        tokio::spawn(http::serve(listener, folder, boards, tls));
        if let Some(url) = &self.web_url {
            return Ok(url.clone());
        }
        // A certificate is for a name, and the invite has the only one that is known.
        let is_local = bound.ip().is_loopback() && scheme == "http";
        let host = if is_local { bound.ip().to_string() } else { invite.host.clone() };
        let site = PublicAddress { host, port: Some(bound.port()) }.in_invite(invite);
        Ok(Url::parse(&format!("{scheme}://{}/", site.address()))?.into())
    }

    fn folder(&self) -> Result<PathBuf> {
        let has_site = |folder: &PathBuf| folder.join("index.html").is_file();
        if let Some(folder) = &self.web_dir {
            ensure!(
                has_site(folder),
                "{} has no index.html, so it is not the site",
                folder.display()
            );
            return Ok(folder.clone());
        }
        let program = std::env::current_exe()?;
        let found = USUAL_FOLDERS.iter().map(|it| program.with_file_name(it)).find(has_site);
        found.context("the site's files are not beside this program; give --web-dir, or run scripts/build-web")
    }
}

/// As browsers judge it.
fn is_secure(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| match url.host() {
        _ if url.scheme() == "https" => true,
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(ip)) => ip.is_loopback(),
        Some(Host::Ipv6(ip)) => ip.is_loopback(),
        None => false,
    })
}
