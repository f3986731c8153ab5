//! Listings: programs as people write them.
//!
//! The rule is that every word of the file is accounted for. Reading has three stages.
//!
//! 1. `layout` looks at the whole file to tell whether it has line numbers, columns, or no line
//!    ends at all. It hands the rows to `numbered`, `unnumbered` or `flow`, which enter in the
//!    [`Account`] what they take for program lines. `statement` reads each instruction.
//! 2. `runs` divides the entries into programs. `positions` doubts those that stand like remarks,
//!    and `guesses` those whose spelling has a second reading.
//! 3. `audit` goes over all the text that no program took. So a reader cannot drop words in
//!    silence: to leave them out, it only has to do nothing.
//!
//! A doubt ends as a note. Where the file does not decide between two programs, it is a fault.
//!
//! A listing may be a single line of 1 MiB, so nothing that runs for each line or word may search
//! the rest of the text.

mod account;
mod audit;
mod blocks;
mod columns;
mod comments;
mod fault;
mod flow;
mod guesses;
mod layout;
mod letter_case;
mod lists;
mod number;
mod numbered;
mod operand;
mod positions;
mod quoted;
mod raised_t;
mod remarks;
mod row;
mod runs;
mod scan;
mod source_line;
mod spacing;
mod statement;
mod unnumbered;
mod words;

use std::str::FromStr;

use account::{Account, Doubt, Entry};
use comments::code_lines;
use fault::{Cause, Fault, Parsed};
pub use layout::LineNumbers;
use letter_case::is_ordinary;
use row::{Code, Numbered, Row, is_padded};
pub use source_line::SourceLine;
use statement::{Grammar, Kind, Step, Steps};

use crate::text::{Plain, pattern};
use crate::{Instruction, Names, Program, ReadError};

/// The programs of a listing, notes on what was assumed, and where each line was read.
type Listing = (Vec<Program>, Vec<String>, Vec<Vec<SourceLine>>);

pub(crate) fn read(file: Plain, names: &Names, numbers: LineNumbers) -> Result<Listing, ReadError> {
    let (file, note) = raised_t::restore(file, &Grammar::new(names));
    let ((lines, mut declared), mut names) = (code_lines(&file.text), names.clone());
    declared.imports.retain(|module| !names.import(module));
    let mut account = Account {
        text: &file.text,
        lines: &lines,
        grammar: Grammar::new(&names),
        entries: Vec::new(),
        faults: Vec::new(),
        doubts: Vec::new(),
        notes: Vec::from_iter(note),
    };
    let blocks = blocks::choose(&mut account, file.blocks().collect());
    let in_columns = layout::read(&mut account, &blocks, numbers);

    for entry in &mut account.entries {
        entry.is_sure |= numbers == LineNumbers::Present;
    }
    let programs = runs::divide(std::mem::take(&mut account.entries));
    positions::check(&mut account, &programs);
    guesses::check(&mut account, &programs);
    let source_lines = audit::check(&mut account, &programs, &blocks, in_columns);
    if programs.is_empty() || !account.faults.is_empty() {
        return Err(account.refusal(&declared.locals, &declared.imports));
    }
    let lines = (programs.into_iter()).map(|lines| lines.into_iter().flat_map(|line| line.read));
    let programs = lines.map(Program::from_instructions).collect();
    Ok((programs, account.into_notes(), source_lines))
}

/// What `text` would be read as on a line of any listing, if that does not depend on the listing.
pub(crate) fn reads_back(text: &str, names: &Names) -> Option<Instruction> {
    let row = Row::new(text, &Grammar::new(names));
    let is_clear =
        code_lines(text).0 == [text] && row.numbered.is_none_or(|line| !line.body.is_code());
    Some(row.plain.whole.ok().filter(|_| is_clear)?.instruction)
}

impl FromStr for Instruction {
    type Err = ReadError;

    /// One instruction without a line number, in any spelling that listings use.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let names = Names::default();
        let step = Grammar::new(&names).whole(text.trim());
        step.map(|step| step.instruction)
            .map_err(|fault| fault.diagnose(text, &names, &[]).into())
    }
}
