//! What one server allows. Each default is well above real use.

use clap::value_parser;
use wingmate_protocol::Time;
use wingmate_room::RoomLimits;
use wingmate_sim::{TICKS_PER_SECOND, Tick};

#[derive(Clone, Debug, clap::Parser)]
#[command(next_help_heading = "Limits", about = None, long_about = None)]
pub struct Limits {
    /// Rooms open at once
    #[arg(long, value_name = "N", default_value_t = 128, value_parser = positive())]
    pub max_rooms: u32,
    /// Players, spectators and those who look at the list of rooms
    #[arg(long, value_name = "N", default_value_t = 1024, value_parser = positive())]
    pub max_connections: u32,
    /// The same, from one address [default: 16, and no limit for this machine itself]
    #[arg(long, value_name = "N", value_parser = positive())]
    pub max_connections_per_address: Option<u32>,
    /// Connections that have yet to show an invite
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = positive())]
    pub max_handshakes: u32,
    /// New connections a minute from one address [default: 60, and no limit for this machine itself]
    #[arg(long, value_name = "N", value_parser = positive())]
    pub max_handshakes_per_address: Option<u32>,
    /// Wrong secrets a minute from one address [default: 10, and no limit for this machine itself]
    #[arg(long, value_name = "N", value_parser = positive())]
    pub max_wrong_secrets: Option<u32>,
    /// Spectators in one room
    #[arg(long, value_name = "N", default_value_t = RoomLimits::USUAL_SPECTATORS)]
    pub max_spectators: u16,
    /// A run ends after this long
    #[arg(long, value_name = "N", default_value_t = 240, value_parser = value_parser!(u32).range(1..=10_080))]
    pub max_run_minutes: u32,
    /// A room closes when nobody has come, spoken or played for this long
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = positive())]
    pub max_idle_minutes: u32,
    /// Recording stops rather than leave the disk with fewer megabytes free
    #[arg(long, value_name = "N", default_value_t = 200)]
    pub min_free_mb: u64,
}

fn positive() -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..)
}

impl Default for Limits {
    fn default() -> Limits {
        clap::Parser::parse_from(["defaults"])
    }
}

impl Limits {
    pub(super) const CONNECTIONS_PER_ADDRESS: u32 = 16;
    pub(super) const HANDSHAKES_PER_ADDRESS: u32 = 60;
    pub(super) const WRONG_SECRETS: u32 = 10;

    pub(super) fn for_a_room(&self) -> RoomLimits {
        RoomLimits {
            spectators: self.max_spectators.into(),
            run: Some(Tick(self.max_run_minutes * 60 * TICKS_PER_SECOND)),
            idle: Some(Time::millis(i64::from(self.max_idle_minutes) * 60_000)),
        }
    }
}
