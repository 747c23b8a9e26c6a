//! How a run went, on a card.

use super::Names;
use crate::ui::{Card, Row, text_format, theme};
use wingmate_sim::{Ending, World};

pub fn results_card(world: &World, names: &Names) -> Card {
    let mut card = match world.ending {
        Some(Ending::Won) => Card::new("Mission complete", theme::GOLD),
        Some(Ending::Lost) => Card::new("Game over", theme::DANGER),
        None => Card::new("Run ended", theme::ACCENT),
    };
    let total = format!(
        "{} points in {}",
        text_format::grouped(world.team_score()),
        text_format::clock(world.tick)
    );
    card.rows.push(Row::Text(total));
    card.rows.extend(world.players.iter().map(|player| Row::Pilot {
        seat: player.seat,
        name: wingmate_protocol::tidy_name(&names[player.seat.index()], player.seat),
        remark: format!("kills {}  ·  hits {}", player.kills, player.hits),
        figure: text_format::grouped(player.score),
    }));
    card
}
