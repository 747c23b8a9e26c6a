//! The device's clipboard.

use super::{EventSender, OrExplain, listen, window};
use anyhow::{Result, ensure};
use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use wasmtimer::tokio::timeout;
use web_sys::{ClipboardEvent, HtmlInputElement};
use wingmate_view::input::{InputEvent, Key, KeyPress};
use wingmate_view::platform::Reply;

/// The browser may ask the player first, and presses wait meanwhile.
const TIME_TO_ALLOW: Duration = Duration::from_secs(15);

pub struct Clipboard {
    /// What the browser's own paste has brought, which needs nobody's leave.
    pasted: Rc<Cell<Option<String>>>,
    sender: EventSender,
}

impl Clipboard {
    pub fn open(sender: &EventSender) -> Clipboard {
        let clipboard = Clipboard { pasted: Rc::default(), sender: sender.clone() };
        let (pasted, sender) = (clipboard.pasted.clone(), sender.clone());
        listen(&window(), "paste", move |event: ClipboardEvent| {
            if event.target().is_some_and(|it| it.is_instance_of::<HtmlInputElement>()) {
                return;
            }
            pasted.set(event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()));
            sender.input(InputEvent::KeyDown(KeyPress { has_control: true, ..Key::V.into() }));
            sender.input(InputEvent::KeyUp(Key::V));
        });
        clipboard
    }

    pub fn paste(&self, reply: Reply<String>) {
        if let Some(text) = self.pasted.take() {
            return reply.send(text);
        }
        let sender = self.sender.clone();
        spawn_local(async move {
            let read = async {
                let text = timeout(TIME_TO_ALLOW, JsFuture::from(system()?.read_text())).await?;
                anyhow::Ok(text.or_explain()?.as_string().unwrap_or_default())
            };
            reply.send(read.await.unwrap_or_else(|_| {
                sender.warn("the browser won't let this page read the clipboard; paste with the keyboard instead".into());
                String::new()
            }));
        });
    }
}

pub fn copy(text: String, reply: Reply<Result<(), String>>) {
    spawn_local(async move {
        let write = async { JsFuture::from(system()?.write_text(&text)).await.or_explain() };
        let refused =
            |_| "the browser didn't allow it; choose it in the menu, with a click or a key".into();
        reply.send(write.await.map(drop).map_err(refused));
    });
}

fn system() -> Result<web_sys::Clipboard> {
    ensure!(window().is_secure_context(), "a page without HTTPS has no clipboard");
    Ok(window().navigator().clipboard())
}
