//! Starts the real programs, and reads what they cost.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use tempfile::TempDir;
use wingmate_protocol::Invite;
use wingmate_tests::{build_programs, http_get, metric};

static PROGRAMS: LazyLock<PathBuf> =
    LazyLock::new(|| build_programs(&["wingmate-replay", "wingmate-server"]));

/// Dropping it kills the process.
pub struct Process(Child, BufReader<ChildStdout>);

impl Process {
    pub fn start(command: &mut Command) -> Process {
        let mut child = command.stdout(Stdio::piped()).spawn().expect("the program starts");
        let output = BufReader::new(child.stdout.take().expect("its output is piped"));
        Process(child, output)
    }

    pub fn next_line(&mut self) -> String {
        let mut line = String::new();
        self.1.read_line(&mut line).expect("it prints");
        line.trim().into()
    }

    /// Waits for it to end, and returns what it printed.
    pub fn finish(mut self) -> String {
        std::io::read_to_string(&mut self.1).expect("it prints text").trim().into()
    }

    pub fn cpu_seconds(&self) -> f64 {
        let stat = self.read("stat");
        let after_name = stat.rsplit(") ").next().unwrap_or_default().split(' ');
        // User and system time, in the hundredths that Linux always reports.
        after_name.skip(11).take(2).map(crate::number::<f64>).sum::<f64>() / 100.0
    }

    fn resident_kib(&self) -> f64 {
        let status = self.read("status");
        crate::number(
            status
                .split("VmRSS:")
                .nth(1)
                .and_then(|rest| rest.split_whitespace().next())
                .unwrap_or_default(),
        )
    }

    pub fn pin_to(&self, core: u32) {
        Process::pin(self.0.id(), core);
    }

    pub fn pin(id: u32, core: u32) {
        let pinned =
            Command::new("taskset").args(["-apc", &core.to_string(), &id.to_string()]).output();
        assert!(pinned.expect("taskset is installed").status.success());
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(format!("/proc/{}/{name}", self.0.id())).expect("it is running")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Served {
    pub process: Process,
    invite: String,
    metrics: String,
    data: TempDir,
}

#[derive(Clone)]
pub struct Sample {
    pub at: Instant,
    pub cpu: f64,
    pub kib: f64,
    pub metrics: String,
}

fn program(name: &str, data: &TempDir) -> Command {
    let mut command = Command::new(PROGRAMS.join(name));
    command.env("WINGMATE_DATA_DIR", data.path());
    command
}

impl Served {
    pub fn start(flags: &str) -> Served {
        let data = TempDir::new().expect("a folder");
        let log: PathBuf = data.path().join("log");
        let mut server = program("wingmate-server", &data);
        server
            .args(["--bind", "127.0.0.1:0", "--metrics", "127.0.0.1:0"])
            .args(flags.split_whitespace());
        let mut process =
            Process::start(server.stderr(std::fs::File::create(&log).expect("a log")));
        let invite = process.next_line();
        std::thread::sleep(Duration::from_millis(200));
        let log = std::fs::read_to_string(log).expect("the log");
        let metrics = log
            .split("http://")
            .nth(1)
            .and_then(|rest| rest.split('/').next())
            .expect("an address")
            .into();
        Served { process, invite, metrics, data }
    }

    pub fn invite(&self) -> Invite {
        self.invite.parse().expect("the server prints an invite")
    }

    pub fn bots(&self, rooms: u32, seconds: u32) -> Process {
        let flags = format!(
            "bots {} --rooms {rooms} --players {} --seconds {seconds} --json",
            self.invite,
            crate::PLAYERS
        );
        Process::start(program("wingmate-server", &self.data).args(flags.split(' ')))
    }

    pub fn sample(&self) -> Sample {
        let (cpu, kib) = (self.process.cpu_seconds(), self.process.resident_kib());
        Sample { at: Instant::now(), cpu, kib, metrics: http_get(&self.metrics, "/metrics").1 }
    }

    pub fn over(&self, seconds: u64) -> [Sample; 2] {
        let before = self.sample();
        std::thread::sleep(Duration::from_secs(seconds));
        [before, self.sample()]
    }

    /// How many replays have each verdict.
    pub fn stop_and_verify(self) -> BTreeMap<String, usize> {
        Command::new("kill")
            .arg(self.process.0.id().to_string())
            .status()
            .expect("it can be signalled");
        self.process.finish();
        let mut verify = program("wingmate-replay", &self.data);
        let lines =
            Process::start(verify.args(["verify", "--json"]).arg(self.data.path().join("replays")))
                .finish();
        let mut counts = BTreeMap::new();
        for line in lines.lines() {
            let report: serde_json::Value = serde_json::from_str(line).expect("a report");
            *counts.entry(report["verdict"].as_str().unwrap_or_default().into()).or_default() += 1;
        }
        counts
    }
}

impl Sample {
    fn gain(&self, before: &Sample, series: &str) -> f64 {
        metric(&self.metrics, series) - metric(&before.metrics, series)
    }

    pub fn rate_of(&self, before: &Sample, series: &str) -> f64 {
        self.gain(before, series) / (self.at - before.at).as_secs_f64()
    }

    /// Of the ticks since `before`, the share that were at most so many seconds late.
    pub fn share_within(&self, before: &Sample, seconds: &str) -> f64 {
        self.gain(before, &format!("tick_lateness_seconds_bucket{{le=\"{seconds}\"}}"))
            / self.gain(before, "tick_lateness_seconds_count")
    }

    pub fn describe_since(&self, before: &Sample) -> String {
        let cores = (self.cpu - before.cpu) / (self.at - before.at).as_secs_f64();
        let spread = ["0.002", "0.004", "0.008", "0.016", "0.1"].map(|seconds| {
            format!(
                "{:.2}% within {} ms",
                100.0 * self.share_within(before, seconds),
                1000.0 * crate::number::<f64>(seconds)
            )
        });
        format!("{:.0}% of a core; ticks {}", 100.0 * cores, spread.join(", "))
    }
}
