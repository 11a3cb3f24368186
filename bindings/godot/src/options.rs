//! The dictionaries of named options that definitions, filters and modifiers are written as.

use godot::prelude::*;
use smol_str::SmolStr;
use tally::{Error, Result};

use crate::outcome::invalid;
use crate::values::{read_list, read_text};

pub struct Options(Vec<(SmolStr, Variant)>);

impl Options {
    /// Refuses a name that is not `known`, so that a misspelt bound is not silently no bound.
    pub fn new(dictionary: &AnyDictionary, known: &[&str]) -> Result<Self> {
        let check = |(name, value)| match read_text(&name)? {
            name if known.contains(&name.as_str()) => Ok((name, value)),
            name => Err(invalid(format_args!("'{name}' is not one of the options: {}", known.join(", ")))),
        };
        dictionary.iter_shared().map(check).collect::<Result<_>>().map(Self)
    }

    /// Also takes the `naming` options that `get_definition` adds. The arguments of `define` stand in their place.
    pub fn of_definition(dictionary: &AnyDictionary, naming: &[&str], known: &[&str]) -> Result<Self> {
        Self::new(dictionary, &[known, naming].concat())
    }

    /// `null` is the same as leaving the option out.
    pub fn get<T>(&self, name: &str, read: impl FnOnce(&Variant) -> Result<T>) -> Result<Option<T>> {
        let given = self.0.iter().find(|(option, value)| option == name && !value.is_nil());
        given.map(|(_, value)| read(value).map_err(|error| within(format_args!("option '{name}'"), &error))).transpose()
    }

    pub fn require<T>(&self, name: &str, read: impl FnOnce(&Variant) -> Result<T>) -> Result<T> {
        self.get(name, read)?.ok_or_else(|| invalid(format_args!("'{name}' is missing")))
    }

    pub fn text(&self, name: &str) -> Result<SmolStr> {
        self.get(name, read_text).map(Option::unwrap_or_default)
    }

    pub fn texts(&self, name: &str) -> Result<Vec<SmolStr>> {
        self.get(name, |list| read_list(list, read_text)).map(Option::unwrap_or_default)
    }
}

/// Says which thing an error is about.
pub fn within(subject: impl std::fmt::Display, error: &Error) -> Error {
    Error::new(error.kind(), format_args!("{subject}: {error}"))
}
