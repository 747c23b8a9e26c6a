//! Asks a server over HTTP, and reads its metrics.

use std::io::{Read, Write};
use std::net::TcpStream;

/// The status code and the body.
pub fn http_get(address: &str, path: &str) -> (u16, String) {
    http("GET", address, path, "")
}

/// The same, for any request. Its version is 1.0, so that the answer comes whole and then ends.
pub fn http(method: &str, address: &str, path: &str, body: &str) -> (u16, String) {
    let (mut stream, mut answer) =
        (TcpStream::connect(address).expect("it listens"), String::new());
    let headers = format!("Host: {address}\r\nContent-Length: {}", body.len());
    stream
        .write_all(format!("{method} {path} HTTP/1.0\r\n{headers}\r\n\r\n{body}").as_bytes())
        .expect("it reads");
    stream.read_to_string(&mut answer).expect("it answers in text");
    let (head, body) = answer.split_once("\r\n\r\n").expect("it answers in HTTP");
    (
        head.split(' ').nth(1).and_then(|code| code.parse().ok()).expect("it gives a status"),
        body.into(),
    )
}

/// `series` is a name without `wingmate_`, and any labels. One that is missing has not counted yet.
pub fn metric(text: &str, series: &str) -> f64 {
    let start = format!("wingmate_{series} ");
    text.lines()
        .find_map(|line| line.strip_prefix(&start))
        .map_or(0.0, |value| value.parse().expect("a number"))
}
