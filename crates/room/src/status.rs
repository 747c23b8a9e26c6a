//! Tells a room's people, and the list of rooms, how things stand.

use crate::knocks::Waiting;
use crate::run::Run;
use crate::{Effect, Room};
use wingmate_content::mode_of;
use wingmate_protocol::{Choice, Phase, Ranking, RoomInfo, Status, Time, ToClient};
use wingmate_sim::Seat;

/// Changes go out no oftener than this, so that one client can't flood the others.
const STATUS_INTERVAL: Time = Time::millis(50);

impl Room {
    pub(crate) fn publish_status(&mut self, now: Time) {
        if !(std::mem::take(&mut self.status_is_stale) || self.status_is_held) {
            return;
        }
        let (config, known) = (&self.config, &mut self.status);
        let rules = &config.game.pack.rules;
        let is_taken_over = !config.taken_over_seats.is_empty();
        let running = self.run.as_ref().filter(|run| !run.has_ended);
        // These two never change, and are left out of the comparison.
        let lasting = (std::mem::take(&mut known.games), std::mem::take(&mut known.room_name));
        let pilots = self.members.seat_statuses(rules);
        let vacant = Seat::all().filter(|&seat| pilots.iter().all(|pilot| pilot.seat != seat));
        let last_name = |seat: Seat| self.run.as_ref()?.names[seat.index()].clone();
        let status = Status {
            departed: vacant.filter_map(|seat| Some((seat, last_name(seat)?))).collect(),
            pilots,
            players_wanted: config.start_with.filter(|_| self.runs_begun == 0).unwrap_or(1),
            phase: match &self.run {
                None => Phase::Lobby,
                Some(run) if run.has_ended => {
                    Phase::Ended { run: run.number, tick: run.world.tick }
                }
                Some(run) => Phase::Playing { paused: run.is_paused },
            },
            is_taken_over,
            has_had_bot: self.run.as_ref().is_some_and(|run| run.has_had_bot),
            countdown: running.map_or(0, Run::seconds_to_wait),
            wait: running.and_then(|run| run.wait),
            restarts: self.restart_at.is_some(),
            choice: Choice {
                game: self.config.game.info.name.clone(),
                difficulty: config.setup.difficulty,
                mode: mode_of(&config.setup, rules).map(|mode| mode.name.clone()),
                from: config.from.clone(),
                is_daily: self.is_daily,
            },
            is_locked: self.admission.is_locked,
            spectators: self.members.spectators().try_into().unwrap_or(u16::MAX),
            spectator_names: self.members.spectator_names(),
            knocks: self.knocks.iter().map(Waiting::as_shown).collect(),
            has_boards: config.boards.is_some(),
            ranking: self.run.as_ref().and_then(|run| run.ranking.clone()),
            ..Status::default()
        };
        let has_changed = status != *known;
        self.status_is_held = has_changed && status.phase == known.phase && now < self.next_status;
        let is_news = has_changed && !self.status_is_held;
        if is_news {
            (*known, self.next_status) = (status, now + STATUS_INTERVAL);
        }
        (known.games, known.room_name) = lasting;
        if is_news {
            self.tell_all(&ToClient::Status(self.status.clone().into()));
            self.effects.push(Effect::Changed(self.info()));
        }
    }

    pub(crate) fn take_ranking(&mut self, number: u32, ranking: Ranking) {
        match self.run.as_mut().filter(|run| run.number == number) {
            Some(run) => run.ranking = Some(ranking),
            None => self.announce(&format!("The last run: {}", ranking.in_words())),
        }
    }

    fn info(&self) -> RoomInfo {
        let status = &self.status;
        RoomInfo {
            id: self.config.id,
            name: status.room_name.clone(),
            game: status.choice.game.clone(),
            players: status.pilots.iter().filter(|pilot| !pilot.bot).count() as u8,
            spectators: status.spectators,
            is_playing: matches!(status.phase, Phase::Playing { .. }),
            is_locked: status.is_locked,
        }
    }
}
