//! The flags that say who flies, for `record` and `explore`.

use anyhow::Result;
use clap::value_parser;
use wingmate_content::find_ship;
use wingmate_sim::{MAX_SEATS, Rules};

#[derive(clap::Args)]
pub struct TeamArgs {
    /// How many bots play
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=MAX_SEATS as i64))]
    players: u8,
    /// The ships that the bots take in turn, with commas between [default: all of the game's]
    #[arg(long = "ship", value_name = "NAME", value_delimiter = ',')]
    ships: Vec<String>,
}

impl TeamArgs {
    /// One for each player: a place among the ships on offer.
    pub fn ships(&self, rules: &Rules) -> Result<Vec<u8>> {
        let mut ships =
            self.ships.iter().map(|name| find_ship(rules, name)).collect::<Result<Vec<u8>>>()?;
        if ships.is_empty() {
            ships.extend(0..rules.ship_choices.len().clamp(1, MAX_SEATS) as u8);
        }
        Ok(ships.into_iter().cycle().take(self.players.into()).collect())
    }
}
