//! Runs one thread for one tick, with the timing and the quirks of libbulletml.

use crate::bullets::{Bullet, Bullets, Slot};
use crate::events::{Cap, Events};
use crate::math::{Angle, Random, Real, Vec2};
use crate::rules::{Evaluator, Expr, Fire, Id, MAX_PARAMS, Mode, Op, Params, Quantity, Rules};
use crate::time::{Period, Tick};
use crate::world::patterns::thread::{
    Body, Channel, FULL_TURN, Progress, StackFault, Thread, fold,
};
use crate::world::{Actor, Laser, Situation, nearest_living};
use alloc::vec::Vec;

/// The thread of a bullet fired this tick, which starts on the next.
#[derive(Debug)]
pub(crate) struct PendingThread {
    pub(super) slot: Slot,
    pub(super) entry: Id<Op>,
    pub(super) body: Body,
    pub(super) random: Random,
    pub(super) params: Params,
}

/// The thing that a thread runs on, for one tick.
pub(super) struct Host<'a> {
    pub body: &'a mut Body,
    position: Vec2,
    may_fire: bool,
    aim: Option<Real>,
    /// What it aims at, unless that is the nearest player.
    pub target: Option<Vec2>,
    /// It aims no further than this from straight down.
    pub arc: Option<Angle>,
    pub vanished: bool,
}

impl Host<'_> {
    #[inline]
    pub fn new(body: &mut Body, position: Vec2, may_fire: bool) -> Host<'_> {
        Host { body, position, may_fire, aim: None, target: None, arc: None, vanished: false }
    }
}

/// What all threads share during a tick.
pub(crate) struct Machine<'a> {
    pub rules: &'a Rules,
    pub now: Tick,
    pub drift: Vec2,
    pub values: Evaluator,
    /// Its subject is the actor whose gun is running, if one is.
    pub world: Situation<'a, &'a mut [Actor]>,
    /// Those fired in this tick, and how many more there may be.
    pub new_lasers: &'a mut Vec<Laser>,
    pub laser_room: usize,
    pub bullets: &'a mut Bullets,
    pub pending: &'a mut Vec<PendingThread>,
    pub events: &'a mut Events,
    /// How many more bullets may have a script.
    pub script_room: usize,
    pub fired: u32,
}

