//! How a listing is laid out, decided from the whole file.

use super::letter_case::LetterCases;
use super::number::Comma;
use super::{Account, Cause, Code, Grammar, Kind, Numbered, Row, code_lines, is_padded};
use super::{columns, flow, lists, numbered, unnumbered};
use crate::Op;

/// So many numbers in a row are no coincidence.
const CONVINCING: usize = 3;

/// Whether the lines of a listing begin with line numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineNumbers {
    /// Decide from the whole file.
    #[default]
    Detect,
    /// They do.
    Present,
    /// They do not: `2 *` is two instructions.
    Absent,
}

/// Enters the lines of `blocks` in the account, and tells whether they stand in columns.
pub(super) fn read<'a>(account: &mut Account<'a>, blocks: &[&'a str], choice: LineNumbers) -> bool {
    let lines = match blocks == [account.text] {
        true => account.lines.to_vec(),
        false => Vec::from_iter(blocks.iter().flat_map(|block| code_lines(block).0)),
    };
    account.grammar.cases = LetterCases::of(&lines);
    let lines = lists::split(account, &lines);
    account.grammar.comma = Comma::of(&lines);
    let grammar = account.grammar;
    let mut rows = Vec::from_iter(lines.iter().map(|line| Row::new(line, &grammar)));
    if choice == LineNumbers::Absent {
        unnumbered::read(account, &rows, false);
    } else if let Some(start) = flow::start(&rows, &grammar) {
        flow::read(account, blocks, start);
    } else {
        drop_margins(&mut rows);
        part_run_in_numbers(&mut rows, &grammar);
        let unstacked = columns::unstack(&rows, &grammar);
        rejoin_table(&mut rows);
        let in_order = unstacked.as_ref().unwrap_or(&rows);
        if choice == LineNumbers::Present || is_numbered(in_order, &grammar) {
            numbered::read(account, in_order);
            return unstacked.is_some();
        }
        unnumbered::read(account, &rows, true);
    }
    false
}

/// Most lines must begin with a number, and something must show that those are not constants,
/// as they are in `5 SQRT`, `1 +`, `2 /`.
fn is_numbered(rows: &[Row], grammar: &Grammar) -> bool {
    let is_plain = |row: &&Row| {
        row.numbered.is_none() && !row.plain.is(Kind::Null) && row.plain.is_all_code(grammar)
    };
    let plain = Vec::from_iter(rows.iter().filter(is_plain));
    let mut all = Vec::from_iter(rows.iter().flat_map(|row| &row.numbered));
    all.retain(|line| line.body.is_code() || !grammar.cases.stands_out(line.body.text));
    let (pairs, mut rising, mut steps, mut padded) = (all.len().saturating_sub(1), 0, 0, 0);
    for (index, line) in all.iter().enumerate() {
        let next = all.get(index + 1).map(|next| next.number);
        rising += usize::from(next > Some(line.number));
        steps += usize::from(next == Some(line.number + 1));
        padded += usize::from(is_padded(line.digits) && !line.is_word());
    }
    let counts_up =
        pairs > 0 && 2 * steps >= pairs || pairs >= CONVINCING && 10 * rising >= 9 * pairs;
    let sure = Vec::from_iter(rows.iter().filter_map(Row::line));
    let is_end = |code: &Code| code.is(Kind::End) || code.kind == Kind::End && !code.is_word;
    let is_shown = sure.iter().any(|line| line.is_sure || is_end(&line.body));
    let above = rows.iter().take_while(|row| row.numbered.is_none());
    let first = above.filter(is_plain).count() as u32 + 1;
    let counts_lines = plain.is_empty() || pairs > 1 && steps == pairs && all[0].number == first;
    let needs_none = |line: &&Numbered| needs_no_constant(&line.body, grammar);
    let is_likely = || rising == pairs && counts_lines && all.iter().any(needs_none);
    // In a printer strip a line may begin with a constant: `5  SIN  +`.
    let is_strip = plain.iter().any(|row| row.plain.whole.is_err());
    let has_label = matches!(sure[..], [first, ..] if first.body.kind == Kind::Label);
    let is_orderly = (2 * padded > all.len() || has_label) && (counts_up || !is_strip);
    sure.len().max(padded) > plain.len() && (is_orderly || counts_up && (is_shown || is_likely()))
}

