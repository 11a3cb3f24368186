//! Top-level sections that this version does not know. They are carried from load to save in canonical form.

use std::sync::Arc;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::checksum;
use crate::base::{Order, Result, error, limits};
use crate::format::SAVE;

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
    let text = value.get();
    let (members, brackets): (Vec<(Option<String>, &RawValue)>, _) = match text.as_bytes()[0] {
        b'[' | b'{' if depth == limits::SAVE_NESTING => {
            return Err(error!(Limit, "it nests deeper than the limit of {} levels", limits::SAVE_NESTING));
        }
        b'[' => (SAVE.parse::<Vec<_>>(text)?.into_iter().map(|item| (None, item)).collect(), ['[', ']']),
        b'{' => (SAVE.parse::<Members>(text)?.0, ['{', '}']),
        b'"' => {
            quote(out, SAVE.parse(text)?);
            return Ok(());
        }
        _ => {
            out.push_str(text);
            return Ok(());
        }
    };
    out.push(brackets[0]);
    for (position, (key, member)) in members.into_iter().enumerate() {
        out.extend((position > 0).then_some(','));
        if let Some(key) = key {
            quote(out, key);
            out.push(':');
        }
        append(out, member, depth + 1)?;
    }
    out.push(brackets[1]);
    Ok(())
}

fn quote(out: &mut String, text: String) {
    out.push_str(&serde_json::Value::String(text).to_string());
}

/// An object's members, sorted by key. Unlike a map, it loses nothing where a key repeats.
#[derive(Default)]
struct Members<'a>(Vec<(Option<String>, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry()? {
            self.0.push((Some(key), value));
        }
        self.0.order_by(|a, b| a.0.cmp(&b.0));
        Ok(self)
    }
}
