//! Random programs in every layout that the manual lists, among remarks and headings of ordinary
//! words. Each must be read as the same program or refused, and plain ones must be read.

use hp41_focal::{Instruction, Program, ReadOptions, read_contents};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

#[rustfmt::skip]
const LINES: &[&str] = &[
    "0", "1", "2", "3", "5", "10", "12", "100", "1.5", "-4", "1 E3", "2.5 E-2", "+", "-", "*", "/", "+", "*",
    "STO 00", "STO 01", "STO 12", "RCL 01", "RCL 02", "RCL IND X", "ST+ 03", "X<>Y", "X<> Z", "SQRT", "SIN", "X^2",
    "1/X", "PI", "ENTER^", "RDN", "LASTX", "X=0?", "X<=Y?", "FIX 2", "SF 05", "FS?C 22", "ISG 01", "LBL 01", "LBL A",
    "GTO 01", "XEQ 02", "XEQ \"SUB\"", "RTN", "\"N?\"", "\"A B, C\"", ">\" OK\"", "PROMPT", "AVIEW", "XTOA",
    "XROM 22,29", "TIME", "DATE", "MEAN", "SIGN", "STOP",
];
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "time", "date", "mean", "sign", "stop", "end", "sdev", "swap", "off", "long", "e", "prompt", "count", "the sum",
    "mean time", "stop here", "date of birth", "2 times x", "end of loop",
];

