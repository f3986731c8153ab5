//! What mail, forums, spreadsheets and compilers put around a listing. Lines keep their numbers.

use super::{Plain, pattern};

const BULLETS: [char; 7] = ['>', '-', '*', '+', '•', '◦', '·'];
/// How often a mail may have been quoted again.
const MOST_LAYERS: usize = 5;

/// The file without what stands around each line. Its code blocks show that, if they hold a listing.
pub(super) fn remove(mut file: Plain) -> Plain {
    let each_line = |file: &Plain, change: &dyn Fn(&str) -> String| {
        file.map(&|part| Vec::from_iter(part.split('\n').map(change)).join("\n"))
    };
    for _ in 0..MOST_LAYERS {
        let shows = |block: &&str| has_label_or_end(block) || row_number(block.trim()).is_some();
        let sample = String::from_iter(file.blocks().filter(shows));
        let text = match sample.is_empty() {
            true => &file.text,
            false => &sample,
        };
        let lines = Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty()));
        let rows = (lines.iter()).filter(|line| matches!(line.as_bytes(), [b'|', .., b'|']));
        let is_first_row = |row: &&str| pattern!(r#"(?i)^\| *0*1 *\| *\W?LBL ""#).is_match(row);
        let is_source = |line: &&str| line.starts_with(char::is_numeric) && line.ends_with(" RPN");
        if text.contains(" .section RPN") && lines.iter().any(is_source) {
            return each_line(&file, &compiler_source);
        } else if let Some(bullet) = BULLETS.into_iter().find(|&mark| has_bullets(&lines, mark)) {
            let is_mail = bullet == '>' && lines.iter().all(|line| line.starts_with('>'));
            let count = |line: &str| usize::from(is_item(line.trim(), bullet, is_mail));
            file = each_line(&file, &|line| line.replacen(bullet, " ", count(line)));
        } else if rows.clone().any(is_first_row) || 2 * rows.count() > lines.len() {
            let edges = pattern!(r"^\s*\|(\s|\b)|\|\s*$");
            let cells = |line: &str| edges.replace_all(line, "").replace(" | ", " \t ");
            return each_line(&file, &cells);
        } else if let Some(cells) = spreadsheet(text, &lines) {
            return each_line(&file, &|line| cells(line.trim_matches(' ')).join("\t"));
        } else {
            break;
        }
    }
    file
}

fn has_label_or_end(words: &str) -> bool {
    let mut words = words.split(|mark: char| !mark.is_alphabetic());
    words.any(|word| word.eq_ignore_ascii_case("END") || word.to_ascii_uppercase().contains("LBL"))
}

/// Alone on its line `-` is an instruction, and `>"A"` appends, unless a whole mail is quoted.
fn is_item(line: &str, bullet: char, is_mail: bool) -> bool {
    let is_quote = |rest: &str| bullet == '>' && (is_mail || !rest.starts_with('"'));
    (line.strip_prefix(bullet)).is_some_and(|rest| rest.starts_with([' ', '\t']) || is_quote(rest))
}

/// Whether every line of the listing begins with `bullet`. Since `-`, `*` and `+` are instructions
/// too, one must stand before a label or an END.
fn has_bullets(lines: &[&str], bullet: char) -> bool {
    let is_anchor = |line: &&str| is_item(line, bullet, false) && has_label_or_end(line);
    let is_item = |line: &&str| is_item(line, bullet, true);
    let first = lines.iter().position(is_anchor);
    let is_quoted = bullet == '>' && lines.iter().all(is_item);
    let below = &lines[first.filter(|_| !is_quoted).unwrap_or(0)..];
    let items = below.split(|line| !is_item(line)).next().unwrap_or(&[]);
    let appends = items.iter().filter(|line| line.starts_with(">\"")).count();
    let is_mail = is_quoted && 2 * appends < lines.len();
    // Any lines below the items must be words, and not the rest of the program.
    let has_end = || items.concat().to_ascii_uppercase().contains("END");
    items.len() > 1 && (is_mail || first.is_some() && (items.len() == below.len() || has_end()))
}

/// A source line of a NutStudio `.lst`, without the address and words beside it.
fn compiler_source(line: &str) -> String {
    let parts = pattern!(r"^[[:xdigit:] .]{20}(\s*\d.*)").captures(line);
    parts.map_or(String::new(), |parts| " ".repeat(20) + &parts[1])
}

