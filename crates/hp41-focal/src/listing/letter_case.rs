//! Telling `time` the remark from TIME the function, by the letter case of the listing around it.

use std::sync::LazyLock;

use foldhash::HashSet;

use super::scan::word;
use super::words::{self, Word};
use crate::{Op, names::fold};

/// Names of functions that are also words of remarks and headings.
const ORDINARY: &str = "AND CLOCK CODE CORRECT CREATE DATE DELAY DRAW FACT FRAME LABEL LIMIT LIST \
    LISTEN LOCAL MAN MAX MEAN MIN MOVE NORM OFF PEN PRIVATE PURGE REMOTE RENAME SCALE SDEV SEC \
    SELECT SIGN SORT STOP SWAP TIME TRACE TRIGGER VERIFY ZERO";
/// These are so common in programs that in capitals they are always instructions.
const ORDINARY_IN_LOWER_CASE: [&str; 5] = ["beep", "e", "end", "null", "prompt"];

#[derive(Clone, Copy, PartialEq)]
enum Case {
    Upper,
    Lower,
    Title,
}

fn case_of(name: &str) -> Option<Case> {
    let is_lower = |letters: &[u8]| letters.iter().all(u8::is_ascii_lowercase);
    match name.as_bytes() {
        [] => None,
        letters if letters.iter().all(u8::is_ascii_uppercase) => Some(Case::Upper),
        letters if is_lower(letters) => Some(Case::Lower),
        [b'A'..=b'Z', rest @ ..] if rest.len() > 1 && is_lower(rest) => Some(Case::Title),
        _ => None,
    }
}

/// Whether `text` begins with a function's name that is an ordinary word too.
pub(super) fn is_ordinary(text: &str) -> bool {
    static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| ORDINARY.split(' ').collect());
    let name = word(text).0;
    ORDINARY_IN_LOWER_CASE.contains(&name) || NAMES.contains(&*fold(name))
}

/// Which letter cases a listing writes its instructions in. None, if it does not show.
#[derive(Clone, Copy, Default)]
pub(super) struct LetterCases([bool; 3]);

impl LetterCases {
    /// A name such as `STO` shows a case by itself. Other names do if most are written so.
    pub fn of(lines: &[&str]) -> Self {
        let (mut used, mut counts) = ([false; 3], [0_usize; 3]);
        for line in lines {
            used[Case::Upper as usize] = used[Case::Upper as usize] || line.contains("LBL \"");
            let name = word(line.trim_start_matches(|first: char| !first.is_alphabetic())).0;
            if let (Some(case), Some(word)) = (case_of(name), words::look_up(name)) {
                let is_telling =
                    matches!(word, Word::Op(op) if !matches!(op, Op::View | Op::Fix | Op::Tone));
                used[case as usize] |= is_telling;
                counts[case as usize] += usize::from(is_telling || !is_ordinary(name));
            }
        }
        let total: usize = counts.iter().sum();
        Self([0, 1, 2].map(|case| used[case] || 2 * counts[case] > total))
    }

    pub fn has_lower(self) -> bool {
        self.0[Case::Lower as usize]
    }

    /// Whether `text` begins with a word in a case that the instructions do not have.
    pub fn stands_out(self, text: &str) -> bool {
        self.0 != [false; 3] && case_of(word(text).0).is_some_and(|case| !self.0[case as usize])
    }

    /// As `stands_out`, but also for `Pi`, whose two letters are enough only for a note.
    pub fn differs(self, text: &str) -> bool {
        let is_title = matches!(text.as_bytes(), [b'A'..=b'Z', b'a'..=b'z']);
        self.stands_out(text) || is_title && self.0 != [false; 3] && !self.0[Case::Title as usize]
    }

    /// Whether its first word is more likely part of a remark or heading than a careless instruction.
    pub fn is_remark_word(self, text: &str) -> bool {
        self.stands_out(text) && (is_ordinary(text) || case_of(word(text).0) == Some(Case::Title))
    }
}
