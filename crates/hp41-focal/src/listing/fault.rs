//! What can be wrong with a line of a listing, and the words for it.

use crate::{Diagnostic, Names, Op};

/// What was read and the rest of the input, or else the fault.
pub(super) type Parsed<'a, T> = Result<(T, &'a str), Fault<'a>>;

/// A fault, and the slice of the listing that has it.
#[derive(Clone, Copy)]
pub(super) struct Fault<'a> {
    pub at: &'a str,
    pub cause: Cause,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    UnknownName,
    Hp42s,
    SeveralModules,
    Variable(Op),
    IndirectName(Op),
    KeyboardOnly,
    NoOperand(Op),
    BadOperand(Op),
    Expected(&'static str),
    Unclosed,
    TextTooLong(usize),
    LabelTooLong,
    NoSuchCharacter,
    TooManyDigits,
    ExponentTooLarge,
    CommaInNumber,
    Trailing,
    PerhapsLineNumber,
    OnlyLineNumber,
    PerhapsRemark,
    PerhapsList,
    PerhapsDivider,
    PerhapsCell,
    PerhapsContinued,
    PerhapsLabel,
    SideBySide,
    LostLines,
}

impl Cause {
    pub fn at(self, at: &str) -> Fault<'_> {
        Fault { at, cause: self }
    }
}

impl Fault<'_> {
    /// The fault in words. `locals` are the names that the listing declares with `.local`.
    pub fn diagnose(&self, text: &str, names: &Names, locals: &[&str]) -> Diagnostic {
        use Cause::*;
        let word = format!("{:.40}", self.at);
        let word = word.lines().next().unwrap_or_default();
        let modules = names.find(word, self.cause == SeveralModules).modules();
        let import = format!("add the line `.import {}`", modules.join("` or `.import "));
        let whether = |question| format!("cannot tell whether `{word}` {question}");
        let variable = "uses a named variable, which the HP-42S has and the HP-41 lacks";
        #[rustfmt::skip]
        let (message, help): (String, &str) = match self.cause {
            UnknownName if locals.contains(&self.at) => (format!("`{word}` is a function of the module that this listing is built into"), "give that module's .mod or .rom file with --module"),
            UnknownName if let Some(power) = word.strip_prefix("10^") => (format!("`{word}` is no instruction"), &format!("a power of ten is written `1 E{power}`")),
            UnknownName if let Some(name) = names.nearest(word, 3) => (format!("unknown instruction `{word}`"), &format!("did you mean `{name}`?")),
            UnknownName => (format!("unknown instruction `{word}`"), "if a module has it, give that module with --module; a comment begins with `;`"),
            Hp42s if modules.is_empty() => (format!("`{word}` is an HP-42S instruction that the HP-41 lacks"), ""),
            Hp42s => (format!("`{word}` is an HP-42S instruction that the HP-41 lacks"), &format!("for the module function of that name, {import}")),
            SeveralModules => (format!("several modules have a function `{word}`"), &format!("{import}, or give the module with --module")),
            Variable(op) => (format!("`{} {word}` {variable}", op.name()), "use a numbered register, or a stack register without quotes"),
            IndirectName(op) => (format!("`{} IND {word}` {variable}", op.name()), &format!("a register has no quotes, as in `{} IND X`", op.name())),
            KeyboardOnly => (format!("`{word}` works only from the keyboard, and cannot be a program line"), ""),
            NoOperand(op) => (format!("`{}` lacks its operand", op.name()), &operands(op)),
            BadOperand(op) => (format!("`{word}` cannot follow `{}`", op.name()), &operands(op)),
            Expected(what) => (format!("expected {what}"), ""),
            Unclosed => ("the text has no closing quote".into(), "the listing may be cut off"),
            TextTooLong(len) => (format!("the text has {len} characters, and a line holds 15"), "put the rest on a line of its own, as >\"REST\"; that append mark counts as one"),
            LabelTooLong => ("a global label holds 14 characters at most, and 7 from the keyboard".into(), ""),
            NoSuchCharacter => (format!("the HP-41 has no character `{word}`"), "any byte can be written as \\xNN"),
            TooManyDigits => (format!("`{word}` has more than the HP-41's ten digits"), "round it"),
            ExponentTooLarge => (format!("`{word}` has more than the HP-41's two exponent digits"), ""),
            CommaInNumber => (format!("nothing in the file tells whether the comma in `{word}` marks decimals or thousands"), "write a point, or leave the comma out"),
            Trailing => (format!("unexpected `{word}` after the instruction"), "a comment begins with `;`"),
            PerhapsLineNumber => (whether("is a line number or a number"), "put the number on a line of its own, or give --line-numbers yes or no"),
            OnlyLineNumber => (whether("is a number or a line number whose instruction is lost: the other lines are numbered"), "give the line its line number and its instruction, or remove it"),
            PerhapsRemark => (whether("is an instruction or a remark"), "put `;` before a remark; write an instruction as the others are written, on a line of its own"),
            PerhapsList => (whether("is a comment or more instructions"), "put each instruction on a line of its own, or begin the comment with `@`"),
            PerhapsDivider => (whether("is an instruction or only parts the others"), "put each instruction on a line of its own"),
            PerhapsCell => (whether("is a text or an instruction that a spreadsheet put in quotes"), "remove the quotes of instructions, or add the line END"),
            PerhapsContinued => (whether("continues the program in the code block above"), "join the blocks, or close that program with END"),
            PerhapsLabel => (whether("goes to a label: the listing has none of that name"), "put a label's name in quotes; write a function's name alone"),
            SideBySide => (format!("`{word}` belongs to a second program beside the first"), "put the programs one below the other"),
            LostLines => (format!("cannot read `{word}`, and lines of the program are missing"), "mend the line; a comment begins with `;`"),
        };
        Diagnostic::new(message).at(text, self.at).help(help)
    }
}

fn operands(op: Op) -> String {
    let direct = match op {
        Op::Lbl => return "LBL takes 00 to 99, A to J, a to e, or a name in quotes".to_owned(),
        Op::Gto | Op::Xeq => "00 to 99, A to J, a to e, a name in quotes",
        _ if op.takes_register() => "00 to 99, a stack register (X, Y, Z, T, L)",
        _ if op.takes_digit() => "0 to 9",
        _ => "a flag from 00 to 55",
    };
    format!("{} takes {direct}, or IND and a register", op.name())
}
