//! Where in one of Tiled's files a problem would be.

use crate::problem::{Problem, Severity};

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub file: &'a str,
    pub line: usize,
}

impl<'a> Place<'a> {
    pub fn on_line(self, line: usize) -> Place<'a> {
        Place { line, ..self }
    }

    pub fn problem(self, cause: impl Into<String>, mend: impl Into<String>) -> Problem {
        Problem {
            file: self.file.into(),
            line: self.line,
            cause: cause.into(),
            mend: mend.into(),
            severity: Severity::Error,
        }
    }

    pub fn wrong_value(self, name: &str, written: &str, wanted: &str) -> Problem {
        let cause = format!("`{}` can't be `{}`", excerpt(name), excerpt(written));
        self.problem(cause, format!("write {wanted}"))
    }
}

/// As much of a stranger's text as is worth keeping in a message.
pub fn excerpt(text: &str) -> String {
    text.chars().take(200).collect()
}
