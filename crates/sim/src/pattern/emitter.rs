//! Guns at work: a pattern's `top` threads, running on an actor.

use super::machine::{Host, Machine, Progress};
use super::pool::Pool;
use super::thread::{Body, Thread};
use crate::events::{Cap, Event, EventLog};
use crate::math::Random;
use crate::rules::{Gun, Id, MAX_THREADS, Rules, WhenDone};
use crate::time::Period;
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
            });
        }
    }

    pub fn unmount(&mut self, owner: ActorId) {
        self.retain(|emitter, _| emitter.owner != owner);
    }

    pub fn run(&mut self, actors: &mut [Actor], machine: &mut Machine) {
        self.retain(|emitter, threads| {
            find_actor(actors, emitter.owner)
                .is_some_and(|owner| emitter.run(owner, threads, machine))
        });
    }

    fn retain(&mut self, mut keep: impl FnMut(&mut Emitter, &mut Pool<Thread>) -> bool) {
        self.emitters.retain_mut(|emitter| {
            let kept = keep(emitter, &mut self.threads);
            if !kept {
                emitter.threads.iter().for_each(|&key| self.threads.remove(key));
            }
            kept
        });
    }

    pub fn is_valid(&self, rules: &Rules) -> bool {
        self.emitters.len() <= rules.limits.guns as usize
            && self.emitters.iter().all(|emitter| rules.guns.has(emitter.gun))
            && self.threads.is_valid()
    }
}

impl Emitter {
    /// False once it has nothing more to do.
    fn run(
        &mut self,
        owner: &mut Actor,
        threads: &mut Pool<Thread>,
        machine: &mut Machine,
    ) -> bool {
        let gun = &machine.rules.guns[self.gun];
        let on_screen = owner.on_screen;
        // A gun that moves its owner has to run to bring it into view.
        if on_screen || gun.moves {
            self.count_down(gun, threads, machine);
        }

        let (muzzle, fired_before) = (owner.position + gun.offset, machine.fired);
        let was_running = !self.threads.is_empty();
        let mut host = Host::new(&mut self.body, muzzle, on_screen);
        host.arc = gun.arc;
        self.threads.retain(|&mut key| {
            let ended = threads
                .get_mut(key)
                .is_none_or(|thread| machine.run(thread, &mut host) == Progress::Ended);
            if ended {
                threads.remove(key);
            }
            !ended
        });
        if let bullets @ 1.. = machine.fired - fired_before {
            machine.log.push(Event::ActorFired { actor: owner.id, at: muzzle, bullets });
        }

        if host.vanished {
            if gun.moves {
                owner.leave();
            }
            self.threads.drain(..).for_each(|key| threads.remove(key));
        }
        if was_running && self.threads.is_empty() {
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
        if gun.moves {
            owner.steering += self.body.velocity();
        }
        gun.moves || self.starts_in.is_some() || !self.threads.is_empty()
    }

    fn count_down(&mut self, gun: &Gun, threads: &mut Pool<Thread>, machine: &Machine) {
        if self.starts_in == Some(0) && self.threads.is_empty() {
            let starts = gun.entries.iter().take(MAX_THREADS).map(|&entry| {
                threads.insert(|| Thread::new(entry, machine.now, self.random.fork(), &[]))
            });
            self.threads.extend(starts);
        }
        self.starts_in = self.starts_in.and_then(|ticks| ticks.checked_sub(1));
    }
}
