//! Writes files on a thread of its own, in order, so that no frame waits for the disk.

use super::settings_file::SettingsFile;
use std::sync::mpsc::{self, Receiver, Sender};

/// Is given the settings' file, and a way to warn the player.
type Job = Box<dyn FnOnce(&mut SettingsFile, &mut dyn FnMut(String)) + Send>;

pub struct FileWriter {
    jobs: Sender<Job>,
    warnings: Receiver<String>,
}

impl FileWriter {
    pub fn start(mut settings_file: SettingsFile) -> FileWriter {
        let ((jobs, to_do), (warn, warnings)) = (mpsc::channel::<Job>(), mpsc::channel());
        std::thread::spawn(move || {
            to_do.iter().for_each(|job| job(&mut settings_file, &mut |why| _ = warn.send(why)));
        });
        FileWriter { jobs, warnings }
    }

    pub fn queue(
        &self,
        job: impl FnOnce(&mut SettingsFile, &mut dyn FnMut(String)) + Send + 'static,
    ) {
        let _ = self.jobs.send(Box::new(job));
    }

    /// Until all that has been queued is written.
    pub fn wait(&self) {
        let (done, is_done) = mpsc::channel();
        self.queue(move |_, _| _ = done.send(()));
        let _ = is_done.recv();
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.warnings.try_iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wingmate_store::DataDir;

    #[test]
    fn a_slow_write_holds_up_only_those_who_wait_for_it() {
        let home = tempfile::tempdir().unwrap();
        let writer = FileWriter::start(SettingsFile::open(&DataDir(home.path().into()), drop).0);
        let (release, released) = mpsc::channel();
        writer.queue(move |_, warn| warn(released.recv().unwrap()));
        writer.queue(|_, warn| warn("second".into()));
        assert_eq!(writer.warnings().count(), 0);
        release.send("first".into()).unwrap();
        writer.wait();
        assert_eq!(Vec::from_iter(writer.warnings()), ["first", "second"]);
    }
}
