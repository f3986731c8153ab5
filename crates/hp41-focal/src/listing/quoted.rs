//! Text in quotes: any kind of quote, the append mark, and bytes written as escapes.

use super::scan::{DOUBLE_QUOTES, RAISED_T, SINGLE_QUOTES, is_quote};
use super::scan::{after_any, before, has_gap, is_finished, is_marked, word_ends};
use super::{Cause, Fault, Parsed, pattern};
use crate::charset::{self, APPEND};
use crate::{Instruction, Text};

/// Fifteen escapes take sixty characters.
const LONGEST_WRITTEN: usize = 60;
/// How far a closing quote is looked for. A listing may be one very long line.
const REACH: usize = 200;

/// What a word processor, or an HP-42S font, makes of what was typed.
#[rustfmt::skip]
const TYPED_AS: [(char, &str); 14] = [
    ('…', "..."), ('×', "*"), ('÷', "/"), ('≤', "<="), ('≥', ">="), ('©', "(C)"), ('®', "(R)"),
    ('™', "(TM)"), ('½', "1/2"), ('¼', "1/4"), ('¾', "3/4"), ('ᴇ', "E"), ('\n', " "), ('\t', " "),
];

/// The text line that `input` begins with, if it does. The append mark may precede its quotes.
pub(super) fn text_line(input: &str) -> Option<Parsed<'_, Instruction>> {
    let drawn = after_any(input, &["|-", "\\|-", "->", "├─"]);
    let marked = drawn.or(input.strip_prefix(['>', '⊢', '├', '┣', '⊦', '╞', '\x7F']));
    // `+ "A"` may be two instructions, and `»A«` is text in German quotes.
    let joined = input.strip_prefix(['+', '»']);
    match marked.map(str::trim_start).or(joined) {
        Some(rest) if rest.starts_with(is_quote) && !rest.starts_with('«') => {
            Some(text(rest, true))
        }
        _ => input.starts_with(is_quote).then(|| text(input, false)),
    }
}

/// A text line. Unless it `is_appended` already, an append mark may stand inside the quotes.
pub(super) fn text(input: &str, is_appended: bool) -> Parsed<'_, Instruction> {
    let (inside, rest) = inside_quotes(input)?;
    let marked = after_any(inside, &["|-", "\\|-", "\\-", "`"]);
    let mut bytes = characters(marked.filter(|_| !is_appended).unwrap_or(inside))?;
    if is_appended || marked.is_some() {
        bytes.insert(0, APPEND);
    }
    let text = Text::new(&bytes).ok_or(Cause::TextTooLong(bytes.len()).at(before(input, rest)))?;
    Ok((Instruction::Text(text), rest))
}

/// The name of a global label.
pub(super) fn name(input: &str) -> Parsed<'_, Text> {
    let (inside, rest) = inside_quotes(input)?;
    let too_long = Cause::LabelTooLong.at(before(input, rest));
    Ok((Text::new(&characters(inside)?).ok_or(too_long)?, rest))
}

fn inside_quotes(input: &str) -> Parsed<'_, &str> {
    let head = &input[..input.floor_char_boundary(REACH)];
    let line = head.lines().next().unwrap_or(head);
    if let Some(body) = line.strip_prefix("''")
        && let Some((inside, _)) = body.split_once("''")
    {
        return Ok((inside, &input[inside.len() + 4..]));
    }
    let opening = input.chars().next().unwrap_or_default();
    let body = &input[opening.len_utf8()..];
    if RAISED_T.contains(opening) {
        let inside = unclosed(line[opening.len_utf8()..].trim_end());
        return match inside.chars().count() {
            ..=LONGEST_WRITTEN => Ok(body.split_at(inside.len())),
            len => Err(Cause::TextTooLong(len).at(inside)),
        };
    }
    let quotes = match DOUBLE_QUOTES.contains(opening) {
        true => DOUBLE_QUOTES,
        false => SINGLE_QUOTES,
    };
    let (inside, rest) = closed(body, quotes).ok_or(Cause::Unclosed.at(line))?;
    // French typography pads its quotes.
    let unpadded = || inside.strip_prefix(' ')?.strip_suffix(' ');
    let inside = unpadded().filter(|_| opening == '«').unwrap_or(inside);
    Ok((inside, rest))
}

