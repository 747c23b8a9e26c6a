//! How one of Tiled's files names another.

use super::{Place, excerpt};
use crate::files::PackFiles;
use crate::problem::Problem;

/// The file that `written` means, seen from the file of `place`: its path and its contents.
pub fn find<'a>(
    files: &'a PackFiles,
    written: &str,
    what: &str,
    place: Place,
) -> Result<(&'a str, &'a [u8]), Problem> {
    let path = resolve(place.file, written);
    path.as_ref().and_then(|path| files.get(path)).ok_or_else(|| {
        let mend = match path {
            Some(path) => format!("put it at `{}`, or choose another in Tiled", excerpt(&path)),
            None => {
                "find it and choose it again in Tiled; a pack must hold it in its folder".into()
            }
        };
        place.problem(format!("the {what} `{}` is missing", excerpt(written)), mend)
    })
}

/// `None` for a path that is absolute or leaves the pack.
pub fn resolve(from: &str, written: &str) -> Option<String> {
    if written.starts_with(['/', '\\']) || written.contains(':') {
        return None;
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}
