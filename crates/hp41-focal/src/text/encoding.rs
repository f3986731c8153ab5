//! Telling text from program bytes, and finding its encoding.

use encoding_rs::{Encoding, MACINTOSH, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The characters of DOS code page 437 that listings use.
#[rustfmt::skip]
const DOS: [(u8, char); 9] = [
    (0x04, '♦'), (0x18, '↑'), (0x19, '↓'), (0xC3, '├'), (0xE4, 'Σ'), (0xE6, 'µ'), (0xF2, '≥'), (0xF3, '≤'), (0xF6, '÷'),
];
/// An eight-bit encoding is told by where its Σ, ≠, ≤, quotes and append mark stand.
const SIGNS_OF_DOS: &[u8] = b"\xC3\"|\"\xC3|\xE4REG|CL\xE4|\xE4+|\xE4-|X\xF3";
const SIGNS_OF_MAC: &[u8] = b"X\xAD|\xB7REG|CL\xB7|\xB7+|LBL \xD2|X\xB2Y|X\xB20";
const SIGNS_OF_TEXT: &[u8] = b"LBL |END\n|END\r|DM41|PX41";

fn has_any(bytes: &[u8], signs: &[u8]) -> bool {
    let mut signs = signs.split(|&byte| byte == b'|');
    signs.any(|sign| bytes.windows(sign.len()).any(|window| window == sign))
}

/// `bytes` without the `padding` at their end.
fn unpadded<'a>(bytes: &'a [u8], padding: &[u8]) -> &'a [u8] {
    let last = bytes.iter().rposition(|byte| !padding.contains(byte));
    &bytes[..last.map_or(0, |last| last + 1)]
}

/// The text in `bytes`, or `None` if they are not text.
pub(crate) fn decode(bytes: &[u8]) -> Option<String> {
    if bytes.ends_with(&crate::instruction::END) {
        return None;
    } else if let Some((text, malformed)) = marked(bytes)
        && !(malformed && has_end(bytes))
    {
        return Some(text);
    }
    let body = unpadded(bytes, b"\0\x1A");
    let count = |test: fn(&&u8) -> bool| body.iter().filter(test).count();
    // A printer's listing has a control code or two on some lines, and a zero before each label.
    let controls = count(|byte| matches!(byte, 0..b'\t' | 0x0E..b' '));
    let few_controls = controls == 0 || 8 * controls < body.len() && has_any(body, SIGNS_OF_TEXT);
    let is_text = if std::str::from_utf8(body).is_ok() {
        body.len() == bytes.len() || !has_end(bytes)
    } else {
        let is_program = has_end(bytes) || matches!(bytes, [0xC0..=0xCD, _, 0xF1..=0xFF, ..]);
        let has_words = body.len() > 20 || has_any(body, b" |\n|\r");
        !is_program && has_words && 3 * count(|byte| !byte.is_ascii()) < body.len()
    };
    (few_controls && is_text).then(|| unmarked(body))
}

/// The text in `bytes`, which are known to be text.
pub(super) fn decode_known(bytes: &[u8]) -> String {
    marked(bytes).map_or_else(|| unmarked(bytes), |(text, _)| text)
}

/// Whether the last bytes are those of an END, perhaps with a sum and zeros after it.
fn has_end(bytes: &[u8]) -> bool {
    let used = unpadded(bytes, b"\0").len();
    let tail = &bytes[used.saturating_sub(4)..bytes.len().min(used + 2)];
    let is_end = |end: &[u8]| match *end {
        [0xC0..=0xCD, ..0x20, status] => status & 0x90 == 0,
        // In DOS text, `"├"` and a line end look much the same.
        [0xC0..=0xCD, link, 0x09 | 0x0D | 0x20 | 0x29 | 0x2D] => link != b'"',
        _ => false,
    };
    tail.windows(3).any(is_end) && std::str::from_utf8(bytes).is_err()
}

/// Text that is UTF-16 or has a byte-order mark, and whether any of it is malformed.
fn marked(bytes: &[u8]) -> Option<(String, bool)> {
    let utf32 = |value: fn([u8; 4]) -> u32| {
        let character = |unit: &[u8]| char::from_u32(value(unit.try_into().ok()?));
        let text: Option<String> = bytes.chunks(4).map(character).collect();
        Some((text?, false))
    };
    // Without its mark, UTF-16 shows as ASCII with a zero beside nearly every character.
    let is_utf16 = |low: usize| {
        let is_ascii =
            |unit: &&[u8]| unit[1 - low] == 0 && matches!(unit[low], b'\t'..=b'\r' | b' '..=b'~');
        let count = || bytes.chunks_exact(2).filter(is_ascii).count();
        bytes.len() >= 4 && bytes.contains(&0) && 4 * count() >= 3 * bytes.len().div_ceil(2)
    };
    let (encoding, bom) = match bytes {
        [0xFF, 0xFE, 0, 0, ..] => return utf32(u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, ..] => return utf32(u32::from_be_bytes),
        _ if let Some(marked) = Encoding::for_bom(bytes) => marked,
        _ if is_utf16(0) => (UTF_16LE, 0),
        _ => is_utf16(1).then_some((UTF_16BE, 0))?,
    };
    let (text, malformed) = encoding.decode_without_bom_handling(&bytes[bom..]);
    Some((repaired(&text), malformed))
}

/// Undoes UTF-8 that was opened as Windows-1252 and saved again, so that `≠` became `â‰ `.
fn repaired(text: &str) -> String {
    let (bytes, _, unmappable) = WINDOWS_1252.encode(text);
    let is_garbled = !text.is_ascii() && !unmappable && text.contains(['â', 'Î', 'Ã', 'Â', 'á']);
    let original = std::str::from_utf8(&bytes).ok().filter(|_| is_garbled);
    original.unwrap_or(text).to_owned()
}

/// UTF-8 or an eight-bit encoding. Files get pasted together, so each line may be either.
fn unmarked(bytes: &[u8]) -> String {
    if let Ok(text) = std::str::from_utf8(bytes) {
        return repaired(text);
    }
    let (is_dos, is_mac) = (has_any(bytes, SIGNS_OF_DOS), has_any(bytes, SIGNS_OF_MAC));
    let encoding = if is_mac { MACINTOSH } else { WINDOWS_1252 };
    let dos = |&byte: &u8| (DOS.iter().find(|dos| dos.0 == byte)).map_or(byte.into(), |dos| dos.1);
    let decoded = |line: &[u8]| match std::str::from_utf8(line) {
        Ok(line) => line.to_owned(),
        Err(_) if is_dos => line.iter().map(dos).collect(),
        Err(_) => encoding.decode_without_bom_handling(line).0.into_owned(),
    };
    String::from_iter(bytes.split_inclusive(|&byte| byte == b'\n').map(decoded))
}
