//! `wingmate-server --web`, with a stand-in for the site and for a browser.

use crate::support::*;
use rustls::pki_types::CertificateDer;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::Duration;
use wingmate_net::quic::provider;
use wingmate_protocol::Invite;
use wingmate_tests::rude::{Misbehaviour, misbehave};

fn with_a_site() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["index.html", "assets/1/a.wasm", "assets/1/a.wasm.br", "assets/1/a.wasm.gz"] {
        sandbox.write(&format!("site/{name}"), name);
    }
    sandbox
}

/// The server, its link, and the site's `HOST:PORT`.
fn serve(sandbox: &Sandbox, flags: &str) -> (Running, Invite, String) {
    let (server, _) = sandbox.serve(&format!("--web 127.0.0.1:0 --web-dir site {flags}"));
    server.wait_for_log("the invite names");
    let address = server.address_after(" on TCP ");
    (server, sandbox.read("invite.link").parse().unwrap(), address)
}

/// The whole answer, in lower case.
fn ask(mut stream: impl Read + Write, path: &str, header: &str) -> std::io::Result<String> {
    write!(stream, "GET {path} HTTP/1.1\r\nHost: a\r\nConnection: close\r\n{header}\r\n\r\n")?;
    let mut answer = String::new();
    stream.read_to_string(&mut answer).map(|_| answer.to_lowercase())
}

#[test]
fn the_site_comes_compressed_and_cacheable_under_a_policy_and_nothing_else_does() {
    let sandbox = with_a_site();
    let (_server, _, address) = serve(&sandbox, "");
    let get =
        |path, header: &str| ask(TcpStream::connect(&address).unwrap(), path, header).unwrap();
    let page = get("/?bot", "Accept: */*");
    for part in [
        "200 ok",
        "text/html",
        "cache-control: no-cache",
        "policy: default-src 'none'",
        "index.html",
    ] {
        assert_has(&page, part);
    }
    let tag = page.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    assert_has(&get("/", &format!("If-None-Match: {tag}")), "304 not modified");
    for (accepted, ending) in [("gzip, br", "wasm.br"), ("gzip", "wasm.gz"), ("identity", "wasm")] {
        let answer = get("/assets/1/a.wasm", &format!("Accept-Encoding: {accepted}"));
        assert!(answer.ends_with(ending), "{answer}");
        ["application/wasm", "immutable", "vary: accept-encoding"]
            .iter()
            .for_each(|part| assert_has(&answer, part));
    }
    for path in ["/../invite", "/%2e%2e/data/server.key", "/assets/2/a.wasm", "/assets/"] {
        let answer = get(path, "Accept: */*");
        assert!(answer.contains("404 not found") && !answer.contains("immutable"), "{answer}");
    }
}

#[test]
fn the_link_is_printed_beside_the_invite_and_the_desktop_game_takes_it() {
    let sandbox = with_a_site();
    let (server, link, address) = serve(&sandbox, "--players 1 --ticks 60");
    assert_eq!(link.site.as_ref().unwrap().url, format!("http://{address}/"));
    assert_eq!(link.reveal(), sandbox.invite());
    sandbox.run("wingmate join @invite.link --bot --report report.json").exits(0);
    let outcome = server.wait().exits(0);
    assert_eq!(outcome.json()["final_hash"], sandbox.json("report.json")["final_hash"]);
    assert!(!(outcome.stdout + &outcome.stderr).contains(&link.secret.reveal()));

    let line = "wingmate-server --bind 127.0.0.1:0 --web-url https://example.org/Play";
    let server = sandbox.start(line);
    let printed =
        eventually("the link", || Some(server.output()).filter(|it| it.lines().count() == 2));
    let again: Invite = printed.lines().nth(1).unwrap().parse().unwrap();
    let (site, before) = (again.site.unwrap(), link.site.unwrap());
    assert_eq!(
        (&*site.url, site.key, again.secret),
        ("https://example.org/Play/", before.key, link.secret)
    );

    let mistyped =
        sandbox.run(&format!("wingmate jion {}", printed.lines().nth(1).unwrap())).exits(2);
    assert!(!mistyped.stderr.contains(&link.secret.reveal()), "{}", mistyped.stderr);
}

