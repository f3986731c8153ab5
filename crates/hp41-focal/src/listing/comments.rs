//! The lines of a listing without its comments, ornament and directives.

use super::pattern;
use super::scan::{is_finished, is_marked, word};
use crate::error::offset;

/// The names that lines such as `.import 41cx` declare.
#[derive(Default)]
pub(super) struct Declared<'a> {
    /// The modules whose names the listing uses.
    pub imports: Vec<&'a str>,
    /// The machine code functions of the module that the listing is built into.
    pub locals: Vec<&'a str>,
}

/// Whether `line` is a directive. If so, its names are added to `declared`.
fn is_directive<'a>(line: &'a str, declared: &mut Declared<'a>) -> bool {
    let (keyword, rest) = word(line);
    let list = rest.split([';', '@']).next().unwrap_or(rest);
    let names = list.split([',', ' ', '\t']).filter(|name| !name.is_empty());
    match keyword.to_ascii_lowercase().as_str() {
        ".import" => declared.imports.extend(names),
        "import" if !is_finished(rest) => declared.imports.extend(names),
        ".local" => declared.locals.extend(names),
        // The others matter only to a linker.
        other => return [".export", ".extern", ".public", ".name", ".title"].contains(&other),
    }
    true
}

fn is_comment_or_ornament(line: &str) -> bool {
    match line.as_bytes() {
        // A printer strip opens with `PRP "NAME"`, and the HP-42S with `00 { 25-Byte Prgm }`.
        [b'P', b'R', b'P', b' ', b'"', name @ .., b'"'] => !name.contains(&b'"'),
        [.., b'}'] if line.contains("Prgm") => line
            .trim_start_matches(['0', ' ', '\t', '▸', '>'])
            .starts_with('{'),
        [b'(', inside @ .., b')'] => !inside.contains(&b')'),
        [b'R', b'E', b'M', b' ', ..] => true,
        [_, _, _, ..] if line.trim_matches(['-', '=', '*', '_', '~']).is_empty() => true,
        _ => is_finished(line) || is_marked(line),
    }
}

/// Where a `/*` opens a comment: not in a text, and not in another comment.
fn block_start(line: &str) -> Option<usize> {
    let at = line.find("/*")?;
    let is_in_text = line[..at].matches(['"', '“', '”']).count() % 2 == 1;
    (!is_in_text && !pattern!(r"^#|[;@'ᵀ\\]| #|//").is_match(&line[..=at])).then_some(at)
}

/// The lines that are not blank, comments, ornament or directives. A `/* */` parts a line in two.
pub(super) fn code_lines(text: &str) -> (Vec<&str>, Declared<'_>) {
    // Searching forwards is much faster, and few listings have such a comment.
    let last_end = text.contains("*/").then(|| text.rfind("*/")).flatten();
    let (mut lines, mut declared, mut comment_end) = (Vec::new(), Declared::default(), 0);
    for line in text.lines() {
        let (start, end) = (offset(text, line), offset(text, line) + line.len());
        while let Some(line) = text.get(start.max(comment_end)..end).map(str::trim) {
            let opening = last_end.and_then(|_| block_start(line));
            let inside = opening.map(|at| offset(text, line) + at + "/*".len());
            let Some(inside) = inside.filter(|&inside| Some(inside) <= last_end) else {
                lines.push(line);
                break;
            };
            lines.extend(opening.map(|at| line[..at].trim_end()));
            comment_end = inside + text[inside..].find("*/").unwrap_or(0) + "*/".len();
        }
    }
    lines.retain(|line| !is_comment_or_ornament(line));
    lines.retain(|line| !line.starts_with(['.', 'i', 'I']) || !is_directive(line, &mut declared));
    (lines, declared)
}
