//! The flags with which a moderator says what a run must be.

use wingmate_content::PackHash;
use wingmate_keys::Fingerprint;
use wingmate_replay::{AcceptedRules, Demands};
use wingmate_sim::Difficulty;

#[derive(clap::Args)]
#[command(next_help_heading = "Demands (a run that fails one is not-ranked, and exits 4)")]
pub struct DemandArgs {
    /// Refuse rules that no release shipped, bots, practice, take-overs, edited inputs, gains by dropping out, and slowed runs
    #[arg(long)]
    ranked: bool,
    /// The server whose invite ends with this must have signed it. Give it again to allow another
    #[arg(long, value_name = "FINGERPRINT", value_parser = Fingerprint::as_typed)]
    signed_by: Vec<Fingerprint>,
    /// It must have these rules, as `info` prints them, and --ranked then accepts them. Give it again to allow others
    #[arg(long, value_name = "HASH")]
    rules: Vec<PackHash>,
    /// It must be a win
    #[arg(long)]
    won: bool,
    /// It must be on easy, normal or hard
    #[arg(long, value_name = "LEVEL")]
    difficulty: Option<Difficulty>,
    /// It must be in this mode
    #[arg(long, value_name = "NAME")]
    mode: Option<String>,
    /// It must have this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// It must start here, and --ranked then doesn't count that as practice
    #[arg(long, value_name = "STAGE[:PHASE]")]
    from: Option<String>,
    /// It must not repeat an earlier file's run
    #[arg(long)]
    pub no_duplicates: bool,
}

impl DemandArgs {
    pub fn demands(&self) -> Demands {
        Demands {
            is_ranked: self.ranked,
            rules: match &self.rules[..] {
                [] => AcceptedRules::Shipped,
                hashes => AcceptedRules::Only(hashes.into()),
            },
            signers: self.signed_by.clone(),
            must_win: self.won,
            difficulty: self.difficulty,
            mode: self.mode.clone(),
            seed: self.seed,
            from: self.from.clone(),
        }
    }
}
