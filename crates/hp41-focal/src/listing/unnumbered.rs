//! A listing in which few lines have a line number, or none.

use super::remarks::{is_prose, is_slip};
use super::scan::{has_gap, is_quote, word};
use super::spacing::Spacing;
use super::{Account, Cause, Code, Grammar, Kind, Row, is_padded};

/// With `may_be_numbered`, a number at the start of a line may still be a line number.
pub(super) fn read<'a>(account: &mut Account<'a>, rows: &[Row<'a>], may_be_numbered: bool) {
    let first = rows.iter().position(|row| row.code().kind == Kind::Label);
    let last_edge = rows.iter().rposition(is_edge);
    let end = last_edge.filter(|&at| rows[at].code().is(Kind::End));
    let code = rows.get(first.unwrap_or(0)..end.map_or(rows.len(), |end| end + 1));
    let mut spacing = Spacing::of(code.unwrap_or(rows), account);
    spacing.several |= !may_be_numbered;
    let mut rest = &rows[title_rows(rows, &account.grammar)..];
    while !rest.is_empty() {
        rest = read_program(account, rest, spacing, may_be_numbered);
        // The rows below the last program are read all the same, and left out later.
        if rest.iter().any(is_edge) {
            rest = &rest[title_rows(rest, &account.grammar)..];
        }
    }
}

/// Reads up to an END, and gives the rows below it.
fn read_program<'a, 'r>(
    account: &mut Account<'a>,
    rows: &'r [Row<'a>],
    spacing: Spacing,
    may_be_numbered: bool,
) -> &'r [Row<'a>] {
    let cases = account.grammar.cases;
    // The number of the last line, and whether labels or other lines have had numbers.
    let (mut last, mut has_numbers, mut numbers_any_line) = (0, false, false);
    for (index, row) in rows.iter().enumerate() {
        let (taken, below) = (account.entries.len(), rows.get(index + 1));
        // In a printer strip, two blanks part a constant from the next instruction.
        let is_strip = spacing.several && !numbers_any_line;
        let line = row.line().filter(|line| {
            let is_constant =
                !is_padded(line.digits) && has_gap(&row.plain.text[line.digits.len()..]);
            may_be_numbered && !(is_strip && is_constant)
        });
        let number = line.filter(|line| {
            let is_due = line.number == last + 1;
            let next = below.and_then(Row::line).map(|below| below.number);
            let leads_on = line.number > last && next == Some(line.number + 1);
            match line.body.kind {
                _ if line.is_sure => true,
                Kind::LocalLabel => has_numbers || is_due && !spacing.several,
                _ if spacing.several => is_due && numbers_any_line,
                _ => has_numbers && (is_due || leads_on),
            }
        });
        let code = number.map_or(&row.plain, |line| &line.body);
        let is_closing = last > 0
            && code.is(Kind::End)
            && below.is_none_or(|below| below.plain.whole.is_err() || below.plain.is(Kind::Label));
        let has_zero = matches!(&row.numbered, Some(line) if is_padded(line.digits));
        let is_in_table = may_be_numbered && line.is_none() && has_zero;
        let rest = code.rest.filter(|_| code.kind != Kind::End).map(str::trim);
        let has_end = rest == Some("END") || rest == Some("end") && cases.has_lower();
        let is_last = || !rows[index + 1..].iter().any(|row| row.code().has_name());
        let steps = match (line, spacing.read(code, &account.grammar)) {
            (Some(line), _)
                if number.is_none() && (!is_strip || line.body.kind == Kind::LocalLabel) =>
            {
                Err(Cause::PerhapsLineNumber.at(line.digits))
            }
            // `10 E3` may be line 10.
            (None, _)
                if numbers_any_line && row.number() == Some(last + 1) && code.is(Kind::Number) =>
            {
                Err(Cause::PerhapsLineNumber.at(word(code.text).0))
            }
            _ if is_in_table && code.whole.is_err() => Err(Cause::PerhapsRemark.at(code.text)),
            (_, Ok(_)) if code.is_word && !is_closing => Err(Cause::PerhapsRemark.at(code.text)),
            // If nothing follows `+  END`, it does not matter whether that END is a remark.
            (_, Err(_)) if has_end && is_last() => account.grammar.several(code.text),
            (_, steps) => steps,
        };
        account.take(number, code.text, steps);
        if let Some(line) = number {
            (last, has_numbers) = (line.number.saturating_sub(1), true);
            numbers_any_line |= !matches!(line.body.kind, Kind::Label | Kind::LocalLabel);
        }
        last += (account.entries.len() - taken) as u32;
        if !account.is_open() {
            return &rows[index + 1..];
        }
    }
    &[]
}

/// Whether the row begins with a global label or an END.
fn is_edge(row: &Row) -> bool {
    let code = row.code();
    code.kind == Kind::Label || code.kind == Kind::End && (!code.is_word || code.whole.is_ok())
}

/// How many of `rows` are a title. Above a global label anything may be, unless it looks like a
/// misspelled instruction. Elsewhere it must read like words.
fn title_rows(rows: &[Row], grammar: &Grammar) -> usize {
    let (above, below) = rows.split_at(rows.iter().position(is_edge).unwrap_or(rows.len()));
    let edge = below.first().map(Row::code);
    let label = edge.filter(|code| code.kind == Kind::Label);
    let is_code = |row: &Row| match &row.numbered {
        Some(line) if line.is_word() => false,
        Some(line) if is_padded(line.digits) && line.body.is_code() => true,
        _ => row.plain.is_all_code(grammar),
    };
    let is_words = |row: &&Row| row.plain.whole.is_err() && is_prose(row.plain.text);
    // A page of words has the odd line that passes for an instruction. But a program may have
    // lines above its label. A year or an `XEQ "NAME"` is not one.
    if label.is_some() && 2 * above.iter().filter(is_words).count() > above.len() {
        let is_line =
            |code: &Code| code.whole.is_ok() && !code.is(Kind::Number) && !code.is(Kind::Call);
        let stays = |row: &&Row| is_code(row) && is_line(&row.plain);
        return above.len() - above.iter().rev().take_while(stays).count();
    }
    let count = above.iter().position(is_code).unwrap_or(above.len());
    let name = label.and_then(|label| label.text.split(is_quote).nth(1));
    let is_title = |Row { plain, .. }: &&Row| {
        let counts_bytes = plain.text.to_ascii_uppercase().contains("BYTES");
        let is_words =
            is_prose(plain.text) || counts_bytes || !plain.text.contains(char::is_alphanumeric);
        // With no label below, `"HELLO" greets the user` may well be the program's first line.
        let may_be_line = match plain.kind {
            Kind::Unreadable => false,
            Kind::Number => !counts_bytes,
            _ => !word(plain.text).0.contains(char::is_lowercase),
        };
        let fits = match label {
            Some(_) => is_words || count == above.len(),
            None => is_words && !may_be_line,
        };
        fits && !is_slip(plain, grammar)
            || name.is_some_and(|name| name.eq_ignore_ascii_case(plain.text))
    };
    above[..count].iter().take_while(is_title).count()
}
