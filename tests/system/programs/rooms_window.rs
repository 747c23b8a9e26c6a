//! A server's rooms, and links to them, through real windows.

use crate::support::display::Display;
use crate::support::*;

#[test]
fn a_room_is_opened_found_in_the_list_locked_and_rid_of_a_guest() {
    let (anas, bens, display) = (Sandbox::new(), Sandbox::new(), Display::start());
    let (_server, invite) = anas.serve("");
    anas.write("data/settings.toml", "name = 'Ana'");
    let ana = display.open(&anas, &format!("wingmate open {invite}"), "Join online");
    ana.press("Up Return").shows("Rooms (0)");
    // Ben has been to this server before, so he needs no invite.
    bens.write("data/last-server", anas.read("data/last-server"));
    bens.write("data/settings.toml", "name = 'Ben'");
    let ben = display.open(&bens, "wingmate", "Title");
    ben.press("Down Down Down Return Return").shows("Rooms (0)");

    ana.focus().press("Return").shows("Open a room");
    ana.press("Down Down Left Down Right Home Return").shows("Asteroids (Lobby)");
    ben.focus().shows("Rooms (1)").press("Down Return").shows("Ana's room").press("Return");
    ben.shows("Asteroids (Lobby)");
    ana.focus().press("Up Up Up Up Return").shows("Lock or remove");
    ana.press("Down Return").shows("Remove Ben?").press("Down Return");
    ben.shows("Disconnected");

    // Ana's clipboard has the invite from before. Once she has copied the new one, it admits him.
    ben.focus().press("Escape Escape").shows("Join online");
    ben.press("ctrl+v Return").shows("Disconnected").press("Escape");
    ana.focus().press("ctrl+c Return").shows("Lock or remove");
    ben.focus().press("ctrl+v Return").shows("Asteroids (Lobby)").press("Escape Escape");
    ana.focus().press("Return").shows("The room is locked");
    // With his token he is known, and let back in. Without it he is a stranger.
    ben.focus().shows("Join online").press("Return").shows("Asteroids (Lobby)");
    ben.press("Escape Escape").shows("Join online");
    std::fs::remove_dir_all(bens.path("data/tokens")).unwrap();
    ben.press("Return").shows("Disconnected");
}

#[test]
fn a_link_dials_nothing_unless_the_player_agrees() {
    let (sandbox, display) = (Sandbox::new(), Display::start());
    let host = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    host.set_nonblocking(true).unwrap();
    let digits = "0".repeat(32);
    let line = format!("wingmate open wingmate://{}/{digits}#{digits}", host.local_addr().unwrap());
    let window = display.open(&sandbox, &line, "Join online");
    window.press("Return");
    window.program.wait().exits(0);
    assert!(host.recv(&mut [0; 1500]).is_err(), "it dialled");

    let window = display.open(&sandbox, &line, "Join online");
    window.press("Home Return").shows("Connecting");
    eventually("it to dial", || host.recv(&mut [0; 1500]).ok());
}
