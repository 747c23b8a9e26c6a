//! When a room's runs start, tick and end.

use crate::closing::Lifecycle;
use crate::run::Run;
use crate::snapshots::{self, SnapshotBudget};
use crate::{Effect, Room};
use wingmate_protocol::Time;
use wingmate_replay::Header;
use wingmate_sim::{Ending, Setup, Tick, continues_allowed};

/// After a run that the owner has ended. Each run is a file, so they mustn't come without limit.
const RESTART_DELAY: Time = Time::millis(1000);

impl Room {
    fn can_start(&self, is_due: bool) -> bool {
        let mut players = self.members.connected().filter(|member| !member.seats.is_empty());
        let seated: usize =
            players.clone().filter(|member| member.loaded).map(|member| member.seats.len()).sum();
        match self.config.start_with.filter(|_| self.runs_begun == 0) {
            Some(wanted) => seated >= usize::from(wanted),
            None => seated > 0 && (is_due || players.all(|member| member.loaded && member.ready)),
        }
    }

    pub(crate) fn start_if_ready(&mut self, now: Time) {
        if self.loading.is_some() {
            return;
        }
        let is_due = self.restart_at.take_if(|at| *at <= now).is_some();
        self.status_is_stale |= is_due;
        self.no_start_before.take_if(|at| *at <= now);
        if self.lifecycle != Lifecycle::Open
            || self.no_start_before.is_some()
            || self.running().is_some()
            || self.pending_choice.is_some()
            || !self.can_start(is_due)
        {
            return;
        }
        self.restart_at = None;
        self.runs_begun += 1;
        self.status_is_stale = true;
        let number = self.runs_begun;
        let (seed, seed_source) = self.next_seed(number, now);
        let setup = Setup { seed, ..self.config.setup };
        let game = self.config.game.info.name.clone();
        tracing::info!(game, seed = setup.seed, "run {number} starts");
        self.members.begin_run(now, Tick(self.config.prefix.ticks()));
        self.effects.push(Effect::RunBegan { run: number, game });
        let mut run = Run::new(
            number,
            &self.config,
            Header {
                taken_over_at: Some(Tick(self.config.prefix.ticks())).filter(|tick| tick.0 > 0),
                ..Header::new(&self.config.game.pack.files, setup)
            },
            seed_source,
            now,
        );
        // The first tick is played at once, so that the countdown shows everyone's ships.
        match std::mem::take(&mut self.config.prefix) {
            prefix if !self.config.taken_over_seats.is_empty() => {
                run.take_over(&prefix);
                self.config.prefix = prefix;
            }
            prefix if prefix.ticks() > 0 => run.replay(&prefix),
            _ => run.step(now, &mut self.members),
        }
        // A run that starts by itself has had its warning, and one from a script's count needs none.
        let is_by_agreement = !is_due && (number > 1 || self.config.start_with.is_none());
        if is_by_agreement && self.members.need_countdown() {
            run.count_down();
        }
        self.snapshots = SnapshotBudget::new(self.config.full_snapshot_rate);
        self.snapshots.broadcast(now, &run, &mut self.members, &mut self.effects);
        self.run = Some(run);
        self.end_run_if_over(now);
    }

    pub(crate) fn run_due_ticks(&mut self, now: Time) {
        let mut broadcast_is_due = false;
        while let Some(run) =
            self.run.as_mut().filter(|run| !run.has_ended && run.next_beat() <= now)
        {
            let shown =
                |run: &Run| (run.is_paused, run.seconds_to_wait(), run.wait, run.has_had_bot);
            let before = shown(run);
            broadcast_is_due |= run.beat(now, &mut self.members);
            self.status_is_stale |= before != shown(run);
            self.end_run_if_over(now);
        }
        if let Some(run) = self.run.as_ref().filter(|run| broadcast_is_due && !run.has_ended) {
            self.snapshots.broadcast(now, run, &mut self.members, &mut self.effects);
        }
    }

    fn end_run_if_over(&mut self, now: Time) {
        let Some(run) = self.running() else { return };
        let is_too_long = self.config.limits.run.is_some_and(|most| run.world.tick >= most);
        if run.is_over() || self.members.is_deserted() {
            let rules = &self.config.game.pack.rules;
            // A run that has continues is long, and its results are worth reading.
            let restart = rules.defeat.restart.filter(|_| {
                run.world.ending == Some(Ending::Lost)
                    && run.was_played
                    && continues_allowed(&run.world, rules) == 0
            });
            self.restart_at = restart.map(|ticks| now + Time::ticks(ticks.into()));
            if is_too_long {
                self.announce("The run has ended, since this server allows none longer.");
            }
            self.end_run_and_go_on(now);
        }
    }

    pub(crate) fn return_to_lobby(&mut self, now: Time) {
        self.restart_at = None;
        if self.is_in_a_run() {
            self.no_start_before = Some(now + RESTART_DELAY);
            self.announce("The room's owner has ended the run.");
            self.end_run_and_go_on(now);
        }
    }

    fn end_run_and_go_on(&mut self, now: Time) {
        match self.config.last_tick {
            Some(_) => self.close_after_its_one_run(now),
            None => self.end_run(now),
        }
    }

    pub(crate) fn end_run(&mut self, now: Time) {
        let Some(run) = self.run.as_mut().filter(|run| !run.has_ended) else { return };
        let summary = run.finish(now, self.config.signer.as_ref());
        self.status_is_stale = true;
        // First, so that a client that stops at this tick by itself still waits for its replay's end.
        self.publish_status(now);
        if let Some(run) = &self.run {
            snapshots::send_end(run, self.members.listeners(), &mut self.effects);
        }
        self.record();
        self.effects.push(Effect::RunEnded(summary));
    }
}
