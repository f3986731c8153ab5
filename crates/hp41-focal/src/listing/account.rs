//! The account of a listing: which words were taken as which instruction, and what is in doubt.

use super::{Cause, Fault, Grammar, Kind, Numbered, Steps, is_ordinary};
use crate::{Diagnostic, Instruction, Place, ReadError, printable};

/// The most faults that are described, and the most words that one note names.
const MOST_NAMED: usize = 200;

/// Words that were taken for a program line.
pub(super) struct Entry<'a> {
    pub at: &'a str,
    pub read: Result<Instruction, Fault<'a>>,
    pub kind: Kind,
    pub number: Option<u32>,
    /// The line number as it is written, or else nothing at the start of the line.
    pub digits: &'a str,
    /// Whether that number can be no constant.
    pub is_sure: bool,
}

impl Entry<'_> {
    /// Whether a title or a table could have the same words.
    pub fn is_word_or_number(&self) -> bool {
        self.kind == Kind::Number || is_ordinary(self.at)
    }
}

/// What a note is about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    /// Words that were left out and are no instructions.
    Remark,
    /// Words that were left out although they read as instructions.
    LeftOut,
    /// Words that were taken for instructions although they stand like remarks.
    Taken,
    /// A line number that is higher than the lines before it make it.
    Skip,
    /// A line number that is lower.
    Behind,
    /// A last line number that may be a constant, as it lacks the leading zero of the others.
    Unpadded,
}

pub(super) struct Account<'a> {
    pub text: &'a str,
    /// The lines of the whole file, without comments and directives.
    pub lines: &'a [&'a str],
    pub grammar: Grammar<'a>,
    /// In the order of the programs.
    pub entries: Vec<Entry<'a>>,
    pub faults: Vec<Fault<'a>>,
    pub doubts: Vec<(Doubt, &'a str)>,
    /// Notes on the file as a whole.
    pub notes: Vec<String>,
}

impl<'a> Account<'a> {
    /// Enters the instructions that were read in `text`, or else all of it as a damaged line. The
    /// line number belongs to the first.
    pub fn take(&mut self, mut line: Option<&Numbered<'a>>, text: &'a str, steps: Steps<'a>) {
        let mut enter = |at: &'a str, kind, read| {
            self.entries.push(Entry {
                at,
                kind,
                read,
                number: line.map(|line| line.number),
                digits: line.map_or(&at[..0], |line| line.digits),
                is_sure: line.take().is_some_and(|line| line.is_sure),
            })
        };
        match steps {
            Ok(steps) => {
                for step in steps {
                    enter(step.at, step.kind(), Ok(step.instruction));
                }
            }
            Err(fault) => enter(text, Kind::Unreadable, Err(fault)),
        }
    }

    /// Whether the last entry belongs to a program that has no END yet.
    pub fn is_open(&self) -> bool {
        matches!(self.entries.last(), Some(entry) if entry.kind != Kind::End)
    }

    pub fn doubt(&mut self, doubt: Doubt, at: &'a str) {
        self.doubts.push((doubt, at));
    }

    pub fn refuse(&mut self, cause: Cause, at: &'a str) {
        self.faults.push(cause.at(at));
    }

    /// One note for each kind of doubt, which quotes whatever reads as an instruction.
    pub fn into_notes(mut self) -> Vec<String> {
        use Doubt::*;
        self.doubts.sort_by_key(|&(kind, at)| (kind, at.as_ptr()));
        self.doubts.dedup_by_key(|(kind, at)| (*kind, at.as_ptr()));
        let note = |doubts: &[(Doubt, &str)]| {
            let kind = doubts[0].0;
            let (most, quote) = match kind {
                LeftOut | Taken => (MOST_NAMED, "`"),
                Remark | Unpadded => (1, "`"),
                Skip | Behind => (1, ""),
            };
            let name = |(_, at): &(_, &str)| {
                let words = printable(&format!("{at:.40}"));
                let line = Place::of(self.text, at).line;
                format!("{quote}{words}{quote} on line {line}")
            };
            let named = Vec::from_iter(doubts.iter().take(most).map(name)).join(", ");
            let more = (doubts.len() > most).then(|| format!(", and {} more", doubts.len() - most));
            let more = more.unwrap_or_default();
            match kind {
                Remark => format!("took {named} for a title or remark{more}"),
                LeftOut => format!(
                    "left out what reads as an instruction but stands as a remark or outside the programs: {named}{more}"
                ),
                Taken => format!(
                    "took for a program line what may be a title or remark: {named}{more}; put `;` before it if it is one"
                ),
                Skip => format!("the line numbers skip to {named}{more}"),
                Behind => format!("the line numbers fall back to {named}{more}"),
                Unpadded => format!("took {named} for a line number and not a number{more}"),
            }
        };
        let kinds = self.doubts.chunk_by(|one, next| one.0 == next.0);
        kinds.map(note).chain(self.notes).collect()
    }

    /// Why no program can be given. `locals` and `unknown_imports` come from the directives.
    pub fn refusal(mut self, locals: &[&str], unknown_imports: &[&str]) -> ReadError {
        let (text, faults) = (self.text, &mut self.faults);
        faults.sort_by_key(|fault| fault.at.as_ptr());
        let diagnose = |fault: &Fault| fault.diagnose(text, self.grammar.names, locals);
        let mut diagnostics = Vec::from_iter(faults.iter().take(MOST_NAMED).map(diagnose));
        if let Some(more @ 1..) = faults.len().checked_sub(MOST_NAMED) {
            diagnostics.push(Diagnostic::new(format!("{more} more faults follow")));
        }
        let has_unknown_name = faults.iter().any(|fault| fault.cause == Cause::UnknownName);
        if let Some(module) = unknown_imports.first().filter(|_| has_unknown_name) {
            let message = format!("the functions of the imported module `{module}` are not known");
            let help = "give its .mod or .rom file with --module";
            diagnostics.push(Diagnostic::new(message).at(text, module).help(help));
        } else if faults.is_empty() {
            let message = "there is no HP-41 program in this text: no line of it is an instruction";
            diagnostics.push(match self.doubts.first() {
                Some((_, first)) => Diagnostic::new(message).at(text, first),
                None => Diagnostic::new(message),
            });
        }
        ReadError { diagnostics }
    }
}
