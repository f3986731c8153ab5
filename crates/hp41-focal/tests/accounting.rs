//! Every word of a listing is accounted for: it is in the program, in a note, or in a refusal.
//! In these cases `|` is a line end.

mod common;

use common::{assert_refused, bytes, refusal};
use hp41_focal::{LineNumbers, ReadOptions, decode_text, read_contents, write_raw};

fn lines(text: &str) -> String {
    text.replace('|', "\n")
}

/// Each listing gives the plain one's bytes, with these words among its notes, or with no note.
#[track_caller]
fn assert_read(cases: &[(&str, &str, &str)]) {
    for (listing, plain, noted) in cases {
        let contents = read_contents(lines(listing).as_bytes(), &ReadOptions::default());
        let contents = contents.unwrap_or_else(|error| panic!("{listing}\n{error}"));
        assert_eq!(
            write_raw(&contents.programs),
            bytes(lines(plain)),
            "{listing}"
        );
        let notes = contents.notes.join("\n");
        assert!(
            notes.contains(noted) && notes.is_empty() == noted.is_empty(),
            "{listing}\n{notes}"
        );
    }
}

/// Each listing is refused at this place, with a way to settle it.
#[track_caller]
fn assert_undecided(cases: &[(&str, &str)]) {
    for (listing, place) in cases {
        assert_refused(lines(listing), place);
        assert_refused(lines(listing), "\n      = ");
    }
}