/// How the instructions of a program are set down.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Unnumbered,
    /// Labels stand in the margin, and this before every other line.
    Indented(&'static str),
    /// With this many digits, and this between a number and its instruction.
    Numbered(usize, &'static str),
    Trace,
    Columns,
    RunTogether,
    CellPerLine,
    Commas,
    Semicolons,
    Bullets(&'static str),
    Spreadsheet,
    QuotedColumn,
    MarkdownTable,
}

#[rustfmt::skip]
const ONE_TO_A_LINE: &[Layout] = &[
    Layout::Unnumbered, Layout::Unnumbered, Layout::Indented("\t"), Layout::Indented("  "), Layout::Numbered(1, " "),
    Layout::Numbered(2, " "), Layout::Numbered(3, "\t"), Layout::Numbered(1, ". "), Layout::Numbered(2, ": "),
];
#[rustfmt::skip]
const OTHER_LAYOUTS: &[Layout] = &[
    Layout::Trace, Layout::Columns, Layout::RunTogether, Layout::CellPerLine, Layout::Commas, Layout::Semicolons,
    Layout::Bullets("- "), Layout::Bullets("* "), Layout::Spreadsheet, Layout::QuotedColumn, Layout::MarkdownTable,
];

/// What the listing is sent or published in.
#[derive(Clone, Copy, Debug)]
enum Wrapping {
    None,
    Mail,
    Markdown,
    TwoBlocks,
    Forum,
    Page,
}

#[derive(Clone, Debug)]
struct Case {
    lines: Vec<&'static str>,
    layout: Layout,
    wrapping: Wrapping,
    is_lower_case: bool,
    /// What sets a remark apart, as a pattern with `_` for its words.
    remark: &'static str,
    /// Words after some of the lines.
    remarks: Vec<(usize, &'static str)>,
    /// Words on a line of their own, above some of the lines.
    headings: Vec<(usize, String)>,
    above: &'static str,
    below: &'static str,
}

fn heading() -> impl Strategy<Value = String> {
    (select(WORDS), any::<bool>()).prop_map(|(words, is_title)| match is_title && words.len() > 1 {
        true => words[..1].to_uppercase() + &words[1..],
        false => words.to_owned(),
    })
}

fn plain_case() -> impl Strategy<Value = Case> {
    use Wrapping::*;
    let wrapping = select(&[None, None, None, Mail, Markdown, TwoBlocks, Forum, Page][..]);
    let body = prop::collection::vec(select(LINES), 4..24);
    let layout = select([ONE_TO_A_LINE, OTHER_LAYOUTS].concat());
    (body, layout, wrapping, prop::bool::weighted(0.15)).prop_map(
        |(body, layout, wrapping, is_lower_case)| Case {
            lines: [&["LBL \"DEMO\"", "RCL 00", "ABS"], &body[..], &["END"]].concat(),
            layout,
            wrapping,
            is_lower_case,
            remark: "",
            remarks: Vec::new(),
            headings: Vec::new(),
            above: "",
            below: "",
        },
    )
}

fn case_with_words() -> impl Strategy<Value = Case> {
    let remark = select(
        &[
            "    _", "\t_", "  _", " _", " ; _", " // _", " (_)", " -- _", " - _",
        ][..],
    );
    let remarks = prop::collection::vec((0..28_usize, select(WORDS)), 0..6);
    let headings = prop::collection::vec((0..40_usize, heading()), 0..3);
    let around = || {
        select(
            &[
                "",
                "",
                "",
                "Registers\n00 count\n01 mean\n02 sdev\n",
                "01 TIME\n02 DATE\n03 SIGN\n",
                "Time\n\n",
                "1982\n\n",
                "Example:\n5 ENTER 3 XEQ \"DEMO\"\n\n",
                "Written for the club\nby a member of it\n",
            ][..],
        )
    };
    (plain_case(), remark, remarks, headings, around(), around()).prop_map(
        |(case, remark, remarks, headings, above, below)| Case {
            remark,
            remarks,
            headings,
            above,
            below,
            ..case
        },
    )
}

/// A marked remark has no second reading, so a listing that has only those is plain too.
fn case_with_comments() -> impl Strategy<Value = Case> {
    let remark = select(&[" ; _", " // _", " (_)", " -- _"][..]);
    let remarks = prop::collection::vec((0..28_usize, select(WORDS)), 0..12);
    let layout = select(ONE_TO_A_LINE);
    (plain_case(), layout, remark, remarks).prop_map(|(case, layout, remark, remarks)| Case {
        layout,
        remark,
        remarks,
        ..case
    })
}

impl Case {
    fn program(&self) -> Program {
        Program::from_instructions(
            self.lines
                .iter()
                .map(|line| line.parse::<Instruction>().unwrap()),
        )
    }

    fn remark(&self, index: usize) -> Option<&str> {
        let remark = self.remarks.iter().find(|(at, _)| *at == index);
        remark.map(|(_, words)| *words)
    }

    /// The lines of the file that hold the program.
    fn rows(&self) -> Vec<String> {
        let spelled = |line: &&str| match line.split_once(' ').filter(|_| self.is_lower_case) {
            _ if line.starts_with(['"', '>']) || !self.is_lower_case => line.to_string(),
            Some((name, operand)) => format!("{} {operand}", name.to_lowercase()),
            None => line.to_lowercase(),
        };
        let lines: Vec<String> = self.lines.iter().map(spelled).collect();
        let each = |row: &dyn Fn(usize, &str) -> String| -> Vec<String> {
            (1..)
                .zip(&lines)
                .map(|(number, line)| row(number, line))
                .collect()
        };
        let numbered = each(&|number, line| format!("{number:02} {line}"));
        let joined =
            |cells: &[String], count, gap| cells.chunks(count).map(|row| row.join(gap)).collect();
        let quoted = |line: &str| format!("\"{}\"", line.replace('"', "\"\""));
        let cell = |number: usize| self.remark(number - 1).unwrap_or_default();
        let rows: Vec<String> = match self.layout {
            Layout::Unnumbered => lines,
            Layout::Indented(indent) => each(&|number, line| {
                let is_label = self.lines[number - 1].starts_with("LBL");
                format!("{}{line}", if is_label { "" } else { indent })
            }),
            Layout::Numbered(width, gap) => {
                each(&|number, line| format!("{number:0width$}{gap}{line}"))
            }
            Layout::Trace => [
                vec![format!("01*{}", lines[0])],
                joined(&lines[1..], 3, "  "),
            ]
            .concat(),
            Layout::Columns => {
                let (left, right) = numbered.split_at(numbered.len().div_ceil(2));
                let row = |(index, left)| {
                    format!("{left:20}{}", right.get(index).map_or("", String::as_str))
                };
                left.iter().enumerate().map(row).collect()
            }
            Layout::RunTogether => joined(&numbered, 7, " "),
            Layout::CellPerLine => each(&|number, line| format!("{number:02}\n{line}")),
            Layout::Commas => joined(&lines, 5, ", "),
            Layout::Semicolons => joined(&lines, 99, "; "),
            Layout::Bullets(bullet) => each(&|_, line| format!("{bullet}{line}")),
            Layout::Spreadsheet => {
                return each(&|number, line| format!("{number},{},{}", quoted(line), cell(number)));
            }
            Layout::QuotedColumn => return each(&|_, line| quoted(line)),
            Layout::MarkdownTable => {
                return each(&|number, line| format!("| {number} | {line} | {} |", cell(number)));
            }
        };
        let with_remark = |(index, row): (usize, String)| {
            row + &self
                .remark(index)
                .map_or(String::new(), |words| self.remark.replace('_', words))
        };
        rows.into_iter().enumerate().map(with_remark).collect()
    }

    fn text(&self) -> String {
        let mut rows = self.rows();
        for (index, words) in &self.headings {
            if let Some(row) = rows.get_mut(*index) {
                *row = format!("{words}\n{row}");
            }
        }
        let (listing, Self { above, below, .. }) = (rows.join("\n"), self);
        let (first, second) = rows.split_at(rows.len().div_ceil(2));
        let whole = format!("{above}{listing}\n{below}");
        match self.wrapping {
            Wrapping::None => whole,
            Wrapping::Mail => whole.lines().map(|line| format!("> {line}\n")).collect(),
            Wrapping::Markdown => format!("# Title\n{above}```\n{listing}\n```\n{below}"),
            Wrapping::TwoBlocks => format!(
                "```\n{above}{}\n```\nand then\n```\n{}\n{below}```",
                first.join("\n"),
                second.join("\n")
            ),
            Wrapping::Forum => format!("Try this: [code]{whole}[/code] Have fun."),
            Wrapping::Page => format!(
                "<h1>Time</h1><pre>{}</pre><p>Stop",
                whole.replace('<', "&lt;")
            ),
        }
    }

    /// Whether the file has no second reading. In a listing in lower case, a bare word has.
    fn is_decided(&self) -> bool {
        let is_numbered = !matches!(
            self.layout,
            Layout::Unnumbered
                | Layout::Indented(_)
                | Layout::Trace
                | Layout::Commas
                | Layout::Semicolons
                | Layout::Bullets(_)
                | Layout::QuotedColumn
        );
        let is_marked = [" ;", " //", " (", " --"]
            .iter()
            .any(|mark| self.remark.starts_with(mark));
        !self.is_lower_case
            || is_numbered
            || is_marked && self.headings.is_empty() && self.above.is_empty()
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(41), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_plain_layout_is_read(case in prop_oneof![3 => plain_case(), 2 => case_with_comments()]) {
        let text = case.text();
        let read = read_contents(text.as_bytes(), &ReadOptions::default());
        let read = read.map(|contents| contents.programs).map_err(|error| error.to_string());
        prop_assert_eq!(read, Ok(vec![case.program()]), "\n{}", text);
    }

    #[test]
    fn words_never_change_the_program(case in case_with_words().prop_filter("two readings", Case::is_decided)) {
        let text = case.text();
        if let Ok(contents) = read_contents(text.as_bytes(), &ReadOptions::default()) {
            prop_assert_eq!(contents.programs, vec![case.program()], "\n{}\n{:?}", text, contents.notes);
        }
    }
}
