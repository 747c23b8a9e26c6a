//! Asks a server over HTTP, and reads its metrics.

use std::io::{Read, Write};
use std::net::TcpStream;

/// The status code and the body.
pub fn http_get(address: &str, path: &str) -> (u16, String) {
    let (status, body) = http("GET", address, path, "");
    (status, String::from_utf8(body).expect("it answers in text"))
}

/// The same, for any request. Its version is 1.0, so that the answer comes whole and then ends.
pub fn http(method: &str, address: &str, path: &str, body: &str) -> (u16, Vec<u8>) {
    let (mut stream, mut answer) = (TcpStream::connect(address).expect("it listens"), Vec::new());
    let headers = format!("Host: {address}\r\nContent-Length: {}", body.len());
    stream
        .write_all(format!("{method} {path} HTTP/1.0\r\n{headers}\r\n\r\n{body}").as_bytes())
        .expect("it reads");
    stream.read_to_end(&mut answer).expect("it answers");
    let head_bytes =
        answer.windows(4).position(|it| it == b"\r\n\r\n").expect("it answers in HTTP");
    let head = String::from_utf8_lossy(&answer[..head_bytes]);
    let status = head.split(' ').nth(1).and_then(|code| code.parse().ok());
    (status.expect("it gives a status"), answer[head_bytes + 4..].into())
}

/// `series` is a name without `wingmate_`, and any labels.
pub fn metric(text: &str, series: &str) -> f64 {
    let start = format!("wingmate_{series} ");
    let value = text.lines().find_map(|line| line.strip_prefix(&start));
    value.unwrap_or_else(|| panic!("there is no {series} in:\n{text}")).parse().expect("a number")
}
