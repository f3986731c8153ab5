//! Lines on which commas or semicolons part the instructions: `LBL "TWICE", 2, *, END`.

use super::scan::{DOUBLE_QUOTES, before, is_finished, is_quote};
use super::{Account, Cause, Code, Grammar, Kind, Row, is_ordinary};

fn has_spaced_commas(line: &str) -> bool {
    line.contains(", ") || line.ends_with(',')
}

/// The pieces of a line between separators. A comma in `1,5` or `XROM 25,47` is none.
fn pieces(line: &str, separator: char) -> Vec<&str> {
    let is_spaced = has_spaced_commas(line);
    let (mut pieces, mut start, mut in_quotes) = (Vec::new(), 0, false);
    for (at, mark) in line.match_indices(|mark| mark == ',' || mark == ';' || is_quote(mark)) {
        in_quotes ^= DOUBLE_QUOTES.contains(mark);
        let (piece, rest) = (&line[start..at], &line[at + mark.len()..]);
        let name = piece.trim_end_matches(char::is_numeric).as_bytes();
        let is_xrom =
            (name.last_chunk::<5>()).is_some_and(|end| end.eq_ignore_ascii_case(b"XROM "));
        let is_decimal = (is_spaced || piece.ends_with(' ')) && rest.starts_with(char::is_numeric);
        if in_quotes || mark == "," && (is_xrom || is_decimal) {
            continue;
        } else if mark.starts_with(separator) {
            pieces.push(piece.trim());
            start = at + 1;
        } else if mark == ";" {
            break;
        }
    }
    pieces.extend(Some(line[start..].trim()).filter(|last| !is_finished(last)));
    pieces
}

/// The pieces as rows, if the first and most of the others are instructions and not mere words.
fn list<'a>(line: &'a str, separator: char, grammar: &Grammar) -> Option<Vec<Row<'a>>> {
    let pieces = line.contains(separator).then(|| pieces(line, separator))?;
    let rows = Vec::from_iter(pieces.iter().map(|piece| Row::new(piece, grammar)));
    let is_numbered = rows.first()?.line().is_some();
    let is_code = |row: &&Row| match is_numbered {
        true => row.line().is_some(),
        false => row.plain.whole.is_ok() && !grammar.cases.stands_out(row.plain.text),
    };
    (is_code(&&rows[0]) && 2 * rows.iter().filter(is_code).count() > rows.len()).then_some(rows)
}

/// Numbers and words alone make no list: `1,000` is one number, `; 1; 2; 3` shows the stack, and
/// `RCL 01, TIME` may have a remark.
fn has_name(rows: &[Row]) -> bool {
    let is_name = |code: &Code| code.whole.is_ok() && code.has_name() && !is_ordinary(code.text);
    (rows.iter()).any(|row| is_name(&row.plain) || row.line().is_some())
}

/// The lines, with a line of its own for each instruction of a list.
pub(super) fn split<'a>(account: &mut Account<'a>, lines: &[&'a str]) -> Vec<&'a str> {
    let grammar = account.grammar;
    let lists = Vec::from_iter(lines.iter().map(|line| list(line, ';', &grammar)));
    // A semicolon begins a comment, unless that would hide the program's END.
    let ends = |rows: &Vec<Row>| matches!(&rows[..], [_, _, .., last] if last.code().is(Kind::End));
    let by_semicolons = lists.iter().flatten().any(ends);
    let with_names = lists.iter().flatten().filter(|rows| has_name(&rows[1..]));
    let is_common = 2 * with_names.count() > lines.len();
    let has_label = |line: &&str| line.to_ascii_uppercase().contains("LBL");
    let first = lines.iter().position(has_label).unwrap_or(0);
    let (mut split, mut by_commas) = (Vec::new(), false);
    for (index, (&line, by_semicolon)) in lines.iter().zip(lists).enumerate() {
        let by_comma = list(line, ',', &grammar).filter(|rows| {
            // Alone on its line, `2,` is a number with a decimal comma.
            let is_whole = Row::new(line, &grammar).code().whole.is_ok();
            let is_list = by_commas || has_name(&rows[1..]) || rows.len() != 2 && has_name(rows);
            index >= first && is_list && (!is_whole || by_commas && has_spaced_commas(line))
        });
        by_commas |= by_comma.is_some();
        if let Some(rows) = &by_semicolon
            && !by_semicolons
            && (rows.len() > 2 || is_common)
            && has_name(&rows[1..])
        {
            let doubtful = &line[before(line, rows[1].plain.text).len()..];
            account.refuse(Cause::PerhapsList, doubtful);
        }
        match by_semicolon.filter(|_| by_semicolons).or(by_comma) {
            Some(rows) => split.extend(rows.iter().map(|row| row.plain.text)),
            None => split.push(line),
        }
    }
    split
}
