//! Bosses: what is known of each while it is on the field, for its entrance, its bar and its cards.

mod announcements;
mod bars;
mod seals;
#[cfg(test)]
mod tests;

use super::effects::EffectContext;
use super::look_colours::colour_of_boss;
use crate::paint::Colour;
use wingmate_content::art::BossStyle;
use wingmate_sim::rules::{Id, Phase};
use wingmate_sim::{Actor, ActorId, Event, Fight, Rules, Seat, World};

/// No more than this are presented at once.
const MOST: usize = 3;
const MAX_NEWS: usize = 16;
/// For an announcement to come or go, and for a seal to open or close.
const FADE_TICKS: f32 = 24.0;
const VERDICT_TICKS: f32 = 100.0;

/// An attack is named `DIFFICULTY/BOSS/ATTACK`.
#[derive(Debug, PartialEq)]
pub enum AttackNews {
    Began(String),
    /// With the seats that took no hit, and dropped no bomb.
    Beaten {
        attack: String,
        clean: Vec<Seat>,
    },
}

/// One that the pack has given a style.
struct Boss {
    id: ActorId,
    /// Ticks since its spawn. Unlike the world's clock, they go on while it speaks.
    age: f32,
    /// From 0, between attacks, to 1.
    presence: f32,
    /// Its latest, with that attack's name if it has one.
    fight: Option<(Fight, Option<String>)>,
}

/// How the last named attack ended.
struct Verdict {
    phase: Id<Phase>,
    is_beaten: bool,
    clean: Vec<Seat>,
    age: f32,
}

#[derive(Default)]
pub struct Bosses {
    all: Vec<Boss>,
    verdict: Option<Verdict>,
    /// From 0 to 1.
    dim: f32,
    pub news: Vec<AttackNews>,
}

/// `None` if its phase has no name.
fn attack_name(boss: &Actor, fight: Fight, world: &World, rules: &Rules) -> Option<String> {
    let (boss, attack) = (&rules.actors[boss.kind].name, &rules.phases[fight.phase].name);
    (!attack.is_empty()).then(|| format!("{}/{boss}/{attack}", world.setup.difficulty.name()))
}

/// Those who can still earn the fight's bonus.
fn clean_seats(world: &World, fight: Fight) -> impl Iterator<Item = Seat> {
    let clean =
        world.players.iter().filter(move |it| it.is_alive() && it.clean_since <= fight.began);
    clean.map(|player| player.seat)
}

fn approach(value: f32, target: f32, step: f32) -> f32 {
    value + (target - value).clamp(-step, step)
}

impl Bosses {
    pub fn update(&mut self, events: &[Event], context: EffectContext, ticks: f32) {
        let EffectContext { world, rules, art } = context;
        if art.presentation.bosses.is_empty() {
            return;
        }
        self.verdict.iter_mut().for_each(|verdict| verdict.age += ticks);
        self.verdict.take_if(|verdict| verdict.age > VERDICT_TICKS);
        for event in events {
            match *event {
                Event::PhaseEnded { actor, beaten, .. } => self.judge(actor, beaten, world),
                Event::Continued => self.all.clear(),
                _ => {}
            }
        }
        let styled = world.actors.iter().filter_map(|actor| {
            Some((actor, art.presentation.boss(&rules.actors[actor.kind].name)?))
        });
        let (mut known, mut dim) = (std::mem::take(&mut self.all), 0.0_f32);
        for (actor, style) in styled.take(MOST) {
            let presence = f32::from(actor.fight.is_some());
            let mut boss = match known.iter().position(|boss| boss.id == actor.id) {
                Some(place) => known.swap_remove(place),
                // After a seek, or on joining late, its entrance is long over.
                None if actor.fight.is_some() && world.clock.since(actor.born) > 2 => {
                    self.dim = self.dim.max(style.dim);
                    Boss { id: actor.id, age: style.entrance_ticks, presence, fight: None }
                }
                None => {
                    let age = world.clock.since(actor.born) as f32 - ticks;
                    Boss { id: actor.id, age, presence, fight: None }
                }
            };
            boss.age += ticks;
            if world.cutscene.is_some_and(|it| it.speech.is_some()) || actor.fight.is_some() {
                boss.age = boss.age.max(style.entrance_ticks - FADE_TICKS / 2.0);
            }
            boss.presence = approach(boss.presence, presence, ticks / FADE_TICKS);
            if let Some(fight) = actor.fight {
                self.follow_fight(&mut boss, actor, fight, context);
                dim = dim.max(style.dim);
            }
            self.all.push(boss);
        }
        // It goes more slowly than it comes, so that it doesn't lift wholly between attacks.
        self.dim = approach(self.dim, dim, ticks / if dim > self.dim { 80.0 } else { 240.0 });
    }

    /// A rollback may move a fight's start, which is then no new try.
    fn follow_fight(
        &mut self,
        boss: &mut Boss,
        actor: &Actor,
        fight: Fight,
        context: EffectContext,
    ) {
        match &mut boss.fight {
            Some((known, _)) if known.phase == fight.phase => *known = fight,
            Some((known, _)) if known.phase.0 > fight.phase.0 => {}
            _ => {
                let name = attack_name(actor, fight, context.world, context.rules);
                name.iter().for_each(|name| self.tell(AttackNews::Began(name.clone())));
                boss.fight = Some((fight, name));
            }
        }
    }

    fn judge(&mut self, id: ActorId, is_beaten: bool, world: &World) {
        let boss = self.all.iter_mut().find(|boss| boss.id == id);
        let Some((fight, name)) = boss.and_then(|boss| boss.fight.as_mut()) else { return };
        let (fight, Some(attack)) = (*fight, name.take()) else { return };
        let clean: Vec<Seat> = clean_seats(world, fight).filter(|_| is_beaten).collect();
        if is_beaten {
            self.tell(AttackNews::Beaten { attack, clean: clean.clone() });
        }
        self.verdict = Some(Verdict { phase: fight.phase, is_beaten, clean, age: 0.0 });
    }

    /// A replay's scene is never asked for them.
    fn tell(&mut self, news: AttackNews) {
        if self.news.len() < MAX_NEWS {
            self.news.push(news);
        }
    }
}

/// A boss, as it is to be drawn.
struct Presented<'a> {
    boss: &'a Boss,
    actor: &'a Actor,
    style: &'a BossStyle,
    colour: Colour,
}

impl<'a> super::field::Field<'a> {
    fn presented(&self) -> impl Iterator<Item = Presented<'a>> + use<'a> {
        let (world, rules, art) = (self.view.world, self.rules, self.art);
        self.bosses.all.iter().filter_map(move |boss| {
            let actor = world.actors.iter().find(|actor| actor.id == boss.id)?;
            let kind = &rules.actors[actor.kind];
            let style = art.presentation.boss(&kind.name)?;
            Some(Presented { boss, actor, style, colour: colour_of_boss(kind, style, rules, art) })
        })
    }

    /// In ticks. It stands still in a cutscene.
    fn age_of(&self, fight: Fight) -> f32 {
        self.view.world.clock.since(fight.began) as f32 + self.view.of_hazards().share - 1.0
    }
}