impl Machine<'_> {
    /// For a thread that has commands due, after its changes have been applied.
    #[inline(never)]
    pub(super) fn run(&mut self, thread: &mut Thread, host: &mut Host) -> Progress {
        if self.values.steps_left <= 0 {
            return thread.progress(self.now);
        }
        match self.run_commands(thread, host) {
            Ok(Stop::Waiting) => thread.progress(self.now),
            Ok(Stop::OutOfCommands { just_now }) => {
                thread.out_of_commands = true;
                match thread.progress(self.now) {
                    Progress::Ended if just_now => Progress::Spent,
                    progress => progress,
                }
            }
            Err(cap) => {
                self.events.cap_reached(cap);
                Progress::Ended
            }
        }
    }

    fn run_commands(&mut self, thread: &mut Thread, host: &mut Host) -> Result<Stop, Cap> {
        let too_deep = |StackFault| Cap::PatternDepth;
        // Leaving loops and calls after a wait belongs to the tick that met the wait.
        let mut busy = !core::mem::replace(&mut thread.started, true);
        while thread.clock <= self.now {
            self.values.steps_left -= 1;
            if self.values.steps_left <= 0 {
                return Err(Cap::PatternSteps);
            }
            let here = thread.next;
            thread.next = here.plus(1);
            match self.rules.patterns.ops.get(here).unwrap_or(&Op::Return) {
                Op::Again(start) => {
                    if thread.loops_again() {
                        thread.next = *start;
                    }
                    continue;
                }
                Op::Return if thread.leave_call() => continue,
                Op::Return => return Ok(Stop::OutOfCommands { just_now: busy }),
                Op::NextAction if busy => {
                    thread.next = here;
                    break;
                }
                Op::NextAction => {}
                Op::Fire(fire) => self.fire::<false>(fire, thread, host),
                Op::FireLaser(fire) => self.fire_laser(fire, thread, host),
                Op::Wait(ticks) => thread.clock = thread.clock.plus(self.count(ticks, thread)),
                Op::Pause(ticks) => {
                    let period = Period::from_ticks(self.value(ticks, thread));
                    thread.clock = thread.clock.plus(thread.remainder.carry(period));
                }
                Op::Face(Quantity { mode, value }) => {
                    let value = self.value(value, thread);
                    let direction = self.direction(*mode, value, thread.last_direction, host);
                    thread.last_direction = Some(direction);
                }
                Op::Repeat(times) => {
                    let times = self.count(times, thread);
                    thread.enter_loop(times).map_err(too_deep)?;
                }
                Op::Jump(target) => thread.next = *target,
                Op::If { value, otherwise } => {
                    if !self.value(value, thread).is_positive() {
                        thread.next = *otherwise;
                    }
                }
                Op::Call { action, params, tail } => {
                    let (scope, random) = thread.scope();
                    let params = self.evaluate_all(params, scope, random);
                    thread.call(*action, &params, *tail).map_err(too_deep)?;
                }
                Op::ChangeDirection { to, term } => self.change_direction(to, term, thread, host),
                Op::ChangeSpeed { to, term } => {
                    let term = self.count(term, thread);
                    let end = self.change(Channel::Speed, host.body.speed, to, term, thread);
                    if to.mode != Mode::Sequence {
                        thread.last_speed = Some(end);
                    }
                }
                Op::Accelerate { x, y, term } => {
                    let term = self.count(term, thread);
                    let axes = [(Channel::PushX, x), (Channel::PushY, y)];
                    for ((channel, to), start) in axes.into_iter().zip(host.body.push) {
                        if let Some(to) = to {
                            self.change(channel, start, to, term, thread);
                        }
                    }
                }
                Op::Vanish => host.vanished = true,
            }
            busy = true;
        }
        Ok(Stop::Waiting)
    }

    #[inline(never)]
    fn fire_laser(&mut self, fire: &Fire, thread: &mut Thread, host: &mut Host) {
        self.fire::<true>(fire, thread, host);
    }

    fn fire<const IS_LASER: bool>(&mut self, fire: &Fire, thread: &mut Thread, host: &mut Host) {
        let (mut last_direction, mut last_speed) = (thread.last_direction, thread.last_speed);
        let (mut direction, mut speed) = (None, None);
        let (mut scope, random) = thread.scope();
        let mut own_params;
        for launch in &fire.launches {
            if let Some(params) = &launch.params {
                own_params = self.evaluate_all(params, scope, random);
                scope = &own_params;
            }
            if let Some(Quantity { mode, value }) = &launch.speed {
                let value = self.values.evaluate(value, scope, random, &self.world);
                speed = Some(match mode {
                    Mode::Relative => host.body.speed.saturating_add(value),
                    Mode::Sequence => {
                        last_speed.map_or(Real::ONE, |last| last.saturating_add(value))
                    }
                    Mode::Absolute | Mode::Aim => value,
                });
                last_speed = speed;
            }
            if let Some(Quantity { mode, value }) = &launch.direction {
                let value = self.values.evaluate(value, scope, random, &self.world);
                direction = Some(self.direction(*mode, value, last_direction, host));
                last_direction = direction;
            }
        }
        let direction = direction.unwrap_or_else(|| self.aim(host));
        let speed = speed.unwrap_or(Real::ONE);
        if host.may_fire && IS_LASER {
            self.launch_laser(fire, Body::new(direction, speed), host.position, scope, random);
        } else if host.may_fire {
            self.launch(fire, Body::new(direction, speed), host.position, scope, random);
        }
        (thread.last_direction, thread.last_speed) = (Some(direction), Some(speed));
    }

    #[inline]
    fn launch(&mut self, fire: &Fire, body: Body, at: Vec2, params: &[Real], random: &mut Random) {
        // Forked before any refusal, so that a cap doesn't change what the firer draws next.
        let script = fire.script.map(|entry| (entry, random.fork()));
        if self.bullets.count() >= self.rules.limits.bullets {
            return self.events.cap_reached(Cap::Bullets);
        }
        if script.is_some() && self.pending.len() >= self.script_room {
            return self.events.cap_reached(Cap::ScriptedBullets);
        }
        let drift = if fire.carried { self.drift } else { Vec2::ZERO };
        let velocity = body.velocity() + drift;
        let slot = self.bullets.add(Bullet { position: at, velocity, kind: fire.kind });
        self.fired += 1;
        if let Some((entry, random)) = script {
            let params = params.iter().copied().take(MAX_PARAMS).collect();
            self.pending.push(PendingThread { slot, entry, body, random, params });
        }
    }

    /// From 0 to 360, both included: which of them it is decides the way round of a half turn.
    #[inline]
    fn direction(&self, mode: Mode, value: Real, last: Option<Real>, host: &mut Host) -> Real {
        let degrees = match (mode, last) {
            (Mode::Absolute, _) => value,
            (Mode::Relative, _) => host.body.direction.saturating_add(value),
            (Mode::Sequence, Some(last)) => last.saturating_add(value),
            (Mode::Sequence, None) => self.aim(host),
            (Mode::Aim, _) => self.aim(host).saturating_add(value),
        };
        let folded = fold(degrees);
        if folded.is_zero() && degrees.is_positive() { FULL_TURN } else { folded }
    }

    #[inline(never)]
    fn aim(&self, host: &mut Host) -> Real {
        *host.aim.get_or_insert_with(|| {
            let target =
                host.target.or_else(|| nearest_living(self.world.facts.players, host.position));
            let aim = target.map_or(Angle::DOWN, |at| Angle::of(at - host.position));
            host.arc.map_or(aim, |arc| aim.within(arc, Angle::DOWN)).degrees()
        })
    }

    #[inline(never)]
    fn change_direction(
        &mut self,
        to: &Quantity,
        term: &Expr,
        thread: &mut Thread,
        host: &mut Host,
    ) {
        let (start, term) = (host.body.direction, self.count(term, thread));
        if to.mode == Mode::Sequence {
            self.change(Channel::Direction, start, to, term, thread);
            return;
        }
        let value = self.value(&to.value, thread);
        let target = self.direction(to.mode, value, None, host);
        thread.last_direction = Some(target);
        let direct = target.saturating_sub(start);
        let other_way =
            if direct > Real::ZERO { direct - FULL_TURN } else { direct.saturating_add(FULL_TURN) };
        let turn =
            if direct.unsigned_abs() < other_way.unsigned_abs() { direct } else { other_way };
        thread.begin_change(Channel::Direction, start, start.saturating_add(turn), term);
    }

    /// Begins a change, and returns where it will end.
    fn change(
        &mut self,
        channel: Channel,
        start: Real,
        to: &Quantity,
        term: u32,
        thread: &mut Thread,
    ) -> Real {
        let value = self.value(&to.value, thread);
        let end = match to.mode {
            Mode::Relative => start.saturating_add(value),
            Mode::Sequence => start.saturating_add(value.saturating_mul_int(term.into())),
            Mode::Absolute | Mode::Aim => value,
        };
        thread.begin_change(channel, start, end, term);
        end
    }

    #[inline]
    fn count(&mut self, expr: &Expr, thread: &mut Thread) -> u32 {
        Expr::count(self.value(expr, thread))
    }

    #[inline]
    fn value(&mut self, expr: &Expr, thread: &mut Thread) -> Real {
        let (scope, random) = thread.scope();
        self.values.evaluate(expr, scope, random, &self.world)
    }

    #[inline]
    fn evaluate_all(&mut self, exprs: &[Expr], scope: &[Real], random: &mut Random) -> Params {
        let mut params = Params::new();
        // Not `collect`, whose closure would be called, not inlined.
        for expr in exprs.iter().take(MAX_PARAMS) {
            params.push(self.values.evaluate(expr, scope, random, &self.world));
        }
        params
    }
}

enum Stop {
    Waiting,
    OutOfCommands { just_now: bool },
}
