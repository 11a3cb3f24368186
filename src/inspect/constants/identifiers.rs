//! From ids to identifiers that compile, and that never come to mean another id.

use foldhash::{HashMap, HashSet};
use heck::{ToShoutySnakeCase, ToUpperCamelCase};

use super::{Group, Language};
use crate::base::names::digest;
use crate::base::{Result, error};

/// Characters of an id that count. Compilers refuse identifiers of around a thousand bytes.
const LONGEST: usize = 100;

/// What every C# class inherits.
const OBJECT_MEMBERS: [&str; 7] =
    ["Equals", "Finalize", "GetHashCode", "GetType", "MemberwiseClone", "ReferenceEquals", "ToString"];

/// Where ids would share an identifier, none gets it. Each gets a suffix made from its own text instead, so a new id
/// can break a build but never redirect a constant.
pub(super) fn assign<'a>(language: Language, group: &Group, ids: impl Iterator<Item = &'a str>) -> Result<Vec<String>> {
    let plain = Vec::from_iter(ids.map(|id| (id, spell(language, group, id))));
    let mut uses = HashMap::<&str, usize>::default();
    plain.iter().for_each(|(_, identifier)| *uses.entry(identifier).or_default() += 1);

    let (mut identifiers, mut taken) = (Vec::new(), HashSet::default());
    for (id, identifier) in &plain {
        let is_spelt = id.contains(is_portable) && id.chars().all(|own| is_portable(own) || !own.is_alphanumeric());
        // A suffix follows `__` in GDScript and `_` elsewhere, which no plain identifier has in its middle.
        let identifier = match (language, digest(id) as u32) {
            _ if is_spelt && uses[identifier.as_str()] == 1 => identifier.clone(),
            (Language::GdScript, suffix) => format!("{identifier}__{suffix:08X}"),
            (_, suffix) => format!("{}_{suffix:08x}", identifier.trim_end_matches('_')),
        };
        if !taken.insert(identifier.clone()) {
            return Err(error!(InvalidDefinition, "'{id}' and another id would both be {identifier}; rename one"));
        }
        identifiers.push(identifier);
    }
    Ok(identifiers)
}

/// Prefixes keep C++ clear of all macros, and GDScript of the engine's names and the game's classes.
fn spell(language: Language, group: &Group, id: &str) -> String {
    let words = String::from_iter(id.chars().take(LONGEST).map(|own| if is_portable(own) { own } else { ' ' }));
    // A change of case can bring in a combining mark.
    let tidy = |cased: String| cased.replace(|own| own != '_' && !is_portable(own), "");
    if language == Language::GdScript {
        return tidy(format!("{} {words}", group.prefix).to_shouty_snake_case());
    }
    match tidy(words.to_upper_camel_case()) {
        name if language == Language::Cpp => format!("k{name}"),
        name if !name.starts_with(char::is_alphabetic) => format!("Id{name}"),
        name if name == group.name || OBJECT_MEMBERS.contains(&name.as_str()) => name + "_",
        name => name,
    }
}

/// The letters that even an old compiler takes: Latin, Greek, Cyrillic, kana, the common Han characters, and Hangul.
fn is_portable(character: char) -> bool {
    character.is_alphanumeric()
        && matches!(u32::from(character), ..0x80 | 0xC0..=0x17E | 0x1A0 | 0x1A1 | 0x1AF | 0x1B0 | 0x218..=0x21B
            | 0x386..=0x3CE | 0x400..=0x45F | 0x490 | 0x491 | 0x1EA0..=0x1EF9 | 0x3041..=0x3094 | 0x30A1..=0x30FA
            | 0x30FC | 0x4E00..=0x9FA5 | 0xAC00..=0xD7A3)
}
