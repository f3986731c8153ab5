//! The text of a Rich Text file, which WordPad and TextEdit save unless told otherwise.

use encoding_rs::WINDOWS_1252;

use super::pattern;

pub(super) fn text(input: &str) -> String {
    let (mut text, mut depth, mut hidden_from) = (String::new(), 0, None);
    // After `\u` come characters for readers that lack it; `\uc` says how many.
    let (mut fallback_len, mut to_skip) = (1, 0);
    // A control word and its number, a byte in hex, a control symbol, or plain characters.
    let tokens = pattern!(r"(?s)(\\[a-zA-Z]+)(-?\d*) ?|(\\')(\w\w)|(\\.|[{}])()|()([^\\{}\r\n]+)");
    for [name, rest] in tokens.captures_iter(input).map(|token| token.extract().1) {
        let (code, mut character) = (rest.parse::<i32>().map(|code| u32::from(code as u16)), None);
        match name {
            "{" => depth += 1,
            "}" => {
                (hidden_from, depth, to_skip) = (hidden_from.filter(|&at| at < depth), depth - 1, 0)
            }
            // These groups hold no text of the document.
            r"\*" | r"\fonttbl" | r"\colortbl" | r"\stylesheet" | r"\info" | r"\pict"
            | r"\header" | r"\footer" | r"\pntext" | r"\listtext" => {
                hidden_from = hidden_from.or(Some(depth))
            }
            r"\super" if hidden_from.is_none() => super::raise(&mut text),
            r"\uc" => fallback_len = rest.parse().unwrap_or(1),
            r"\u" => character = code.ok().and_then(char::from_u32),
            r"\'" if let Ok(byte) = u8::from_str_radix(rest, 16) => {
                character = WINDOWS_1252.decode(&[byte]).0.chars().next()
            }
            _ => character = name.strip_prefix('\\').and_then(named),
        }
        let plain = if name.is_empty() { rest } else { "" };
        let mut characters = character.into_iter().chain(plain.chars());
        to_skip -= characters.by_ref().take(to_skip).count();
        text.extend(characters.filter(|_| hidden_from.is_none()));
        to_skip = if name == r"\u" { fallback_len } else { to_skip };
    }
    text
}

fn named(name: &str) -> Option<char> {
    match name {
        "par" | "line" | "row" | "page" | "\n" | "\r" => Some('\n'),
        "tab" | "cell" => Some('\t'),
        "ldblquote" | "rdblquote" => Some('"'),
        "lquote" | "rquote" => Some('\''),
        "endash" | "emdash" | "_" => Some('-'),
        "bullet" => Some('•'),
        "~" => Some(' '),
        "\\" | "{" | "}" => name.parse().ok(),
        _ => None,
    }
}
