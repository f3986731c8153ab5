//! One instruction of a listing, in any dialect.

use super::letter_case::LetterCases;
use super::number::{Comma, number};
use super::operand::{operation, run_in_operand};
use super::scan::{after_keyword, before, ends_word, has_wide_gap, is_finished, is_quote, word};
use super::words::{self, Word};
use super::{Cause, Fault, Parsed, pattern, quoted};
use crate::names::Found;
use crate::{Instruction, Names, Text, Xrom};

/// No line that holds just one instruction is longer.
const LONGEST_INSTRUCTION: usize = 80;

/// What the whole file has settled about the reading of its lines.
#[derive(Clone, Copy)]
pub(super) struct Grammar<'a> {
    pub names: &'a Names,
    pub comma: Comma,
    pub cases: LetterCases,
}

/// An instruction, and the words that were read as it.
#[derive(Clone)]
pub(super) struct Step<'a> {
    pub at: &'a str,
    pub instruction: Instruction,
}

pub(super) type Steps<'a> = Result<Vec<Step<'a>>, Fault<'a>>;

/// All that the layout of a listing needs to know of an instruction.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Number,
    Text,
    Label,
    LocalLabel,
    Call,
    End,
    Null,
    Other,
    Unreadable,
}

impl Step<'_> {
    pub fn kind(&self) -> Kind {
        match self.instruction {
            Instruction::Number(_) => Kind::Number,
            Instruction::Text(_) => Kind::Text,
            Instruction::GlobalLabel { .. } => Kind::Label,
            Instruction::XeqGlobal(_) => Kind::Call,
            Instruction::End => Kind::End,
            Instruction::Null => Kind::Null,
            _ if self.instruction.local_label().is_some() => Kind::LocalLabel,
            _ => Kind::Other,
        }
    }
}

impl<'n> Grammar<'n> {
    /// For lines of which nothing more is known.
    pub fn new(names: &'n Names) -> Self {
        let (comma, cases) = Default::default();
        Self {
            names,
            comma,
            cases,
        }
    }

