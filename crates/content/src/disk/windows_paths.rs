//! What only a path on Windows can be: on another host, or in the `\\?\` form.

use anyhow::{Context, Result};
use std::path::{Component, Path, PathBuf, Prefix};

/// Absolute and with no links, but written as people write it, since messages show it.
pub fn real_path(file: &Path) -> Result<PathBuf> {
    let real = file.canonicalize().with_context(|| format!("can't read {}", file.display()))?;
    let plain = real.to_str().and_then(without_verbatim_prefix).map(PathBuf::from);
    // A name such as `con`, or one that ends in a dot, can be reached only in the other form.
    Ok(plain.filter(|it| it.canonicalize().is_ok_and(|it| it == real)).unwrap_or(real))
}

fn without_verbatim_prefix(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    Some(rest.strip_prefix(r"UNC\").map_or(rest.into(), |share| format!(r"\\{share}")))
}

/// Whether `path` names a device, or a share that `folder` isn't on. Even to look for a file on one
/// dials its host, and offers that the user's credentials.
pub fn leaves_the_machine(path: &Path, folder: &Path) -> bool {
    let Some(first @ Component::Prefix(prefix)) = path.components().next() else { return false };
    !matches!(prefix.kind(), Prefix::Disk(_)) && folder.components().next() != Some(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_shown_as_people_write_it() {
        assert_eq!(without_verbatim_prefix(r"\\?\C:\a.tmx").unwrap(), r"C:\a.tmx");
        assert_eq!(without_verbatim_prefix(r"\\?\UNC\nas\maps\a").unwrap(), r"\\nas\maps\a");
        assert!(!real_path(Path::new(".")).unwrap().to_string_lossy().starts_with(r"\\?\"));
    }

    #[test]
    fn only_the_share_that_a_map_is_on_is_followed() {
        let leaves = |path: &str| leaves_the_machine(path.as_ref(), r"\\nas\maps\town".as_ref());
        for path in ["//other/maps/a.png", "//?/UNC/other/maps/a.png", "//./pipe/a.png"] {
            assert_eq!(leaves(path), cfg!(windows), "{path}");
        }
        for path in ["//nas/maps/a.png", "C:/a.png", "/a.png", "../a.png"] {
            assert!(!leaves(path), "{path}");
        }
    }
}
