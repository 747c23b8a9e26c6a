//! Where the real programs are.

use std::path::{Path, PathBuf};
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

/// Builds one of `benches/peers` under `scratch`, and returns its program. Each is a crate apart, so
/// that no other build has to fetch or compile what it uses.
pub fn build_peer(name: &str, scratch: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers").join(name);
    let (target, mut cargo) = (Path::new(scratch).join(name), Command::new(env!("CARGO")));
    cargo.current_dir(folder).args(["build", "--quiet", "--locked", "--release", "--target-dir"]);
    assert!(cargo.arg(&target).status().expect("cargo runs").success());
    target.join("release").join(format!("{name}-peer"))
}
