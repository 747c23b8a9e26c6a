//! What is wrong with a pack: the file, the line, the cause and the mend.

use serde::Serialize;
use std::cell::RefCell;
use std::fmt;
use wingmate_sim::printable;

const MAX_PROBLEMS: usize = 100;
const MAX_MESSAGE_CHARS: usize = 400;
const MAX_WORD_BYTES: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Problem {
    pub file: String,
    pub line: usize,
    pub cause: String,
    pub mend: String,
    pub severity: Severity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    /// The game plays in spite of it.
    Warning,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Problem { file, line, cause, mend, severity } = self;
        let label = if *severity == Severity::Warning { "warning: " } else { "" };
        write!(f, "{file}:{line}: {label}{cause}\n  mend: {mend}")
    }
}

/// At least one, in the order of their files and lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problems(pub Vec<Problem>);

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Problems {}

impl Problems {
    /// For a file that was put in a pack under another name than the one its author knows.
    pub(crate) fn renaming(mut self, inside: &str, outside: &str) -> Problems {
        for problem in self.0.iter_mut().filter(|problem| problem.file == inside) {
            problem.file = printable(outside);
        }
        self
    }
}

/// A problem whose place only the caller knows.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Flaw {
    pub cause: String,
    pub mend: String,
}

impl Flaw {
    pub fn new(cause: impl Into<String>, mend: impl Into<String>) -> Flaw {
        Flaw { cause: cause.into(), mend: mend.into() }
    }
}

/// A pack file as text.
#[derive(Debug)]
pub(crate) struct Source {
    pub path: String,
    pub text: String,
}

impl Source {
    /// UTF-8, or whatever a byte-order mark says.
    pub fn decode(path: &str, bytes: &[u8]) -> Source {
        Source { path: path.into(), text: wingmate_store::decode_text(bytes).into_owned() }
    }
}

/// Collects problems, so that an author sees all of them at once.
#[derive(Default)]
pub(crate) struct Report(RefCell<Vec<Problem>>);

impl Report {
    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    pub fn has_problem_in(&self, is_the_file: impl Fn(&str) -> bool) -> bool {
        self.0.borrow().iter().any(|problem| is_the_file(&problem.file))
    }

    /// Past this point further problems are dropped, and not worth looking for.
    pub fn is_full(&self) -> bool {
        self.0.borrow().len() >= MAX_PROBLEMS
    }

    pub fn at(
        &self,
        source: &Source,
        offset: usize,
        cause: impl AsRef<str>,
        mend: impl AsRef<str>,
    ) {
        if !self.is_full() {
            let line = 1 + source.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            self.on_line(&source.path, line, cause, mend);
        }
    }

    pub fn add(&self, problem: &Problem) {
        self.on_line(&problem.file, problem.line, &problem.cause, &problem.mend);
    }

    pub fn on_line(&self, file: &str, line: usize, cause: impl AsRef<str>, mend: impl AsRef<str>) {
        let (cause, mend) = (tidy(cause.as_ref()), tidy(mend.as_ref()));
        let problem = Problem { file: file.into(), line, cause, mend, severity: Severity::Error };
        if !self.is_full() && !self.0.borrow().contains(&problem) {
            self.0.borrow_mut().push(problem);
        }
    }

    /// The mend for an unknown name: the nearest of `known` if one is close, or else `otherwise`.
    pub fn suggest<'a>(
        &self,
        written: &str,
        known: impl IntoIterator<Item = &'a str>,
        otherwise: &str,
    ) -> String {
        match known
            .into_iter()
            .filter(|_| !self.is_full())
            .filter_map(|name| likeness(written, name))
            .min()
        {
            Some((_, name)) => format!("write `{name}`, or {otherwise}"),
            None => otherwise.into(),
        }
    }

    pub fn into_warnings(self) -> Vec<Problem> {
        let problems = self.finish().err().into_iter().flat_map(|problems| problems.0);
        problems.map(|problem| Problem { severity: Severity::Warning, ..problem }).collect()
    }

    pub fn finish(self) -> Result<(), Problems> {
        let mut problems = self.0.into_inner();
        problems.sort();
        if problems.is_empty() { Ok(()) } else { Err(Problems(problems)) }
    }
}

/// Short and printable, with no wall of base64.
fn tidy(text: &str) -> String {
    let is_base64 = |c: char| c.is_ascii_alphanumeric() || "+/=".contains(c);
    let pieces = text.split_inclusive(|c| !is_base64(c)).map(|piece| {
        let word = piece.trim_end_matches(|c| !is_base64(c));
        if word.len() > MAX_WORD_BYTES {
            [&word[..12], "…", &piece[word.len()..]]
        } else {
            [piece, "", ""]
        }
    });
    printable(&pieces.flatten().flat_map(str::chars).take(MAX_MESSAGE_CHARS).collect::<String>())
}

/// How many edits apart they are, if `written` could be a slip for `name`.
pub(crate) fn likeness<'a>(written: &str, name: &'a str) -> Option<(usize, &'a str)> {
    let allowed = (name.len() / 3).clamp(1, 4);
    if written.len().abs_diff(name.len()) > allowed || name.len() > 200 {
        return None;
    }
    let edits = strsim::osa_distance(&written.to_lowercase(), &name.to_lowercase());
    (edits <= allowed).then_some((edits, name))
}

/// Such as "`a`, `b` or `c`".
pub(crate) fn either<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names: Vec<String> = names.into_iter().map(|name| format!("`{name}`")).collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) }
}
