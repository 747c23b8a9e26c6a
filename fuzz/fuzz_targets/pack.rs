//! Any bytes as a pack: a zero byte ends each file, whose first line is its path. Whatever
//! compiles must play.

#![no_main]

use wingmate_content::{Pack, PackFiles};
use wingmate_sim::{Setup, World};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = PackFiles::default();
    for file in bytes.split(|&byte| byte == 0) {
        let mut parts = file.splitn(2, |&byte| byte == b'\n');
        let path = String::from_utf8_lossy(parts.next().unwrap_or_default());
        // A file that is refused leaves the others to be compiled.
        let _ = files.insert(&path, parts.next().unwrap_or_default().to_vec());
    }
    match Pack::compile(files) {
        Ok(pack) => wingmate_fuzz::play(World::new(&pack.rules, Setup::seeded(1)), &pack.rules, 30),
        Err(problems) => assert!(!problems.to_string().is_empty()),
    }
});
