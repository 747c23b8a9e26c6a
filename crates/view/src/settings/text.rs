//! The settings as they are stored, in TOML. A line that is wrong costs only its own key, and stays.

use super::Settings;
use std::net::{Ipv4Addr, SocketAddr};
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item, TableLike};

/// Raise it with any new key, command or value, of which an older Wingmate would warn.
pub const FORMAT: u16 = 2;
/// No more is read. A file with every key and binding has a tenth of it.
const MOST_LINES: usize = 1000;
const MOST_BYTES: usize = 64 << 10;
const MOST_LINES_A_VALUE: usize = 20;
/// Makes a comment of a line that isn't TOML, while the rest is read or changed.
const SET_APART: &str = "#\u{E000}";

pub struct Stored {
    pub settings: Settings,
    pub format: Option<i64>,
    /// One sentence, if anything was passed over.
    pub warning: Option<String>,
    /// Otherwise it isn't all UTF-8 text, or is too long, and writing it again would lose some.
    pub is_whole: bool,
    /// As TOML.
    text: String,
}

impl Stored {
    pub fn parse(bytes: &[u8]) -> Stored {
        let text = wingmate_store::decode_text(&bytes[..bytes.len().min(MOST_BYTES)]);
        let lines: Vec<&str> =
            text.lines().flat_map(|line| line.split('\r')).take(MOST_LINES).collect();
        let is_whole =
            bytes.len() <= MOST_BYTES && lines.len() < MOST_LINES && !text.contains(is_garbled);
        let (text, mut faults) = as_toml(&lines);
        let mut table: Table = text.parse().unwrap_or_default();
        let format = table.remove("format").and_then(|it| it.as_integer());
        // A heading that someone has added doesn't cost the keys beneath it.
        let headed: Vec<_> = table
            .iter()
            .filter(|(key, _)| *key != "controls")
            .filter_map(|(_, it)| it.as_table().cloned())
            .collect();
        headed.into_iter().flatten().for_each(|(key, value)| _ = table.entry(key).or_insert(value));
        drop_wrong_keys(&mut table, &mut Vec::new(), &mut faults);
        let mut settings = table.try_into().map(Settings::tidied).unwrap_or_default();
        // The defaults of these two would reach further than the player meant.
        let names = |fault: &Fault, key| fault.key.starts_with(key);
        if faults.iter().any(|it| names(it, "bind") || (it.is_an_address && !names(it, "router"))) {
            settings.bind.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        settings.knows_of_relays &= !faults.iter().any(|it| names(it, "relay"));
        let warning = faults.first().map(|Fault { why, .. }| match faults.len() - 1 {
            0 => format!("{why}, so that is passed over"),
            more => format!("{why}, so that and {more} more are passed over"),
        });
        let warning = warning.map(|it| wingmate_sim::printable(&it));
        Stored { settings, format, warning, is_whole, text }
    }

    /// Every key of `settings`, for when nothing is stored.
    pub fn of(settings: &Settings) -> anyhow::Result<Stored> {
        Ok(Stored::parse(format!("format = {FORMAT}\n\n{}", Table::try_from(settings)?).as_bytes()))
    }

    /// Its text, with what has changed from `before` to `after`. So two windows don't undo each
    /// other's choices.
    pub fn with_changes(&self, before: &Settings, after: &Settings) -> anyhow::Result<String> {
        let mut document: DocumentMut = self.text.parse()?;
        document["format"] = toml_edit::value(i64::from(FORMAT));
        apply(document.as_table_mut(), &Table::try_from(before)?, &Table::try_from(after)?)?;
        Ok(document.to_string().replace(SET_APART, ""))
    }
}

struct Fault {
    /// In lower case, and perhaps with the rest of its line.
    key: String,
    why: String,
    is_an_address: bool,
}

fn is_garbled(character: char) -> bool {
    character == char::REPLACEMENT_CHARACTER
        || (character.is_control() && !"\t\r\n".contains(character))
}

/// Each line that can't be part of a TOML file is [`SET_APART`].
fn as_toml(lines: &[&str]) -> (String, Vec<Fault>) {
    let (mut text, mut faults, mut next) = (String::new(), Vec::new(), 0);
    while let Some(line) = lines.get(next) {
        let ends = next + 1..=lines.len().min(next + MOST_LINES_A_VALUE);
        let mut statements = ends.map(|end| {
            (
                end,
                lines[next..end]
                    .iter()
                    .map(|it| lower_case_outside_quotes(it) + "\n")
                    .collect::<String>(),
            )
        });
        let statement =
            statements.find(|(_, it)| it.parse::<Table>().is_ok() && !it.contains(is_garbled));
        // By itself it may be right, and still give a key twice.
        if let Some((end, statement)) =
            statement.filter(|(_, it)| (text.clone() + it).parse::<Table>().is_ok())
        {
            (text, next) = (text + &statement, end);
            continue;
        }
        next += 1;
        let why = if line.contains(is_garbled) {
            "is not UTF-8 text"
        } else {
            "is not TOML, or repeats a key"
        };
        let key = line.trim_start_matches([' ', '\t', '"', '\'']).to_lowercase();
        faults.push(Fault { key, why: format!("line {next} {why}"), is_an_address: false });
        // The last mark keeps a garbled value from being read as a right one next time.
        let mark = if line.contains(is_garbled) { " ?" } else { "" };
        text += &format!("{SET_APART}{}{mark}\n", line.replace(is_garbled, "?"));
    }
    (text, faults)
}

/// TOML minds the case of keys and of `true`, and a space that doesn't break. A player's own text is kept.
fn lower_case_outside_quotes(line: &str) -> String {
    let (bare, rest) = line.split_at(line.find(['"', '\'', '#']).unwrap_or(line.len()));
    bare.to_ascii_lowercase().replace('\u{A0}', " ") + rest
}

/// Tries each key of `table`, which lies under the keys of `path`, as the only one in a file.
fn drop_wrong_keys(table: &mut Table, path: &mut Vec<String>, faults: &mut Vec<Fault>) {
    table.retain(|key, value| {
        path.push(key.into());
        let inner = if value.is_table() { Table::new().into() } else { value.clone() };
        let alone =
            path.iter().rfold(inner, |inner, key| Table::from_iter([(key.clone(), inner)]).into());
        let outcome = Value::try_into::<Settings>(alone);
        match (&outcome, value) {
            (Ok(_), Value::Table(inner)) => drop_wrong_keys(inner, path, faults),
            (Ok(_), _) => {}
            (Err(error), value) => {
                let (key, why) = (path.join("."), error.message());
                let why = if why.starts_with("unknown") { "there is no such key" } else { why };
                let is_an_address =
                    value.as_str().is_some_and(|it| it.parse::<SocketAddr>().is_ok());
                faults.push(Fault {
                    why: format!("`{key:.60}` is wrong ({why:.120})"),
                    key,
                    is_an_address,
                });
            }
        }
        path.pop();
        outcome.is_ok()
    });
}

fn apply(stored: &mut dyn TableLike, before: &Table, after: &Table) -> anyhow::Result<()> {
    let none = Table::new();
    for key in before.keys().chain(after.keys()).filter(|&key| before.get(key) != after.get(key)) {
        let [old, new] = [before, after].map(|table| table.get(key));
        if [old, new].into_iter().flatten().any(Value::is_table) {
            if !stored.get(key).is_some_and(Item::is_table_like) {
                stored.insert(key, toml_edit::table());
            }
            let [old, new] = [old, new].map(|it| it.and_then(Value::as_table).unwrap_or(&none));
            let inner = stored.get_mut(key).and_then(Item::as_table_like_mut);
            inner.map_or(Ok(()), |inner| apply(inner, old, new))?;
        } else {
            // A key that is set in place keeps the lines above it.
            let value = new.map(|it| it.to_string().parse().map(Item::Value)).transpose()?;
            *stored.entry(key).or_insert(Item::None) = value.unwrap_or_default();
        }
    }
    Ok(())
}
