//! The display marks text with a raised T that nothing closes. Typists wrote it as `LBL 'AREA`,
//! `LBL^T AREA` or `LBL T^AREA`, and copies of the handbook have `LBLTAREA`.

use super::scan::{after_any, before};
use super::{Cause, Grammar};
use crate::text::Plain;

/// The line before and after `mark`, if a text or name may begin there.
fn split<'a>(line: &'a str, mark: &str, grammar: &Grammar) -> Option<(&'a str, &'a str)> {
    let code = line.trim_start_matches(
        |first| !matches!(first, 'A'..='Z' | 'a'..='z' | ';' | '@' | '#' | '"' | '\'' | '^'),
    );
    let after_jump = after_any(code, &["LBL", "GTO", "XEQ", "XROM"]);
    let rest = after_jump.unwrap_or(code);
    let rest = if mark == "T" { rest } else { rest.trim_start() };
    let name = rest.strip_prefix(mark).filter(|name| !name.is_empty())?;
    let head = before(line, rest);
    // A plain T opens a text only on a numbered line that has no other reading.
    let is_unknown =
        || matches!(grammar.whole(code), Err(fault) if fault.cause == Cause::UnknownName);
    let is_mark =
        mark != "T" || after_jump.is_some() || head.contains(char::is_numeric) && is_unknown();
    // A blank after `^T` or `T^` is not part of the text.
    let unspaced = name.strip_prefix(' ').filter(|_| mark.contains('^'));
    is_mark.then_some((head, unspaced.unwrap_or(name)))
}

/// The file with a raised T for each mark that stands for one, and a note if that is a plain T.
pub(super) fn restore(file: Plain, grammar: &Grammar) -> (Plain, Option<String>) {
    let text = file.text.trim_end();
    let marked = |mark| (text.lines()).filter_map(move |line| split(line, mark, grammar));
    let labels = |mark| marked(mark).filter(|(head, _)| head.contains("LBL"));
    // All but `^T` must show on a label, and no label may have quotes. An apostrophe must show
    // above the last line, which may be cut off.
    let is_used = |&mark: &&'static str| match mark {
        "^T" => text.contains(mark) && marked(mark).next().is_some(),
        _ if text.contains("LBL \"") => false,
        "'" => {
            labels(mark).any(|(_, name)| before(text, name).len() + name.len() < text.len())
                && marked(mark).all(|(_, name)| !name.contains(mark))
        }
        _ => labels(mark).next().is_some(),
    };
    let Some(mark) = ["^T", "T^", "'", "T"].into_iter().find(is_used) else {
        return (file, None);
    };
    let restored = |line: &str| match split(line, mark, grammar) {
        Some((head, name)) => format!("{head}ᵀ{name}"),
        None => line.to_owned(),
    };
    let file = file.map(&|part| part.split_inclusive('\n').map(restored).collect());
    let note = "took the T at the start of names and texts for the display's raised T";
    (file, (mark == "T").then(|| note.to_owned()))
}
