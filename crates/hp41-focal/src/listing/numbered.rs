//! A listing with line numbers. The numbers tell the program from the words around it.

use super::remarks::{has_lower_case, is_prose, is_remark, is_slip, split_remark};
use super::scan::{has_wide_gap, is_finished};
use super::{
    Account, Cause, Doubt, Grammar, Kind, Numbered, Row, Step, Steps, is_ordinary, is_padded,
};

/// How many rows away the next line number is looked for.
const NEARBY: usize = 60;

pub(super) fn read<'a>(account: &mut Account<'a>, rows: &[Row<'a>]) {
    let grammar = account.grammar;
    // `5  ENTER` has a remark only where the listing has a column of them.
    let lines = rows.iter().flat_map(|row| &row.numbered);
    let has_remarks =
        (lines.filter_map(|line| split_remark(&line.body, &grammar))).any(|(_, rest)| {
            is_ordinary(rest.trim_start()) || rest.contains("LBL") || grammar.several(rest).is_err()
        });
    let (mut is_open, mut last) = (false, None);
    for (index, row) in rows.iter().enumerate() {
        let below = &rows[index + 1..rows.len().min(index + 1 + NEARBY)];
        let next = below.iter().find_map(Row::number);
        // Below `Example:` come keys to press, if the listing has no END.
        let introduces =
            row.plain.text.ends_with(':') && row.plain.text.starts_with(char::is_alphabetic);
        is_open &= !introduces || next.is_some() || below.iter().any(|row| row.plain.is(Kind::End));
        if !is_open && !opens(row, below, last, &grammar) {
            continue;
        }
        match &row.numbered {
            Some(line) if !is_open || is_line_number(row, line, last, next) => {
                let steps = numbered_line(line, next, has_remarks, &grammar);
                account.take(Some(line), line.body.text, steps);
                last = Some(line.number);
            }
            _ => other_line(account, row, last.filter(|_| is_open), next),
        }
        is_open = account.is_open();
    }
}

/// Whether a program may begin here, sound or not. `last` is the last line number above.
fn opens(row: &Row, below: &[Row], last: Option<u32>, grammar: &Grammar) -> bool {
    let mut distances = below.iter().zip(1..);
    let next = distances.find_map(|(row, distance)| Some((row.number()?, distance)));
    let leads_up = next.is_some_and(|(next, distance)| next > distance);
    match &row.numbered {
        Some(line) if line.number == 0 => row.line().is_some(),
        Some(line) if line.is_sure || next.is_some_and(|(next, _)| next == line.number + 1) => true,
        Some(line) => {
            (row.line().is_some() || next.is_some() && line.body.whole.is_ok() && !line.is_word())
                && last.map_or(next.is_none() || leads_up, |last| line.number == last + 1)
        }
        None if row.plain.is(Kind::Label) => {
            last.is_some()
                || below.iter().take(2).all(|row| row.code().is_code())
                || matches!(next, Some((_, 1)))
        }
        None if row.plain.whole.is_ok() => {
            leads_up || row.plain.is(Kind::Null) || last.or(next.map(|next| next.0)).is_none()
        }
        None => {
            leads_up
                && matches!(next, Some((_, 1)))
                && (row.plain.text.contains("LBL") || is_slip(&row.plain, grammar))
        }
    }
}

/// `1 E3` may be line 1, and `3 registers are used` may be line 3, if that is their turn.
fn is_line_number(row: &Row, line: &Numbered, last: Option<u32>, next: Option<u32>) -> bool {
    let in_turn = last.is_none_or(|last| line.number == last + 1) || next == Some(line.number + 1);
    let in_order = last < Some(line.number) && Some(line.number) < next;
    let is_no_remark = || line.body.is_code() || !is_prose(line.body.text);
    in_turn || in_order || is_padded(line.digits) || row.plain.whole.is_err() && is_no_remark()
}

fn numbered_line<'a>(
    line: &Numbered<'a>,
    next: Option<u32>,
    has_remarks: bool,
    grammar: &Grammar,
) -> Steps<'a> {
    let (text, rest) = (line.body.text, line.body.rest);
    let is_word = |step: &Step| {
        grammar.cases.is_remark_word(step.at)
            || rest.is_some_and(has_wide_gap) && is_ordinary(step.at)
    };
    // Only the next line number shows whether more instructions follow.
    let fills_gap = |steps: &[Step]| {
        next == Some(line.number + steps.len() as u32) && !steps.iter().skip(1).any(is_word)
    };
    let step = match (split_remark(&line.body, grammar), &line.body.whole) {
        (Some((step, rest)), _) if !is_finished(rest) && is_remark(text, rest, grammar) => step,
        (_, Ok(step)) => step.clone(),
        _ if let Ok(steps) = grammar.several(text)
            && fills_gap(&steps) =>
        {
            return Ok(steps);
        }
        (Some((step, _)), _) if has_remarks => step,
        (_, Err(fault)) => match grammar.first(text, true) {
            Ok((step, rest)) if rest.starts_with(' ') && is_prose(rest) => step,
            _ => return Err(*fault),
        },
    };
    Ok(vec![step])
}

/// A line without a number: an instruction put in later, or a page's heading.
fn other_line<'a>(account: &mut Account<'a>, row: &Row<'a>, last: Option<u32>, next: Option<u32>) {
    let (grammar, code, text) = (account.grammar, &row.plain, row.plain.text);
    let (due, is_last) = (last.map(|last| last + 1), next <= Some(1));
    let none_missing = is_last || next == due;
    let above = account.entries.last().and_then(|entry| entry.number);
    let follows_number = last.is_some() && above.is_some();
    let is_extra = none_missing && follows_number;
    let is_closing = code.is(Kind::End) && next.is_none();
    let is_word = code.is_word && !is_closing;
    let may_be_heading =
        !is_closing && is_ordinary(text) || grammar.cases.differs(text) && next.is_some();
    // A lone word in capitals is more likely a function that was put in later.
    let is_name = text.starts_with(char::is_alphabetic)
        && !text.contains(char::is_whitespace)
        && !has_lower_case(text);
    let steps = match (&code.whole, row.bare_integer()) {
        _ if is_word && none_missing && next.is_some() && !is_slip(code, &grammar) => return,
        (Ok(_), _) if is_word || is_extra && may_be_heading => Err(Cause::PerhapsRemark.at(text)),
        (Ok(_), number @ Some(_)) if number == due && next != due || is_extra && next.is_some() => {
            Err(Cause::OnlyLineNumber.at(text))
        }
        (Ok(step), _) => Ok(vec![step.clone()]),
        (Err(fault), _) => match grammar.several(text) {
            Ok(steps) if !is_word && (!none_missing || next.is_none() && !follows_number) => {
                Ok(steps)
            }
            _ if none_missing && !is_name && !is_slip(code, &grammar) => return,
            _ => Err(*fault),
        },
    };
    // No later line number will show that this line is one too many.
    if is_last && follows_number && !code.is(Kind::End) && !code.is(Kind::Null) {
        account.doubt(Doubt::Taken, text);
    }
    account.take(None, text, steps);
}
