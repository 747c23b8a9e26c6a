//! An X server of a test's own, with real windows on it that are worked by key presses.

use super::{Running, Sandbox, eventually};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// Dropping it kills the server.
pub struct Display {
    server: Child,
    name: String,
}

impl Display {
    pub fn start() -> Display {
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is needed; scripts/test installs it");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.trim().is_empty(), "Xvfb didn't start");
        Display { server, name: format!(":{}", number.trim()) }
    }

    /// Returns what it printed.
    pub fn run(&self, program: &str, arguments: &[&str]) -> String {
        let output = Command::new(program).args(arguments).env("DISPLAY", &self.name).output();
        let output =
            output.unwrap_or_else(|_| panic!("{program} is needed; scripts/test installs it"));
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    /// Starts `line` with no audio device, and waits for its window to show `screen`.
    pub fn open(&self, sandbox: &Sandbox, line: &str, screen: &str) -> Window<'_> {
        self.open_with_audio("none", sandbox, line, screen)
    }

    /// SDL's `disk` driver stands in for a device that is unplugged: its first write fails.
    pub fn open_with_audio(
        &self,
        driver: &str,
        sandbox: &Sandbox,
        line: &str,
        screen: &str,
    ) -> Window<'_> {
        let variables = [
            ("DISPLAY", self.name.as_str()),
            ("SDL_VIDEODRIVER", "x11"),
            ("SDL_RENDER_DRIVER", "software"),
            ("SDL_AUDIODRIVER", driver),
            ("SDL_DISKAUDIOFILE", "/dev/full"),
            ("XMODIFIERS", "@im=none"),
        ];
        let program = sandbox.start_with(&format!("{line} --window 640x360"), &variables);
        // SDL may make its window anew while it sets up drawing, which is before sound.
        program.wait_for_log("playing without sound");
        let search = ["search", "--onlyvisible", "--pid", &program.id().to_string()];
        let id = eventually("a window", || {
            Some(self.run("xdotool", &search)).filter(|id| !id.is_empty())
        });
        let window = Window { display: self, id, program };
        window.focus().shows(screen);
        window
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // Asked to stop, it removes its socket; killed, it can't.
        let _ = Command::new("kill").arg(self.server.id().to_string()).status().or_else(|_| {
            self.server.kill()?;
            self.server.wait()
        });
        let _ = self.server.wait();
    }
}

pub struct Window<'d> {
    display: &'d Display,
    id: String,
    pub program: Running,
}

impl Window<'_> {
    /// `words` are one of xdotool's commands, which goes to the window that has the focus.
    pub fn act(&self, words: &str) -> &Self {
        self.display.run("xdotool", &words.split(' ').collect::<Vec<_>>());
        self
    }

    pub fn press(&self, keys: &str) -> &Self {
        self.act(&format!("key {keys}"))
    }

    /// At a point from the window's top left.
    pub fn click(&self, [x, y]: [u32; 2]) -> &Self {
        self.act(&format!("mousemove --window {} {x} {y} click 1", self.id))
    }

    pub fn focus(&self) -> &Self {
        self.act(&format!("windowfocus --sync {}", self.id))
    }

    /// With no window manager, this is what minimising comes to.
    pub fn hide(&self) -> &Self {
        self.act(&format!("windowunmap --sync {}", self.id))
    }

    /// What its title says is showing.
    pub fn screen(&self) -> String {
        let title = self.display.run("xdotool", &["getwindowname", &self.id]);
        assert!(!title.is_empty(), "the window has gone:\n{}", self.program.log());
        title.split_once(": ").map_or("Title", |(_, screen)| screen).into()
    }

    #[track_caller]
    pub fn shows(&self, screen: &str) -> &Self {
        eventually(screen, || (self.screen() == screen).then_some(self))
    }

    /// The results ignore the presses of their first moment.
    #[track_caller]
    pub fn shows_results(&self, game: &str) -> &Self {
        self.shows(&format!("{game} (Results)"));
        std::thread::sleep(std::time::Duration::from_secs(1));
        self
    }
}
