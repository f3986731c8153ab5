//! Where the lines of a program stand in its listing, for a debugger to show.

use super::scan::after_any;
use crate::error::offset;
use crate::printable;

/// Where a line of a program stands in its listing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceLine {
    /// The line of the file, from 1.
    pub number: usize,
    /// The comment or remark after it, without its mark.
    pub remark: String,
}

/// What makes the source line of an instruction in `text`, from its words and those after it.
pub(super) fn finder(text: &str) -> impl Fn(&str, &str) -> SourceLine {
    let line_ends = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
    move |instruction, rest| {
        let rest = rest.trim().trim_start_matches([';', '@', '#']);
        let unmarked = after_any(rest, &["//", "-- ", "! "]);
        SourceLine {
            number: line_ends.partition_point(|&end| end < offset(text, instruction)) + 1,
            remark: printable(unmarked.unwrap_or(rest).trim()),
        }
    }
}
