//! Going over every word that no program took. Each is a marked comment, gets a note, or shows
//! that the file was misread and is a fault.

use foldhash::HashSet;

use super::remarks::{damaged_label, is_prose};
use super::scan::{before, cells, is_finished, is_marked, tails};
use super::source_line::{self, SourceLine};
use super::{Account, Cause, Code, Doubt, Entry, Fault, Grammar, Kind, Numbered};
use crate::error::offset;

const SEPARATORS: [char; 5] = [' ', '\t', '\x0C', ',', '|'];

/// Goes over the file's lines, and tells where the programs' lines stand among them. `blocks`
/// are what the programs were read from. In a listing printed `in_columns`, one slip makes the
/// rest of its line look like a remark.
pub(super) fn check<'a>(
    account: &mut Account<'a>,
    programs: &[Vec<Entry<'a>>],
    blocks: &[&str],
    in_columns: bool,
) -> Vec<Vec<SourceLine>> {
    let (text, grammar) = (account.text, account.grammar);
    let entries = Vec::from_iter(programs.iter().flatten());
    let missing = HashSet::from_iter(programs.iter().flat_map(|lines| missing_numbers(lines)));
    let has_lost_cells = in_columns && account.doubts.iter().any(|doubt| doubt.0 == Doubt::Skip);
    let lacks_end = entries.last().is_none_or(|last| last.kind != Kind::End);
    let start = entries.first().map(|first| first.at.as_ptr());
    let mut remarks = vec![""; entries.len()];
    for (rest, beside) in left_over(account, &entries) {
        beside.inspect(|&index| remarks[index] = rest);
        let words = rest.trim_matches(SEPARATORS);
        let beside = beside.map(|index| entries[index].kind);
        let started = blocks.partition_point(|block| block.as_ptr() <= words.as_ptr());
        let is_in_block =
            started > 0 && offset(blocks[started - 1], words) < blocks[started - 1].len();
        let is_below_start = start.is_none_or(|start| start < words.as_ptr());
        let is_missed =
            has_lost_cells && !words.contains("BYTES") || lacks_end && words.ends_with(" END");
        if let Some(fault) = hidden_line(words, beside, &missing, &grammar) {
            account.faults.push(fault);
        } else if let Some(code) = between_brackets(words).find(|text| is_named(text, &grammar)) {
            account.refuse(Cause::PerhapsRemark, code);
        } else if is_finished(words) || is_marked(words) && between_brackets(words).count() == 0 {
            // In `RCL 01; 2` the mark may as well part two instructions.
            if let Some(next) = rest.strip_prefix(';').map(str::trim)
                && !grammar.cases.stands_out(next)
                && grammar.whole(next).is_ok()
            {
                account.doubt(Doubt::LeftOut, next);
            }
        } else if let Some(fault) = damaged_label(words, &grammar).filter(|_| is_in_block) {
            account.faults.push(fault);
        } else if is_missed && is_in_block && is_below_start && !is_prose(words) {
            account.refuse(Cause::LostLines, words);
        } else if has_code(words, &grammar) {
            account.doubt(Doubt::LeftOut, words);
        } else {
            account.doubt(Doubt::Remark, words);
        }
    }
    let (find, mut remarks) = (source_line::finder(text), remarks.into_iter());
    let mut source =
        |entry: &Entry| Some(find(entry.at, remarks.next()?)).filter(|_| entry.kind != Kind::Null);
    let sources = |lines: &Vec<Entry>| lines.iter().filter_map(&mut source).collect();
    programs.iter().map(sources).collect()
}

