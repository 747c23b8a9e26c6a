//! Reads a server's metrics.

use std::io::{Read, Write};
use std::net::TcpStream;

/// The status code and the body.
pub fn http_get(address: &str, path: &str) -> (u16, String) {
    let (mut stream, mut answer) =
        (TcpStream::connect(address).expect("it listens"), String::new());
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {address}\r\n\r\n").expect("it reads");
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
