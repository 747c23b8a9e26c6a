//! How a replay moves: playing, pausing, stepping and seeking.

use crate::frame::Frame;
use crate::replay::{LoadedTicks, ReplayPlayer};
use crate::screens::TickTimer;
use wingmate_replay::seek::{Mark, MarkKind};
use wingmate_sim::{TICKS_PER_SECOND, Tick};

const SPEEDS: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const NORMAL_SPEED: usize = 2;
/// Faster than this, effects are only noise.
const FASTEST_WITH_SOUND: f32 = 2.0;
/// A jump to a death lands early enough to show its cause.
const BEFORE_A_DEATH: u32 = 3 * TICKS_PER_SECOND;
/// Going back while playing passes over a mark as recent as this, or it could never be passed.
const JUST_PASSED: u32 = TICKS_PER_SECOND;
/// At tick 0 nobody has joined yet.
pub const FIRST_TICK: Tick = Tick(1);

pub struct PlaybackState {
    pub player: ReplayPlayer,
    pub is_paused: bool,
    speed: usize,
    tick_timer: TickTimer,
    /// Where it has been sent, until the replay has loaded that far.
    pub destination: Option<Tick>,
    steps_asked: u32,
    /// How much of the last tick's motion to show.
    pub share: f32,
}

impl PlaybackState {
    pub fn new(player: ReplayPlayer) -> PlaybackState {
        PlaybackState {
            player,
            is_paused: false,
            speed: NORMAL_SPEED,
            tick_timer: TickTimer::default(),
            destination: None,
            steps_asked: 0,
            share: 1.0,
        }
    }

    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    pub fn can_change_speed(&self, by: isize) -> bool {
        self.speed.checked_add_signed(by).is_some_and(|speed| speed < SPEEDS.len())
    }

    pub fn change_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
    }

    /// Where it is, or is on its way to.
    pub fn place(&self) -> Tick {
        self.destination.unwrap_or(self.player.tick())
    }

    pub fn go_to(&mut self, tick: Tick, loaded: &LoadedTicks) {
        self.destination = Some(tick.max(FIRST_TICK).min(loaded.length()));
    }

    pub fn go_by(&mut self, ticks: i32, loaded: &LoadedTicks) {
        self.go_to(Tick(self.place().0.saturating_add_signed(ticks)), loaded);
    }

    pub fn step_forward(&mut self) {
        (self.is_paused, self.steps_asked) = (true, self.steps_asked + 1);
    }

    pub fn step_back(&mut self, loaded: &LoadedTicks) {
        self.is_paused = true;
        self.go_by(-1, loaded);
    }

    pub fn go_to_next_mark(&mut self, loaded: &LoadedTicks) {
        let later = loaded.index.marks().iter().map(landing).filter(|&at| at > self.place());
        self.go_to(later.min().unwrap_or(loaded.length()), loaded);
    }

    pub fn go_to_previous_mark(&mut self, loaded: &LoadedTicks) {
        let margin = if self.is_paused { 0 } else { JUST_PASSED };
        let marks = loaded.index.marks().iter().map(landing);
        let earlier = marks.filter(|at| at.plus(margin) < self.place());
        self.go_to(earlier.max().unwrap_or(FIRST_TICK), loaded);
    }

    /// Moves as far as this frame calls for. While it `is_held`, it only seeks.
    pub fn run(&mut self, frame: &mut Frame, loaded: &LoadedTicks, is_held: bool) {
        if let Some(destination) = self.destination {
            self.player.seek(&loaded.index, destination);
            self.destination.take_if(|destination| loaded.is_ready_for(*destination));
        }
        let is_still = self.is_paused || is_held || self.destination.is_some();
        let speed = if is_still { 0.0 } else { self.speed() };
        let ReplayPlayer { scene, playhead } = &mut self.player;
        scene.play_music(frame.speaker, &playhead.world, is_still);
        scene.set_speed(speed);
        scene.animate(&[], &playhead.world, frame.elapsed.as_ticks() as f32 * speed);

        let ticks =
            self.tick_timer.ticks_in(frame.elapsed, speed) + std::mem::take(&mut self.steps_asked);
        let ticks_left =
            frame.context.last_tick.map_or(u32::MAX, |last| last.since(self.player.tick()));
        for _ in 0..ticks.min(ticks_left) {
            let has_moved = self.player.advance(&loaded.index, f32::from(is_still));
            if has_moved && speed <= FASTEST_WITH_SOUND {
                self.player.sound(frame.speaker);
            }
        }
        let is_at_end = self.player.tick() == loaded.index.end();
        self.share = if is_still || is_at_end { 1.0 } else { self.tick_timer.share };
    }
}

fn landing(mark: &Mark) -> Tick {
    match mark.kind {
        MarkKind::Death(_) => Tick(mark.tick.0.saturating_sub(BEFORE_A_DEATH)).max(FIRST_TICK),
        MarkKind::Boss { .. } => mark.tick,
    }
}