/// The text after a raised T. It runs to a comment, or to a remark in lower case.
fn unclosed(line: &str) -> &str {
    let has_lower_case = |text: &str| text.contains(|letter| matches!(letter, 'f'..='z'));
    let end = word_ends(line).find(|rest| {
        let words = rest.trim_start();
        let is_apart = has_gap(rest) || is_finished(rest) || is_marked(rest);
        let is_remark = (is_apart || words.starts_with(char::is_lowercase)) && has_lower_case(rest);
        is_remark && !has_lower_case(before(line, rest))
            || rest.starts_with('\t')
            || words.starts_with(';')
    });
    end.map_or(line, |rest| before(line, rest))
}

/// The text, and what follows its quote. Listings seldom escape a quote inside the text, so the
/// closing one is the first after which the rest of the line makes sense.
fn closed<'a>(body: &'a str, quotes: &str) -> Option<(&'a str, &'a str)> {
    let is_ours = |mark: char| is_quote(mark) && quotes.contains(mark);
    let (mut at_word_end, mut first) = (None, None);
    let head = &body[..body.floor_char_boundary(REACH)];
    for (at, quote) in head.match_indices(is_ours).take(Text::MAX_LEN + 1) {
        let (inside, rest) = (&body[..at], &body[at + quote.len()..]);
        let is_escaped = (at - inside.trim_end_matches('\\').len()) % 2 == 1;
        let is_short = inside.chars().count() <= Text::MAX_LEN + 2 || inside.contains('\\');
        let is_paired = rest.len() > REACH || rest.matches(is_ours).count().is_multiple_of(2);
        let (is_spaced, is_last) = (rest.starts_with(char::is_whitespace), is_finished(rest));
        // `"A"#"` holds a quote; `"A" # say "B"` has a comment.
        if (is_spaced && is_last || (is_spaced || is_last) && is_paired) && !is_escaped && is_short
        {
            return Some((inside, rest));
        }
        at_word_end = at_word_end.or((is_spaced || is_last).then_some((inside, rest)));
        first = first.or(Some((inside, rest)));
    }
    at_word_end.or(first)
}

/// The byte that an escape stands for, given what follows its backslash.
fn escape(input: &str) -> Option<(u8, &str)> {
    if let Some(parts) = pattern!(r"(?i)^(?:x([\da-f]{1,2})|([\da-f]{2}))").captures(input) {
        let (written, [hex]) = parts.extract();
        return Some((u8::from_str_radix(hex, 16).ok()?, &input[written.len()..]));
    }
    let index = "\\\"'nrt".find(input.chars().next()?)?;
    Some((b"\\\"'\n\r\t"[index], &input[1..]))
}

pub(super) fn characters(mut input: &str) -> Result<Vec<u8>, Fault<'_>> {
    let mut bytes = Vec::with_capacity(Text::MAX_LEN);
    while let Some(next) = input.chars().next() {
        let (here, mut rest) = input.split_at(next.len_utf8());
        match charset::from_char(next) {
            Some(b'\\') if let Some((byte, after)) = escape(rest) => {
                bytes.push(byte);
                rest = after;
            }
            Some(byte) => bytes.push(byte),
            _ if let Some(typed) = TYPED_AS.iter().find(|entry| entry.0 == next) => {
                bytes.extend(typed.1.bytes())
            }
            // A file straight from the calculator holds its codes as they are.
            _ if next < ' ' => bytes.push(next as u8),
            _ if DOUBLE_QUOTES.contains(next) => bytes.push(b'"'),
            _ if SINGLE_QUOTES.contains(next) => bytes.push(b'\''),
            _ => return Err(Cause::NoSuchCharacter.at(here)),
        }
        input = rest;
    }
    Ok(bytes)
}
