//! Wraps one pattern in a game, so that it can be watched and flown against.

use crate::problem::{Report, Source};
use crate::reader::Document;
use crate::{Pack, PackFiles, find_start};
use wingmate_sim::Setup;

/// The name of the stage, the actor and the spare bullet. Authors are unlikely to want it.
const NAME: &str = "wingmate preview";

/// `files` is the pack whose ship and bullets to use, and holds the pattern at `path`. If a named
/// gun fires the pattern, its bullets are shown. Returns the game and how to start it.
pub fn stage(mut files: PackFiles, path: &str) -> anyhow::Result<(Pack, Setup)> {
    let gun = match gun_firing(&files, path) {
        Some(name) => toml::Value::from(name).to_string(),
        None => {
            format!("{{ pattern = {}, bullet = '{NAME}', rest = '1s' }}", toml::Value::from(path))
        }
    };
    let rules = format!(
        "bullets.'{NAME}' = {{}}
        actors.'{NAME}' = {{ health = 'none', touch_damage = 0, radius = 12, guns = {gun} }}
        [stages.'{NAME}']
        title = 'Preview'
        steps = {{ repeat = 'forever', steps = [{{ spawn = '{NAME}', y = 0.25 }}, {{ wait = 'clear' }}, {{ wait = '1s' }}] }}"
    );
    files.set("wingmate-preview.toml", rules)?;
    let pack = Pack::compile(files)?;
    let start = find_start(&pack.rules, NAME).map_err(anyhow::Error::msg)?;
    Ok((pack, Setup { start, harmless: true, ..Setup::seeded(1) }))
}

fn gun_firing(files: &PackFiles, path: &str) -> Option<String> {
    let unheard = Report::default(); // Compiling will report the same problems.
    files.iter().filter(|(name, _)| name.to_lowercase().ends_with(".toml")).find_map(
        |(name, bytes)| {
            let source = Source::decode(name, bytes);
            let document = Document::parse(&source, &unheard)?;
            document.root(&unheard).fields(|file| file.get("guns"))?.entries().into_iter().find_map(
                |gun| {
                    let pattern = gun.fields(|gun| gun.get("pattern"))?.text()?;
                    (files.get(pattern)?.0 == files.get(path)?.0).then(|| gun.key.to_owned())
                },
            )
        },
    )
}
