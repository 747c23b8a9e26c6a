//! Guns at work: a pattern's `top` threads, running on an actor.

use super::machine::{Host, Machine};
use super::pool::Pool;
use super::thread::{Body, Progress, Thread};
use crate::events::{Cap, Event, EventLog};
use crate::math::Random;
use crate::rules::{Gun, Id, MAX_THREADS, Rules, WhenDone};
use crate::time::{Period, Tick};
use crate::world::{Actor, ActorId, find_actor};
use alloc::vec::Vec;
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Emitter {
    owner: ActorId,
    gun: Id<Gun>,
    body: Body,
    random: Random,
    /// Ticks until its threads start; `None` once they have, or when they never will again.
    starts_in: Option<u32>,
    threads: ArrayVec<u32, MAX_THREADS>,
    /// No thread has anything to do before this.
    wakes: Tick,
}

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Emitters {
    emitters: Vec<Emitter>,
    threads: Pool<Thread>,
}

clone_in_place!(Emitters { emitters, threads });

impl Emitters {
    pub fn mount(
        &mut self,
        owner: &mut Actor,
        guns: &[Id<Gun>],
        rules: &Rules,
        log: &mut EventLog,
    ) {
        for &gun in guns {
            let mut random = owner.random.fork();
            if self.emitters.len() >= rules.limits.guns as usize {
                log.cap_reached(Cap::Guns);
                continue;
            }
            let Gun { heading, speed, delay, .. } = rules.guns[gun];
            self.emitters.push(Emitter {
                owner: owner.id,
                gun,
                body: Body::new(heading, speed),
                starts_in: Some(delay.draw(&mut random)),
                random,
                threads: ArrayVec::new(),
                wakes: Tick(0),
            });
        }
    }

    pub fn unmount(&mut self, owner: ActorId) {
        self.retain(|emitter, _| emitter.owner != owner);
    }

    pub fn run(&mut self, actors: &mut [Actor], machine: &mut Machine) {
        self.retain(
            #[inline(always)]
            |emitter, threads| {
                find_actor(actors, emitter.owner)
                    .is_some_and(|owner| emitter.run(owner, threads, machine))
            },
        );
    }

    #[inline(always)]
    fn retain(&mut self, mut keep: impl FnMut(&mut Emitter, &mut Pool<Thread>) -> bool) {
        let mut kept = 0;
        for index in 0..self.emitters.len() {
            let emitter = &mut self.emitters[index];
            if !keep(emitter, &mut self.threads) {
                emitter.threads.iter().for_each(|&key| self.threads.remove(key));
                continue;
            }
            if kept < index {
                self.emitters.swap(kept, index);
            }
            kept += 1;
        }
        self.emitters.truncate(kept);
    }

    pub fn is_valid(&self, rules: &Rules) -> bool {
        self.emitters.len() <= rules.limits.guns as usize
            && self.emitters.iter().all(|emitter| rules.guns.has(emitter.gun))
            && self.threads.is_valid()
    }
}

impl Emitter {
    /// False once it has nothing more to do.
    #[inline(always)]
    fn run(
        &mut self,
        owner: &mut Actor,
        threads: &mut Pool<Thread>,
        machine: &mut Machine,
    ) -> bool {
        let gun = &machine.rules.guns[self.gun];
        // A gun that moves its owner has to run to bring it into view.
        if self.starts_in.is_some() && (owner.on_screen || gun.moves) {
            self.count_down(gun, threads, machine);
        }
        if self.wakes <= machine.now && !self.threads.is_empty() {
            self.run_threads(gun, owner, threads, machine);
        }
        if gun.moves {
            owner.steering += self.body.velocity();
        }
        gun.moves || self.starts_in.is_some() || !self.threads.is_empty()
    }

    #[inline(never)]
    fn run_threads(
        &mut self,
        gun: &Gun,
        owner: &mut Actor,
        threads: &mut Pool<Thread>,
        machine: &mut Machine,
    ) {
        let (muzzle, fired_before, now) = (owner.position + gun.offset, machine.fired, machine.now);
        let mut host = Host::new(&mut self.body, muzzle, owner.on_screen);
        host.arc = gun.arc;
        let mut kept = 0;
        self.wakes = Tick(u32::MAX);
        for index in 0..self.threads.len() {
            let key = self.threads[index];
            let Some(thread) = threads.get_mut(key) else { continue };
            thread.apply_changes(host.body, now);
            let progress = match thread.has_commands_due(now) {
                true => machine.run(thread, &mut host),
                false => thread.progress(now),
            };
            self.wakes = match progress {
                Progress::Until(tick) => self.wakes.min(tick),
                Progress::Spent => now,
                Progress::Ended => {
                    threads.remove(key);
                    continue;
                }
            };
            self.threads[kept] = key;
            kept += 1;
        }
        self.threads.truncate(kept);
        if let bullets @ 1.. = machine.fired - fired_before {
            machine.log.push(Event::ActorFired { actor: owner.id, at: muzzle, bullets });
        }

        if host.vanished {
            if gun.moves {
                owner.leave();
            }
            self.threads.drain(..).for_each(|key| threads.remove(key));
        }
        if self.threads.is_empty() {
            match &gun.when_done {
                WhenDone::Stop => {}
                WhenDone::Repeat { rest } => {
                    self.starts_in = Some(
                        Period::from_ticks(machine.values.evaluate(rest, &[], &mut self.random))
                            .ticks(),
                    )
                }
                WhenDone::Vanish => owner.leave(),
            }
        }
    }

    #[inline(never)]
    fn count_down(&mut self, gun: &Gun, threads: &mut Pool<Thread>, machine: &Machine) {
        if self.starts_in == Some(0) && self.threads.is_empty() {
            let starts = gun.entries.iter().take(MAX_THREADS).map(|&entry| {
                threads.insert(|| Thread::new(entry, machine.now, self.random.fork(), &[]))
            });
            self.threads.extend(starts);
            self.wakes = machine.now;
        }
        self.starts_in = self.starts_in.and_then(|ticks| ticks.checked_sub(1));
    }
}