/// Finds the code blocks of Markdown or of a forum post. Their marks become blanks.
pub(super) fn code_blocks(mut text: String) -> Plain {
    let (lower, mut blocks) = (text.to_ascii_lowercase(), Vec::new());
    if !lower.contains("```") && !lower.contains("[code") {
        return Plain { text, blocks };
    }
    // In a comment or in quotes, a mark is none. A language and its attributes belong to the mark.
    let parts = pattern!(
        r#"(?m)^;.*|"[^"\n]*"?|(^[ \t]*```+(?: ?[\w+#.-]*(?: *\{.*| \w+=.*|[ \t]*)$)?|\[/?code(?:=[^\]\n]{0,23})?\])"#
    );
    let parts = parts.captures_iter(&lower);
    let marks = Vec::from_iter(parts.filter_map(|part| Some(part.get(1)?.range())));
    for pair in marks.chunks(2).filter(|_| marks.len() > 1) {
        (pair.iter()).for_each(|mark| text.replace_range(mark.clone(), &" ".repeat(mark.len())));
        blocks.push(pair[0].end..pair.get(1).map_or(text.len(), |close| close.start));
    }
    Plain { text, blocks }
}

/// The line number in the first cell of a row, and the separator after it.
fn row_number(line: &str) -> Option<(u16, char)> {
    let cell = line.split([',', ';']).next()?;
    let number = cell.trim_matches('"').parse().ok()?;
    Some((number, line[cell.len()..].chars().next()?))
}

/// What gives the cells of a row, if `text` is a spreadsheet. One is told by a separator after
/// each line number, or else by its quotes.
fn spreadsheet(text: &str, lines: &[&str]) -> Option<impl Fn(&str) -> Vec<String> + use<>> {
    let text = text.to_ascii_uppercase();
    let mut unquoted = text.lines().flat_map(|line| line.split('"').step_by(2));
    let mut names = text.split("\"LBL \"\"").skip(1);
    let occurs = |cell: &&str| text.contains(cell);
    let is_quoted = names.any(|name| name.starts_with(|first: char| !first.is_whitespace()))
        || ["\"LBL ", "\"END\"", "\"\"\""].iter().any(occurs) && !unquoted.any(has_label_or_end);
    let rows = Vec::from_iter(lines.iter().filter_map(|line| row_number(line)));
    let runs = rows.chunk_by(|row, next| next.0.checked_sub(row.0) == Some(1));
    let steps = rows.len() - runs.count();
    // `1;A` may as well be a number and a comment, so semicolons need one more row.
    let has_commas = matches!(rows[..], [(_, ','), ..]);
    let has_most = steps > 0 && 2 * (steps + usize::from(has_commas)) >= lines.len();
    let has_code = |line: &&str| pattern!(r#"^"?\d+"?[,;]"?([A-Z]|""|lbl|end)"#).is_match(line);
    let is_numbered = has_most && lines.iter().any(has_code);
    let has_cells = |&separator: &char| {
        (lines.iter()).any(|line| has_label_or_end(line) && cells(line, separator, true).len() > 1)
    };
    let usual = match is_numbered {
        true => rows[0].1,
        false => is_quoted.then(|| [',', ';'].into_iter().find(has_cells).unwrap_or('\t'))?,
    };
    let own = move |line: &str| Some(row_number(line).filter(|_| is_numbered)?.1);
    Some(move |line: &str| cells(line, own(line).unwrap_or(usual), is_quoted))
}

/// In a sheet that `is_quoted`, every quote is the sheet's, which doubles those inside a cell.
fn cells(line: &str, separator: char, is_quoted: bool) -> Vec<String> {
    let has_quoted_pair = line.starts_with('"') && line.contains(&format!("\"{separator}\""));
    let (all_quoted, mut in_quotes) = (is_quoted || has_quoted_pair, false);
    let splits = |character: char| {
        in_quotes ^= character == '"';
        character == separator && !in_quotes
    };
    let unquoted = |cell: &str| {
        let inside = cell.strip_prefix('"')?.strip_suffix('"')?;
        let is_quoted = all_quoted || inside.contains("\"\"") || inside.contains(separator);
        is_quoted.then(|| inside.replace("\"\"", "\""))
    };
    let cells = line.split(splits);
    Vec::from_iter(cells.map(|cell| unquoted(cell).unwrap_or_else(|| cell.to_owned())))
}
