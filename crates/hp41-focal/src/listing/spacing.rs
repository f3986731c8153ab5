//! Whether what follows an instruction on an unnumbered line is more instructions or a remark.

use super::remarks::{has_lower_case, is_remark, split_remark};
use super::scan::{before, blanks, cells, has_gap, has_wide_gap, is_finished, is_marked};
use super::{Account, Cause, Code, Grammar, Kind, Row, Step, Steps, is_ordinary};

#[derive(Clone, Copy)]
pub(super) struct Spacing<'g> {
    /// Whether lines hold several instructions, so that `2 *` is no surprise.
    pub several: bool,
    /// The wide gap that parts instructions, if one does. Any other sets a column apart.
    wide_gap: Option<&'g str>,
}

/// The gap that parts a line evenly into instructions, of which three or more are no mere words.
fn even_gap<'a>(code: &Code<'a>, grammar: &Grammar) -> Option<&'a str> {
    let gap = blanks(code.rest.filter(|rest| has_gap(rest))?);
    let steps = grammar.several(code.text).ok()?;
    let is_even = |step: &Step| {
        let head = before(code.text, step.at).strip_suffix(gap);
        head.is_some_and(|head| !head.ends_with(char::is_whitespace))
    };
    let is_clear = |step: &&Step| step.kind() == Kind::End || !is_ordinary(step.at);
    (steps.iter().filter(is_clear).count() > 2 && steps[1..].iter().all(is_even)).then_some(gap)
}

impl<'g> Spacing<'g> {
    /// What the rows of the programs show.
    pub fn of(rows: &[Row<'g>], account: &mut Account) -> Self {
        let grammar = &account.grammar;
        let rows = Vec::from_iter(rows.iter().filter(|row| row.plain.whole.is_err()));
        let mut gaps = rows.iter().filter_map(|row| even_gap(&row.plain, grammar));
        let (mut several, wide_gap) = (true, gaps.find(|gap| has_wide_gap(gap)));
        let is_sign = |step: &Step| matches!(step.at, "+" | "-" | "*" | "/" | "%");
        let is_word = |step: &Step| is_ordinary(step.at) || grammar.cases.stands_out(step.at);
        let (mut has_remarks, mut pairs, mut longer) = (false, 0, 0);
        for row in rows {
            let text = row.plain.text;
            let (steps, rest) = Self { several, wide_gap }.leading(&row.plain, grammar);
            let has_remark = !is_finished(rest) && is_remark(text, rest, grammar);
            has_remarks |= has_remark && !is_marked(rest);
            // A single `STO 01 02` may be a slip, `* * *` an ornament and `- 5` a bullet.
            match &steps[..] {
                _ if !is_finished(rest) && !has_remark => {}
                _ if even_gap(&row.plain, grammar).is_some() => longer += steps.len(),
                [first, ..] if is_sign(first) && (steps.len() < 3 || !text.contains("  ")) => {}
                [_, others @ ..] if others.iter().all(is_word) || steps.iter().all(is_sign) => {}
                [_, sign, word] if is_sign(sign) && is_word(word) => {}
                [_, _] if row.numbered.is_some() => {}
                [_, last] if last.kind() == Kind::Number && !text.contains("  ") => pairs += 1,
                [_, _] => pairs += 2,
                _ => longer += steps.len(),
            }
        }
        several = longer > 0 || pairs >= 2 && !has_remarks;
        let note = "read the instructions of each line across, and not in columns";
        account.notes.extend(wide_gap.map(|_| note.to_owned()));
        Self { several, wide_gap }
    }

    /// The instructions that `code` begins with, up to a column or a word of a remark.
    fn leading<'a>(self, code: &Code<'a>, grammar: &Grammar) -> (Vec<Step<'a>>, &'a str) {
        let (mut steps, mut rest) = (Vec::new(), code.text);
        let wide_gap = (self.wide_gap).map(|usual| even_gap(code, grammar).unwrap_or(usual));
        while !is_finished(rest)
            && (!has_wide_gap(rest) || wide_gap == Some(blanks(rest)))
            && let Ok((step, after)) = grammar.first(rest.trim_start(), false)
            && (steps.is_empty() || !grammar.cases.is_remark_word(step.at))
        {
            steps.push(step);
            rest = after;
        }
        (steps, rest)
    }

    /// The instructions of one line. A remark after them is left out.
    pub fn read<'a>(self, code: &Code<'a>, grammar: &Grammar) -> Steps<'a> {
        let (text, whole) = (code.text, code.whole.clone());
        // Two blanks part the instructions of a printer strip: `1  E3`, `HMS  +`.
        let is_strip = text.contains("  ") || text.contains('\t');
        if !is_strip && whole.is_ok() {
            return Ok(vec![whole?]);
        }
        let (steps, rest) = self.leading(code, grammar);
        let has_several = self.several && steps.len() > 1 && (whole.is_err() || is_strip);
        // There, words with instructions after them are misspelled instructions.
        let is_code = |cell| !has_lower_case(cell) && grammar.whole(cell).is_ok();
        let is_slip = self.several
            && !has_wide_gap(rest)
            && (!has_lower_case(rest) || cells(rest).any(is_code));
        let ends_well = |rest| is_marked(rest) || !is_slip && is_remark(text, rest, grammar);
        let has_label = code.kind == Kind::Label;
        let are_alike = steps.iter().all(|step| step.kind() == code.kind);
        let has_ends = code.kind == Kind::End && steps.len() > 2;
        let is_divided = |sign| {
            steps.len() % 2 == 1 && steps.iter().skip(1).step_by(2).all(|step| step.at == sign)
        };
        let may_be_divided = has_several && !is_strip && (steps.len() > 5 || has_label);
        let single =
            split_remark(code, grammar).filter(|(_, rest)| !has_several && ends_well(rest));
        match (&steps[..], single.map(|(step, _)| step).map_or(whole, Ok)) {
            ([_, second, ..], _) if is_strip && are_alike && (has_label || has_ends) => {
                Err(Cause::SideBySide.at(second.at))
            }
            _ if may_be_divided && (is_divided("/") || is_divided("-")) => {
                Err(Cause::PerhapsDivider.at(steps[1].at))
            }
            _ if has_several && (is_finished(rest) || ends_well(rest)) => Ok(steps),
            (_, Ok(step)) => Ok(vec![step]),
            (_, Err(fault)) => Err(match grammar.several(rest) {
                Ok(_) if !is_finished(rest) => Cause::PerhapsRemark.at(rest.trim()),
                Err(later) if self.several && !steps.is_empty() => later,
                _ => fault,
            }),
        }
    }
}
