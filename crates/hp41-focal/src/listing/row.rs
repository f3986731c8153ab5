//! One line of a listing's file, read once with and once without a line number.

use super::scan::{before, digits, is_finished, is_quote};
use super::{Fault, Grammar, Kind, Step};

/// Words, and what they give if they are read as code.
#[derive(Clone)]
pub(super) struct Code<'a> {
    pub text: &'a str,
    /// All of it as one instruction.
    pub whole: Result<Step<'a>, Fault<'a>>,
    /// The instruction that it begins with.
    pub kind: Kind,
    /// What follows that instruction, if more may share its line.
    pub rest: Option<&'a str>,
    /// Whether it begins with a word that may belong to a remark, as `mean` does among capitals.
    pub is_word: bool,
}

impl<'a> Code<'a> {
    pub fn new(text: &'a str, grammar: &Grammar) -> Self {
        let (first, rest) = grammar.first(text, false).ok().unzip();
        let kind = first.as_ref().map(Step::kind);
        let whole = match first {
            Some(step) if rest.is_some_and(is_finished) => Ok(step),
            _ => grammar.whole(text),
        };
        let kind = kind.unwrap_or_else(|| whole.as_ref().map_or(Kind::Unreadable, Step::kind));
        Self {
            text,
            whole,
            kind,
            rest,
            is_word: grammar.cases.is_remark_word(text),
        }
    }

    /// Whether it is one instruction, of this kind.
    pub fn is(&self, kind: Kind) -> bool {
        matches!(&self.whole, Ok(step) if step.kind() == kind)
    }

    /// Whether it begins with an instruction.
    pub fn is_code(&self) -> bool {
        self.kind != Kind::Unreadable
    }

    /// Whether it begins with an instruction that is no number.
    pub fn has_name(&self) -> bool {
        self.is_code() && self.kind != Kind::Number
    }

    /// Whether it holds nothing but instructions, and does not begin like a remark.
    pub fn is_all_code(&self, grammar: &Grammar) -> bool {
        let goes_on = |rest| grammar.several(rest).is_ok();
        !self.is_word && (self.whole.is_ok() || self.rest.is_some_and(goes_on))
    }
}

/// Code after what may be a line number.
#[derive(Clone)]
pub(super) struct Numbered<'a> {
    pub number: u32,
    pub digits: &'a str,
    pub body: Code<'a>,
    /// Whether the number can be no constant, as in `05`, `12:`, `12*LBL 01` and `1 LBL "A"`.
    pub is_sure: bool,
}

impl<'a> Numbered<'a> {
    pub fn new(digits: &'a str, body: Code<'a>) -> Option<Self> {
        let is_marked =
            body.kind == Kind::LocalLabel && !body.text.starts_with(char::is_alphabetic);
        let is_sure = is_padded(digits) || is_marked || body.kind == Kind::Label;
        Some(Self {
            number: digits.parse().ok()?,
            digits,
            body,
            is_sure,
        })
    }

    /// `01 LBL`, `001*LBL`, `1. LBL`, `01: LBL`, `01LBL`.
    pub fn split(text: &'a str, grammar: &Grammar) -> Option<Self> {
        let (digits, rest) = Some(digits(text)).filter(|split| matches!(split.0.len(), 1..=5))?;
        let punctuated = (rest.strip_prefix(['.', ')', '-', '>', '▸', '▶', '►']))
            .filter(|after| after.starts_with(char::is_whitespace) && !is_finished(after))
            .or(rest.trim_ascii_start().strip_prefix(':'));
        let body =
            Some(punctuated.unwrap_or(rest).trim_start()).filter(|body| !is_finished(body))?;
        let mut line = Self::new(digits, Code::new(body, grammar))?;
        line.is_sure |= punctuated.is_some() && !rest.starts_with(['.', '-']);
        let may_run_in = match line.body.kind {
            Kind::Unreadable => {
                body.starts_with(is_quote)
                    || digits.starts_with('0') && body.starts_with(char::is_alphabetic)
            }
            kind => kind != Kind::Number,
        };
        (may_run_in || !before(rest, body).is_empty()).then_some(line)
    }

    /// Whether its body may as well be an item of a table, as in `01 mean`.
    pub fn is_word(&self) -> bool {
        self.body.is_code() && self.body.is_word && self.body.kind != Kind::End
    }
}

/// Nobody writes a constant as `05`.
pub(super) fn is_padded(digits: &str) -> bool {
    matches!(digits.as_bytes(), [b'0', _, ..])
}

/// A line that is not blank and not a comment.
pub(super) struct Row<'a> {
    pub plain: Code<'a>,
    pub numbered: Option<Numbered<'a>>,
}

impl<'a> Row<'a> {
    pub fn new(text: &'a str, grammar: &Grammar) -> Self {
        let (plain, numbered) = (Code::new(text, grammar), Numbered::split(text, grammar));
        Self { plain, numbered }
    }

    pub fn number(&self) -> Option<u32> {
        Some(self.numbered.as_ref()?.number)
    }

    /// Its parts, if the number and the instruction after it cannot be one instruction or a remark.
    pub fn line(&self) -> Option<&Numbered<'a>> {
        let line = self.numbered.as_ref()?;
        // In `1 E3 (a remark)` both readings end at the same word.
        let is_one = self.plain.rest.is_some() && self.plain.rest == line.body.rest;
        let is_split = self.plain.whole.is_err() && !is_one || is_padded(line.digits);
        (is_split && line.body.is_code() && !line.is_word()).then_some(line)
    }

    /// Its code, with a line number or without.
    pub fn code(&self) -> &Code<'a> {
        self.line().map_or(&self.plain, |line| &line.body)
    }

    /// Its value if it is a whole number and nothing else.
    pub fn bare_integer(&self) -> Option<u32> {
        let (digits, rest) = digits(self.plain.text);
        (rest.is_empty() && digits.len() <= 5).then(|| digits.parse().ok())?
    }
}
