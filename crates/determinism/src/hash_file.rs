//! Traces as text.
//!
//! The first line names the format. Each trace is then a line of JSON that describes it, and a line
//! for its start and for each tick, with the hash and the fields that changed.

use crate::Trace;
use crate::trace::{Change, Detail, FieldLog};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::{fmt, fs, io};

const TITLE: &str = "wingmate-determinism hashes, format ";
const FORMAT: u64 = 1;

/// Carries traces to another build or machine. `to_string` gives its text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HashFile {
    pub traces: Vec<Trace>,
}

/// It doesn't name the file, which the caller knows.
#[derive(Debug, thiserror::Error)]
pub enum HashFileError {
    #[error("{0}")]
    Io(io::Error),
    #[error("it isn't a hash file, which is UTF-8 and begins `{TITLE}{FORMAT}`")]
    NotAHashFile,
    #[error("it has format {0}, and this build reads up to {FORMAT}; use a newer one")]
    NewerFormat(u64),
    #[error("line {line} is damaged: {cause}; write the file again")]
    Damaged { line: usize, cause: String },
}

#[derive(Serialize, Deserialize)]
struct Heading {
    name: String,
    seed: u64,
    ticks: usize,
    detail: Option<Detail>,
    paths: Vec<String>,
}

impl HashFile {
    pub fn find(&self, name: &str, seed: u64) -> Option<&Trace> {
        self.traces.iter().find(|trace| trace.name == name && trace.seed == seed)
    }

    pub fn read(path: impl AsRef<Path>) -> Result<HashFile, HashFileError> {
        HashFile::parse(&fs::read(path).map_err(HashFileError::Io)?)
    }

    /// Leaves alone a file that is of a newer format, or is something else altogether.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), HashFileError> {
        if let Ok(old) = fs::read(&path)
            && !old.is_empty()
        {
            Lines::after_title(&String::from_utf8_lossy(&old))?;
        }
        fs::write(path, self.to_string()).map_err(HashFileError::Io)
    }

    /// Takes CRLF, blank lines and a byte order mark, which a checkout or an editor may have added.
    pub fn parse(bytes: &[u8]) -> Result<HashFile, HashFileError> {
        let text = String::from_utf8_lossy(bytes);
        let (mut lines, mut traces) = (Lines::after_title(&text)?, Vec::new());
        while let Some(heading) = lines.next()? {
            traces.push(lines.trace(heading)?);
        }
        Ok(HashFile { traces })
    }
}

struct Lines<'a> {
    rest: std::str::Lines<'a>,
    /// Of the last one read.
    number: usize,
}

impl<'a> Lines<'a> {
    fn after_title(text: &'a str) -> Result<Self, HashFileError> {
        let mut lines = Lines { rest: text.trim_start_matches('\u{feff}').lines(), number: 0 };
        let title = lines.next_text().and_then(|title| title.strip_prefix(TITLE));
        match title.and_then(|rest| rest.split_whitespace().next()?.parse().ok()) {
            Some(FORMAT) => Ok(lines),
            Some(format) if format > FORMAT => Err(HashFileError::NewerFormat(format)),
            _ => Err(HashFileError::NotAHashFile),
        }
    }

    fn trace(&mut self, heading: Heading) -> Result<Trace, HashFileError> {
        let Heading { name, seed, ticks, detail, paths } = heading;
        let (mut hashes, mut changes) = (Vec::new(), Vec::new());
        for tick in 0..=ticks {
            let Some((hash, changed)) = self.next::<(String, Vec<Change>)>()? else {
                return Err(self.damaged(format!("it ends before tick {tick} of {ticks}")));
            };
            let number = u64::from_str_radix(&hash, 16).ok().filter(|_| hash.len() == 16);
            hashes.push(number.ok_or_else(|| self.damaged("a hash has 16 hex digits".into()))?);
            if let Some((path, _)) = changed.iter().find(|(path, _)| *path >= paths.len()) {
                return Err(self.damaged(format!("its run has no field {path}")));
            }
            changes.push(changed);
        }
        let fields = detail.map(|detail| FieldLog { detail, paths, changes });
        Ok(Trace { name, seed, hashes, fields })
    }

    fn next<T: DeserializeOwned>(&mut self) -> Result<Option<T>, HashFileError> {
        self.next_text().map(serde_json::from_str).transpose().map_err(|error| {
            // It was given one line, so the number that it counts would mislead.
            self.damaged(error.to_string().replace(" at line 1 column ", " at column "))
        })
    }

    fn next_text(&mut self) -> Option<&'a str> {
        let lines = self.rest.by_ref().inspect(|_| self.number += 1);
        lines.map(str::trim).find(|line| !line.is_empty())
    }

    fn damaged(&self, cause: String) -> HashFileError {
        HashFileError::Damaged { line: self.number, cause }
    }
}

impl fmt::Display for HashFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{TITLE}{FORMAT}")?;
        for trace in &self.traces {
            let log = trace.fields.as_ref();
            let heading = Heading {
                name: trace.name.clone(),
                seed: trace.seed,
                ticks: trace.ticks(),
                detail: log.map(|log| log.detail),
                paths: log.map(|log| log.paths.clone()).unwrap_or_default(),
            };
            write_line(f, &heading)?;
            for (tick, hash) in trace.hashes.iter().enumerate() {
                let changes = log.and_then(|log| log.changes.get(tick)).map_or(&[][..], |it| it);
                write_line(f, &(format!("{hash:016x}"), changes))?;
            }
        }
        Ok(())
    }
}

fn write_line(f: &mut fmt::Formatter<'_>, value: &impl Serialize) -> fmt::Result {
    writeln!(f, "{}", serde_json::to_string(value).map_err(|_| fmt::Error)?)
}
