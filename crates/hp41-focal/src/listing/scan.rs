//! Words, quotes, gaps and comment marks, which every part of the reader looks for.

use crate::error::offset;

pub(super) const DOUBLE_QUOTES: &str = "\"“”„‟«»″＂˝";
pub(super) const SINGLE_QUOTES: &str = "'‘’‚′´";
/// The raised T with which the display marks text. Nothing closes it.
pub(super) const RAISED_T: &str = "ᵀ⊤";

pub(super) fn is_quote(mark: char) -> bool {
    const KINDS: [&str; 3] = [DOUBLE_QUOTES, SINGLE_QUOTES, RAISED_T];
    matches!(mark, '"' | '\'') || mark > '\x7F' && KINDS.iter().any(|kind| kind.contains(mark))
}

/// Whether nothing but a comment is left.
pub(super) fn is_finished(rest: &str) -> bool {
    let rest = rest.as_bytes().trim_ascii_start();
    matches!(
        rest,
        [] | [b';' | b'@' | b'#', ..] | [b'/', b'/' | b'*', ..]
    )
}

/// Whether `words` are a comment of a kind that must begin a line or follow a blank.
pub(super) fn is_marked(words: &str) -> bool {
    let words = words.trim_ascii_start();
    words.starts_with('(') && words.ends_with(')') || after_any(words, &["-- ", "! "]).is_some()
}

pub(super) fn ends_word(rest: &str) -> bool {
    rest.starts_with(char::is_whitespace) || is_finished(rest)
}

/// Splits off the first word, which ends at a blank, a quote or a comment.
pub(super) fn word(input: &str) -> (&str, &str) {
    let (bytes, mut at) = (input.as_bytes(), 0);
    while at < bytes.len() {
        match bytes[at] {
            b' ' | b'\t'..=b'\r' | b';' | b'@' | b'"' | b'\'' => break,
            b'#' if !input[..at].eq_ignore_ascii_case("X") => break,
            b'/' if at > 0 && input[at..].starts_with("//") => break,
            0xC0.. if input[at..].starts_with(|next| is_quote(next) || next.is_whitespace()) => {
                break;
            }
            _ => at += 1,
        }
    }
    input.split_at(at)
}

/// Splits off the digits that `input` begins with.
pub(super) fn digits(input: &str) -> (&str, &str) {
    input.split_at(input.bytes().take_while(u8::is_ascii_digit).count())
}

/// What follows `keyword`, which `input` may begin with in any letter case.
pub(super) fn after_keyword<'a>(input: &'a str, keyword: &str) -> Option<&'a str> {
    let (head, rest) = input.split_at_checked(keyword.len())?;
    head.eq_ignore_ascii_case(keyword).then_some(rest)
}

/// What follows the first of `marks` that `input` begins with.
pub(super) fn after_any<'a>(input: &'a str, marks: &[&str]) -> Option<&'a str> {
    marks.iter().find_map(|mark| input.strip_prefix(mark))
}

/// The part of `text` before `rest`, which must be a slice of it.
pub(super) fn before<'a>(text: &'a str, rest: &str) -> &'a str {
    &text[..offset(text, rest)]
}

/// The tails of `text` that begin at a word.
pub(super) fn tails(text: &str) -> impl Iterator<Item = &str> {
    (text.split_whitespace()).map(move |word| &text[offset(text, word)..])
}

/// What follows each word of `text`, as far as one instruction can reach.
pub(super) fn word_ends(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split_whitespace().take(12);
    words.map(move |word| &text[offset(text, word) + word.len()..])
}

/// The blanks that `rest` begins with.
pub(super) fn blanks(rest: &str) -> &str {
    before(rest, rest.trim_ascii_start())
}

/// Whether `rest` begins with more than a single blank.
pub(super) fn has_gap(rest: &str) -> bool {
    !matches!(blanks(rest), "" | " ")
}

/// Whether `rest` begins with more than the two blanks that the printer puts between instructions.
pub(super) fn has_wide_gap(rest: &str) -> bool {
    !matches!(blanks(rest), "" | " " | "  ")
}

/// The parts of `text` between its gaps.
pub(super) fn cells(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split('\t').flat_map(|part| part.split("  "));
    parts.map(str::trim).filter(|cell| !cell.is_empty())
}
