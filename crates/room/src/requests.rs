//! What each message from a client does, and whom it is heeded from.

use crate::replay_buffer::Cursor;
use crate::{ClientId, Effect, Room, snapshots};
use wingmate_protocol::{PACK_PART_BYTES, Route, Time, ToClient, ToServer};

impl Room {
    pub(crate) fn hear(&mut self, now: Time, client: ClientId, message: ToServer) {
        let is_owner = self.members.owner() == Some(client);
        let Some(member) = self.members.find(client) else { return };
        match (message, &mut self.run) {
            (ToServer::Inputs(inputs), Some(run)) if inputs.run == run.number && !run.has_ended => {
                member.loaded = true; // It can't have inputs without the rules, and its word of that may be late.
                if member.take_inputs(now, &inputs, run.world.tick, run.clock(now), &mut run.counts)
                {
                    (run.was_played, self.last_active) = (true, now);
                }
            }
            (ToServer::WantPackPart(hash, start), _)
                if hash == self.config.game.info.hash && !member.loaded =>
            {
                let rest = self.config.game.bundle.get(start as usize..).unwrap_or_default();
                let part = rest[..rest.len().min(PACK_PART_BYTES)].to_vec().into();
                self.effects.push(Effect::Send(
                    client,
                    Route::Ordered,
                    ToClient::PackPart(start, part),
                ));
            }
            (ToServer::Loaded(hash), run)
                if !member.loaded && hash == self.config.game.info.hash =>
            {
                member.loaded = true;
                // Someone who comes back to a run that ended without them still gets its end.
                if let Some(run) =
                    run.as_ref().filter(|run| run.has_ended && member.last_run == run.number)
                {
                    snapshots::send_end(run, [(client, &mut *member)], &mut self.effects);
                }
            }
            (ToServer::Ready(is_ready), run) if run.as_ref().is_none_or(|run| run.has_ended) => {
                (member.ready, self.last_active) = (is_ready, now)
            }
            (ToServer::Choose(choice), run)
                if is_owner && run.as_ref().is_none_or(|run| run.has_ended) =>
            {
                self.members.unready();
                self.pending_choice = Some((client, choice));
            }
            (ToServer::Ship(seat, name), _) => {
                let own = member.seats.iter_mut().filter(|taken| taken.seat == seat);
                own.for_each(|taken| taken.ask_for_ship(&name));
            }
            (ToServer::Bots(count), _) if is_owner => self.members.want_bots(count.into()),
            (ToServer::Kick(whom), _) if is_owner => self.kick(client, whom),
            (ToServer::Answer { knock, admits }, _) if is_owner => {
                self.answer_knock(now, ClientId(knock), admits)
            }
            (ToServer::Lock(is_locked), _) if is_owner => self.admission.is_locked = is_locked,
            (ToServer::EndRun, _) if is_owner => self.return_to_lobby(now),
            (ToServer::CancelRestart, _) if !member.seats.is_empty() => self.restart_at = None,
            (ToServer::Chat(text), _) => self.chat(now, client, &text),
            (ToServer::Signal(seat, signal), _) => self.signal(now, client, seat, signal),
            (ToServer::Name(player, name), _) => self.rename(now, client, player.into(), &name),
            (ToServer::WantReplay { run, from }, _) => {
                member.last_wanted = Some(run);
                let was_in_it = (member.first_run..=member.last_run).contains(&run);
                member.replay_cursor =
                    Some(Cursor::after(member.replay_cursor, run, from, was_in_it));
            }
            (ToServer::WantFull, _) => member.snapshots.wants_full = true,
            (ToServer::Pause(asks), _) => member.asks_for_pause = asks,
            // It names no run. A late one is known by the replay that was last asked for.
            (ToServer::Finished, _)
                if member.last_wanted.is_none_or(|it| it == member.last_run) =>
            {
                member.awaits_end = false
            }
            _ => {}
        }
    }
}
