//! From the bytes of a text file to plain lines, whatever saved it.

mod encoding;
mod markup;
mod rtf;
mod wrapping;

pub(crate) use encoding::decode;

use std::ops::Range;

use crate::Diagnostic;
use crate::formats::dat;
use crate::limits::{MAX_PROGRAM_BYTES, within};

/// A regular expression, which is compiled when it is first used.
macro_rules! pattern {
    ($source:literal) => {{
        use {regex_lite::Regex, std::sync::LazyLock};
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new($source).unwrap());
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// The lines of a file, without the document or page around them.
#[derive(Default)]
pub(crate) struct Plain {
    pub text: String,
    /// Where the code blocks of a page, a forum post or a Markdown file lie.
    blocks: Vec<Range<usize>>,
}

impl Plain {
    pub fn blocks(&self) -> impl Iterator<Item = &str> {
        (self.blocks.iter()).map(|block| &self.text[block.clone()])
    }

    /// Changes each block, and each stretch between blocks, by itself.
    pub fn map(&self, change: &dyn Fn(&str) -> String) -> Self {
        let (mut changed, mut end) = (Self::default(), 0);
        for block in &self.blocks {
            changed.text += &change(&self.text[end..block.start]);
            let start = changed.text.len();
            changed.text += &change(&self.text[block.clone()]);
            changed.blocks.push(start..changed.text.len());
            end = block.end;
        }
        changed.text += &change(&self.text[end..]);
        changed
    }

    /// The blocks that pass `test`, on the lines where they stand. If there is none, or if the
    /// blocks hold a listing, the whole text.
    pub fn only(&self, test: impl Fn(&str) -> bool) -> String {
        if !self.blocks().any(&test) || self.blocks().any(|block| block.contains("LBL")) {
            return self.text.clone();
        }
        let kept = |part: &str| match test(part) {
            true => part.to_owned(),
            false => part.matches('\n').collect(),
        };
        self.map(&kept).text
    }
}

/// A file that is known to be text, in any encoding that listings may have. Every line ends in
/// `\n`, and blanks and hyphens are those of ASCII.
pub fn decode_text(bytes: &[u8]) -> String {
    tidy(encoding::decode_known(bytes).trim_end_matches(['\x1A', '\0']))
}

/// The text of a decoded file.
pub(crate) fn plain(text: String) -> Result<Plain, Diagnostic> {
    // DOS ends a file with Ctrl-Z, and file transfers pad with it or with zeros.
    let text = text.trim_end_matches(['\x1A', '\0', '\r', '\n']);
    let plain = match text {
        _ if markup::is_markup(text) => page_text(text)?,
        _ if text.starts_with("{\\rtf") => wrapping::code_blocks(tidy(&rtf::text(text))),
        _ => wrapping::code_blocks(tidy(text)),
    };
    within(plain.text.len(), MAX_PROGRAM_BYTES, "text")?;
    Ok(wrapping::remove(plain))
}

/// Any page has a word or a number that would pass for an instruction, so a listing must show
/// itself by a label or an END.
fn page_text(page: &str) -> Result<Plain, Diagnostic> {
    let mut plain = markup::text(page).map(&tidy);
    let anchor = pattern!(r"LBL|lbl |(^|\s)END(\s|$)");
    let has_program = |text: &str| anchor.is_match(text) || dat::is_hex(text);
    if !plain.blocks().any(has_program) {
        plain.blocks.clear();
    }
    if !plain.blocks.is_empty() || has_program(&plain.text) {
        return Ok(plain);
    }
    let title = pattern!(r"(?i)<title[^>]*>([^<]*)").captures(page);
    let title = markup::text(title.as_ref().map_or("", |title| &title[1]));
    let mut lines = title.text.lines().chain(plain.text.lines()).map(str::trim);
    let heading = lines.find(|line| !line.is_empty()).unwrap_or_default();
    let what = "this is a web page (HTML) or document with no program in it";
    let help = "if it was downloaded, the server sent a page in place of the file";
    Err(Diagnostic::new(format!("{what}: \"{heading:.60}\"")).help(help))
}

/// Marks the start of raised text, so that 10³ does not become 103. `1 E³` needs no mark.
fn raise(text: &mut String) {
    let mantissa = text.strip_suffix('E').unwrap_or_default();
    let is_exponent = mantissa.trim_end_matches(' ').ends_with(char::is_numeric);
    if !is_exponent && !text.ends_with(['^', '↑']) {
        text.push('^');
    }
}

/// One kind of line end, blank and hyphen, and nothing invisible. Columns stay as they look.
fn tidy(text: &str) -> String {
    let plain = |character: char| match character {
        '\r' | '\x0B' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' => None,
        '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => None,
        '\u{2010}'..='\u{2015}' | '−' => Some('-'),
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(character) - 0xFEE0),
        _ if character.is_whitespace() && !character.is_ascii() => Some(' '),
        _ => Some(character),
    };
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    String::from_iter(text.replace("=\u{338}", "≠").chars().filter_map(plain))
}
