//! What follows `STO`, `GTO` and their kin: a number, a letter, `IND`, or a global name.

use super::scan::{after_keyword, before, digits, ends_word, has_gap, is_finished, is_quote, word};
use super::words::{self, Word};
use super::{Cause, Parsed, pattern, quoted};
use crate::spelling::key_byte;
use crate::{Instruction, Op, Operand, Text};

fn is_jump(op: Op) -> bool {
    matches!(op, Op::Lbl | Op::Gto | Op::Xeq)
}

/// `STO01`, `ST+IND X`, `X<>Z`, `LBLA`. A letter is taken only where it cannot be a slip of the
/// finger in the name: `STOP` is known, but `RCLL 01` must not become `RCL L`.
pub(super) fn run_in_operand<'a>(input: &'a str, word: &'a str) -> Option<Parsed<'a, Instruction>> {
    for len in (2..word.len().min("SIGMAREG".len() + 2)).rev() {
        if let Some((name, tail)) = word.split_at_checked(len)
            && let Some(&Word::Op(op)) = words::look_up(name)
        {
            let is_label = is_jump(op) && matches!(tail.as_bytes(), [b'A'..=b'J' | b'a'..=b'e']);
            let is_clear = !digits(tail).0.is_empty() || after_keyword(tail, "IND").is_some();
            let is_alone = is_label && is_finished(&input[word.len()..]);
            if is_clear || is_alone || !name.ends_with(char::is_alphabetic) {
                return Some(operation(op, name, &input[len..]));
            }
        }
    }
    None
}

/// What follows the name of `op`, which is written as `name`.
pub(super) fn operation<'a>(op: Op, name: &'a str, input: &'a str) -> Parsed<'a, Instruction> {
    let (written, rest) = word(input);
    // The display shows the append register as its raised T, which elsewhere opens a text.
    if written.is_empty() && !input.strip_prefix('ᵀ').is_some_and(ends_word) {
        if !input.starts_with(is_quote) {
            return Err(Cause::NoOperand(op).at(name));
        }
        let (label, rest) = quoted::name(input)?;
        return global(op, label, before(input, rest), rest);
    }
    match operand(op, input) {
        Ok((operand, rest)) => {
            let is_lower = name.starts_with(char::is_lowercase);
            let lower = rest.strip_prefix(" long").filter(|_| is_lower);
            Ok(match rest.strip_prefix(" LONG").or(lower) {
                Some(rest) if ends_word(rest) => (Instruction::Postfix(op, operand), rest),
                _ => (Instruction::shortest(op, operand), rest),
            })
        }
        Err(_) if op == Op::Gto && written.starts_with('.') => Err(Cause::KeyboardOnly.at(written)),
        Err(fault) => {
            let label = bare_name(written, rest).filter(|_| is_jump(op));
            global(op, label.ok_or(fault)?, written, rest)
        }
    }
}

/// Whether a name without quotes may as well be the next instruction, or a damaged `IND`.
pub(super) fn is_doubtful_name(name: &str) -> bool {
    name.starts_with("IND") || words::look_up(name).is_some()
}

/// A global name without its quotes, unless it looks like a misread number.
fn bare_name(written: &str, rest: &str) -> Option<Text> {
    let plausible = written.starts_with(|first: char| first.is_ascii_uppercase())
        && written.len() <= 7
        && !(written.chars()).all(|character| "0123456789OIl".contains(character))
        && !written.ends_with(',')
        && (!is_doubtful_name(written) || written != "IND" && (is_finished(rest) || has_gap(rest)));
    Text::new(&plausible.then(|| quoted::characters(written))?.ok()?)
}

fn global<'a>(op: Op, name: Text, written: &'a str, rest: &'a str) -> Parsed<'a, Instruction> {
    let assignment = pattern!(r"(?i)^[ \t]+KEY[: \t]*([+-]?\d+)");
    match op {
        Op::Gto => Ok((Instruction::GotoGlobal(name), rest)),
        Op::Xeq => Ok((Instruction::XeqGlobal(name), rest)),
        Op::Lbl if name.len() == Text::MAX_LEN => Err(Cause::LabelTooLong.at(written)),
        Op::Lbl if let Some(parts) = assignment.captures(rest) => {
            let (words, [code]) = parts.extract();
            let expected = Cause::Expected("a key from 11 to 84, negative if shifted");
            let key = (code.parse().ok().and_then(key_byte)).ok_or(expected.at(words.trim()))?;
            Ok((Instruction::GlobalLabel { name, key }, &rest[words.len()..]))
        }
        Op::Lbl => Ok((Instruction::GlobalLabel { name, key: 0 }, rest)),
        _ => Err(Cause::Variable(op).at(written)),
    }
}

fn operand(op: Op, input: &str) -> Parsed<'_, Operand> {
    let indirect = after_keyword(input, "IND").map(str::trim_start);
    let input = indirect.unwrap_or(input);
    let is_stack = |rest: &&str| ["X", "Y", "Z", "T", "L"].contains(&&*word(rest).0.to_uppercase());
    let prefixed = after_keyword(input, "ST").filter(|rest| ends_word(rest));
    let prefixed = prefixed.map(str::trim_start).or(input.strip_prefix('.'));
    let input = prefixed.filter(is_stack).unwrap_or(input);
    let (written, rest) = match word(input) {
        ("", _) if let Some(rest) = input.strip_prefix('ᵀ') => (before(input, rest), rest),
        ("", _) if input.starts_with(is_quote) => {
            return Err(Cause::IndirectName(op).at(before(input, quoted::name(input)?.1)));
        }
        (written @ "", _) => return Err(Cause::NoOperand(op).at(written)),
        split => split,
    };
    // Numbers above 111 would silently mean the stack and the status registers.
    let is_register = op.takes_register() || indirect.is_some();
    let highest = if is_register { 111 } else { 127 };
    let value = match digits(written) {
        (number, "") => number.parse().ok().filter(|&value| value <= highest),
        _ => letter(written).map(Operand::value),
    };
    let value = value.ok_or(Cause::BadOperand(op).at(written))?;
    let mode = indirect.map_or(0, |_| Operand::INDIRECT);
    Ok((Operand(value | mode), rest))
}

/// A letter operand. The printer has its own names for the status registers M to ⊢.
fn letter(written: &str) -> Option<Operand> {
    let letter = match written {
        "[" => 'M',
        "\\" => 'N',
        "]" => 'O',
        "^" | "↑" => 'P',
        "_" => 'Q',
        "R" | "r" | "`" | "ᵀ" | "├" | "|-" => '⊢',
        _ => written.parse().ok()?,
    };
    Operand::from_letter(letter).or_else(|| Operand::from_letter(letter.to_ascii_uppercase()))
}
