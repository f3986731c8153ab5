//! A numbered listing whose line ends are lost, as in text taken from a web page:
//! `LINE KEYS 01 LBL "AB" 02 0 03 "N?" 04 PROMPT`. It may be wrapped anywhere.

use std::ops::Range;

use super::remarks::{has_scanned_number, is_prose};
use super::scan::{before, is_finished, tails};
use super::{Account, Cause, Grammar, Kind, Numbered, Row, is_padded};

/// How many line numbers may be missing before a number is no longer taken for the next one.
const LARGEST_SKIP: u32 = 10;
/// So many consecutive numbers are line numbers, however they are written.
const LONG_RUN: usize = 12;

fn sound_line<'a>(text: &'a str, grammar: &Grammar) -> Option<Numbered<'a>> {
    Numbered::split(text, grammar).filter(|line| line.body.is_code())
}

/// Whether `len` lines with consecutive numbers follow one another from `line` on.
fn has_run(line: &Numbered, len: usize, grammar: &Grammar) -> bool {
    let follows = |next: Numbered| {
        next.number == line.number + 1
            && next.digits.len() >= line.digits.len()
            && has_run(&next, len - 1, grammar)
    };
    let next = || sound_line(line.body.rest?.trim_start(), grammar);
    len == 1 || next().is_some_and(follows)
}

/// Whether a program's first line is here: line 1, and a label or the first of a run.
fn opens_program(text: &str, grammar: &Grammar) -> bool {
    sound_line(text, grammar).is_some_and(|line| {
        let len = if is_padded(line.digits) { 2 } else { 3 };
        line.number == 1 && (line.body.kind == Kind::Label || has_run(&line, len, grammar))
    })
}

/// Where the first program begins, if the listing is run together.
pub(super) fn start<'a>(rows: &[Row<'a>], grammar: &Grammar) -> Option<&'a str> {
    let runs_on = |tail: &&str| {
        // `1 STO 01 2 STO 02 3 STO 03` is ordinary code with several instructions to a line.
        sound_line(tail, grammar).is_some_and(|line| {
            match is_padded(line.digits) || line.body.kind == Kind::Label {
                true if rows.len() == 1 && line.number == 1 => has_run(&line, 2, grammar),
                true => has_run(&line, 3, grammar),
                false => has_run(&line, LONG_RUN, grammar),
            }
        })
    };
    let code = |row: &Row<'a>| tails(row.plain.text).take_while(|tail| !is_finished(tail));
    let crowded = rows.iter().filter(|row| row.code().whole.is_err());
    let run = crowded.flat_map(code).find(runs_on)?;
    let opens = |tail: &&str| {
        tail.as_ptr() == run.as_ptr() || tail.starts_with("01 ") || opens_program(tail, grammar)
    };
    rows.iter().flat_map(code).find(opens)
}

/// Where a line with one of these numbers begins in what would else be taken for words.
fn line_among<'a>(words: &'a str, numbers: Range<u32>, grammar: &Grammar) -> Option<&'a str> {
    let is_wanted = |line: Numbered| line.digits.len() > 1 && numbers.contains(&line.number);
    tails(words).find(|tail| sound_line(tail, grammar).is_some_and(is_wanted))
}

/// Reads `blocks` from `start` on, which is a slice of one of them.
pub(super) fn read<'a>(account: &mut Account<'a>, blocks: &[&'a str], start: &'a str) {
    let grammar = account.grammar;
    for block in blocks.iter().map(|block| block.trim_end()) {
        let has_start = block.as_bytes().as_ptr_range().contains(&start.as_ptr());
        let text = tails(block).find(|tail| match has_start {
            true => tail.as_ptr() >= start.as_ptr(),
            false => sound_line(tail, &grammar).is_some(),
        });
        let Some(text) = text else { continue };
        // If the first line number that can be read is 2, the words before it end with line 1.
        let heading = before(block, text).trim_end();
        let first = Numbered::split(text, &grammar).map_or(1, |line| line.number);
        let earlier = first.saturating_sub(LARGEST_SKIP).max(1)..first;
        if let Some(at) = heading.rfind("LBL").filter(|_| first == 2) {
            let label = &heading[at..];
            account.take(None, label, grammar.whole(label).map(|step| vec![step]));
        } else if let Some(at) = line_among(heading, earlier, &grammar) {
            account.refuse(Cause::LostLines, at);
        }
        read_lines(account, text);
    }
}

fn read_lines<'a>(account: &mut Account<'a>, mut text: &'a str) {
    let (grammar, end) = (account.grammar, &text[text.len()..]);
    // What follows an instruction and its comments. Lines that were run into those share it.
    let mut following = text;
    while let Some(line) = Numbered::split(text, &grammar) {
        let (read, rest) = match grammar.first(line.body.text, false) {
            Ok((step, rest)) => (Ok(vec![step]), rest),
            Err(fault) => (Err(fault), line.body.text),
        };
        if following.len() >= rest.len() || !is_finished(rest) {
            following = rest.trim_start();
            while !following.is_empty() && is_finished(following) {
                let below = following.split_once('\n').map_or(end, |split| split.1);
                following = below.trim_start();
            }
        }
        let is_end = line.body.kind == Kind::End;
        let number = |tail| Some(Numbered::split(tail, &grammar)?.number);
        let skip = |tail| number(tail)?.checked_sub(line.number);
        let later = line.number + 1..line.number + 1 + LARGEST_SKIP;
        let is_next = |tail| skip(tail) == Some(1);
        // A comment may hold the lines that were run into it.
        let in_comment = tails(before(rest, following))
            .find(|tail| is_next(tail) && sound_line(tail, &grammar).is_some());
        text = match (in_comment, skip(following)) {
            (Some(tail), None | Some(2..)) => &rest[before(rest, tail).len()..],
            (_, Some(..=LARGEST_SKIP)) if read.is_ok() => following,
            _ if following.is_empty() => end,
            _ => tails(rest)
                .find(|tail| !is_end && is_next(tail) || opens_program(tail, &grammar))
                .unwrap_or(end),
        };
        let between = before(rest, text).trim();
        let is_words = || {
            is_prose(between)
                && !has_scanned_number(between)
                && line_among(between, later, &grammar).is_none()
                && !between.split_whitespace().any(|word| word == "END")
        };
        let read = match read {
            Ok(_) if !(is_end || is_finished(between) || is_words()) => {
                Err(Cause::Trailing.at(between))
            }
            read => read,
        };
        account.take(Some(&line), before(line.body.text, text), read);
    }
}
