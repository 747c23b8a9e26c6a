//! Updates the view and draws it at the display's pace. It goes on updating when no frames come, as in
//! a hidden tab, so that the player keeps their seat.

use crate::page::{listen, window};
use crate::shell::Shell;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Event, Worker};

type SharedShell = Rc<RefCell<Shell>>;

pub fn run(shell: Shell, ticker: &Worker) {
    let shell = Rc::new(RefCell::new(shell));
    // A worker's timer is the one kind that a browser doesn't slow down.
    listen(ticker, "message", with_shell(&shell, Shell::update_if_overdue));
    // Only while it is handling a press does a browser let a page bring up the keyboard, go full
    // screen or start its sound. These run after the page's own listeners.
    for press in ["keydown", "mousedown", "touchend"] {
        listen(&window(), press, with_shell(&shell, Shell::answer_press));
    }
    request_frame(shell);
}

/// Moving the focus fires events while the shell is in use, and a panic leaves it so.
fn with_shell(shell: &SharedShell, act: fn(&mut Shell)) -> impl FnMut(Event) + use<> {
    let shell = shell.clone();
    move |_| shell.try_borrow_mut().iter_mut().for_each(|shell| act(shell))
}

fn request_frame(shell: SharedShell) {
    let on_frame = Closure::once_into_js(move || {
        let goes_on = shell.try_borrow_mut().is_ok_and(|mut shell| shell.run_frame());
        if goes_on {
            request_frame(shell);
        }
    });
    let _ = window().request_animation_frame(on_frame.unchecked_ref());
}
