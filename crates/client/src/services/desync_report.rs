//! Writes down a desync, so that its cause can be found.

use anyhow::Result;
use std::path::PathBuf;
use wingmate_protocol::Desync;
use wingmate_store::{DataDir, write_for_sharing};

/// It logs where the report is.
pub fn save(desync: &Desync, game: &str, data: &DataDir) {
    let recovered = format!("recovered from a desync at tick {}", desync.noticed_at);
    match write_report(desync, game, data) {
        Ok(folder) => tracing::warn!("{recovered}; the report is in {}", folder.display()),
        Err(error) => tracing::warn!("{recovered}, but {error:#}"),
    }
}

/// Returns the folder that holds the report, and the two states as JSON.
fn write_report(desync: &Desync, game: &str, data: &DataDir) -> Result<PathBuf> {
    let Desync { noticed_at, ours, servers } = desync;
    let folder = data.0.join("desyncs").join(format!("{game}-{}-{}", servers.tick, ours.hash()));
    let mut report = format!(
        "Wingmate {}, playing {game} with seed {}.\nThe hashes first differed at tick {noticed_at}.\n\
         client.json is this client's world at tick {}, and server.json is the server's at tick {}.\n\n",
        env!("CARGO_PKG_VERSION"),
        servers.setup.seed,
        ours.tick,
        servers.tick
    );
    report += &desync.differences();
    write_for_sharing(&folder.join("client.json"), &serde_json::to_vec(ours)?)?;
    write_for_sharing(&folder.join("server.json"), &serde_json::to_vec(servers)?)?;
    write_for_sharing(&folder.join("report.txt"), report.as_bytes())?;
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use super::*;
    use wingmate_sim::{Rules, Setup, Tick, World};

    #[test]
    fn a_report_names_the_tick_and_each_field_and_holds_both_states() {
        let servers = World::new(&Rules::default(), Setup::seeded(3));
        let mut ours = servers.clone();
        (ours.wave, ours.scrolled) = (7, 9);
        let data = tempfile::tempdir().unwrap();
        let folder = write_report(
            &Desync { noticed_at: Tick(5), ours, servers },
            "swarm",
            &DataDir(data.path().into()),
        )
        .unwrap();
        let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
        assert!(
            read("report.txt").contains("at tick 5.")
                && read("report.txt").ends_with(
                    "scrolled: 9 here, 0 on the server\nwave: 7 here, 0 on the server\n"
                )
        );
        assert!(
            read("client.json").contains("\"wave\":7")
                && read("server.json").contains("\"wave\":0")
        );
    }
}
