//! The one folder in which the programs store things. Several may use it at once.

use crate::{
    AttackHistory, Category, ScoreTable, Standings, attack_file, score_table, stem_of_game,
};
use anyhow::Result;
use std::path::PathBuf;
use wingmate_sim::Difficulty;

#[derive(Clone, Debug)]
pub struct DataDir(pub PathBuf);

impl DataDir {
    /// The platform's place for it, if there is a home folder.
    pub fn usual() -> Option<DataDir> {
        Some(DataDir(directories::ProjectDirs::from("", "", "wingmate")?.data_dir().into()))
    }

    pub fn replays(&self) -> PathBuf {
        self.0.join("replays")
    }

    pub fn exports(&self) -> PathBuf {
        self.0.join("exports")
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.toml")
    }

    pub fn screenshots(&self) -> PathBuf {
        self.0.join("screenshots")
    }

    pub fn server_key(&self) -> PathBuf {
        self.0.join("server.key")
    }

    pub fn player_key(&self) -> PathBuf {
        self.0.join("player.key")
    }

    pub fn boards(&self) -> PathBuf {
        self.0.join("boards")
    }

    pub fn installed_packs(&self) -> PathBuf {
        self.0.join("packs")
    }

    pub fn received_packs(&self) -> PathBuf {
        self.0.join("cache")
    }

    pub fn replaced_packs(&self) -> PathBuf {
        self.installed_packs().join("replaced")
    }

    fn attacks_of(&self, game: &str) -> PathBuf {
        self.0.join("attacks").join(stem_of_game(game) + ".json")
    }

    /// A file that is damaged is set aside.
    pub fn attack_history(&self, game: &str) -> Result<AttackHistory> {
        attack_file::read(&self.attacks_of(game))
    }

    pub fn add_attacks(&self, game: &str, new: &AttackHistory) -> Result<()> {
        attack_file::add(&self.attacks_of(game), new)
    }

    fn all_scores(&self) -> PathBuf {
        self.0.join("scores")
    }

    pub fn scores(&self, category: &Category) -> ScoreTable {
        score_table::table(&self.all_scores(), category)
    }

    /// In order. Some may be games that a host sent, or that are no longer installed.
    pub fn games_with_scores(&self) -> Vec<String> {
        score_table::games(&self.all_scores())
    }

    /// Each table that has any scores: by mode and size of team, and 0.1.0's last and in full.
    pub fn standings(
        &self,
        game: &str,
        difficulty: Difficulty,
        report: impl FnMut(String),
    ) -> Vec<Standings> {
        score_table::standings(&self.all_scores(), game, difficulty, report)
    }
}
