//! The core's structs as dictionaries: options that scripts give, and descriptions that they get.

use crate::convert::names::share_word;
use crate::convert::values::choose;
use crate::prelude::*;

/// The entries of a dictionary that a script gave.
pub struct Options(Vec<(SmolStr, Variant)>);

impl Options {
    /// Refuses a name that is not `known`, so that a misspelt bound is not silently no bound.
    pub fn new(dictionary: &AnyDictionary, known: &[&str]) -> Result<Self> {
        let check = |(name, value)| {
            let name = SmolStr::read(&name)?;
            if !known.contains(&name.as_str()) {
                choose("options", &Vec::from_iter(known.iter().map(|known| (known, ()))), &name)?;
            }
            Ok((name, value))
        };
        if dictionary.is_empty() { Ok(Vec::new()) } else { dictionary.iter_shared().map(check).collect() }.map(Self)
    }

    /// `null` is the same as leaving the option out.
    pub fn get_with<T>(&self, name: &str, read: impl FnOnce(&Variant) -> Result<T>) -> Result<Option<T>> {
        let given = self.0.iter().find(|(option, value)| option == name && !value.is_nil());
        given.map(|(_, value)| read(value).map_err(about("option", name))).transpose()
    }

    pub fn get<T: Read>(&self, name: &str) -> Result<Option<T>> {
        self.get_with(name, T::read)
    }

    pub fn or_default<T: Read + Default>(&self, name: &str) -> Result<T> {
        self.get(name).map(Option::unwrap_or_default)
    }

    pub fn require<T: Read>(&self, name: &str) -> Result<T> {
        self.get(name)?.ok_or_else(|| invalid(format_args!("'{name}' is missing")))
    }
}

/// A struct that scripts get as a dictionary. [`described!`] implements it.
pub trait Describe {
    fn describe(&self) -> Result<VarDictionary>;
}

/// A struct that scripts also give as a dictionary. [`record!`] implements it.
pub trait Record: Sized {
    const NAMES: &[&str];

    /// Replaces the fields that are given.
    fn with(self, options: &Options) -> Result<Self>;

    fn updated(self, given: &AnyDictionary) -> Result<Self> {
        self.with(&Options::new(given, Self::NAMES)?)
    }
}

pub fn describe_all(items: &[impl Describe]) -> Result<Array<VarDictionary>> {
    items.iter().map(Describe::describe).collect()
}

impl<T: Describe> Write for Vec<T> {
    fn write(&self) -> Result<Variant> {
        describe_all(self).map(|all| all.to_variant())
    }
}

pub fn put(dictionary: &mut VarDictionary, name: &'static str, value: &dyn Write) -> Result<()> {
    value.write().map(|value| dictionary.set(&*share_word(name), &value))
}

/// A dictionary from a struct. Each `name` holds the field of that name, and each `name = value` that value.
macro_rules! dictionary {
    (@either $first:expr $(, $second:expr)?) => { $first };
    ($record:expr => $($name:ident $(= $value:expr)?),+ $(,)?) => {{
        let mut described = VarDictionary::new();
        $(
            let value = &$crate::convert::records::dictionary!(@either $($value,)? $record.$name);
            $crate::convert::records::put(&mut described, stringify!($name), value)?;
        )+
        described
    }};
}

/// Implements [`Describe`] with a [`dictionary!`].
macro_rules! described {
    ($record:ident: $type:ty => $($entries:tt)+) => {
        impl $crate::convert::records::Describe for $type {
            fn describe(&self) -> Result<VarDictionary> {
                let $record = self;
                Ok($crate::convert::records::dictionary!($record => $($entries)+))
            }
        }
    };
}

/// Implements [`Describe`] and [`Record`] for these fields. `name = field` is one that scripts know by another name.
macro_rules! record {
    ($type:ty => $($name:ident $(= $field:ident)?),+ $(,)?) => {
        $crate::convert::records::described!(record: $type => $($name $(= record.$field)?),+);

        impl $crate::convert::records::Record for $type {
            const NAMES: &[&str] = &[$(stringify!($name)),+];

            fn with(mut self, options: &$crate::convert::records::Options) -> Result<Self> {
                $(if let Some(value) = options.get(stringify!($name))? {
                    $crate::convert::records::dictionary!(@either $(self.$field,)? self.$name) = value;
                })+
                Ok(self)
            }
        }
    };
}
pub(crate) use {described, dictionary, record};
