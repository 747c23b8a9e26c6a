//! Cutscenes, what they direct, and what a run remembers.

use crate::input::Seats;
use crate::math::{Angle, Fx, Vec2};
use crate::rules::{Flag, Id, Pose, Rules, Speech};
use crate::time::Tick;
use alloc::vec::Vec;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

/// The command that a cutscene is at. While there is one, hazards pause and players only watch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cutscene {
    pub speech: Option<Id<Speech>>,
    pub began: Tick,
    /// Those who have asked to go on.
    pub pressed: Seats,
    /// When it goes on without the others.
    pub deadline: Option<Tick>,
}

/// The part that a script has in the cutscene under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum CutsceneRole {
    /// It is paused.
    None,
    /// The cutscene started it, to run alongside.
    Extra,
    /// It is the cutscene, and is inside this many.
    Lead(u8),
}

/// What a script can do with a player or an actor alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Stance {
    pub facing: Angle,
    pub pose: Pose,
    /// Overrides all other motion while it lasts.
    pub(crate) glide: Option<Glide>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Glide {
    pub to: Vec2,
    pub ticks_left: u32,
    pub eased: bool,
    /// Of the script that began it.
    #[serde(rename = "billing")]
    pub cutscene_role: CutsceneRole,
}

/// As derived, but inlined: a call for each ship and actor makes the hash up to 12% slower.
impl Serialize for Stance {
    #[inline(always)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Stance { facing, pose, glide } = self;
        let mut fields = serializer.serialize_struct("Stance", 3)?;
        fields.serialize_field("facing", facing)?;
        fields.serialize_field("pose", pose)?;
        match glide {
            // It is written alike, but is small enough to be inlined too.
            None => fields.serialize_field("glide", &None::<()>)?,
            Some(_) => fields.serialize_field("glide", glide)?,
        }
        fields.end()
    }
}

impl Stance {
    pub(crate) fn facing(facing: Angle) -> Stance {
        Stance { facing, ..Stance::default() }
    }

    pub(crate) fn walk(&mut self, toward: Vec2) {
        if toward != Vec2::ZERO {
            (self.facing, self.pose) = (Angle::cardinal(toward), Pose::Standing);
        }
    }

    /// A script is moving it, and so no wall stops it.
    pub fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }

    /// A cutscene holds up every glide but those that it began.
    pub(crate) fn may_glide(&self, in_cutscene: bool) -> bool {
        self.glide.is_some_and(|glide| !in_cutscene || glide.cutscene_role != CutsceneRole::None)
    }

    /// This tick's move, if it is gliding. Each is a share of what is left, and the last is all
    /// of it, so it ends exactly on target.
    pub(crate) fn glide_on(&mut self, from: Vec2) -> Option<Vec2> {
        let glide = self.glide?;
        let ticks_left = glide.ticks_left.saturating_sub(1);
        self.glide = (ticks_left > 0).then_some(Glide { ticks_left, ..glide });
        let parts = if glide.eased { 2 } else { 1 };
        let share = |length: Fx| length.fraction(parts, ticks_left.saturating_add(parts));
        let left = glide.to - from;
        Some(Vec2::new(share(left.x), share(left.y)))
    }
}

/// A bit for each of the rules' flags.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flags {
    words: Vec<u64>,
}

clone_in_place!(Flags { words });

impl Flags {
    pub(crate) fn unset(rules: &Rules) -> Flags {
        Flags { words: alloc::vec![0; rules.flags.as_slice().len().div_ceil(64)] }
    }

    pub fn has(&self, flag: Id<Flag>) -> bool {
        self.words.get(flag.index() / 64).is_some_and(|word| word >> (flag.0 % 64) & 1 == 1)
    }

    pub(crate) fn set(&mut self, flag: Id<Flag>, on: bool) {
        if let Some(word) = self.words.get_mut(flag.index() / 64) {
            *word = *word & !(1 << (flag.0 % 64)) | u64::from(on) << (flag.0 % 64);
        }
    }
}
