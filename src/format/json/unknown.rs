//! Top-level sections that this version does not know. They are carried from load to save in canonical form.

use std::sync::Arc;

use serde_json::value::RawValue;

use super::checksum;
use crate::base::{Order, Result, error, limits};
use crate::format::SAVE;
use crate::format::members::Members;

/// From format 2 on, one of these at the start of an unknown section's name is no part of the name.
pub(super) const ESCAPE: &str = "~";
/// The top-level members that this version knows.
const MEMBERS: [&str; 11] = [
    "format",
    "formatVersion",
    "gameVersion",
    "ledger",
    "flags",
    "consumption",
    "attributes",
    "sections",
    "effects",
    super::slot::MEMBER,
    checksum::MEMBER,
];

/// Drops spaces, sorts keys and respells escapes. Numbers keep their digits, since their precision is not ours to judge.
pub(super) fn canonical(name: &str, section: &RawValue) -> Result<Arc<str>> {
    let mut text = String::new();
    append(&mut text, section, 0).map_err(|error| error.within(format_args!("section '{name:.64}'")))?;
    Ok(text.into())
}

/// For a section that comes from the compact form.
pub(crate) fn canonical_text(name: &str, text: &str) -> Result<Arc<str>> {
    canonical(name, SAVE.parse(text)?)
}

/// What goes before a section's name. A format 1 save may have one under a name that format 2 has a use for.
pub(super) fn escape_for(name: &str, text: &str) -> &'static str {
    let is_ambiguous = MEMBERS.contains(&name) || name.starts_with(ESCAPE) || checksum::is_one(text);
    if is_ambiguous { ESCAPE } else { "" }
}

fn append(out: &mut String, value: &RawValue, depth: usize) -> Result<()> {
    let (text, comma_before) = (value.get(), |position| (position > 0).then_some(','));
    match text.as_bytes()[0] {
        b'[' | b'{' if depth == limits::SAVE_NESTING => {
            return Err(error!(Limit, "it nests deeper than the limit of {} levels", limits::SAVE_NESTING));
        }
        b'[' => {
            out.push('[');
            for (position, item) in SAVE.parse::<Vec<_>>(text)?.into_iter().enumerate() {
                out.extend(comma_before(position));
                append(out, item, depth + 1)?;
            }
            out.push(']');
        }
        b'{' => {
            let Members(mut members) = SAVE.parse::<Members>(text)?;
            members.order_by(|a, b| a.0.cmp(&b.0));
            out.push('{');
            for (position, (name, member)) in members.into_iter().enumerate() {
                out.extend(comma_before(position));
                out.extend([&quoted(name), ":"]);
                append(out, member, depth + 1)?;
            }
            out.push('}');
        }
        b'"' => out.push_str(&quoted(SAVE.parse(text)?)),
        _ => out.push_str(text),
    }
    Ok(())
}

fn quoted(text: String) -> String {
    serde_json::Value::String(text).to_string()
}
