//! The thread that renders clips and hands them to the mixer.

use super::SharedMixer;
use std::sync::mpsc;
use wingmate_view::sound::{ClipRenderer, ClipRequest};

/// Its thread ends when it is dropped.
pub struct Worker(mpsc::Sender<ClipRequest>);

impl Worker {
    pub fn start(mixer: SharedMixer) -> std::io::Result<Worker> {
        let (sender, requests) = mpsc::channel();
        std::thread::Builder::new().name("sound".into()).spawn(move || serve(&requests, &mixer))?;
        Ok(Worker(sender))
    }

    pub fn request(&self, request: ClipRequest) {
        // If the thread has gone, the game goes on with the sounds that it has.
        self.0.send(request).ok();
    }
}

fn serve(requests: &mpsc::Receiver<ClipRequest>, mixer: &SharedMixer) {
    let mut renderer = ClipRenderer::default();
    while let Ok(oldest) = requests.recv() {
        let newest = requests.try_iter().last().unwrap_or(oldest);
        renderer.render(newest, |clips| mixer.lock().load(clips));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Arc;
    use std::time::{Duration, Instant};
    use wingmate_content::PackFiles;
    use wingmate_content::sound::Sounds;

    /// At half of full scale.
    const TONE: &[u8] = include_bytes!("../../../content/src/sound/test_tone.ogg");

    #[test]
    fn the_worker_brings_the_last_theme_that_was_asked_for() {
        let mut files = PackFiles::default();
        files.set("sound/theme.ogg", TONE).unwrap();
        let (sounds, mixer) = (Arc::new(Sounds::compile(&files).unwrap()), SharedMixer::default());
        let worker = Worker::start(mixer.clone()).unwrap();
        for theme in ["missing", "theme"] {
            worker.request(ClipRequest { sounds: sounds.clone(), theme: Some(theme.into()) });
        }
        let (began, mut heard) = (Instant::now(), [[0.0_f32; 2]; 441]);
        while heard.as_flattened().iter().all(|&sample| sample < 0.4) {
            assert!(began.elapsed() < Duration::from_secs(30), "the theme never came");
            std::thread::sleep(Duration::from_millis(5));
            mixer.lock().fill(&mut heard);
        }
    }
}
