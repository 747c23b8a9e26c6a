//! Writes real inputs for the targets in `fuzz/` to start from, into the folder that is named.

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use wingmate_content::{Pack, PackFiles, builtin_game, builtin_names};
use wingmate_protocol::{ToClient, ToServer, Version};
use wingmate_replay::{fuzz::generate_pack, record_bots};
use wingmate_sim::{Setup, codec};

fn main() -> Result<(), Box<dyn Error>> {
    let corpus = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder to write to")?);
    let write = |target: &str, name: &str, bytes: &[u8]| {
        fs::create_dir_all(corpus.join(target))?;
        fs::write(corpus.join(target).join(name), bytes)
    };
    for (number, name) in (0u8..).zip(builtin_names()) {
        let pack = Pack::compile(builtin_game(name).ok_or("a built-in game is missing")?)?;
        write("pack", name, &as_one_file(&pack.files))?;
        write("replay", name, &record_bots(&pack, Setup::seeded(1), 2, 70).0)?;
        for (start, _) in pack.rules.starts.iter() {
            for ticks in [100, 500] {
                let (_, world) = record_bots(&pack, Setup { start, ..Setup::seeded(1) }, 2, ticks);
                let bytes = [vec![number], codec::encode(&world)].concat();
                write("snapshot", &format!("{name}-{}-{ticks}", start.0), &bytes)?;
            }
        }
    }
    // Its header compiles at once, which leaves the time for the chunks that follow.
    let mut tiny = PackFiles::default();
    tiny.set(
        "pack.toml",
        "format = 1\nname = 'tiny'\nplay = 'a'\nstages.a.steps = { wait = 150 }",
    )?;
    write("replay", "tiny", &record_bots(&Pack::compile(tiny)?, Setup::seeded(1), 2, 200).0)?;
    for seed in 0..16 {
        write("pack", &format!("generated-{seed}"), &as_one_file(&generate_pack(seed)))?;
    }
    write("wire", "version", &codec::encode(&Version::ours()))?;
    write("wire", "pause", &codec::encode(&ToServer::Pause(true)))?;
    write("wire", "status", &codec::encode(&ToClient::Status(Default::default())))?;
    Ok(())
}

/// As the `pack` target reads it, which leaves out files that hold a zero byte.
fn as_one_file(files: &PackFiles) -> Vec<u8> {
    let texts = files.iter().filter(|(path, bytes)| !bytes.contains(&0) && !path.ends_with(".svg"));
    texts.flat_map(|(path, bytes)| [path.as_bytes(), b"\n", bytes, b"\0"].concat()).collect()
}
