//! The text of a web page, or of the XML inside a Word or OpenDocument file.

use std::collections::HashSet;

use html_escape::decode_html_entities;

use super::{Plain, pattern};
use crate::error::offset;

/// Elements whose contents are not text of the page.
const HIDDEN: &str = "script style title noscript svg w:ppr w:del w:instrtext office:annotation \
    text:tracked-changes";
const BLOCKS: &str = "p div li tr pre textarea table blockquote dt dd h1 h2 h3 h4 w:p w:tr text:p \
    text:h table:table-row";

fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

pub(super) fn is_markup(text: &str) -> bool {
    let start = text.trim_start().as_bytes();
    matches!(start, [b'<', b'!' | b'?' | b'A'..=b'Z' | b'a'..=b'z', ..])
}

pub(super) fn text(markup: &str) -> Plain {
    // Old pages leave the `<` of `X<Y?` and `X<NN?` unescaped.
    let markup = pattern!(r"(?i)<(y|nn)\?").replace_all(markup, "&lt;$1?");
    let tags = pattern!(r"(?s)<!--.*?(?:-->|$)()()|<([/!a-z][^\s/>]*|\?xml|\?mso|\?php)([^>]*)>?");
    let (lower, mut page, mut at) = (markup.to_ascii_lowercase(), Page::default(), 0);
    while let Some((tag, [name, inside])) = tags.captures_at(&lower, at).map(|tag| tag.extract()) {
        page.words(&markup[at..offset(&lower, tag)]);
        at = offset(&lower, tag) + tag.len();
        let opens = !name.starts_with('/') && !inside.ends_with('/');
        page.element(name.trim_start_matches('/'), inside, opens);
        if opens && is_among(name, HIDDEN) {
            at += (lower[at..].find(&format!("</{name}>"))).unwrap_or(lower.len() - at);
        }
    }
    page.words(&markup[at..]);
    page.plain
}

/// A page reduced to text.
#[derive(Default)]
struct Page {
    /// Each `<pre>` is a code block.
    plain: Plain,
    /// Whether blanks and line ends count.
    verbatim: bool,
    /// Whether the next words are raised, as an exponent is.
    raised: bool,
    /// The OpenDocument styles that raise their text.
    raising_styles: HashSet<String>,
    style: String,
    cell_start: usize,
    block_start: Option<usize>,
}

impl Page {
    fn words(&mut self, words: &str) {
        let text = &mut self.plain.text;
        if !words.trim().is_empty() && std::mem::take(&mut self.raised) {
            super::raise(text);
        }
        let is_blank = |next: char| !self.verbatim && next.is_ascii_whitespace();
        for (index, word) in words.split(is_blank).enumerate() {
            text.extend((index > 0 && !text.ends_with([' ', '\n', '\t'])).then_some(' '));
            *text += &decode_html_entities(word);
        }
    }

    fn element(&mut self, name: &str, inside: &str, opens: bool) {
        let Plain { text, blocks } = &mut self.plain;
        if is_among(name, BLOCKS) && text.len() > self.cell_start && !text.ends_with('\n') {
            text.push('\n');
        }
        let value = inside.split('"').nth(1).unwrap_or_default();
        match name {
            "br" | "hr" | "w:br" | "w:cr" | "text:line-break" => text.push('\n'),
            "w:tab" | "text:tab" => text.push('\t'),
            "text:s" => *text += &" ".repeat(value.parse().unwrap_or(1).min(16)),
            // Struck text is marked as in Markdown, so that it is no instruction.
            "s" | "del" | "strike" => *text += "~~",
            "sup" => self.raised = opens,
            "sub" => self.raised = opens && text.ends_with(char::is_numeric),
            "w:r" | "w:vertalign" => self.raised = value == "superscript",
            "text:span" => self.raised = opens && self.raising_styles.contains(value),
            "style:style" => value.clone_into(&mut self.style),
            "style:text-properties" if inside.contains("text-position=\"super") => {
                self.raising_styles.insert(std::mem::take(&mut self.style));
            }
            "w:t" => self.verbatim = opens,
            "pre" | "textarea" => {
                let start = self.block_start.filter(|_| !opens);
                blocks.extend(start.map(|start| start..text.len()));
                (self.verbatim, self.block_start) = (opens, opens.then_some(text.len()));
            }
            "td" | "th" | "w:tc" | "table:table-cell" if opens => self.cell_start = text.len(),
            // Cells of one line make a row. A cell of many lines is a column of its own.
            "td" | "th" | "w:tc" | "table:table-cell" => {
                let cell = text[self.cell_start..].trim_end();
                let (len, gap) = (cell.len(), if cell.contains('\n') { '\n' } else { '\t' });
                let kept = blocks.last().map(|block| block.end).max(self.block_start);
                self.cell_start = (self.cell_start + len).max(kept.unwrap_or(0));
                text.truncate(self.cell_start);
                text.push(gap);
            }
            _ => {}
        }
    }
}
