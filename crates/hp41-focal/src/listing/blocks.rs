//! Which code blocks of a web page, a forum post or a Markdown file hold the programs.

use super::{Account, Cause, Grammar, Numbered, Row, code_lines, pattern};

/// What one code block holds.
struct Summary {
    has_label: bool,
    has_end: bool,
    /// Whether an END comes after its last label.
    is_closed: bool,
    /// Whether many of its lines begin with an instruction, and not all with a number.
    is_code: bool,
    /// Whether it calls a program, as an example does, and has nothing that only a program has.
    calls: bool,
    /// Its line numbers, if most of its lines have one.
    numbers: Vec<u32>,
}

fn summary(block: &str, grammar: &Grammar) -> Summary {
    let lines = code_lines(block).0;
    let code = lines.join("\n").to_ascii_uppercase();
    let ends = pattern!(r"(^|[\s.,;])END($|[\s.,;])").find_iter(&code);
    let (last_end, last_label) = (ends.last().map(|end| end.start()), code.rfind("LBL"));
    let firsts = lines.iter().filter_map(|line| line.split(", ").next());
    let rows = Vec::from_iter(firsts.map(|first| Row::new(first, grammar)));
    let has_name = last_end.is_some() || rows.iter().any(|row| row.code().has_name());
    let instructions = rows.iter().filter(|row| row.code().is_code()).count();
    let numbered = rows.iter().filter_map(Row::line);
    let is_numbered = 2 * numbered.clone().count() >= rows.len();
    let counts = |line: &&Numbered| is_numbered && (line.digits.len() > 1 || lines.len() > 1);
    let only_in_programs = pattern!(r"\b(GTO \d|RTN|PROMPT|AVIEW|ISG|DSE|X\S+[Y0]\?)");
    Summary {
        has_label: last_label.is_some(),
        has_end: last_end.is_some(),
        is_closed: last_end > last_label,
        is_code: has_name && 3 * instructions >= rows.len(),
        calls: pattern!(r"XEQ\s*[^\s\d]").is_match(&code) && !only_in_programs.is_match(block),
        numbers: numbered.filter(counts).map(|line| line.number).collect(),
    }
}

/// The blocks with a label or an END, and those that continue them or lead up to them. Where none
/// has a label, the listing is in all of them, unless there is a label outside.
pub(super) fn choose<'a>(account: &mut Account<'a>, blocks: Vec<&'a str>) -> Vec<&'a str> {
    let grammar = account.grammar;
    let summaries = Vec::from_iter(blocks.iter().map(|block| summary(block, &grammar)));
    if !summaries.iter().any(|block| block.has_label) {
        let is_outside = blocks.is_empty() || account.text.contains("LBL \"");
        let whole = vec![account.text];
        return if is_outside { whole } else { blocks };
    }
    // The line numbers of the block above, while its program has no END.
    let (mut chosen, mut open) = (Vec::new(), None::<&[u32]>);
    for (index, block) in summaries.iter().enumerate() {
        let next = summaries.get(index + 1);
        let due = block.numbers.last().map(|last| last + 1);
        let leads_up = due.is_some() && due == next.and_then(|next| next.numbers.first().copied());
        let continues = matches!(open, Some([_, .., last]) if block.numbers.first() > Some(last));
        let is_example = block.calls && next.is_none_or(|next| !next.has_end);
        if block.has_label || block.is_code && block.has_end || leads_up || continues {
            chosen.push(blocks[index]);
            open = (!block.is_closed).then_some(&block.numbers);
        } else if matches!(open, Some([] | [_])) && block.is_code && !is_example {
            account.refuse(Cause::PerhapsContinued, blocks[index].trim_start());
        }
    }
    chosen
}
