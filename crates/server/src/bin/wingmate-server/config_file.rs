//! The TOML file. Its keys are the flags, and the flags' own parsers check its values.

use anyhow::{Context, Result, anyhow, bail};
use clap::{Arg, ArgAction, Command};
use std::any::TypeId;
use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use toml::{Spanned, Value};
use wingmate_store::{FileFormat, format_in_toml};

const FORMAT: FileFormat = FileFormat { newest: 1, number_in: format_in_toml };

/// Returns each setting's value as text, by the id of its argument. All problems are reported at once.
pub fn read(
    path: &Path,
    command: &Command,
    only_flags: &[&str],
) -> Result<BTreeMap<String, String>> {
    let (bytes, shown) = (FORMAT.read(path)?, path.display());
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let table: BTreeMap<Spanned<String>, Value> = toml::from_str(&text).with_context(|| {
        // It can't be seen in the line that the error quotes.
        let hint = if text.contains('\u{A0}') { ", and has a non-breaking space" } else { "" };
        format!("{shown} is not valid TOML{hint}")
    })?;
    let mut entries: Vec<_> =
        table.iter().map(|(key, value)| (key.span().start, key.get_ref(), value)).collect();
    entries.sort_by_key(|&(offset, ..)| offset);
    match entries.extract_if(.., |(_, key, _)| key.eq_ignore_ascii_case("format")).next() {
        None | Some((.., Value::Integer(1))) => {}
        Some(_) => bail!("{shown}: `format` must be {}", FORMAT.newest),
    }

    let (mut settings, mut problems) = (BTreeMap::new(), Vec::new());
    for (offset, key, value) in entries {
        let id = key.to_lowercase().replace('-', "_");
        let checked = match command.get_arguments().find(|arg| *arg.get_id() == id) {
            Some(_) if only_flags.contains(&id.as_str()) => {
                Err(anyhow!("it can only be given as a flag"))
            }
            Some(_) if settings.contains_key(&id) => Err(anyhow!("it is given twice")),
            Some(arg) if value.as_bool() == Some(false) && has_optional_value(arg) => continue,
            Some(arg) => check(arg, value, path.parent().unwrap_or(path)),
            None if value.is_table() => {
                Err(anyhow!("this file has no sections; put each setting at the top"))
            }
            None => Err(unknown(&id, command)),
        };
        match checked {
            Ok(value) => drop(settings.insert(id, value)),
            Err(cause) => {
                let line = text[..offset].matches('\n').count() + 1;
                problems.push(format!("{shown}:{line}: `{key}`: {cause}"));
            }
        }
    }
    if problems.is_empty() { Ok(settings) } else { Err(anyhow!(problems.join("\n"))) }
}

fn has_optional_value(arg: &Arg) -> bool {
    arg.get_num_args().is_some_and(|range| range.min_values() == 0 && range.takes_values())
}

fn check(arg: &Arg, value: &Value, folder: &Path) -> Result<String> {
    let mut text = match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Integer(_) | Value::Boolean(_) | Value::Float(_) => value.to_string(),
        _ => bail!("give one value: text in quotes, a number, true or false"),
    };
    // A path is taken from the file's folder. So is a game, if there is such a folder there.
    let beside = folder.join(&text);
    if arg.get_value_parser().type_id() == TypeId::of::<PathBuf>()
        && !text.is_empty()
        && (arg.get_id() != "game" || beside.is_dir())
    {
        text = beside.to_str().context("the file's folder has a name that isn't Unicode")?.into();
    }
    let alone = Arg::new("value")
        .long("value")
        .action(ArgAction::Set)
        .ignore_case(true)
        .value_parser(arg.get_value_parser().clone());
    let parsed =
        Command::new("").arg(alone).try_get_matches_from(["".into(), format!("--value={text}")]);
    let Err(error) = parsed else { return Ok(text) };
    let choices: Vec<_> = arg
        .get_value_parser()
        .possible_values()
        .into_iter()
        .flatten()
        .filter(|choice| !choice.is_hide_set())
        .map(|choice| choice.get_name().to_owned())
        .collect();
    match error.source() {
        _ if !choices.is_empty() => bail!("{value} won't do: give {}", choices.join(" or ")),
        Some(cause) => bail!("{value} won't do: {cause}"),
        None => bail!("{value} won't do"),
    }
}

fn unknown(id: &str, command: &Command) -> anyhow::Error {
    let flags = command.get_arguments().filter_map(Arg::get_long);
    let scored = flags.map(|flag| (strsim::damerau_levenshtein(&id.replace('_', "-"), flag), flag));
    match scored.min().filter(|&(distance, _)| distance <= 3) {
        Some((_, flag)) => anyhow!("there is no such setting; did you mean `{flag}`?"),
        None => anyhow!("there is no such setting; --help lists them"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::Cli;
    use clap::CommandFactory;

    #[test]
    fn metrics_can_be_switched_on_or_off_with_no_address() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let address_for = |value: &str| {
            std::fs::write(&file, format!("metrics = {value}")).unwrap();
            let settings = read(file.path(), &Cli::command(), &[]).unwrap();
            settings.get("metrics").map(|it| crate::monitor::parse_address(it).unwrap().to_string())
        };
        assert_eq!(["true", "false"].map(address_for), [Some("127.0.0.1:7461".into()), None]);
    }
}