#[test]
#[rustfmt::skip]
fn a_constant_is_never_dropped_as_a_line_number() {
    assert_undecided(&[
        (r#"LBL "PHI"|5 SQRT|1 +|2 /|END"#, "f:2:1: cannot tell whether `5` is a line number"),
        (r#"LBL "I"|0 STO 00|1 STO 01|2 STO 02|END"#, "f:2:1"),
        (r#"LBL "I"|2 STO 02|3 STO 03|4 STO 04|END"#, "f:2:1"),
        ("1 STO 01|2 STO 02|3 STO 03", "f:1:1"),
        ("10 STO 01|20 STO 02|30 STO 03|40 STO 04", "f:1:1"),
        (r#"1 LBL "PHI"|5 SQRT|1 +|2 /|END"#, "cannot tell whether `"),
        (r#"01 LBL "A"|02 RCL 01|2 *|03 END"#, "f:3:1"),
        (r#"01 LBL "A"|02 RCL 01|100 *|03 END"#, "f:3:1"),
        (r#"01 LBL "A"|+|03 SIN|-|5 E3|COS|TAN|END"#, "f:5:1"),
        (r#"LBL "A"|10 LBL 01|DSE X|GTO 01|END"#, "f:2:1"),
    ]);
    assert_read(&[
        (r#"LBL "PHI"|5 SQRT 1 +|2 /|END"#, r#"LBL "PHI"|5|SQRT|1|+|2|/"#, ""),
        ("1 RCL 01|2 SIN|3 STO 01", "RCL 01|SIN|STO 01", ""),
        (r#"01*LBL "A"|CLX  SIN  COS|100  LBL 01  END"#, r#"LBL "A"|CLX|SIN|COS|100|LBL 01"#, ""),
        (r#"01LBL "A"|025|03END"#, r#"LBL "A"|5"#, ""),
        ("01|+|02|END", "BYTES 1011|+|BYTES 1012", "`01` on line 1, `02` on line 3"),
        (r#"1|2|3|LBL "A"|+|END|1982"#, r#"LBL "A"|+"#, "`1982` on line 7"),
        (r#"1 LBL "A"|2 +|3 -|41 *|5 END"#, r#"LBL "A"|+|-|*"#, "skip to 41"),
    ]);
    let mut options = ReadOptions::default();
    options.line_numbers = LineNumbers::Absent;
    let settled = read_contents(b"5 SQRT\n1 +\n2 /", &options).unwrap();
    assert_eq!(write_raw(&settled.programs), bytes("5\nSQRT\n1\n+\n2\n/"));
}

#[test]
#[rustfmt::skip]
fn a_remark_is_never_taken_for_code_in_silence() {
    let sum = r#"LBL "A"|RCL 01|RCL 02|+"#;
    assert_read(&[
        (r#"LBL "A"|RCL 01    time|RCL 02    date|+|END"#, sum, "`time` on line 2, `date` on line 3"),
        (r#"LBL "A"|RCL 01 RCL 02 +    mean|END"#, sum, "`mean` on line 2"),
        (r#"LBL "A"|RCL 01    long|RCL 02|+|END"#, sum, "`long` on line 2"),
        (r#"01 LBL "A"|02 RCL 01|03 RCL 02|Mean|04 +|05 END"#, sum, "`Mean` on line 4"),
        (r#"Registers|00 count|01 mean|02 sdev|01 LBL "A"|02 RCL 01|03 RCL 02|04 +"#, sum, "`01 mean` on line 3"),
        (r#"Registers|00 count|01 mean|02 sdev|LBL "A"|RCL 01|RCL 02|+"#, sum, "`02 sdev` on line 4"),
        (r#"01 LBL "A"|02 RCL 01|03 RCL 02|04 +||01 TIME|02 DATE"#, sum, "`01 TIME` on line 6"),
        (r#"LBL "A"|RCL 01|RCL 02|+|END|1982|TIME"#, sum, "`1982` on line 6, `TIME` on line 7"),
        (r#"01 LBL "A"|02 RCL 01|RCL 02|03 +"#, sum, "title or remark: `RCL 02` on line 3"),
        ("01 TIME|02 DATE|SIN|COS|TAN|END", "TIME|DATE|SIN|COS|TAN", "`TIME` on line 1, `DATE` on line 2"),
        (r#"TIME|LBL "A""#, r#"01 TIME|02 LBL "A""#, "title or remark: `TIME` on line 1"),
        (r#"LBL "A"|sin|END"#, r#"LBL "A"|SIN"#, "`sin` on line 2"),
        (r#"LBL "A"|+|MEAN|----|-"#, r#"LBL "A"|+|MEAN|-"#, "`MEAN` on line 3"),
        (r#"LBL "A"|rcl 01|TIME|sto 01|END"#, r#"LBL "A"|RCL 01|TIME|STO 01"#, "`TIME` on line 3"),
        (r#"lbl "A"|time|end"#, r#"LBL "A"|TIME"#, "`time` on line 2"),
        (r#"lbl "A"|sin|end|cos|end"#, r#"LBL "A"|SIN|END|COS|END"#, "`end` on line 3"),
        (r#"end|lbl "A"|sin|end"#, r#"END|LBL "A"|SIN"#, "`end` on line 1"),
        (r#"lbl "A"|sin|end|lbl "B"|cos|end"#, r#"LBL "A"|SIN|END|LBL "B"|COS"#, ""),
        (r#"MEAN -- adds two|1982 (revised edition)|LBL "A"|RCL 01|RCL 02|+"#, sum, "`MEAN -- adds two` on line 1"),
        (r#"01 LBL "A"|02 RCL 01|03 RCL 02|04 +|MEAN -- not computed"#, sum, "`MEAN -- not computed` on line 5"),
        (r#"LBL "A"|RCL 01 ; time|RCL 02 (date)|+ -- sum"#, sum, ""),
        (r#"LBL "A"|; test: 1, XEQ "A"; END => "LBL ""B"|RCL 01|RCL 02|+"#, sum, ""),
    ]);
    assert_undecided(&[
        (r#"LBL "A"|RCL 01    TIME|RCL 02    DATE|+|END"#, "f:2:11: cannot tell whether `TIME` is an instruction or a remark"),
        (r#"LBL "A"|RCL 01 time|RCL 02 date|+|END"#, "f:2:8"),
        (r#"LBL "A"|RCL 01    X^2|RCL 02    PI|+|END"#, "f:2:11"),
        (r#"lbl "A"|rcl 01    time|end"#, "f:2:11"),
        (r#"LBL "A"|RCL 01|Mean|+|END"#, "f:3:1"),
        (r#"LBL "A"|RCL 01  SIN  COS|End|RCL 02  TAN  +|END"#, "f:3:1"),
        (r#"LBL "A"|RCL 01|End|of the first part|RCL 02|END"#, "f:3:1"),
        (r#"01 LBL "A"|02 RCL 01|Pi|03 +|04 END"#, "f:3:1"),
        (r#"01 LBL "A"|02 RCL 01|MEAN|03 +|04 END"#, "f:3:1"),
        (r#"1982||LBL "A"|+|END"#, "f:1:1"),
        (r#"MEAN|LBL "MEAN"|+|END"#, "f:1:1"),
        (r#"LBL "A"|RCL 01   START OF THE RACE|         TIME|END"#, "f:3:10"),
        (r#"LBL "A"|RCL 01  log|RCL 02  sin|END"#, "f:2:9"),
        (r#"01 LBL "A"|02 +|log|03 END"#, "f:3:1"),
        (r#"LBL "A"|+|* * *|-|END"#, "f:3:3"),
        (r#"LBL "A"|+|- 2 -|-|END"#, "f:3:3"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_name_that_is_set_like_a_heading_gets_a_note() {
    let with = |name| format!(r#"LBL "A"|RCL 01|{name}|STO 01|X<>Y|+"#);
    let (pi, one, log) = (&*with("PI"), &*with("E"), &*with("LOG"));
    assert_read(&[
        (&with("Pi"), pi, "`Pi` on line 3"),
        (&with("Ln"), &with("LN"), "`Ln` on line 3"),
        (r#"lbl "A"|rcl 01|Pi|sto 01|x<>y|+"#, pi, "`Pi` on line 3"),
        (r#"lbl "A"|rcl 01|E|sto 01|x<>y|+"#, one, "`E` on line 3"),
        (&with("E|==="), one, "`E` on line 3"),
        (r#"lbl "A"|rcl 01|log |---|sto 01|x<>y|+"#, log, "`log` on line 3"),
        (r#"lbl "A"|rcl 01||log||sto 01|x<>y|+"#, log, "`log` on line 4"),
        (r#"lbl "A"|  rcl 01|log|  sto 01|  x<>y|  +"#, log, "`log` on line 3"),
        // Nothing tells these from code.
        (one, one, ""),
        (r#"lbl "A"|rcl 01|log|sto 01|x<>y|+"#, log, ""),
        (r#"Lbl "A"|Rcl 01|Pi|Sto 01|X<>Y|+"#, pi, ""),
        (&with("LOG|    ; of the sum"), log, ""),
        (&with("RTN|------"), &with("RTN"), ""),
    ]);
}

#[test]
#[rustfmt::skip]
fn code_indented_under_its_label_is_not_the_rest_of_a_remark() {
    let plain = "LBL 01|RCL 02|SIN|+";
    assert_read(&[
        ("LBL 01 (loop)|\tRCL 02|SIN|+", plain, ""),
        ("LBL 01 -- loop|\tRCL 02|\tSIN|\t+", plain, ""),
        ("LBL 01\tloop|\tRCL 02|\tSIN|\t+", plain, "`loop` on line 1"),
        ("LBL 01  loop|        RCL 02|        SIN|        +|END", plain, "`loop` on line 1"),
    ]);
    assert_undecided(&[
        ("LBL 01\tstart of the race|\tTIME|SIN|+", "f:2:2"),
        ("LBL 01\tstart of the race|\tTIME|\tDATE|\tMEAN|END", "f:2:2"),
        ("LBL 01|\tRCL 02\tstart of the race|\t\tTIME|\tSIN|\t+", "f:3:3"),
    ]);
}

#[test]
#[rustfmt::skip]
fn what_stands_between_two_brackets_is_no_comment() {
    assert_read(&[
        ("RCL 01 (a) + (b)|SIN", "RCL 01|SIN", "`(a) + (b)` on line 1"),
        ("RCL 01 (hours) time (rate)|SIN", "RCL 01|SIN", "`(hours) time (rate)` on line 1"),
        ("1 E3 (f(x) at most)|LN (1+X)", "1E3|LN1+X", ""),
    ]);
    assert_undecided(&[
        ("RCL 01 (a) SIN (b)|COS", "f:1:12: cannot tell whether `SIN` is"),
        ("RCL 01 (a)  2  STO 02 (b)|COS  TAN  +", "f:1:13"),
        ("RCL 01 (a), SIN, COS (b)", "f:1:13"),
        ("01 RCL 01 (f(x)) SIN (b)|02 COS", "f:1:18"),
    ]);
}

#[test]
#[rustfmt::skip]
fn words_do_not_hide_that_a_listing_is_numbered() {
    assert_read(&[
        ("1 SIN|2 COS|3 END (done)", "SIN|COS", ""),
        ("Angles|1. SIN|2. COS|3. END    done", "SIN|COS", "`Angles` on line 1"),
        (r#"01 LBL "A"|02 SIN|Main loop|03 COS"#, r#"LBL "A"|SIN|COS"#, "`Main loop` on line 3"),
        ("```|1,SIN|2,+|```|```|3,END|```", "SIN|+", ""),
    ]);
    assert_undecided(&[
        ("1 SIN|2 COS|3 end of loop", "f:1:1"),
        (r#"```|01 LBL "A" 02 + 03 - 04|```|```|SIN 05 END|```"#, "f:2:22"),
    ]);
}

#[test]
#[rustfmt::skip]
fn no_part_of_a_listing_is_lost() {
    let square = r#"LBL "A"|RCL 01|X^2"#;
    assert_read(&[
        (r#"```|01 LBL "A"|02 RCL 01|```|```|03 X^2|04 END|```"#, square, ""),
        (r#"```LBL "A"|RCL 01|X^2|```"#, square, ""),
        (r#"```01 LBL "A"|02 RCL 01|03 X^2|``` 5 XEQ "A""#, square, "`5 XEQ \"A\"` on line 4"),
        (r#"```log|LBL "A"|RCL 01|```|``` HP-41 title="a b"|X^2|END|```"#, square, ""),
        (r#"[code]01 LBL "A"|02 RCL 01[/code]|[CODE]03 X^2[/CODE]"#, square, ""),
        (r#""[code]"|SIN|"[/code]""#, r#""\x5Bcode]"|SIN|"\x5B/code]""#, ""),
        (r#"<pre>LBL "A"|RCL 01</pre><pre>X^2|END</pre>"#, square, ""),
        (r#"```|LBL "A"|RCL 01|X^2|```|```|5 XEQ "A"|```"#, square, "`5 XEQ \"A\"` on line 7"),
        (r#"```|LBL "A"|RCL 01|X^2|```|```|XEQ "A"|5 ; at the prompt|```"#, square, "`XEQ \"A\"` on line 7"),
        (r#"LBL "A"|RCL 01|X^2|END|```|5 XEQ "A"|```"#, square, "`5 XEQ \"A\"` on line 6"),
        (r#"LBL "A"; RCL 01; 2; *; END"#, r#"LBL "A"|RCL 01|2|*"#, ""),
        (r#"LBL "A"; RCL 01|X^2"#, r#"LBL "A"|X^2"#, "`RCL 01` on line 1"),
        (r#"LBL "TWICE", 2, *, "DONE", AVIEW, END"#, r#"LBL "TWICE"|2|*|"DONE"|AVIEW"#, ""),
        ("SIN, COS, TAN|100, E", "SIN|COS|TAN|100|E", ""),
        (r#"LBL "A",|2,|1,5, XROM 25,47, "A, B",|END"#, r#"LBL "A"|2|1.5|XTOA|"A, B""#, ""),
    ]);
    assert_undecided(&[
        (r#"```|LBL "A"|RCL 01|```|```|X^2|SIN|```"#, "f:6:1: cannot tell whether `X^2` continues"),
        (r#"```|LBL "A"|RCL 01|```|```|XEQ "B"|RTN|```"#, "f:6:1: cannot tell whether `XEQ \"B\"` continues"),
        (r#"```|01*LBL "A"|CLX  SIN  +|TAN  1  -|08*LBL 01|COS  LN  -|```|```|SIN  COS  +|```"#, "f:9:1"),
        (r#"```|01 LBL "A"|02 RCL 01|```|03 X^2|04 END"#, "f:5:1"),
        (r#"LBL "A", DATE"#, "f:1:8"),
        (r#"LBL "A",5|SIN COS"#, "f:1:8"),
        (r#"LBL "A"; RCL 01; 2; *|END"#, "f:1:10"),
        (r#"LBL "A" ; RCL 01|2 ; *|END"#, "f:1:11"),
        (r#"LBL "A"  LBL "B"|SIN  COS|END  END"#, "f:1:10"),
        (r#"LBL "A" / RCL 01 / SIN / END"#, "f:1:9"),
        (r#"01 LBL "A"    01 LBL "B"|02 SIN        02 COS|03 END        03 END"#, "f:1:15: `01 LBL \"B\"` belongs to a second program"),
        (r#"LBL "A"    LBL "B"|SIN        COS|END        END"#, "f:1:12"),
        (r#"01 LBL "A" ; start    03 COS|02 SIN     ; sine     04 END"#, "f:1:23"),
        (r#"LBL "A"|SIN  COS  TAN|SIN  *FOO  END"#, "f:3:6"),
    ]);
}

#[test]
#[rustfmt::skip]
fn what_a_document_adds_is_no_code() {
    let sine = r#"LBL "A"|5|SIN|-"#;
    assert_read(&[
        (r#"- LBL "A"|- 5|- SIN|- -|- END"#, sine, ""),
        (r#"* LBL "A"|* 5|* SIN|* -"#, sine, ""),
        ("> 01 CHS|> 02 END", "CHS", ""),
        (r#"You wrote:|> > LBL "A"|> > 5|> > SIN|> > -|> > END"#, sine, "`You wrote:`"),
        (r#""LBL ""A"""|"STO 01"|"""HI"""|"END""#, r#"LBL "A"|STO 01|"HI""#, ""),
        (r#""LBL 01"|"STO 01"|"END""#, "LBL 01|STO 01", ""),
        (r#""LBL ""A""",|"XROM 25,47",time|END,"#, r#"LBL "A"|XTOA"#, "`time`"),
        (r#"{\rtf1{\*\x y}\uc2 LBL "A"\par 5\u10 ??SIN\line \'2D\par}"#, sine, ""),
        (r#"<?xml a?><!-- <p>COS --><style>p{}</style>LBL "A"<br/>X<Y?</.p><p>X<>Y<p>END"#, r#"LBL "A"|X<Y?|X<>Y"#, ""),
        (r#"<p>LBL<sup>T</sup>A<br>10<sup>x</sup><br>1 E<sup>3</sup><br>END"#, r#"LBL "A"|10^X|1E3"#, ""),
    ]);
    assert_undecided(&[
        (r#"LBL "A"|- 5|- SIN|END"#, "f:2:3"),
        (r#""SIN"|"STO 01""#, "f:1:1"),
        (r#"<p>LBL "A"<br>10<sup>3</sup><br>END"#, "written `1 E3`"),
        (r#"{\rtf1 LBL "A"\par 10{\super 3}\par END}"#, "`10^3`"),
        (r#"<w:p>LBL "A"</w:p><w:p>10<w:r><w:vertAlign w:val="superscript"/><w:t>3</w:t></w:r></w:p>"#, "`10^3`"),
        (r#"<p>LBL "A"<br><s>SIN</s><br>END"#, "`~~SIN~~`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn numbers_that_may_count_the_lines_get_a_note() {
    let counted = r#"01 1|02 2|03 3|04 SIN|05 COS"#;
    assert_read(&[
        ("1|2|3|SIN|COS|END", counted, "took 1 to 3 for numbers"),
        ("1 LOG 2 - 3 END", "01 1|02 LOG|03 2|04 -|05 3", "took 1 to 3 for numbers"),
        (r#"01 LBL "A"|02 RCL 01|3 *|END"#, r#"LBL "A"|RCL 01|*"#, "took `3` on line 3 for a line number"),
        // Two numbers are too few to doubt, and the others do not count the lines.
        ("1|2|+|END", "01 1|02 2|03 +", ""),
        ("1|2|3|+|+|SIN|COS|END", "01 1|02 2|03 3|04 +|05 +|06 SIN|07 COS", ""),
        (r#"01 LBL "A"|02 RCL 01|3 *|04 END"#, r#"LBL "A"|RCL 01|*"#, ""),
    ]);
}

#[test]
#[rustfmt::skip]
fn one_instruction_that_may_be_two_gets_a_note() {
    assert_read(&[
        (r#"LBL "A" SIN COS|* LBL 01|END"#, r#"LBL "A"|SIN|COS|LBL 01"#, "took `* LBL 01` on line 2 for the one"),
        (r#"LBL "A" 5 E SIN END"#, r#"LBL "A"|5E|SIN"#, "took `5 E` on line 1 for the one"),
        (r#"> 01 LBL "A" 02 + 03 - 04 "B|> C" 05 END"#, r#"LBL "A"|+|-|"B   C""#, "on line 1 for the one"),
        (r#"01 LBL "A" 02 + 03 - 04 "B||C" 05 END"#, r#"LBL "A"|+|-|"B  C""#, "on line 1 for the one"),
        (r#"LBL "A" SIN COS|E 12|END"#, r#"LBL "A"|SIN|COS|E12"#, "took `E 12` on line 2 for the one"),
        (r#"*LBL E|1 E3|END"#, "LBL E|1E3", ""),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_short_line_of_several_instructions_is_read_if_it_has_one_reading() {
    assert_read(&[
        (r#"01*LBL "A"|+  END"#, r#"LBL "A"|+"#, ""),
        (r#"lbl "A"|st+ 03  end|41 BYTES"#, r#"LBL "A"|ST+ 03"#, "`41 BYTES`"),
        (r#"lbl "A"|rdn  *  end"#, r#"LBL "A"|RDN|*"#, ""),
        ("LBL \"A\"\t/\tEND", r#"LBL "A"|/"#, "across"),
        (r#"LBL "A"   TIME   SIN   END"#, r#"LBL "A"|TIME|SIN"#, "across"),
        ("LBL \"A\"\tSIN\tEND|LBL \"B\"   COS   END", r#"LBL "A"|SIN|END|LBL "B"|COS"#, "across"),
        ("10 e|20 gto 01|30 100|40 sto 01|50 end", "E|GTO 01|100|STO 01", "skip to 10"),
    ]);
    assert_undecided(&[
        (r#"LBL "A"|RTN    END|SIN|END"#, "f:2:8"),
        (r#"LBL "A"    TIME    DATE|SIN|END"#, "f:1:12"),
        (r#"LBL 01   LBL 02   LBL 03|SIN   COS   TAN|END   END   END"#, "f:3:7"),
        (r#"LBL "A"   LBL "B"   LBL "C"|SIN   COS   TAN|END   END   END"#, "f:1:11"),
    ]);
}

#[test]
#[rustfmt::skip]
fn the_marks_around_one_program_are_not_taken_from_the_next() {
    assert_read(&[
        (r#"- LBL "A"|- SIN|- END|LBL "B"|-|-4|END"#, r#"LBL "A"|SIN|END|LBL "B"|-|-4"#, ""),
        (r#"* LBL "A"|* -|* END|- LBL "B"|- *|- END"#, r#"LBL "A"|-|END|LBL "B"|*"#, ""),
        (r#"> LBL "A"|> SIN|> END|LBL "B"|>"C"|END"#, r#"LBL "A"|SIN|END|LBL "B"|>"C""#, ""),
        ("1,LBL 01,|2,PI,|3,END,||1;LBL 02;|2;1,5;|3;END;", "LBL 01|PI|END|LBL 02|1.5", ""),
    ]);
}

#[test]
fn a_short_table_is_read_among_titles() {
    assert_read(&[
        ("1,LBL 01,|2,END,", "LBL 01", ""),
        (
            "1,GTO 01,|2,END,|Program listing",
            "GTO 01",
            "`Program listing`",
        ),
        ("1;FIRST|2;SECOND|+", "1|2|+", ""),
    ]);
    let page = "Squares\nfor the club\nby a member\n| 1 | LBL \"A\" |\n| 2 | X^2 |\n| 3 | END |";
    assert_eq!(bytes(page), bytes("LBL \"A\"\nX^2"));
}

#[test]
#[rustfmt::skip]
fn instructions_among_words_that_are_left_out_are_named() {
    assert_read(&[
        (r#"Notes|+, "N?", END|LBL "A", SIN, END"#, r#"LBL "A"|SIN"#, r#"`+, "N?", END` on line 2"#),
        (r#"Notes|LBL "A"|END|Then change line 02 SIN"#, r#"LBL "A""#, "`Then change line 02 SIN`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn names_without_quotes_are_read() {
    let hello = r#"LBL "HI"|"HELLO"|XEQ "HO"|TAN"#;
    assert_read(&[
        ("01 LBL^T HI|02 ^T HELLO|03 XEQ^T HO|04 TAN", hello, ""),
        ("01 LBL T^HI|02 T^HELLO|03 XEQ T^HO|04 TAN", hello, ""),
        ("01 LBLTHI|02 THELLO|03 XEQTHO|04 TAN", hello, "raised T"),
        ("LBL ᵀHI    start|ᵀHELLO // greet|XEQ ᵀHO|TAN", hello, "`start`"),
        ("LBLTROOT", r#"LBL "ROOT""#, "raised T"),
        ("01 LBL T^CUBE", r#"LBL "CUBE""#, ""),
        ("LBL INT|XEQ INT|LBL INDEX", r#"LBL "INT"|XEQ "INT"|LBL "INDEX""#, ""),
        ("LBL N", "BYTES CF76", "a global one is LBL \"N\""),
        ("lbl a", "LBL a", "not label A"),
    ]);
    assert_undecided(&[("LBL PV|XEQ SIN", "f:2:1")]);
    let message = refusal("GTO IND \"X\" ; jump");
    assert!(message.contains("`GTO IND \"X\"` uses") && message.contains("`GTO IND X`"), "{message}");
}

#[test]
fn each_program_line_knows_its_place_and_its_remark() {
    let mut options = ReadOptions::default();
    options.program = Some("B".to_owned());
    let text = lines(r#"LBL "A"|END||LBL "B" ;; start|NULL|SIN COS TAN    the angle"#);
    let contents = read_contents(text.as_bytes(), &options).unwrap();
    let found = contents.source_lines.iter().flatten();
    let found: Vec<_> = found.map(|line| (line.number, &*line.remark)).collect();
    assert_eq!(found, [(4, "start"), (6, ""), (6, ""), (6, "the angle")]);
}

#[test]
fn known_text_is_decoded_without_being_judged() {
    assert_eq!(decode_text(b"\xFF\xFE1\0\r\0\x12\x222\0"), "1\n-2");
    assert_eq!(decode_text(b"\x93A\x94\r\n\xC0\0\r\x1A"), "“A”\nÀ\0\n");
}
