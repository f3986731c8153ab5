//! Bad input is refused with its place and its cause.

mod common;

use common::{assert_refused, hex, refusal};
use hp41_focal::{MAX_FILE_BYTES, MAX_PROGRAM_BYTES};

#[test]
fn every_fault_is_shown_with_its_line_and_the_nearest_name() {
    let expected = "\
f:2:4: unknown instruction `PROMT`
    2 | 02 PROMT
      |    ^^^^^
      = did you mean `PROMPT`?
f:4:8: `200` cannot follow `STO`
    4 | 04 STO 200
      |        ^^^
      = STO takes 00 to 99, a stack register (X, Y, Z, T, L), or IND and a register";
    assert_eq!(
        refusal("01 LBL \"A\"\n02 PROMT\n03 +\n04 STO 200\n05 END"),
        expected
    );
}

#[test]
fn each_cause_is_named() {
    for (line, cause) in [
        ("\"HELLO", "no closing quote"),
        ("\"0123456789ABCDEF\"", "16 characters"),
        ("\"日\"", "no character `日`"),
        ("STO", "lacks its operand"),
        ("STO 01 02", "unexpected `02`"),
        ("ST0 01", "did you mean `STO`"),
        ("XTOAA", "did you mean `XTOA`"),
        ("GTO O1", "cannot follow `GTO`"),
        ("XROM 32,01", "module from 0 to 31"),
        ("XROM \"NOSUCH\"", "unknown instruction `NOSUCH`"),
        ("3.14159265359", "ten digits"),
        ("1E100", "two exponent digits"),
        ("1,000", "decimals or thousands"),
        ("PACK", "only from the keyboard"),
        ("MVAR \"X\"", "`MVAR` is an HP-42S instruction"),
        ("RCL+ 01", "`RCL+` is an HP-42S instruction"),
        ("RCL× ST Y", "`RCL×` is an HP-42S instruction"),
        ("X≥Y?", "`X≥Y?` is an HP-42S instruction"),
        ("STO \"VAR\"", "`STO \"VAR\"` uses a named variable"),
        ("MAXAB", "several modules"),
    ] {
        for text in [
            format!("LBL \"A\"\n{line}\nEND"),
            format!("01 LBL \"A\"\n02 {line}\n03 END"),
        ] {
            assert_refused(&text, cause);
            assert_refused(&text, "f:2:");
        }
    }
}

#[test]
fn a_slip_is_not_taken_for_a_title() {
    assert_refused(
        "01 LBL \"A\"\nFOO\n02 +\n03 END",
        "f:2:1: unknown instruction `FOO`",
    );
    assert_refused(
        "O1 LBL \"A\"\n02 +\n03 END",
        "f:1:1: unknown instruction `O1`",
    );
    assert_refused(
        "LBK \"A\"\nLBL \"B\"\nEND",
        "f:1:1: unknown instruction `LBK`",
    );
    assert_refused(
        "01 LBK \"A\"\n02 +\n03 END",
        "f:1:4: unknown instruction `LBK`",
    );
    assert_refused(
        "01 LBL \"A\"\n02 +\n03 EMD",
        "f:3:4: unknown instruction `EMD`",
    );
    assert_refused("FOO\n+\nEND", "f:1:1: unknown instruction `FOO`");
    assert_refused(
        "01 LBL \"A\" 02 + 03 SIM 04 - 05 CHS 06 FOO 07 END",
        "f:1:39: unknown instruction `FOO`",
    );
}

