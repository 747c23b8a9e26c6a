//! Where the real programs are.

use std::path::PathBuf;
use std::process::Command;

/// Returns their folder, in the profile of whoever asks. cargo builds a package's binaries only for
/// that package's own tests, so this asks it to.
pub fn build_programs(names: &[&str]) -> PathBuf {
    let asker = std::env::current_exe().expect("this program has a path");
    let folder = asker.ancestors().nth(2).expect("it is in cargo's folders").to_owned();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR")).args(["build", "--quiet", "--workspace"]);
    cargo.args(names.iter().flat_map(|name| ["--bin", name]));
    cargo.args(folder.ends_with("release").then_some("--release"));
    // Some build scripts watch these, and would be run again.
    for (name, _) in std::env::vars()
        .filter(|(name, _)| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
    {
        cargo.env_remove(name);
    }
    assert!(cargo.status().expect("cargo runs").success());
    folder
}
