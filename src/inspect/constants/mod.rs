//! Source files with a constant for each id, so that a misspelt id does not compile.

mod identifiers;
mod sources;

use super::choices::{IdChoice, registered};
use super::text::{printable, quoted};
use crate::base::{Order, Result, Store, error};
use crate::world::World;
pub use sources::GENERATED_NOTICE;

const DEFAULT_NAME: &str = "Ids";

/// Each store's class or namespace, and the prefix that stands for it in GDScript.
const GROUPS: [(Store, &str, &str); 5] = [
    (Store::Ledger, "Quantities", "QUANTITY"),
    (Store::Attributes, "Attributes", "ATTRIBUTE"),
    (Store::Consumption, "Resources", "RESOURCE"),
    (Store::Effects, "Effects", "EFFECT"),
    (Store::Flags, "Flags", "FLAG"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    CSharp,
    GdScript,
    Cpp,
}

struct Group {
    name: &'static str,
    prefix: &'static str,
    constants: Vec<Constant>,
}

struct Constant {
    identifier: String,
    id: String,
    /// One printable line.
    comment: String,
}

impl World {
    /// A source file with a constant for each registered id. Equal definitions, in any order, give equal text.
    ///
    /// `name` is the class that holds them, after any namespaces, as in `Game.Ids`. An empty one stands for `Ids`.
    pub fn constants(self, language: Language, name: &str) -> Result<String> {
        let path = parse_name(name)?;
        let mut choices = Vec::from_iter(registered(&self.contents()?.definitions));
        choices.order_by(|a, b| a.id.cmp(&b.id));
        if let Some(choice) = choices.iter().find(|choice| language != Language::CSharp && choice.id.contains('\0')) {
            return Err(error!(
                InvalidDefinition,
                "the id {} has a NUL, which would end its constant",
                quoted(&choice.id)
            ));
        }
        let mut groups = Vec::new();
        for (store, name, prefix) in GROUPS {
            let own = Vec::from_iter(choices.iter().filter(|choice| choice.store == store));
            let mut group = Group { name, prefix, constants: Vec::new() };
            let identifiers = identifiers::assign(language, &group, own.iter().map(|choice| choice.id.as_str()))?;
            for (choice, identifier) in own.into_iter().zip(identifiers) {
                group.constants.push(Constant { identifier, id: choice.id.to_string(), comment: comment(choice) });
            }
            groups.extend((!group.constants.is_empty()).then_some(group));
        }
        Ok(sources::write(language, &path, &groups))
    }
}

/// Capitals keep the parts clear of every language's keywords.
fn parse_name(name: &str) -> Result<Vec<&str>> {
    let name = if name.is_empty() { DEFAULT_NAME } else { name };
    let path = Vec::from_iter(name.split("::").flat_map(|part| part.split('.')));
    let is_plain = |part: &&str| {
        part.starts_with(|first: char| first.is_ascii_uppercase())
            && part.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
    };
    let reason = match path.last() {
        _ if !path.iter().all(is_plain) => "each part must be a capital and then ASCII letters, digits or underscores",
        Some(class) if GROUPS.iter().any(|(_, group, _)| group == class) => "a group of constants has that name",
        _ => return Ok(path),
    };
    Err(error!(InvalidArgument, "{} cannot name the constants: {reason}", quoted(name)))
}

/// It starts with a quote and ends with a full stop, so neither end means anything to a compiler.
fn comment(choice: &IdChoice) -> String {
    let mut comment = quoted(&choice.id) + ".";
    for text in [&choice.display_name, &choice.description].into_iter().filter(|text| !text.trim().is_empty()) {
        text.split_whitespace().for_each(|word| comment.extend([" ", &printable(word)]));
        comment.extend((!comment.ends_with('.')).then_some('.'));
    }
    comment
}
