//! `info` and `dump`: what is in one replay.

use crate::wording::{describe_signature, minutes};
use anyhow::{Context, Result, bail};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use wingmate_cli::remark;
use wingmate_replay::{Playback, Signing, Stop, Summary};
use wingmate_sim::Tick;

pub fn cannot_read(path: &Path) -> impl Fn() -> String {
    move || format!("can't read {}", path.display())
}

pub fn open(path: &Path) -> Result<BufReader<File>> {
    Ok(BufReader::new(File::open(path).with_context(cannot_read(path))?))
}

pub fn info(path: &Path, as_json: bool) -> Result<()> {
    let summary = Summary::read(open(path)?).with_context(cannot_read(path))?;
    let text = if as_json { serde_json::to_string(&summary)? } else { describe(&summary) };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

fn describe(summary: &Summary) -> String {
    let Summary { seed, difficulty, bots, ticks, bytes, header_bytes, .. } = summary;
    let Summary { build, format, state_revision, rules_hash, .. } = summary;
    let game = summary.game.as_deref().unwrap_or("unknown, as this build can't compile its rules");
    let mut setup = format!("{difficulty}, seed {seed}");
    setup.extend(summary.mode.as_ref().map(|mode| format!(", mode {mode}")));
    setup.extend(summary.stage.as_ref().map(|stage| format!(", from {stage}")));
    setup.extend(summary.practice.then_some(", practice"));
    setup.extend(summary.taken_over_at.map(|tick| format!(", taken over at tick {tick}")));
    let state = if summary.finished { "finished" } else { "unfinished" };
    let signed = match &summary.signature {
        Signing::Unsigned => "no".into(),
        Signing::Broken => "its signature doesn't hold, so it has been changed".into(),
        Signing::Signed(run) => format!("by {}", describe_signature(run)),
    };
    let rows = [
        ("game", game.into()),
        ("set-up", setup),
        ("players", format!("{} (bots: {bots})", summary.players.join(", "))),
        ("length", format!("{ticks} ticks ({}), {state}", minutes(ticks.0.into()))),
        ("signed", signed),
        ("made by", format!("Wingmate {build}, format {format}, state revision {state_revision}")),
        ("rules", format!("{rules_hash}, in {} files", summary.rule_files.len())),
        ("size", format!("{bytes} bytes, of which the header takes {header_bytes}")),
    ];
    rows.map(|(name, value)| format!("{name:8} {value}")).join("\n")
}

pub fn dump(path: &Path, tick: Option<u32>) -> Result<()> {
    let played = play_to(open(path)?, tick.map(Tick)).with_context(cannot_read(path))?;
    let world = wingmate_replay::dump(&played.world, &played.rules);
    Ok(writeln!(std::io::stdout(), "{world:#}")?)
}

/// With no tick, the last. The tick at which a replay diverges counts as its last, as that is the
/// world to compare with another machine's.
pub fn play_to<R: BufRead>(source: R, wanted: Option<Tick>) -> Result<Playback<R>> {
    let mut playback = Playback::open(source)?;
    while Some(playback.world.tick) != wanted {
        let Err(stop) = playback.advance() else { continue };
        let last = playback.world.tick;
        match (stop, wanted.filter(|&wanted| wanted != last)) {
            (Stop::Damaged(error), _) => return Err(error.into()),
            (Stop::Diverged(_), Some(tick)) => bail!("it diverges at tick {last}, before {tick}"),
            (_, Some(tick)) => bail!("it ends at tick {last}, before {tick}"),
            (Stop::Diverged(_), None) => remark(format!("warning: it diverges at tick {last}")),
            (_, None) => {}
        }
        break;
    }
    Ok(playback)
}
