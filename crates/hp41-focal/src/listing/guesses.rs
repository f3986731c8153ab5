//! Instructions whose spelling has a second reading. None is taken in silence.

use std::mem::discriminant;

use foldhash::HashSet;

use super::number::{Comma, is_grouped};
use super::operand::is_doubtful_name;
use super::scan::{RAISED_T, cells, is_quote};
use super::{Account, Cause, Entry, Grammar, Kind, pattern};
use crate::names::Found;
use crate::{Instruction, Op, Place, printable};

/// Notes the first guess at each kind of instruction, and refuses what needs more than a guess.
pub(super) fn check<'a>(account: &mut Account<'a>, programs: &[Vec<Entry<'a>>]) {
    let (grammar, entries) = (account.grammar, programs.iter().flatten());
    let (mut noted, mut labels, mut unquoted) = (Vec::new(), HashSet::default(), Vec::new());
    for entry in entries.clone() {
        let (at, Ok(instruction)) = (entry.at, &entry.read) else {
            continue;
        };
        match instruction {
            Instruction::GlobalLabel { name, .. } => _ = labels.insert(name),
            _ if at.contains(is_quote) => {}
            Instruction::GotoGlobal(to) | Instruction::XeqGlobal(to) => unquoted.push((at, to)),
            _ => {}
        }
        // A gap is noted once for the whole file.
        let spelled = spelling(at, instruction, &grammar);
        let spaced = gap(at, instruction, &grammar);
        for (kind, reading) in [(Some(discriminant(instruction)), spelled), (None, spaced)] {
            if let Some(reading) = reading
                && !noted.contains(&kind)
            {
                let (at, line) = (printable(at), Place::of(account.text, at).line);
                (account.notes).push(format!("took `{at}` on line {line} for {reading}"));
                noted.push(kind);
            }
        }
    }
    for (at, name) in unquoted {
        if !labels.contains(name) && is_doubtful_name(&name.to_string()) {
            account.refuse(Cause::PerhapsLabel, at);
        }
    }
    // A spreadsheet may have put every line in quotes.
    let is_cell = |line: &Entry| {
        line.kind == Kind::Text && grammar.whole(line.at.trim_matches(is_quote)).is_ok()
    };
    let mut lines = entries.filter(|line| line.kind != Kind::Number);
    if lines.clone().all(is_cell)
        && let (Some(first), Some(_)) = (lines.next(), lines.next())
    {
        account.refuse(Cause::PerhapsCell, first.at);
    }
}

/// What `written` was taken for, if it may mean something else.
fn spelling(written: &str, instruction: &Instruction, grammar: &Grammar) -> Option<String> {
    match instruction {
        Instruction::Number(_) if grammar.comma != Comma::Decimal && written.contains(',') => {
            let unsigned = written.trim_start_matches('-');
            let mantissa = unsigned.split([' ', 'E', 'e']).next()?;
            let reason = match grammar.comma {
                Comma::Thousands => ", as other numbers have a decimal point",
                _ => "",
            };
            let is_doubtful = mantissa.matches([',', '.']).eq([","]) && is_grouped(mantissa, ',');
            is_doubtful.then(|| format!("{instruction}{reason}"))
        }
        Instruction::Text(_) if written.starts_with("\"~") => Some(
            "a text that begins with Σ, which has the code of `~`; to append, write >\"TEXT\""
                .into(),
        ),
        Instruction::Xrom(xrom) => {
            let open = written.trim_end_matches(is_quote);
            let name = open.rsplit(|mark| mark == ' ' || is_quote(mark)).next()?;
            let Found::Candidates(found) = grammar.names.find(name, true) else {
                return None;
            };
            let (_, module) = found.iter().find(|found| found.0 == *xrom)?;
            let module = module.to_uppercase();
            Some(format!("{instruction} of the module {module}"))
        }
        Instruction::Postfix(op @ (Op::Lbl | Op::Gto | Op::Xeq), label) if !label.is_indirect() => {
            let (op, letter) = (op.name(), label.letter()?);
            let capital = letter.to_ascii_uppercase();
            match letter {
                'a'..='e' if written.starts_with(char::is_lowercase) => {
                    Some(format!("label {letter}, which is not label {capital}"))
                }
                'A'..='J' | 'a'..='e' => None,
                _ => Some(format!(
                    "a synthetic local label; a global one is {op} \"{letter}\""
                )),
            }
        }
        _ => None,
    }
}

/// What follows a gap may be a remark, `* LBL 01` and `5 E` may be two instructions, and the blanks
/// in a wrapped text may be a margin.
fn gap(written: &str, instruction: &Instruction, grammar: &Grammar) -> Option<String> {
    let has_gap = written.contains("  ") || written.contains('\t');
    let is_open = has_gap && !written.contains(|mark| is_quote(mark) && !RAISED_T.contains(mark));
    let may_be_odd =
        written.contains([' ', '\n']) && !matches!(written.as_bytes(), [b'F'..=b'Z', ..]);
    let is_odd = may_be_odd && pattern!(r#"^[-+*/E] |\d [Ee]$|".*\n\s"#).is_match(written);
    (is_odd || is_open && grammar.whole(cells(written).next()?).is_ok())
        .then(|| format!("the one instruction {instruction}"))
}
