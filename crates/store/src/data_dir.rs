//! The one folder in which the programs store things. Several may use it at once.

use std::path::PathBuf;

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
}
