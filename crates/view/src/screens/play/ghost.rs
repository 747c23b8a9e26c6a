//! Racing a replay: an offline run on its rules and its seed, beside its ships.

use super::{Pilots, Play};
use crate::frame::Context;
use crate::platform::Pending;
use crate::replay::LoadedReplay;
use crate::screens::Next;
use crate::ui::text_format;
use anyhow::Result;
use wingmate_content::RunOptions;
use wingmate_replay::seek::Playhead;
use wingmate_room::RoomConfig;
use wingmate_sim::{Player, World};

pub struct Ghost {
    replay: LoadedReplay,
    playhead: Playhead,
}

impl Ghost {
    /// Comes to the tick of `ours`. Returns its ships, if they are then in the same place.
    pub fn follow(&mut self, ours: &World) -> Vec<Player> {
        self.playhead.seek(&self.replay.loaded().index, ours.tick);
        let theirs = &self.playhead.world;
        let is_here = (theirs.tick, theirs.stage, theirs.map) == (ours.tick, ours.stage, ours.map);
        theirs.present().filter(|player| is_here && player.is_alive()).cloned().collect()
    }

    /// How far our score is ahead of its own at this moment.
    pub fn lead(&self, ours: &World) -> String {
        let (ours, theirs) = (ours.team_score(), self.playhead.world.team_score());
        format!(
            "{}{}",
            if ours < theirs { '−' } else { '+' },
            text_format::grouped(ours.abs_diff(theirs))
        )
    }

    /// For the results. It is `None` until the replay has been played through.
    pub fn outcome(&self, ours: &World) -> Option<String> {
        let (ours, theirs) = (ours.team_score(), self.replay.loaded().final_score?);
        let gap = text_format::counted(ours.abs_diff(theirs), "point");
        Some(match ours.cmp(&theirs) {
            std::cmp::Ordering::Less => format!("The ghost wins, by {gap}."),
            std::cmp::Ordering::Equal => "You tie with the ghost.".into(),
            std::cmp::Ordering::Greater => format!("You beat the ghost, by {gap}."),
        })
    }
}

impl Play {
    pub fn race(replay: LoadedReplay, pilots: &Pilots, context: &Context) -> Result<Play> {
        let config = RoomConfig::new(replay.playable_pack()?.into(), RunOptions::default())?;
        let config = RoomConfig { setup: replay.header.setup, keeps_seed: true, ..config };
        let playhead = Playhead::new(&replay.loaded().index);
        Ok(Play {
            ghost: Some(Ghost { replay, playhead }),
            ..Play::alone(config, None, pilots, context)
        })
    }

    pub(in crate::screens) fn race_once_open(replay: Pending<Result<LoadedReplay>>) -> Next {
        Next::after(replay, |replay, frame| {
            let play = replay.and_then(|it| Play::race(it, &Pilots::here(frame), frame.context));
            Next::open_or_explain(play, "Can't race")
        })
    }
}
