//! Which backdrops are on show. The world says which is wanted, and each fade here runs to its
//! end before the next begins, so that no script can make the field flicker.

use super::WorldView;
use super::places::ease;
use wingmate_sim::{Backdrop, Backdrops, Rules, Tick};

const FADE_TICKS: f32 = 120.0;
/// More ticks than this between two frames is a jump in time, as in seeking through a replay.
const JUMP_TICKS: f32 = 60.0;

#[derive(Default)]
pub struct BackdropFade {
    shown: Backdrops,
    began: f32,
    /// That of the last frame.
    time: Option<f32>,
}

impl BackdropFade {
    pub fn follow(&mut self, view: WorldView, rules: &Rules) {
        let (world, now) = (view.world, view.time());
        let wanted = world.extras.as_ref().map(|extras| extras.backdrops).unwrap_or_else(|| {
            let look = rules.stages.get(world.stage).and_then(|stage| stage.backdrop);
            let only = Backdrop { look, since: Tick(0) };
            Backdrops { current: only, previous: only }
        });
        if self.time.replace(now).is_none_or(|last| (now - last).abs() > JUMP_TICKS) {
            (self.shown, self.began) = (wanted, wanted.current.since.0 as f32);
        } else if wanted.current.look != self.shown.current.look && self.fading().is_none() {
            self.shown = Backdrops { current: wanted.current, previous: self.shown.current };
            self.began = now;
        }
    }

    /// The one that is shown, or is fading in.
    pub fn current(&self) -> Backdrop {
        self.shown.current
    }

    /// The one that is going, with how much of the current one shows over it.
    pub fn fading(&self) -> Option<(Backdrop, f32)> {
        let share = ease(0.0, FADE_TICKS, self.time? - self.began);
        let Backdrops { current, previous } = self.shown;
        (share < 1.0 && previous.look != current.look).then_some((previous, share))
    }
}
