//! Windows keeps some names for devices, in every folder and whatever their ending. A game may have
//! such a name all the same.

/// No game's name has it.
const ESCAPE: char = '~';

pub fn is_device_name(file_name: &str) -> bool {
    let stem = file_name.split('.').next().unwrap_or(file_name).trim_end().to_ascii_lowercase();
    match stem.strip_prefix("com").or(stem.strip_prefix("lpt")) {
        Some(port) => matches!(port.parse(), Ok('0'..='9' | '¹' | '²' | '³')),
        None => ["aux", "con", "conin$", "conout$", "nul", "prn"].contains(&stem.as_str()),
    }
}

/// What a game's file or folder is called on this system, before any ending.
pub fn stem_of_game(game: &str) -> String {
    if cfg!(windows) && is_device_name(game) { format!("{game}{ESCAPE}") } else { game.into() }
}

/// Undoes [`stem_of_game`].
pub fn game_of_stem(stem: &str) -> &str {
    stem.strip_suffix(ESCAPE).filter(|game| stem_of_game(game) == stem).unwrap_or(stem)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_is_known_in_any_case_and_with_any_ending() {
        for name in ["con", "NUL.toml", "Aux .tar.gz", "com1", "lpt².png"] {
            assert!(is_device_name(name), "{name}");
        }
        for name in ["conquest", "com", "com10", "comet.svg", "my.con", "con~.json"] {
            assert!(!is_device_name(name), "{name}");
        }
    }

    #[test]
    fn a_game_is_stored_under_another_name_only_where_it_has_to_be() {
        assert_eq!(stem_of_game("aux"), if cfg!(windows) { "aux~" } else { "aux" });
        assert_eq!(stem_of_game("sky"), "sky");
        assert_eq!(game_of_stem(&stem_of_game("aux")), "aux");
        assert_eq!(game_of_stem("sky~"), "sky~");
    }
}
