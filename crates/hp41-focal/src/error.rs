//! Why a file was refused: every fault found, each with its place.

use std::fmt;

/// The characters of a line that are shown on each side of a fault.
const CONTEXT: usize = 60;

/// A file could not be read. Nothing of it is returned.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadError {
    /// The faults in the order of the file; at least one.
    pub diagnostics: Vec<Diagnostic>,
}

/// One fault. Its texts hold no control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The cause.
    pub message: String,
    /// What would mend it.
    pub help: Option<String>,
    /// Where it is, if the file is text.
    pub place: Option<Place>,
}

/// A place in a text file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line of the file, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// The line itself, or of a long one the part around the fault.
    pub excerpt: String,
    /// The characters of the excerpt that are at fault.
    pub marked: std::ops::Range<usize>,
}

/// Text that is safe to show: control and direction codes become `�`, and tabs spaces.
pub fn printable(text: &str) -> String {
    let safe = |character: char| match character {
        '\t' | '\n' => ' ',
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(safe).collect()
}

/// Where `part`, which must be a slice of `text`, begins in it.
pub(crate) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

impl Place {
    /// The place of `part`, which must be a slice of `text`.
    pub(crate) fn of(text: &str, part: &str) -> Self {
        let (before, after) = text.split_at(offset(text, part));
        let left = before.rsplit('\n').next().unwrap_or_default();
        let right = after.split('\n').next().unwrap_or_default();
        let column = left.chars().count();
        let start = column.min(CONTEXT);
        let excerpt: String = left
            .chars()
            .skip(column - start)
            .chain(right.chars().take(CONTEXT))
            .collect();
        let len = part
            .chars()
            .take(excerpt.chars().count() - start)
            .count()
            .max(1);
        Self {
            line: before.bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: column + 1,
            excerpt: printable(&excerpt),
            marked: start..start + len,
        }
    }
}

impl Diagnostic {
    pub(crate) fn new(message: impl AsRef<str>) -> Self {
        Self {
            message: printable(message.as_ref()),
            help: None,
            place: None,
        }
    }

    pub(crate) fn help(self, help: impl AsRef<str>) -> Self {
        Self {
            help: Some(printable(help.as_ref())).filter(|help| !help.is_empty()),
            ..self
        }
    }

    pub(crate) fn at(self, text: &str, part: &str) -> Self {
        Self {
            place: Some(Place::of(text, part)),
            ..self
        }
    }

    fn render(&self, file: Option<&str>) -> String {
        let heading = match (file, &self.place) {
            (Some(file), Some(place)) => format!("{file}:{}:{}: ", place.line, place.column),
            (None, Some(place)) => format!("line {}, column {}: ", place.line, place.column),
            (Some(file), None) => format!("{file}: "),
            (None, None) => String::new(),
        };
        let mut text = printable(&heading) + &self.message;
        if let Some(Place {
            line,
            excerpt,
            marked,
            ..
        }) = &self.place
        {
            let (indent, marks) = (" ".repeat(marked.start), "^".repeat(marked.len()));
            text += &format!(
                "\n{line:>5} | {}\n      | {indent}{marks}",
                excerpt.trim_end()
            );
        }
        if let Some(help) = &self.help {
            text += &format!("\n      = {help}");
        }
        text
    }
}

impl ReadError {
    /// Every fault as `file:line:column: cause`, with the line itself and the help below.
    pub fn render(&self, file: &str) -> String {
        self.render_all(Some(file))
    }

    fn render_all(&self, file: Option<&str>) -> String {
        self.diagnostics
            .iter()
            .map(|diagnostic| diagnostic.render(file))
            .collect::<Vec<_>>()
            .join("\n")
    }
}

impl From<Diagnostic> for ReadError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            diagnostics: vec![diagnostic],
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render_all(None))
    }
}

impl std::error::Error for ReadError {}
