//! Wraps one pattern or one map in a game, so that it can be flown against or walked in.

use crate::format::MANIFEST;
use crate::problem::{Report, Source};
use crate::reader::Document;
use crate::{Pack, PackFiles, builtin_game, compile_rules, find_start, map};
use anyhow::Context;
use wingmate_sim::Setup;
use wingmate_sim::rules::ArenaKind;

/// The name of the stage, the actor and the spare bullet. Authors are unlikely to want it.
const NAME: &str = "wingmate preview";
/// A built-in game, and a sheet in it.
const WALKER_FOR_LOOSE_MAPS: (&str, &str) = ("outpost", "art/hero.png");

/// `files` is the pack whose ship and bullets to use, and holds the pattern at `path`. If a named
/// gun fires the pattern, its bullets are shown. Returns the game and how to start it.
pub fn stage(files: PackFiles, path: &str) -> anyhow::Result<(Pack, Setup)> {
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
    begin(files, rules)
}

/// `files` hold the map at `path`. If they are no pack, it borrows a walker, and has no actors.
pub fn walk(mut files: PackFiles, path: &str) -> anyhow::Result<(Pack, Setup)> {
    if files.get(MANIFEST).is_none() {
        let tile_size = map::check(&files, path)?.tile_size;
        add_walker(&mut files, tile_size)?;
    }
    anyhow::ensure!(
        compile_rules(&files).ok().is_none_or(|rules| rules.arena.kind == ArenaKind::Maps),
        "the map's pack doesn't play on maps; set `type = \"maps\"` in its [arena]"
    );
    let map = toml::Value::from(crate::map::name_of(path));
    let rules = format!(
        "[stages.'{NAME}']
        title = 'Preview'
        steps = [{{ go_to = {map} }}, {{ repeat = 'forever', steps = {{ wait = '60s' }} }}]"
    );
    begin(files, rules)
}

/// Makes a pack of a map's files. The walker and the view are sized to suit its tiles.
fn add_walker(files: &mut PackFiles, [width, height]: [u32; 2]) -> anyhow::Result<()> {
    let (short, long) = (width.min(height).min(200), width.max(height).clamp(16, 200));
    let (view, core, speed, scale) = ([17 * long, 14 * long], short * 3 / 4, 6 * long, long / 16);
    let manifest = format!(
        "format = 2
        name = 'preview'
        play = '{NAME}'
        arena = {{ type = 'maps', size = {view:?}, skip_unknown_classes = true }}
        [ship]
        handling = 'walk'
        size = {short}
        core = [{core}, {core}]
        speed = '{speed}/s'
        safe_on_arrival = 0"
    );
    let looks = format!(
        "looks.ship = {{ sheet = true, scale = {scale} }}
        scenery = {{ stars = [], pixel_art = true }}"
    );
    let (game, picture) = WALKER_FOR_LOOSE_MAPS;
    let walker = builtin_game(game).and_then(|game| Some(game.get(picture)?.1.to_vec()));
    files.set("art/ship.png", walker.context("a built-in game is missing")?)?;
    files.set("art/looks.toml", looks)?;
    Ok(files.set(MANIFEST, manifest)?)
}

fn begin(mut files: PackFiles, rules: String) -> anyhow::Result<(Pack, Setup)> {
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
