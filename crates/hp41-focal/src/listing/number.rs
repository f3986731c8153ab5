//! Number lines: `-1.5 E-3`, `1e3`, the synthetic `E3`, and decimal commas.

use super::scan::{after_keyword, before, blanks, digits, ends_word, has_gap, word};
use super::{Cause, Parsed};
use crate::{Digits, Instruction};

const MANTISSA_DIGITS: usize = 10;
const EXPONENT_DIGITS: usize = 2;

/// What the listing's other numbers say about a comma with three digits after it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Comma {
    #[default]
    Unknown,
    Decimal,
    Thousands,
}

impl Comma {
    /// Judges by the last word of each line, which is where a number line has its number.
    pub fn of(lines: &[&str]) -> Self {
        let mut verdict = Self::Unknown;
        for line in lines {
            let rest = line
                .trim_start_matches(|key| matches!(key, '\t' | ' ' | ','..='.' | '0'..='9' | 'E'));
            if rest.is_empty() || rest.starts_with([';', '@', '#', '"']) {
                let word = before(line, rest).split_whitespace().take(3).last();
                let word = word.unwrap_or_default().trim_start_matches('-');
                match (word.contains('.'), word.contains(',')) {
                    (false, true) if !is_grouped(word, ',') => return Self::Decimal,
                    (true, false) => verdict = Self::Thousands,
                    _ => {}
                }
            }
        }
        verdict
    }
}

pub(super) fn is_grouped(whole: &str, separator: char) -> bool {
    let mut groups = whole.split(separator);
    let first = groups.next().unwrap_or_default();
    matches!(first.len(), 1..=3) && !first.starts_with('0') && groups.all(|group| group.len() == 3)
}

/// The mantissa with a point for its radix mark and without separators.
fn plain(mantissa: &str, comma: Comma) -> Result<String, Cause> {
    let Some((whole, fraction)) = mantissa.rsplit_once(['.', ',']) else {
        return Ok(mantissa.to_owned());
    };
    let has_point = mantissa[whole.len()..].starts_with('.');
    let (radix, separator) = if has_point { ('.', ',') } else { (',', '.') };
    let all_grouped = !mantissa.contains(separator) && is_grouped(mantissa, radix);
    match (mantissa.matches(['.', ',']).count(), radix, comma) {
        (1, ',', Comma::Unknown) if all_grouped && fraction == "000" => Err(Cause::CommaInNumber),
        (2.., _, _) | (1, ',', Comma::Thousands) if all_grouped => Ok(mantissa.replace(radix, "")),
        (marks, ..) if marks == 1 || !whole.contains(radix) && is_grouped(whole, separator) => {
            Ok(whole.replace(separator, "") + "." + fraction)
        }
        _ => Err(Cause::Expected("a number with one decimal mark")),
    }
}

/// The `-` that `input` may begin with, and what follows its sign.
fn sign(input: &str) -> (&str, &str) {
    let minus = if input.starts_with('-') { "-" } else { "" };
    (minus, input.strip_prefix(['+', '-']).unwrap_or(input))
}

/// The sign and digits of an exponent, and the rest. `1 E 3` has one only `alone` on its line.
fn exponent(input: &str, alone: bool) -> Option<(&str, &str, &str)> {
    let marked = input.trim_ascii_start();
    let rest = after_keyword(marked, "EEX").or(marked.strip_prefix(['E', 'e', 'ᴇ', '⏨']))?;
    let has_power = |rest: &&str| alone && !digits(sign(rest).1).0.is_empty();
    let spread = rest.strip_prefix(' ').filter(has_power);
    let (minus, rest) = sign(spread.unwrap_or(rest));
    let (power, rest) = digits(rest);
    // After a gap, a bare `e` is a remark.
    let is_remark = has_gap(input) && word(marked).0 == "e" && spread.is_none();
    (ends_word(rest) && !is_remark).then_some((minus, power, rest))
}

/// The number that `input` begins with, if it ends where a word may end.
pub(super) fn number(input: &str, comma: Comma, alone: bool) -> Option<Parsed<'_, Instruction>> {
    let (minus, unsigned) = sign(input);
    let rest = unsigned.trim_start_matches(|key| matches!(key, '0'..='9' | '.' | ','));
    let mantissa = before(unsigned, rest);
    let may_follow = match blanks(rest).len() {
        0 => true,
        1 => !mantissa.is_empty() || alone && minus == "-",
        _ => !mantissa.is_empty() && alone,
    };
    let exponent = exponent(rest, alone).filter(|_| may_follow);
    let rest = exponent.map_or(rest, |(.., rest)| rest);
    let keys = || {
        let mut keys = plain(mantissa, comma)?;
        match keys.len() - usize::from(keys.contains('.')) {
            ..=MANTISSA_DIGITS => {}
            len if len == MANTISSA_DIGITS + 1 && keys.starts_with("0.") => _ = keys.remove(0),
            _ => return Err(Cause::TooManyDigits),
        }
        keys.insert_str(0, minus);
        if let Some((minus, power, _)) = exponent {
            if power.trim_start_matches('0').len() > EXPONENT_DIGITS {
                return Err(Cause::ExponentTooLarge);
            }
            keys = keys + "E" + minus + &power[power.len().saturating_sub(EXPONENT_DIGITS)..];
        }
        Digits::new(&keys).ok_or(Cause::Expected("a number"))
    };
    (exponent.is_some() || !mantissa.is_empty() && ends_word(rest)).then(|| match keys() {
        Ok(keys) => Ok((Instruction::Number(keys), rest)),
        Err(cause) => Err(cause.at(before(input, rest))),
    })
}
