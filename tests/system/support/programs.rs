//! The real binaries, each test's in a folder of its own, on loopback, and never for long.

use serde_json::Value;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use wingmate_net::Link;
use wingmate_net::quic::{QuicConnection, QuicDialer, Udp};
use wingmate_protocol::{Invite, JoinIntent, Party};

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};
use tempfile::TempDir;
use wingmate_store::{DataDir, Score};
use wingmate_tests::build_programs;

const PATIENCE: Duration = Duration::from_secs(150);

static BINARIES: LazyLock<PathBuf> = LazyLock::new(|| {
    build_programs(&["wingmate", "wingmate-pack", "wingmate-replay", "wingmate-server"])
});

#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(4));
    }
}

pub struct Sandbox {
    folder: TempDir,
    started: AtomicU32,
}

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox {
            folder: tempfile::Builder::new().prefix("wingmate крыло ").tempdir().unwrap(),
            started: 0.into(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// Of all of a game's tables on normal.
    pub fn high_scores(&self, game: &str) -> Vec<Score> {
        let data = DataDir(self.path("data"));
        let tables = data.standings(game, Default::default(), |why| panic!("{why}"));
        tables.into_iter().flat_map(|table| table.scores).collect()
    }

    /// `line` is a program and its arguments, split at spaces.
    pub fn start(&self, line: &str) -> Running {
        self.start_with(line, &[])
    }

    pub fn start_with(&self, line: &str, variables: &[(&str, &str)]) -> Running {
        let mut words = line.split_whitespace();
        self.spawn(Command::new(BINARIES.join(words.next().unwrap())).args(words), variables)
    }

    /// Writing past so many 512-byte blocks of any file fails, as it does on a full disk.
    #[cfg(unix)]
    pub fn run_with_room_for(&self, blocks: usize, line: &str) -> Outcome {
        self.start_in_shell(&format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\"/{line}")).wait()
    }

    /// In `script`, `$0` is the programs' folder.
    #[cfg(unix)]
    pub fn start_in_shell(&self, script: &str) -> Running {
        self.spawn(Command::new("sh").args(["-c", script]).arg(&*BINARIES), &[])
    }

    fn spawn(&self, command: &mut Command, variables: &[(&str, &str)]) -> Running {
        let number = self.started.fetch_add(1, Ordering::Relaxed);
        let [stdout, stderr] =
            ["out", "err"].map(|stream| self.path(&format!(".{number}.{stream}")));
        let child = command
            .current_dir(self.folder.path())
            .env("WINGMATE_DATA_DIR", self.path("data"))
            .env("WINGMATE_NO_DISCOVERY", "1")
            .env("SDL_VIDEODRIVER", "dummy")
            .env("SDL_AUDIODRIVER", "dummy")
            .envs(variables.iter().copied())
            .stdin(Stdio::null())
            .stdout(File::create(&stdout).unwrap())
            .stderr(File::create(&stderr).unwrap())
            .spawn();
        Running { child: child.unwrap(), stdout, stderr }
    }

    pub fn run(&self, line: &str) -> Outcome {
        self.start(line).wait()
    }

    /// Starts a server, and waits for its invite, which is also in the file `invite`.
    pub fn serve(&self, flags: &str) -> (Running, String) {
        let _ = fs::remove_file(self.path("invite"));
        let server =
            self.start(&format!("wingmate-server --bind 127.0.0.1:0 --invite-file invite {flags}"));
        (server, self.invite())
    }

    pub fn invite(&self) -> String {
        eventually("an invite", || fs::read_to_string(self.path("invite")).ok()).trim().into()
    }
}

/// Dropping it kills the process, and fails the test if any thread of that had panicked.
pub struct Running {
    child: Child,
    stdout: PathBuf,
    stderr: PathBuf,
}

impl Running {
    pub fn wait(mut self) -> Outcome {
        let status = eventually("a program to exit", || self.child.try_wait().unwrap());
        let [stdout, stderr] =
            [&self.stdout, &self.stderr].map(|path| fs::read_to_string(path).unwrap());
        Outcome { code: status.code(), stdout, stderr }
    }

    /// As `kill -9` does. Returns all that it had logged.
    pub fn kill(self) -> String {
        let log = self.stderr.clone();
        drop(self);
        fs::read_to_string(log).unwrap()
    }

    #[track_caller]
    pub fn wait_for_log(&self, part: &str) -> String {
        eventually(part, || Some(self.log()).filter(|log| log.contains(part)))
    }

    /// Waits for these words, and returns the `HOST:PORT` that follows them.
    #[track_caller]
    pub fn address_after(&self, words: &str) -> String {
        eventually(words, || {
            let log = self.log();
            Some(log.split_once(words)?.1.split_once([',', '/', '\n'])?.0.to_owned())
        })
    }

    pub fn output(&self) -> String {
        fs::read_to_string(&self.stdout).unwrap()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.stderr).unwrap()
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let status =
            Command::new("kill").args([&format!("-{name}"), &self.id().to_string()]).status();
        assert!(status.unwrap().success());
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        let log = fs::read_to_string(&self.stderr).unwrap_or_default();
        if std::thread::panicking() {
            eprintln!("process {} had logged:\n{log}", self.id());
        } else {
            assert!(!log.contains("panicked"), "{log}");
        }
    }
}

pub struct Outcome {
    code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn exits(self, code: i32) -> Outcome {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    /// The last line of standard output.
    pub fn json(&self) -> Value {
        serde_json::from_str(self.stdout.lines().last().unwrap()).unwrap()
    }
}

/// A client's link to a real server, on a thread of its own.
pub fn link_to(invite: Invite, party: Party, intent: JoinIntent) -> Link<QuicConnection> {
    Link::on_a_thread(Link::over(QuicDialer::new(Arc::new(Udp)), invite, party, intent)).unwrap()
}