#[test]
fn a_damaged_line_is_never_passed_over() {
    for (listing, place) in [
        ("RCL+ 01/LBL \"B\"/END", "f:1:1"),
        ("LABEL \"A\"/LBL \"B\"/END", "f:1:1"),
        ("Lbl my prog/+/END", "f:1:5"),
        ("SF 27 set user mode/+/END", "f:1:7"),
        ("\"HELLO\" greet the user/AVIEW/END", "f:1:9"),
        ("FIXX 2/02 +/03 END", "f:1:1"),
        ("O1 FIX 2/02 +/03 END", "f:1:1"),
        ("0l LBL \"A\"/02 +/03 END", "f:1:2"),
        ("LBK \"A\"/01 +/02 END", "f:1:1"),
        ("01 LBL \"A\"/02 +/O3 STO 01", "f:3:1"),
        ("01 LBL \"A\"/02 +/O3“HI THERE”", "f:3:1"),
        ("01 LBL \"A\"/ÄBCDEF/02 +/03 END", "f:2:1"),
        ("01 LBL \"A\"/02 +/STO 01 02/03 END", "f:3:8"),
        ("01 LBL \"A\"/02 +/+ -/03 END", "f:3:3"),
        ("01 LBL \"A\"/02 5  ENTER/03 END", "f:2:7"),
        ("01 LBL \"A\"/02 END/LBK \"B\"/-/END", "f:3:1"),
        ("01 LBL \"A\" 02 + 03 - O4 FOO BAR BAZ 05 END", "f:1:22"),
        ("LBL 'A'/'HELLO/END", "f:2:1"),
        (
            "01 CLA  04 SIN/02 CLX  05 COS/03 ABS  O6 TAN/07 END",
            "f:3:9",
        ),
        (
            "01 CLA 02 + 03 - k04 * 05 END Back to the library",
            "f:1:18",
        ),
        ("CLA  CLX  +/ST+ IND X  RDNk/END", "f:2:12"),
        ("CLA/LBL 'AB", "f:2:5"),
    ] {
        assert_refused(listing.replace('/', "\n"), place);
    }
}

#[test]
fn a_number_that_may_be_a_line_number_is_explained() {
    assert_refused(
        "LBL \"A\"\n2 *\nEND",
        "f:2:1: cannot tell whether `2` is a line number",
    );
    assert_refused(
        "LBL \"A\"\nX^2\n7 *\nEND",
        "f:3:1: cannot tell whether `7` is a line number",
    );
    assert_refused(
        "01 LBL \"A\"\n02 +\n03\n04 END",
        "f:3:1: cannot tell whether `03`",
    );
}

#[test]
fn files_that_are_no_programs_are_named_for_what_they_are() {
    assert_refused("", "empty");
    assert_refused(" \r\n", "empty");
    assert_refused("; only a comment", "no HP-41 program");
    assert_refused(
        "<!DOCTYPE html><title>404 Not Found</title><h1>404</h1>",
        "web page (HTML)",
    );
    assert_refused("404: Not Found", "error page");
    assert_refused(b"%PDF-1.4\n\xE2\xE3", "PDF");
    assert_refused([0; 300], "empty");
    assert_refused(
        hex("00 10 01 C0 00 01 02 2F").repeat(100),
        "part of a ROM image",
    );
    assert_refused(
        hex("C0 00 F3 00 41 31 F5 48 45"),
        "cut off inside the instruction that begins at byte 6",
    );
}

#[test]
fn an_hp42s_binary_is_refused_by_the_instruction() {
    assert_refused(hex("C0 00 F2 00 41 F2 90 58 C0 00 0D"), "MVAR");
}

#[test]
fn random_bytes_are_refused() {
    let mut state = 41_u32;
    let mut byte = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 24) as u8
    };
    for _ in 0..200 {
        refusal(
            std::iter::repeat_with(&mut byte)
                .take(1000)
                .collect::<Vec<u8>>(),
        );
    }
}

#[test]
fn the_limits_are_stated() {
    assert_refused(vec![0x40; MAX_FILE_BYTES + 1], "16 MiB");
    assert_refused("+\n".repeat(MAX_PROGRAM_BYTES / 2 + 1), "1 MiB");
    assert_refused(format!("CLA\n{}", "STO\n".repeat(250)), "50 more faults");
}

#[test]
fn control_codes_in_a_file_do_not_reach_the_message() {
    let message = refusal("LBL \"A\"\nFOO\x1B[2J\u{9B}\x07 is not known here, nor anywhere\nEND\n");
    assert!(message.contains("FOO") && !message.contains(['\x1B', '\u{9B}', '\x07']));
}
