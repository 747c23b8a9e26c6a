//! Which of a pack's files are its maps.

use super::name_of;
use crate::PackFiles;
use crate::files::is_json_map;
use crate::problem::Source;
use std::collections::BTreeMap;

/// JSON that has the name of a `.tmx` is taken for an export of that. A folder of format 1 may hold
/// any JSON, since 0.1.0 passed over it, so there it counts only if a rule or a map has its name.
pub fn maps_in(files: &PackFiles) -> Vec<String> {
    let mut maps: Vec<_> = files.rules_ending(".tmx").collect();
    let mut json = BTreeMap::<String, Vec<_>>::new();
    for map in
        files.rules_ending(".tmj").chain(files.rules_ending(".json").filter(|it| is_json_map(it.1)))
    {
        json.entry(name_of(map.0).to_lowercase()).or_default().push(map);
    }
    maps.iter().for_each(|(path, _)| _ = json.remove(&name_of(path).to_lowercase()));
    if json.is_empty() || files.format() > 1 {
        maps.extend(json.into_values().flatten());
    } else {
        let others =
            [".toml", ".tx", ".tj"].into_iter().flat_map(|ending| files.rules_ending(ending));
        let mut unread: Vec<_> = others.chain(maps.iter().copied()).collect();
        while let Some((path, bytes)) = unread.pop() {
            for word in
                Source::decode(path, bytes).text.to_lowercase().split(['"', '\'', ':', '<', '>'])
            {
                let named = json.remove(word.trim()).unwrap_or_default();
                unread.extend(&named);
                maps.extend(named);
            }
        }
        maps.sort_by_key(|&(path, _)| {
            (!path.to_lowercase().ends_with(".tmx"), path.to_lowercase())
        });
    }
    maps.into_iter().map(|(path, _)| path.into()).collect()
}