/// A constant is seldom put before a number, a text, a recall or a jump.
fn needs_no_constant(code: &Code, grammar: &Grammar) -> bool {
    let first = grammar.first(code.text, false).ok();
    let operation = first.and_then(|(step, _)| step.instruction.operation());
    matches!(code.kind, Kind::Number | Kind::Text | Kind::LocalLabel)
        || matches!(operation, Some((Op::Rcl | Op::Gto, _)))
}

/// Code copied from a web page may bring its margin along: first 1 to n, then the n lines.
fn margin<'r, 'a>(program: &'r [Row<'a>]) -> Option<&'r [Row<'a>]> {
    let label = program.iter().position(|row| row.plain.is(Kind::Label))?;
    let count = program[..label].last()?.bare_integer()? as usize;
    let last = program.iter().rposition(|row| row.plain.whole.is_ok())?;
    let margin = &program[label.checked_sub(count)?..label];
    let counts = (margin.iter().zip(1..)).all(|(row, due)| row.bare_integer() == Some(due));
    (counts && count >= CONVINCING && last < label + count).then_some(margin)
}

fn drop_margins(rows: &mut Vec<Row>) {
    let programs = rows.split_inclusive(|row| row.plain.is(Kind::End));
    let margins = programs.filter_map(margin).flatten();
    let dropped = Vec::from_iter(margins.map(|row| row.plain.text.as_ptr()));
    rows.retain(|row| dropped.binary_search(&row.plain.text.as_ptr()).is_err());
}

/// A table pasted as text may have each cell on a line of its own: `01`, `LBL "A"`, `02`, ...
fn rejoin_table(rows: &mut Vec<Row>) {
    let label = rows.iter().position(|row| row.plain.is(Kind::Label));
    let first_code = rows.iter().position(|row| row.plain.whole.is_ok());
    let counts_from = |&start: &usize| {
        let has =
            |ahead, number| rows.get(start + ahead).and_then(Row::bare_integer) == Some(number);
        let (is_padded, has_label) = (is_padded(rows[start].plain.text), label == Some(start + 1));
        // A cell for a remark may come between.
        let has_second = is_padded && has_label && (has(2, 2) || has(3, 2));
        has(0, 1) && (has_second || (is_padded || has_label) && has(2, 2) && has(4, 3))
    };
    let starts = [first_code, label.and_then(|label| label.checked_sub(1))];
    if let Some(start) = starts.into_iter().flatten().find(counts_from) {
        let mut cells = rows.split_off(start).into_iter();
        while let Some(mut row) = cells.next() {
            if let Some(cell) = row.bare_integer().and_then(|_| cells.next()) {
                row.numbered = Numbered::new(row.plain.text, cell.plain);
                row.plain.whole = Err(Cause::OnlyLineNumber.at(row.plain.text));
            }
            rows.push(row);
        }
    }
}

/// Where the blank after each line number is lost, as in `02STO 01`, `035` is line 3 and a 5.
fn part_run_in_numbers(rows: &mut [Row], grammar: &Grammar) {
    let runs_in = |row: &Row| matches!(row.line(), Some(line) if !line.body.text.contains("LBL") && row.plain.text[line.digits.len()..].starts_with(char::is_alphabetic));
    if !rows.iter().any(runs_in) {
        return;
    }
    let mut due = String::new();
    for Row { plain, numbered } in rows {
        if let Some(rest) = plain.text.strip_prefix(&due)
            && let body = Code::new(rest, grammar)
            && body.whole.is_ok()
            && numbered.as_ref().is_none_or(|line| line.digits != due)
        {
            *numbered = Numbered::new(&plain.text[..due.len()], body).or(numbered.take());
        }
        if let Some(line) = numbered {
            due = format!("{:01$}", line.number + 1, line.digits.len());
        }
    }
}
