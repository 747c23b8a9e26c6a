//! A real text box, laid over the one that the view draws. So the device's own keyboard, input methods,
//! selection and paste all work.

use super::{EventSender, element, listen};
use anyhow::Result;
use web_sys::{Event, HtmlInputElement};
use wingmate_view::input::InputEvent;
use wingmate_view::paint::{self, Area};

pub struct TextBox {
    input: HtmlInputElement,
    /// `None` while it is hidden.
    area: Option<Area>,
}

impl TextBox {
    pub fn open(sender: &EventSender) -> Result<TextBox> {
        let input: HtmlInputElement = element("text")?;
        let (sender, source) = (sender.clone(), input.clone());
        listen(&input, "input", move |_: Event| sender.input(InputEvent::Edited(source.value())));
        Ok(TextBox { input, area: None })
    }

    /// Call it after each frame.
    pub fn show(&mut self, wanted: Option<&paint::TextBox>) {
        let area = wanted.map(|it| it.area);
        let before = std::mem::replace(&mut self.area, area);
        if before == area {
            return;
        }
        self.input.set_hidden(wanted.is_none());
        let Some(paint::TextBox { area: Area { corner, size }, label, text, most_chars }) = wanted
        else {
            let _ = self.input.blur();
            return;
        };
        // A phone zooms in on text that is smaller than 16 pixels.
        let font_size = (size.y * 0.45).max(16.0);
        for (name, pixels) in [
            ("left", corner.x),
            ("top", corner.y),
            ("width", size.x),
            ("height", size.y),
            ("font-size", font_size),
        ] {
            let _ = self.input.style().set_property(name, &format!("{pixels}px"));
        }
        if before.is_none() {
            self.input.set_value(text);
            self.input.set_max_length(*most_chars as i32);
            let _ = self.input.set_attribute("aria-label", label);
            let _ = self.input.focus();
        }
    }
}
