//! How a run went, and what each did for the team, on a card.

use super::{Names, banners};
use crate::ui::text_format::{self, counted};
use crate::ui::{Card, Row, theme};
use wingmate_sim::{Ending, Player, Rules, World};

type Measure = fn(&Player) -> u32;

/// In the order in which they are given out.
const HONOURS: [(&str, Measure); 5] = [
    ("most revives", |player| player.teamwork().revives),
    ("most kills", |player| player.kills),
    ("most grazes", |player| player.grazes),
    ("fewest hits", |player| u32::MAX - player.hits),
    ("longest linked", |player| player.teamwork().linked_ticks),
];

pub fn results_card(world: &World, rules: &Rules, names: &Names) -> Card {
    let mut card = match world.ending {
        Some(Ending::Won) => Card::new("Mission complete", theme::GOLD),
        Some(Ending::Lost) => Card::new("Game over", theme::DANGER),
        None => Card::new("Run ended", theme::ACCENT),
    };
    card.rows.extend(banners::last_words(world, rules).map(Row::Highlight));
    let (points, time) = (counted(world.team_score(), "point"), text_format::clock(world.tick));
    card.rows.push(Row::Text(format!("{points} in {time}")));
    for player in &world.players {
        card.rows.push(Row::Pilot {
            seat: player.seat,
            name: wingmate_protocol::tidy_name(&names[player.seat.index()], player.seat),
            remark: honour(player, world).unwrap_or_default().into(),
            figure: text_format::grouped(player.score),
        });
        card.rows.push(Row::Note(deeds(player, world)));
    }
    card
}

/// The first thing that they did more of than any teammate.
fn honour(player: &Player, world: &World) -> Option<&'static str> {
    let others = || world.players.iter().filter(|other| other.seat != player.seat);
    let leads =
        |measure: Measure| others().map(measure).max().is_some_and(|it| it < measure(player));
    HONOURS.into_iter().find(|&(_, measure)| leads(measure)).map(|(honour, _)| honour)
}

fn deeds(player: &Player, world: &World) -> String {
    let teamwork = player.teamwork();
    let if_any = |count: u32, noun| (count > 0).then(|| counted(count, noun));
    let linked = 100 * u64::from(teamwork.linked_ticks) / u64::from(world.tick.0.max(1));
    let deeds = [
        if_any(teamwork.revives, "revive"),
        (linked > 0).then(|| format!("linked {linked}%")),
        Some(counted(player.kills, "kill")),
        if_any(player.grazes, "graze"),
        Some(counted(player.hits, "hit") + " taken"),
    ];
    deeds.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
}
