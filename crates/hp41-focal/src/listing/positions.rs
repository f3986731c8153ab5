//! Checking each line of a program against its line number and its place on the page.

use super::scan::{after_any, before, is_finished, is_marked, is_quote};
use super::{Account, Cause, Doubt, Entry, Kind, is_ordinary, is_padded};
use crate::error::offset;

/// Enters the faults of the programs.
pub(super) fn check<'a>(account: &mut Account<'a>, programs: &[Vec<Entry<'a>>]) {
    let mut continued = None;
    for (index, program) in programs.iter().enumerate() {
        let faults = program.iter().filter_map(|entry| entry.read.as_ref().err());
        account.faults.extend(faults);
        let lines = Vec::from_iter(program.iter().filter(|entry| entry.kind != Kind::Null));
        if account.faults.is_empty() && !lines.is_empty() {
            check_numbers(account, &lines, continued);
            let next = programs.get(index + 1).map(|next| &next[0]);
            check_places(account, &lines, next);
            account.notes.extend(margin_note(&lines));
        }
        continued = lines.last().and_then(|entry| entry.number);
    }
}

/// Notes line numbers that do not count the lines, and refuses one that looks like a constant.
/// `continued` is the last of the program before.
fn check_numbers<'a>(account: &mut Account<'a>, lines: &[&Entry<'a>], continued: Option<u32>) {
    let has_zeros = lines.iter().any(|line| is_padded(line.digits));
    // A table of registers may stand right above a program that has no label and no numbers.
    let numbered = lines.iter().filter(|line| line.number.is_some());
    if numbered.clone().count() < lines.len() && numbered.clone().all(|line| is_ordinary(line.at)) {
        numbered.for_each(|line| account.doubt(Doubt::Taken, line.at));
    }
    let (mut last, mut place) = (None, 0);
    let stretches = lines.split_inclusive(|line| line.number.is_some());
    let mut stretches = stretches.peekable();
    while let Some([unnumbered @ .., line]) = stretches.next()
        && let Some(number) = line.number
    {
        let due = last.unwrap_or(0) + unnumbered.len() as u32 + 1;
        let next = stretches.peek().and_then(|lines| lines.last()?.number);
        let (fell, goes_on) = (Some(number) < last, next.is_none_or(|next| next > number));
        let is_mistyped = next == Some(due + 1);
        let starts_anew = next == Some(number + 1) && number > 1 && place > 1;
        let is_stray = fell || next > last && next < Some(number);
        let may_be_constant = match line.digits.len() {
            1 if has_zeros => number != due || !goes_on,
            _ => is_stray && !is_mistyped && !starts_anew,
        };
        let is_word = || {
            line.kind != Kind::End && account.grammar.cases.is_remark_word(line.at)
                || fell && is_ordinary(line.at)
        };
        // The lines for which the numbers leave no room.
        let surplus = last.map_or(0, |_| due.saturating_sub(number) as usize);
        let words = Vec::from_iter(unnumbered.iter().filter(|entry| is_ordinary(entry.at)));
        if may_be_constant && !line.is_sure {
            account.refuse(Cause::PerhapsLineNumber, line.digits);
        } else if (last.is_some() && number != due || !goes_on) && is_word() {
            account.refuse(Cause::PerhapsRemark, line.at);
        } else if surplus > 0 && surplus == words.len() {
            account.refuse(Cause::PerhapsRemark, words[0].at);
        } else if number > due && (last.is_some() || Some(number - due) != continued) {
            account.doubt(Doubt::Skip, line.digits);
        } else if surplus > 0 && surplus == unnumbered.len() {
            (unnumbered.iter()).for_each(|entry| account.doubt(Doubt::Taken, entry.at));
        } else if surplus > 0 || number < due && !unnumbered.is_empty() {
            account.doubt(Doubt::Behind, line.digits);
        } else if has_zeros && line.digits.len() == 1 && next.is_none() {
            account.doubt(Doubt::Unpadded, line.digits);
        }
        (place, last) = (place + 1, Some(if is_mistyped { due } else { number }));
    }
}