fn write_certificate(sandbox: &Sandbox, key_file: &str) -> CertificateDer<'static> {
    let made = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    let as_windows_saves = |text: String| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    sandbox.write("chain.pem", as_windows_saves(made.cert.pem()));
    sandbox.write(key_file, as_windows_saves(made.signing_key.serialize_pem()));
    made.cert.der().clone()
}

fn ask_trusting(certificate: &CertificateDer<'static>, address: &str) -> std::io::Result<String> {
    let mut roots = rustls::RootCertStore::empty();
    roots.add(certificate.clone()).unwrap();
    let config = rustls::ClientConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions();
    let config = Arc::new(config.unwrap().with_root_certificates(roots).with_no_client_auth());
    let tls = rustls::ClientConnection::new(config, "localhost".try_into().unwrap()).unwrap();
    ask(rustls::StreamOwned::new(tls, TcpStream::connect(address)?), "/", "Accept: */*")
}

#[test]
fn https_follows_a_renewed_certificate_and_keeps_the_last_good_one() {
    let sandbox = with_a_site();
    let first = write_certificate(&sandbox, "key.pem");
    let flags = "--web-certificate chain.pem --web-key key.pem --public-address localhost";
    let (server, link, address) = serve(&sandbox, flags);
    assert_eq!(
        link.site.unwrap().url,
        format!("https://{}/", address.replace("127.0.0.1", "localhost"))
    );
    assert_has(&ask_trusting(&first, &address).unwrap(), "index.html");

    let second = write_certificate(&sandbox, "next.pem");
    server.wait_for_log("keeps its last certificate");
    assert!(ask_trusting(&first, &address).is_ok() && ask_trusting(&second, &address).is_err());
    sandbox.write("key.pem", sandbox.read("next.pem"));
    eventually("the renewed one", || ask_trusting(&second, &address).ok());
}

#[test]
fn each_mistake_in_the_flags_is_named() {
    let sandbox = with_a_site();
    write_certificate(&sandbox, "other.pem");
    write_certificate(&sandbox, "key.pem");
    let site = "--web 127.0.0.1:0 --web-dir site";
    for (flags, cause) in [
        ("--web 127.0.0.1:0 --web-dir data".to_owned(), "data has no index.html"),
        ("--web-dir site".into(), "need --web"),
        ("--web-url example.org".into(), "give a web address"),
        (format!("{site} --web-key key.pem"), "needs both"),
        (
            format!("{site} --web-certificate key.pem --web-key key.pem"),
            "key.pem has no certificate",
        ),
        (
            format!("{site} --web-certificate chain.pem --web-key chain.pem"),
            "chain.pem has no private key",
        ),
        (
            format!("{site} --web-certificate chain.pem --web-key other.pem"),
            "can't be used as the key of",
        ),
    ] {
        assert_has(
            &sandbox.run(&format!("wingmate-server --bind 127.0.0.1:0 {flags}")).exits(2).stderr,
            cause,
        );
    }
    let (server, ..) = serve(&sandbox, "--web-url http://example.org/");
    assert_has(&server.log(), "only from an HTTPS page");
}

#[test]
fn a_browser_that_misbehaves_is_cut_off_like_any_client() {
    let (sandbox, runtime) = (with_a_site(), tokio::runtime::Runtime::new().unwrap());
    let (_server, link, _) = serve(&sandbox, "");
    for (misbehaviour, told) in [
        (Misbehaviour::Garbage, "can't be read"),
        (Misbehaviour::Oversized, "4096"),
        (Misbehaviour::TooFast, "far faster"),
    ] {
        let reason = runtime.block_on(misbehave(&link, misbehaviour, Duration::from_secs(60)));
        assert_has(&reason.unwrap(), told);
    }
}