/// The pieces of lines that no entry covers, each with the index of the entry before it.
fn left_over<'a>(account: &Account<'a>, entries: &[&Entry]) -> Vec<(&'a str, Option<usize>)> {
    let text = account.text;
    let span = |first, last: &str| (offset(text, first), offset(text, last) + last.len());
    let spans = entries.iter().map(|entry| span(entry.digits, entry.at));
    let mut taken = Vec::from_iter(spans.zip(0..));
    taken.sort_unstable();
    let (mut taken, mut pieces, mut covered) = (taken.into_iter().peekable(), Vec::new(), 0);
    for line in account.lines {
        let ((start, end), mut beside) = (span(line, line), None);
        covered = covered.max(start);
        while let Some(((from, to), index)) = taken.next_if(|((from, _), _)| *from < end) {
            pieces.extend((covered < from).then(|| (&text[covered..from], beside)));
            (covered, beside) = (covered.max(to), Some(index));
        }
        pieces.extend((covered < end).then(|| (&text[covered..end], beside)));
    }
    pieces.retain(|(piece, _)| !piece.trim_matches(SEPARATORS).is_empty());
    pieces
}

/// What stands between remarks in brackets, as `SIN` does in `(a) SIN (b)`. It is in neither.
fn between_brackets(words: &str) -> impl Iterator<Item = &str> {
    let tails = words.strip_prefix('(').unwrap_or("").split(')').skip(1);
    let gaps = tails.filter_map(|tail| Some(tail.split_once('(')?.0));
    gaps.flat_map(|gap| gap.split(',').map(str::trim))
}

/// Whether `words` are instructions, and not just the signs and numbers of a formula.
fn is_named(words: &str, grammar: &Grammar) -> bool {
    let is_code = grammar.several(words).is_ok() && !grammar.cases.is_remark_word(words);
    is_code && words.contains(char::is_alphabetic)
}

/// The line numbers that should follow one of the program's, and do not.
fn missing_numbers(program: &[Entry]) -> impl Iterator<Item = u32> {
    program.iter().enumerate().filter_map(|(index, entry)| {
        let due = entry.number.filter(|_| entry.kind != Kind::End)? + 1;
        let next = program.get(index + 1);
        let is_there = next.is_some_and(|next| next.number.unwrap_or(due) == due);
        (!is_there).then_some(due)
    })
}

/// A line that the program lacks, or a second program, among words that were left out.
fn hidden_line<'a>(
    words: &'a str,
    beside: Option<Kind>,
    missing: &HashSet<u32>,
    grammar: &Grammar,
) -> Option<Fault<'a>> {
    tails(words).find_map(|tail| {
        let head = before(words, tail);
        let is_apart = head.is_empty() || head.ends_with("  ") || head.ends_with('\t');
        let is_column = beside.is_some() && is_apart;
        let is_beside = is_column && !is_finished(words);
        let line = Numbered::split(tail, grammar);
        let is_wanted = line.as_ref().is_some_and(|line| {
            missing.contains(&line.number) && (is_column || line.digits.len() > 1)
        });
        let code = match &line {
            Some(line) => &line.body,
            None if is_beside && beside == Some(Kind::Label) => &Code::new(tail, grammar),
            None => return None,
        };
        match code.kind {
            _ if !code.has_name() || grammar.cases.stands_out(code.text) => None,
            _ if is_wanted => Some(Cause::LostLines.at(tail)),
            Kind::End if line.is_none() => None,
            Kind::End | Kind::Label if is_beside => Some(Cause::SideBySide.at(tail)),
            _ => None,
        }
    })
}

/// Whether instructions fill a column, a cell or an item of a list, or follow a line number.
fn has_code(words: &str, grammar: &Grammar) -> bool {
    let is_code = |cell: &str| {
        Code::new(cell, grammar).has_name() && !grammar.cases.stands_out(cell)
            || Numbered::split(cell, grammar).is_some_and(|line| line.body.is_code())
            || grammar.several(cell).is_ok_and(|steps| !steps.is_empty())
    };
    let mut lines = tails(words).filter_map(|tail| Numbered::split(tail, grammar));
    let items = words.split([',', '|']).map(str::trim);
    cells(words).chain(items).any(is_code) || lines.any(|line| line.is_sure && line.body.has_name())
}
