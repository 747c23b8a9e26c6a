//! Answers prompts as a person does: it reads, moves its cursor, and presses fire.

use crate::SeatView;
use crate::scripts::runs_before;
use std::collections::BTreeMap;
use wingmate_sim::math::Random;
use wingmate_sim::rules::{Command, Id, Prompt};
use wingmate_sim::{Buttons, Choice, Controls, Offer, Stick, Tick};

/// It reads for this long, or half as long when it is asked again. Both outlast a prompt's deafness.
const READING_TICKS: u32 = 50;
const TICKS_A_MOVE: u32 = 6;
/// In one visit to a shop, it buys no more of one thing than this, however cheap that is.
const MOST_OF_ONE_WARE: u32 = 6;

/// One seat's.
#[derive(Default)]
pub struct Answers {
    /// The prompt that it last saw, when that appeared, and the place of the offer that it chose.
    decision: Option<(Id<Prompt>, Tick, usize)>,
    /// How often it has chosen each option of each prompt: in this run, and since play last went on.
    in_run: BTreeMap<(u32, u8), u32>,
    in_visit: BTreeMap<(u32, u8), u32>,
    /// By the clock, which stands still during prompts.
    last_asked: Tick,
}

/// The most wanted first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Appeal {
    Continues,
    /// It asks again afterwards, and has more to give.
    Ware,
    GoesOn,
    Exhausted,
    Loses,
}

impl Answers {
    pub fn controls(&mut self, view: SeatView) -> Controls {
        let (SeatView { world, player, .. }, seat) = (view, view.player.seat);
        let asked = world.choices().iter().find_map(|choice| Some((choice, choice.ballot(seat)?)));
        let Some((choice, ballot)) = asked.filter(|(_, ballot)| !ballot.is_cast) else {
            return Controls::default();
        };
        let wanted = match self.decision {
            Some((prompt, began, place))
                if (prompt, began) == (choice.prompt, choice.began)
                    && choice.offers.get(place).is_some_and(|offer| offer.is_enabled) =>
            {
                place
            }
            _ => self.decide(view, choice),
        };
        let is_asked_again = self.in_visit.values().sum::<u32>() > 1;
        let is_hurried =
            choice.deadline.is_some_and(|it| it.since(choice.began) < 2 * READING_TICKS);
        let reading = READING_TICKS / if is_asked_again || is_hurried { 2 } else { 1 };
        let (waited, offers) = (world.tick.since(choice.began), choice.offers.len());
        let down = (wanted + offers - usize::from(ballot.cursor)) % offers;
        match () {
            () if waited < reading => Controls::default(),
            () if down == 0 => Controls { buttons: view.tap(Buttons::FIRE), ..Controls::default() },
            // The cursor moves when the stick does, so it has to be let go in between.
            () if ballot.tilt != 0 || !player.controls.stick.is_centred() => Controls::default(),
            () if !is_hurried && !waited.is_multiple_of(TICKS_A_MOVE) => Controls::default(),
            () => {
                let stick = Stick::toward(0, if down <= offers / 2 { 1 } else { -1 });
                Controls { stick, ..Controls::default() }
            }
        }
    }

    /// Of the offers that appeal most, one of those that it has chosen least.
    fn decide(&mut self, view: SeatView, choice: &Choice) -> usize {
        let clock = view.world.clock;
        if std::mem::replace(&mut self.last_asked, clock).0.abs_diff(clock.0) > 2 {
            self.in_visit.clear();
        }
        // In a vote every bot draws alike, so that what it remembers choosing is what happened.
        let chooser = choice.chooser.map_or(0, |seat| 1 + seat.index() as u32);
        let random = Random::seeded(view.world.setup.seed).mixed_with(chooser);
        let rank = |(_, offer): &(usize, &Offer)| {
            let key = (choice.prompt.0, offer.option);
            let times = self.in_run.get(&key).copied().unwrap_or(0);
            let mut draw = random.mixed_with(key.0).mixed_with(key.1.into()).mixed_with(times);
            (self.appeal(view, choice, offer), times, draw.next_u32())
        };
        let enabled = choice.offers.iter().enumerate().filter(|(_, offer)| offer.is_enabled);
        let Some((place, offer)) = enabled.min_by_key(rank) else { return 0 };
        for counts in [&mut self.in_run, &mut self.in_visit] {
            *counts.entry((choice.prompt.0, offer.option)).or_default() += 1;
        }
        self.decision = Some((choice.prompt, choice.began, place));
        place
    }

    fn appeal(&self, view: SeatView, choice: &Choice, offer: &Offer) -> Appeal {
        let option = &view.rules.prompts[choice.prompt].options[usize::from(offer.option)];
        let surely_runs = |is_sought: fn(&Command) -> bool| {
            let may_differ = |it: &Command| {
                matches!(it, Command::If { .. } | Command::Choose(_) | Command::Ask { .. })
                    || matches!(it, Command::Start { .. } | Command::Continue | Command::GiveUp)
                    || takes_time(it)
            };
            runs_before(option.script, view.rules, is_sought, may_differ)
        };
        let is_same =
            |it: &Command| matches!(it, Command::Ask { prompt, .. } if *prompt == choice.prompt);
        let asks_again = runs_before(option.script, view.rules, is_same, takes_time);
        // What needs nothing is talk, and is worth hearing once.
        let most = if option.needs.0.is_empty() { 1 } else { MOST_OF_ONE_WARE };
        let times = self.in_visit.get(&(choice.prompt.0, offer.option)).copied().unwrap_or(0);
        match () {
            () if surely_runs(|it| matches!(it, Command::Continue)) => Appeal::Continues,
            () if surely_runs(|it| matches!(it, Command::Lose(_) | Command::GiveUp)) => {
                Appeal::Loses
            }
            () if !asks_again => Appeal::GoesOn,
            () if times < most => Appeal::Ware,
            () => Appeal::Exhausted,
        }
    }
}

fn takes_time(command: &Command) -> bool {
    matches!(
        command,
        Command::Wait(_)
            | Command::WaitForDistance(_)
            | Command::WaitForClear
            | Command::WaitUntil(_)
            | Command::Phase(_)
            | Command::NextStage(_)
            | Command::Win
    )
}
