//! From a seed to a schedule. Most last a few seconds, since time is what a seed costs.

use crate::games::Game;
use crate::schedule::{Action, Conditions, SCREENS, Schedule, Settings, Step, Way};
use wingmate_protocol::Kick;
use wingmate_sim::math::Random;
use wingmate_sim::{MAX_SEATS, Seat};

/// One schedule in so many has an absence that outlasts a connection, and perhaps the hold.
const LONG_ONE_IN: u32 = 25;

impl Schedule {
    pub fn from_seed(seed: u64) -> Schedule {
        let mut it = Generator { random: Random::seeded(seed), steps: Vec::new(), screens: 0 };
        let game = Game::any(&mut it.random);
        let mut seated = 0;
        for _ in 0..it.pick(&[1, 2, 2, 2, 2, 3, 3]) {
            let (at, players) = (it.between(0, 100), it.pick(&[1, 1, 1, 1, 2]));
            seated += players;
            it.add_newcomer(at, players);
        }
        let settings = Settings {
            game,
            start_with: (!it.one_in(8)).then_some(seated.min(MAX_SEATS as u8 - 1)),
            signs: it.one_in(3),
            fair_hits: !it.one_in(8),
            snapshot_bytes_a_second: it.pick(&[0, 1000, 1000, 4000]),
        };
        let span = it.between(3000, 11_000);
        for _ in 0..it.between(2, 10) {
            let at = it.between(200, span);
            it.add_incident(at, game);
        }
        if it.one_in(LONG_ONE_IN) {
            let at = it.between(200, span);
            it.add_long_absence(at);
        }
        it.steps.sort_by_key(|step| step.at_millis);
        Schedule { seed, settings, steps: it.steps }
    }
}

struct Generator {
    random: Random,
    steps: Vec<Step>,
    /// How many have been used.
    screens: usize,
}

impl Generator {
    fn add_newcomer(&mut self, at: u32, players: u8) {
        let screen = self.screens.min(SCREENS - 1);
        self.screens = screen + 1;
        let conditions = self.conditions();
        self.add(at, screen, Action::SetLink(conditions));
        self.add_join(at, screen, players);
    }

    fn add_join(&mut self, at: u32, screen: usize, players: u8) {
        let (frame_millis, has_pack) = (self.pick(&[16, 33, 33, 50]), !self.one_in(8));
        self.add(at, screen, Action::Join { players, frame_millis, has_pack });
    }

    fn add_incident(&mut self, at: u32, game: Game) {
        let (screen, millis) = (self.any_screen(), self.short_absence());
        let action = match self.random.below(if game.is_read_from_disk() { 130 } else { 100 }) {
            0..22 => Action::Outage { way: self.way(), millis },
            22..27 => return self.add_outage_at_the_room(at, millis),
            27..33 => return self.add_lag_switch(at, screen),
            33..43 => Action::Drop { millis, is_room_told: self.one_in(2) },
            43..53 => {
                let players = self.one_in(4).then(|| self.pick(&[0, 1, 1, 2, 3]));
                Action::Crash { millis, players }
            }
            53..59 => Action::ChangeIdentity { leaves_first: !self.one_in(3) },
            59..66 => {
                if self.one_in(2) {
                    self.add_join(at + millis, screen, 1);
                }
                Action::Leave
            }
            66..78 => {
                let players = self.pick(&[0, 0, 0, 1, 1, 1, 1, 2]);
                return self.add_newcomer(at, players);
            }
            78..84 => Action::SetLink(self.conditions()),
            84..90 => return self.add_pause(at, millis),
            90..93 => Action::Kick(Kick::Seat(self.pick(&Seat::ALL[..3]))),
            93 => Action::Kick(Kick::Spectators),
            94..99 => Action::EndRun,
            99 => Action::Bots(self.pick(&[0, 1, 1, 2])),
            100..110 => return self.add(at / 8, screen, Action::FillDisk { millis }),
            110..120 => Action::LoseFiles,
            _ => return self.add(at / 8, screen, Action::SetDiskDelay { millis: millis / 4 }),
        };
        self.add(at, screen, action);
    }

    /// Everyone's link fails at once, and they don't all recover together.
    fn add_outage_at_the_room(&mut self, at: u32, millis: u32) {
        let way = self.way();
        for screen in 0..self.screens {
            let millis = millis + self.random.below(400);
            self.add(at, screen, Action::Outage { way, millis });
        }
    }

    fn add_lag_switch(&mut self, at: u32, screen: usize) {
        let (way, millis, gap) = (self.way(), self.between(900, 2800), self.between(60, 400));
        for turn in 0..self.between(2, 4) {
            self.add(at / 2 + turn * (millis + gap), screen, Action::Outage { way, millis });
        }
    }

    /// Now and then someone doesn't agree.
    fn add_pause(&mut self, at: u32, millis: u32) {
        for screen in 0..self.screens {
            if !self.one_in(10) {
                let [asks, stops] = [at, at + millis].map(|at| at + self.random.below(100));
                self.add(asks, screen, Action::Pause(true));
                self.add(stops, screen, Action::Pause(false));
            }
        }
    }

    fn add_long_absence(&mut self, at: u32) {
        let screen = self.any_screen();
        let (least, most) = self.pick(&[(7, 12), (7, 12), (12, 55), (55, 60), (59, 72)]);
        let millis = self.between(least * 1000, most * 1000);
        match self.random.below(5) {
            0 => self.add_outage_at_the_room(at, millis),
            1 => self.add(at, screen, Action::Crash { millis, players: None }),
            2 => self.add(at, screen, Action::Drop { millis, is_room_told: true }),
            _ => {
                let way = self.way();
                self.add(at, screen, Action::Outage { way, millis })
            }
        }
    }

    /// Either side of the second that a tick waits, and of the time for which a ship flies blind.
    fn short_absence(&mut self) -> u32 {
        let (least, most) = self.pick(&[(20, 900), (900, 1700), (1500, 3000), (2400, 4500)]);
        self.between(least, most)
    }

    fn conditions(&mut self) -> Conditions {
        Conditions {
            delay_millis: self.pick(&[1, 10, 15, 20, 30, 40, 60, 120, 300]),
            jitter_millis: self.pick(&[0, 0, 5, 20, 80]),
            loss_percent: self.pick(&[0, 0, 2, 10, 30]),
        }
    }

    fn way(&mut self) -> Way {
        self.pick(&[Way::ToRoom, Way::ToClient, Way::Both, Way::Both])
    }

    fn any_screen(&mut self) -> usize {
        self.random.below(self.screens as u32) as usize
    }

    fn add(&mut self, at_millis: u32, screen: usize, action: Action) {
        self.steps.push(Step { at_millis, screen, action });
    }

    fn between(&mut self, least: u32, most: u32) -> u32 {
        least + self.random.below(most - least + 1)
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.random.below(count) == 0
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.random.below(options.len() as u32) as usize]
    }
}
