//! Where the items of JSON's objects and arrays are written, and how to add or remove one and leave the rest.

use std::ops::Range;

use serde_json::value::RawValue;

use super::Splice;
use crate::base::Order;
use crate::format::members::Members;

/// An object or an array.
#[derive(Clone)]
pub(super) struct Container {
    span: Range<usize>,
    pub items: Vec<Item>,
}

#[derive(Clone)]
pub(super) struct Item {
    /// Empty in an array.
    pub name: String,
    /// Where the name starts or, in an array, the value.
    start: usize,
    pub value: Range<usize>,
}

impl Container {
    /// `plain` is the text with its comments and trailing commas blanked. `None` unless it has `bracket` at `span`.
    pub fn read(plain: &str, span: &Range<usize>, bracket: char) -> Option<Self> {
        let written = Some(&plain[span.clone()]).filter(|written| written.starts_with(bracket))?;
        let start_of = |raw: &RawValue| raw.get().as_ptr().addr() - plain.as_ptr().addr();
        let item = |name, first: &RawValue, value: &RawValue| Item {
            name,
            start: start_of(first),
            value: start_of(value)..start_of(value) + value.get().len(),
        };
        let items = if bracket == '[' {
            let values: Vec<&RawValue> = serde_json::from_str(written).ok()?;
            values.into_iter().map(|value| item(String::new(), value, value)).collect()
        } else {
            let Members::<&RawValue>(members) = serde_json::from_str(written).ok()?;
            let name = |key: &RawValue| serde_json::from_str(key.get()).unwrap_or_else(|_| key.get().into());
            members.into_iter().map(|(key, value)| item(name(key), key, value)).collect()
        };
        Some(Self { span: span.clone(), items })
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.items.iter().position(|item| item.name == name)
    }

    pub fn value(&self, name: &str) -> Option<&Range<usize>> {
        self.position(name).map(|at| &self.items[at].value)
    }

    /// The new item has a line of its own if the last one has, and follows any comment on that one's line.
    pub fn append(&self, text: &str, plain: &str, item: &str) -> Vec<Splice> {
        let Some(last) = self.items.last() else { return vec![insertion(self.span.start + 1, item.into())] };
        let end = last.value.end;
        let indent = own_line(text, last.start).map(|start| &text[start..last.start]);
        let Some((indent, line_end)) = indent.zip(end_of_bare_line(text, plain, end)) else {
            return vec![insertion(end, format!(", {item}"))];
        };
        match comma_after(text, end) {
            Some(comma) if comma < line_end => vec![insertion(line_end, format!("\n{indent}{item},"))],
            _ => vec![insertion(end, ",".into()), insertion(line_end, format!("\n{indent}{item}"))],
        }
    }

    /// The comments around the item stay.
    pub fn remove(&self, text: &str, position: usize) -> Vec<Splice> {
        let item = &self.items[position];
        let after = comma_after(text, item.value.end);
        let before = position.checked_sub(1).and_then(|previous| comma_after(text, self.items[previous].value.end));
        let is_space = |range: Range<usize>| text[range].trim_matches([' ', '\t']).is_empty();
        let (mut span, mut splices) = (item.start..item.value.end, Vec::new());
        match (after, before) {
            (Some(comma), _) if is_space(span.end..comma) => {
                span.end = text.len() - text[comma + 1..].trim_start_matches([' ', '\t']).len();
            }
            (None, Some(comma)) if is_space(comma + 1..span.start) => span.start = comma,
            _ => splices.extend(after.or(before).map(|comma| (comma..comma + 1, String::new()))),
        }
        if let Some(start) = own_line(text, span.start).filter(|_| text[span.end..].starts_with('\n')) {
            span = start..span.end + 1;
        }
        splices.push((span, String::new()));
        splices.order_by_key(|(range, _)| range.start);
        splices
    }
}

fn insertion(at: usize, text: String) -> Splice {
    (at..at, text)
}

/// The start of the line, if only indentation precedes `at` on it.
fn own_line(text: &str, at: usize) -> Option<usize> {
    let before = text[..at].trim_end_matches([' ', '\t']);
    before.ends_with('\n').then_some(before.len())
}

/// The end of the line, if nothing but a comma and a `//` comment follow `at` on it.
fn end_of_bare_line(text: &str, plain: &str, at: usize) -> Option<usize> {
    let end = at + text[at..].find('\n')?;
    (plain[at..end].trim().is_empty() && !text[at..end].contains("/*")).then_some(end)
}

/// The comma that follows a value, past any comments.
fn comma_after(text: &str, at: usize) -> Option<usize> {
    let mut rest = text[at..].trim_start();
    while let Some(comment) = rest.strip_prefix(['/', '#']) {
        let block = comment.strip_prefix('*').filter(|_| rest.starts_with('/'));
        rest = block.map_or_else(|| comment.split_once('\n'), |block| block.split_once("*/"))?.1.trim_start();
    }
    rest.starts_with(',').then(|| text.len() - rest.len())
}