/// Notes or refuses lines without a number that stand where titles and remarks do. `next` is the
/// first line of the next program.
fn check_places<'a>(account: &mut Account<'a>, lines: &[&Entry<'a>], next: Option<&Entry>) {
    let (text, cases) = (account.text, account.grammar.cases);
    let first = |kind| lines.iter().position(|line| line.kind == kind);
    let label = first(Kind::Label).unwrap_or(0);
    let name = lines[label].at.split(is_quote).nth(1);
    let has_title = first(Kind::LocalLabel).is_none_or(|local| local >= label);
    // A heading `End` would cut a program in two, or make an empty one.
    let may_be_cut = lines.len() == 1 || next.is_some_and(|next| next.kind != Kind::Label);
    // Whether a blank line or an ornament is above each line, and below the last.
    let inner = (lines.windows(2)).map(|pair| is_parted(between(text, pair[0].at, pair[1].digits)));
    let parted: Vec<bool> = [true].into_iter().chain(inner).chain([true]).collect();
    let is_single_spaced = 2 * parted.iter().filter(|&&parted| parted).count() <= parted.len() + 2;
    let is_strip = label > 1 && !between(text, lines[0].at, lines[1].at).contains('\n');
    // Labels and END may stand in the margin, so the other lines show how far code is indented.
    let in_margin = [Kind::Label, Kind::LocalLabel, Kind::End];
    let others = lines.iter().filter(|line| !in_margin.contains(&line.kind));
    let code_column = others.map(|line| indent(text, line.at)).min().unwrap_or(0);
    let unnumbered = (0..).zip(lines).filter(|(_, line)| line.number.is_none());
    for (index, line) in unnumbered {
        let (at, is_title) = (line.at, index < label && has_title);
        let is_heading = is_title
            && parted[label]
            && !is_strip
            && (line.kind == Kind::Call || line.is_word_or_number());
        let is_apart = is_single_spaced && parted[index] && parted[index + 1] && lines.len() > 1;
        // RTN is no word, and often stands above a dividing line.
        let is_name = at.chars().all(char::is_alphabetic) && !at.eq_ignore_ascii_case("RTN");
        let is_set_off =
            (is_name || line.is_word_or_number()) && (is_apart || is_set_as_heading(text, at));
        // In lower case nothing tells `time` the heading from the function.
        let is_word = is_ordinary(at) && (cases.has_lower() || at.starts_with(char::is_lowercase));
        let is_inset = || indent(text, at) > code_column || is_ordinary(at);
        if line.kind == Kind::End {
            if may_be_cut && cases.stands_out(at) {
                account.refuse(Cause::PerhapsRemark, at);
            } else if may_be_cut && is_word {
                account.doubt(Doubt::Taken, at);
            }
        } else if is_title && name == Some(at)
            || is_heading && is_single_spaced
            || index > 0 && continues_remark(text, lines[index - 1].at, at) && is_inset()
        {
            account.refuse(Cause::PerhapsRemark, at);
        } else if is_title || is_word || is_set_off || is_padded(at) || cases.differs(at) {
            account.doubt(Doubt::Taken, at);
        }
    }
}

/// Numbers that count the other lines may be line numbers, in a margin or between the lines.
fn margin_note(lines: &[&Entry]) -> Option<String> {
    let count = lines.len() / 2;
    let counts = |step: usize| (0..count).all(|at| lines[at * step].at.parse() == Ok(at + 1));
    (count > 2 && lines[0].number.is_none() && (counts(1) || counts(2)))
        .then(|| format!("took 1 to {count} for numbers; remove them if they are line numbers"))
}

/// The text after `first` and before `second`. There is none if `second` is in an earlier column.
fn between<'a>(text: &'a str, first: &str, second: &str) -> &'a str {
    let start = offset(text, first) + first.len();
    text.get(start..offset(text, second)).unwrap_or_default()
}

fn is_parted(between: &str) -> bool {
    let is_blank = |line: &str| line.ends_with('\n') && !line.contains(char::is_alphanumeric);
    between.len() > 1 && between.split_inclusive('\n').skip(1).any(is_blank)
}

/// Whether `at` is underlined, or stands in the margin above indented code.
fn is_set_as_heading(text: &str, at: &str) -> bool {
    let rest = text[offset(text, at) + at.len()..].trim_start_matches(' ');
    let below = rest.strip_prefix('\n').and_then(|rest| rest.lines().next());
    let below = below.unwrap_or_default();
    let is_indented = below.starts_with([' ', '\t']) && !is_finished(below);
    after_any(below, &["---", "=="]).is_some() || is_indented && before(text, at).ends_with('\n')
}

/// How far the blanks before `at` reach.
fn indent(text: &str, at: &str) -> usize {
    let head = before(text, at);
    let blanks = &head[head.trim_end_matches([' ', '\t']).len()..];
    blanks.len() + 7 * blanks.matches('\t').count()
}

/// Whether `at` is indented to the column of an unmarked remark that follows `above`.
fn continues_remark(text: &str, above: &str, at: &str) -> bool {
    let remark = between(text, above, at).split_once('\n');
    remark.is_some_and(|(remark, _)| !is_finished(remark) && !is_marked(remark))
        && indent(text, at) > indent(text, above) + above.len()
}
