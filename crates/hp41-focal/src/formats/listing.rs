//! Writing a program as text that reads back to the same bytes.

use crate::{Instruction, MAX_PROGRAM_BYTES, Names, Program, ReadOptions, Style, read};

/// How to write a listing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ListingOptions {
    /// The characters to use.
    pub style: Style,
    /// Whether each line begins with its line number.
    pub numbered: bool,
    /// Whether each line ends with its bytes, as a comment.
    pub bytes: bool,
    /// The names of module functions.
    pub names: Names,
}

/// The listing of a program, a line for each instruction. Nulls that PACK would remove are written
/// as `NULL`, without a line number. If its first lines would read as a title, or as the line
/// numbers of a table, it is numbered whatever `options` say.
pub fn listing(program: &Program, options: &ListingOptions) -> String {
    let text = lines(program, options, options.numbered);
    let reads_back = || {
        let names = options.names.clone();
        let options = ReadOptions {
            names,
            ..ReadOptions::default()
        };
        read(text.as_bytes(), &options).is_ok_and(|read| read == [program.clone()])
    };
    let is_too_long_to_read = text.len() > MAX_PROGRAM_BYTES;
    if options.numbered || text.starts_with("LBL \"") || is_too_long_to_read || reads_back() {
        return text;
    }
    lines(program, options, true)
}

fn lines(program: &Program, options: &ListingOptions, numbered: bool) -> String {
    let width = program.lines().count().to_string().len().max(2);
    let margin = " ".repeat(if numbered { width + 1 } else { 0 });
    let (mut text, mut end, mut after_number) = (String::new(), 0, false);
    for line in program.lines() {
        let is_number = matches!(line.instruction, Instruction::Number(_));
        let nulls = line.offset - end;
        if !(nulls == 1 && is_number && after_number) {
            text += &format!("{margin}NULL\n").repeat(nulls);
        }
        if numbered {
            text += &format!("{:0width$} ", line.number);
        }
        let spelled = line.instruction.spell(options.style, &options.names);
        if options.bytes {
            let bytes = &program.bytes()[line.offset..][..line.len];
            text += &format!("{spelled:20} ;");
            text.extend(bytes.iter().map(|byte| format!(" {byte:02X}")));
        } else {
            text += &spelled;
        }
        text.push('\n');
        (end, after_number) = (line.offset + line.len, is_number);
    }
    text
}
