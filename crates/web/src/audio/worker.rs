//! Both ends of the worker that renders clips, which would hold up frames. `site/sound-worker.js` runs it.
//!
//! It is sent the theme's name, and the sounds when those change. It answers with the effects as bytes,
//! a theme as its samples and where its loop starts, or `null` for no theme.

use crate::page::listen;
use js_sys::{Array, Function, Int16Array, Uint8Array};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};
use wingmate_content::sound::Sounds;
use wingmate_sim::codec;
use wingmate_view::sound::{ClipRenderer, ClipRequest, Clips, Music};

/// Both ends are this program.
const NO_LIMIT: usize = usize::MAX >> 1;

pub struct WorkerHandle {
    worker: Worker,
    sent: Option<Arc<Sounds>>,
    clips: Receiver<Clips>,
}

impl WorkerHandle {
    pub fn new(worker: Worker) -> WorkerHandle {
        let (sender, clips) = mpsc::channel();
        listen(&worker, "message", move |message: MessageEvent| {
            _ = clips_in(message.data()).map(|it| sender.send(it))
        });
        WorkerHandle { worker, sent: None, clips }
    }

    pub fn request(&mut self, ClipRequest { sounds, theme }: ClipRequest) {
        let is_known =
            self.sent.replace(sounds.clone()).is_some_and(|sent| Arc::ptr_eq(&sent, &sounds));
        let sounds = (!is_known).then(|| Uint8Array::from(&codec::encode(&sounds)[..]));
        let _ = self.worker.post_message(&Array::of2(&sounds.into(), &theme.into()));
    }

    pub fn received(&self) -> impl Iterator<Item = Clips> {
        self.clips.try_iter()
    }
}

fn clips_in(message: JsValue) -> Option<Clips> {
    if let Some(bytes) = message.dyn_ref::<Uint8Array>() {
        return codec::decode::<_, NO_LIMIT>(&bytes.to_vec()).ok().map(Clips::Effects);
    }
    let music = |parts: &Array| {
        let samples: Int16Array = parts.get(0).dyn_into().ok()?;
        let mut clip = vec![[0; 2]; samples.length() as usize / 2];
        samples.copy_to(clip.as_flattened_mut());
        Some(Music { clip, loop_start: parts.get(1).as_f64()? as usize })
    };
    Some(Clips::Theme(message.dyn_ref().and_then(music)))
}

#[wasm_bindgen]
#[derive(Default)]
pub struct SoundWorker {
    sounds: Arc<Sounds>,
    renderer: ClipRenderer,
}

#[wasm_bindgen]
impl SoundWorker {
    #[wasm_bindgen(constructor)]
    pub fn new() -> SoundWorker {
        SoundWorker::default()
    }

    pub fn render(
        &mut self,
        sounds: Option<Vec<u8>>,
        theme: Option<String>,
        answer: &Function,
    ) -> Result<(), JsError> {
        if let Some(bytes) = sounds {
            self.sounds = codec::decode::<_, NO_LIMIT>(&bytes)?;
        }
        self.renderer.render(ClipRequest { sounds: self.sounds.clone(), theme }, |clips| {
            let message = match clips {
                Clips::Effects(cues) => Uint8Array::from(&codec::encode(&cues)[..]).into(),
                Clips::Theme(Some(Music { clip, loop_start })) => {
                    Array::of2(&Int16Array::from(clip.as_flattened()), &loop_start.into()).into()
                }
                Clips::Theme(None) => JsValue::NULL,
            };
            let _ = answer.call1(&JsValue::NULL, &message);
        });
        Ok(())
    }
}
