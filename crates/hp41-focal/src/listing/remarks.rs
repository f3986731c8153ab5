//! Telling unmarked titles and remarks from instructions, sound or damaged. A line that is left
//! out in error gives a different program, so whatever looks like an attempt at one is a fault.

use super::scan::{before, has_gap, has_wide_gap, is_marked, is_quote, word, word_ends};
use super::{Cause, Code, Fault, Grammar, Kind, Numbered, Step, words};
use crate::names::fold;
use crate::{Instruction, Op};

pub(super) fn has_lower_case(text: &str) -> bool {
    text.chars().take(200).any(char::is_lowercase)
}

/// Whether this reads like a person's words and not like a misspelled instruction.
pub(super) fn is_prose(text: &str) -> bool {
    let is_word = |word: &&str| {
        let has_letters = word.matches(char::is_alphabetic).nth(1).is_some();
        has_letters && *word != "IND" && words::look_up(word).is_none() && !word.contains(is_quote)
    };
    let enough = if has_lower_case(text) { 2 } else { 3 };
    let mut words = text.split_whitespace().take(40).filter(is_word);
    words.nth(enough - 1).is_some()
}

/// The one instruction that `code` begins with, and the rest, if a gap or a mark sets that apart.
pub(super) fn split_remark<'a>(code: &Code<'a>, grammar: &Grammar) -> Option<(Step<'a>, &'a str)> {
    let mut line = code.text;
    if code.rest == Some("") && !line.contains("  ") && !line.contains('\t') {
        return None;
    }
    // The gap in `1  E3` is inside the number.
    if code.kind == Kind::Number
        && let Ok((step, _)) = grammar.first(line, true)
        && step.at.ends_with(char::is_numeric)
    {
        line = &line[step.at.len() - 1..];
    }
    let is_apart = |rest: &&str| has_gap(rest) || rest.starts_with(" (") || is_marked(rest);
    let split = |rest| Some((grammar.whole(before(code.text, rest)).ok()?, rest));
    word_ends(line).filter(is_apart).find_map(split)
}

/// Whether the `rest` of a line, after the instructions in `code`, can only be a remark.
pub(super) fn is_remark(code: &str, rest: &str, grammar: &Grammar) -> bool {
    let (words, cases) = (rest.trim_start(), grammar.cases);
    let is_no_code = || match grammar.several(words) {
        Ok(_) => cases.is_remark_word(words) || has_wide_gap(rest) && cases.stands_out(words),
        Err(_) if is_prose(words) => true,
        Err(_) => !has_lower_case(word(code).0) && words.matches(char::is_lowercase).count() > 2,
    };
    is_marked(words) || has_gap(rest) && is_no_code()
}

/// Whether it begins with a line number in which a scanner saw letters: `O3`, `1l`.
pub(super) fn has_scanned_number(text: &str) -> bool {
    let (number, rest) = word(text.trim_start());
    let letters = number.matches(['O', 'I', 'l']).count();
    let digits = number.matches(char::is_numeric).count();
    let is_mixed = letters > 0 && digits > 0 && letters + digits == number.len();
    is_mixed && number.len() <= 3 && !rest.is_empty()
}

/// The fault of a line that was meant for a global label: `LBK "A"`, `LABEL "A"`, `LBL "A`.
pub(super) fn damaged_label<'a>(line: &'a str, grammar: &Grammar) -> Option<Fault<'a>> {
    let text = Numbered::split(line, grammar).map_or(line, |line| line.body.text);
    let mut names = text.split_once(is_quote)?.0.split_whitespace().rev();
    let name = fold(names.next()?.trim_start_matches(['*', '_', '`']));
    let is_near = name.len() < 10 && (name == "LABEL" || strsim::osa_distance(&name, "LBL") <= 1);
    let is_meant = is_near && names.all(|word| word.len() <= 3) && !is_prose(text);
    is_meant.then(|| grammar.whole(text).err())?
}

/// Whether a line that is no instruction is an attempt at one. `ST0 01`, `RCL+ 01` and
/// `SF 27 user mode` are; `PRIMES`, `Page 2` and `Time value of money` are not.
pub(super) fn is_slip(code: &Code, grammar: &Grammar) -> bool {
    let Err(fault) = code.whole else { return false };
    let (text, (name, operand)) = (code.text, word(code.text));
    let is_short = text.split_whitespace().nth(2).is_none();
    let by_cause = match fault.cause {
        Cause::BadOperand(Op::Lbl | Op::Gto | Op::Xeq) => true,
        Cause::Trailing => match grammar.first(text, true).map(|first| first.0.instruction) {
            Ok(Instruction::Number(_) | Instruction::Text(_)) => false,
            Ok(Instruction::Function(_) | Instruction::Xrom(_)) => {
                grammar.several(text).is_ok() && !has_lower_case(text)
            }
            _ => !has_lower_case(name) || !is_prose(text),
        },
        _ if (!is_short || code.is_word) && is_prose(text) => false,
        Cause::UnknownName if !is_short || name.len() > 8 => false,
        Cause::UnknownName => grammar.names.nearest(name, 1).is_some(),
        Cause::Hp42s => {
            let has_operand = !has_lower_case(name) && operand.trim().parse::<u8>().is_ok();
            has_operand || text.contains(is_quote) || !name.chars().all(char::is_alphabetic)
        }
        Cause::KeyboardOnly | Cause::Expected(_) => false,
        _ => true,
    };
    by_cause || has_scanned_number(text) || damaged_label(text, grammar).is_some()
}