    /// A line that holds one instruction, and perhaps a comment.
    pub fn whole<'a>(&self, line: &'a str) -> Result<Step<'a>, Fault<'a>> {
        let fault = match self.first(line, true) {
            Ok((step, rest)) if is_finished(rest) => return Ok(step),
            // Only `1/X` and `10^X` begin with a number.
            Ok((step, rest))
                if has_wide_gap(rest)
                    || step.kind() == Kind::Number && !matches!(step.at, "1" | "10") =>
            {
                return Err(Cause::Trailing.at(rest.trim()));
            }
            Ok((_, rest)) => Cause::Trailing.at(rest.trim()),
            Err(fault) => fault,
        };
        self.without_blanks(line).ok_or(fault)
    }

    /// Several instructions side by side, as the printer lists them in TRACE mode.
    pub fn several<'a>(&self, mut text: &'a str) -> Steps<'a> {
        let mut steps = Vec::new();
        while !is_finished(text) {
            let (step, rest) = self.first(text.trim_start(), false)?;
            steps.push(step);
            text = rest;
        }
        Ok(steps)
    }

    /// Names that are typed with blanks in them: `X <> Y`, `STO + 01`, `LAST X`, `1 / X`.
    fn without_blanks<'a>(&self, line: &'a str) -> Option<Step<'a>> {
        let head = &line[..line.floor_char_boundary(LONGEST_INSTRUCTION + 1)];
        let at = head.split([';', '@']).next()?.trim_end();
        let (mut joined, mut count) = (String::new(), 0);
        for word in at.split_whitespace() {
            if joined.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
                return None;
            }
            (joined, count) = (joined + word, count + 1);
        }
        if count < 2 || at.len() == head.len() && head.len() < line.len() || at.contains(is_quote) {
            return None;
        }
        match self.whole(&joined).ok()?.instruction {
            Instruction::Number(_) | Instruction::GlobalLabel { .. } => None,
            Instruction::GotoGlobal(_) | Instruction::XeqGlobal(_) => None,
            instruction => Some(Step { at, instruction }),
        }
    }

    /// The instruction that `input` begins with. If it is `alone` on its line, blanks inside it
    /// are taken more freely.
    pub fn first<'a>(&self, input: &'a str, alone: bool) -> Parsed<'a, Step<'a>> {
        let (instruction, rest) = match input.as_bytes() {
            // Most lines begin with a name, and need not be tried as anything else.
            [b'A'..=b'D' | b'F'..=b'Z', ..] => self.named(input),
            [b'0'..=b'9', ..] => {
                number(input, self.comma, alone).unwrap_or_else(|| self.named(input))
            }
            _ => (quoted::text_line(input))
                .or_else(|| number(input, self.comma, alone))
                .unwrap_or_else(|| self.named(after_label_mark(input, alone).unwrap_or(input))),
        }?;
        // The comma of `"A", TIME` must not become the number `.`.
        if rest.starts_with([',', '.']) {
            return Err(Cause::Trailing.at(rest));
        }
        let at = before(input, rest);
        Ok((Step { at, instruction }, rest))
    }

    fn named<'a>(&self, input: &'a str) -> Parsed<'a, Instruction> {
        let (name, rest) = word(input);
        let operand = rest.trim_ascii_start();
        match words::look_up(name) {
            Some(Word::Is(instruction)) => Ok((instruction.clone(), rest)),
            Some(Word::Op(op)) => operation(*op, name, operand),
            Some(Word::End) => {
                // The catalogue and the display add `41 BYTES` or `REG 46`.
                let size = pattern!(r"(?i)^[ \t]+(REG *\d+|\d+[ \t]+BYTES)");
                let len = size.find(rest).map_or(0, |size| size.end());
                Ok((Instruction::End, &rest[len..]))
            }
            Some(Word::Xrom) => self.xrom(operand),
            Some(Word::Bytes) => raw_bytes(operand),
            Some(_) if !operand.starts_with(is_quote) => Err(Cause::UnknownName.at(name)),
            Some(Word::W) => {
                quoted::name(operand).map(|(name, rest)| (Instruction::WGlobal(name), rest))
            }
            Some(Word::Append) => quoted::text(operand, true),
            None if name.is_empty() => Err(Cause::Expected("an instruction").at(name)),
            None => self.not_built_in(input),
        }
    }

    fn not_built_in<'a>(&self, input: &'a str) -> Parsed<'a, Instruction> {
        let (name, rest) = word(input);
        let found = self.names.find(name, false);
        let after_empty_text =
            after_keyword(input, "TEXT").and_then(|rest| rest.trim_start().strip_prefix('0'));
        if let Found::Certain(xrom) = found {
            Ok((Instruction::Xrom(xrom), rest))
        } else if let Some(read) = run_in_operand(input, name) {
            read
        } else if let Some(rest) = after_empty_text.filter(|rest| ends_word(rest)) {
            Ok((Instruction::Text(Text::default()), rest))
        } else if let Some(cause) = words::why_not_programmable(name) {
            Err(cause.at(name))
        } else if name.eq_ignore_ascii_case("LABEL")
            && rest.strip_prefix(' ').unwrap_or(rest).starts_with(is_quote)
        {
            // `LABEL "A"` is far more likely a label than the plotter's function and a text.
            Err(Cause::UnknownName.at(name))
        } else {
            Ok((chosen(found, name)?, rest))
        }
    }

    fn xrom<'a>(&self, input: &'a str) -> Parsed<'a, Instruction> {
        const EXPECTED: &str =
            "a module from 0 to 31, a comma and a function from 0 to 63, or a name in quotes";
        let (name, rest) = word(input);
        if input.starts_with(is_quote) {
            let (name, rest) = quoted::name(input)?;
            let written = before(input, rest).trim_matches(is_quote);
            let found = self.names.find(&name.to_string(), true);
            return Ok((chosen(found, written)?, rest));
        } else if name.starts_with(|first: char| !first.is_ascii_digit()) {
            return Ok((chosen(self.names.find(name, true), name)?, rest));
        }
        let numbered = pattern!(r"^(\d+)(?:\s*[,./:]\s*|\s+)(\d+)").captures(input);
        let (both, [module, function]) = numbered.map_or(("", [""; 2]), |parts| parts.extract());
        let xrom = || Xrom::new(module.parse().ok()?, function.parse().ok()?);
        let xrom = xrom().ok_or(Cause::Expected(EXPECTED).at(name))?;
        Ok((Instruction::Xrom(xrom), &input[both.len()..]))
    }
}

/// What follows the mark that printers put before `LBL`, whatever character it has become.
fn after_label_mark(input: &str, alone: bool) -> Option<&str> {
    let rest =
        input.strip_prefix(|mark: char| !mark.is_ascii_alphanumeric() && !mark.is_whitespace())?;
    let rest = if alone { rest.trim_start() } else { rest };
    after_keyword(rest, "LBL").and(Some(rest))
}

/// The one module function that `name` can mean.
fn chosen<'a>(found: Found, name: &'a str) -> Result<Instruction, Fault<'a>> {
    match found {
        Found::Certain(xrom) => Ok(Instruction::Xrom(xrom)),
        Found::Candidates(candidates) => match candidates[..] {
            [] => Err(Cause::UnknownName.at(name)),
            [(xrom, _)] => Ok(Instruction::Xrom(xrom)),
            _ => Err(Cause::SeveralModules.at(name)),
        },
    }
}

fn raw_bytes(input: &str) -> Parsed<'_, Instruction> {
    let (hex, rest) = input.split_at(input.bytes().take_while(u8::is_ascii_hexdigit).count());
    let expected = Cause::Expected("the bytes of one instruction, in hex without blanks");
    match crate::formats::hex_bytes(hex).and_then(|bytes| Instruction::decode(&bytes)) {
        Some((instruction, len)) if 2 * len == hex.len() => Ok((instruction, rest)),
        _ => Err(expected.at(word(input).0)),
    }
}
