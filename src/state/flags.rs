//! The flags: their writes, and their part of a save.

use foldhash::HashSet;

use super::{Contents, Document, Journal, Load, LoadMode, NoteKind, Part, State, hash};
use crate::base::{Entry, Error, Named, Order, Ref, Result, Store, Value, error};
use crate::storage::{Blank, Item};
use crate::stores::{KeptEntry, storable};

impl Item<Value> {
    pub fn entry(&self) -> Entry {
        Entry { entity: Named::default(), id: self.named(), value: self.value.clone() }
    }
}

impl Contents {
    /// A flag that is not set reads its declared default, or else [`Value::None`].
    pub fn flag(&self, flag: Ref) -> Result<&Value> {
        Ok(self.flag_as_held(self.state.flags.find(flag)?, flag))
    }

    /// Like [`Self::flag`], given what the state has for it.
    pub fn flag_as_held<'a>(&'a self, held: Option<&'a Item<Value>>, flag: Ref) -> &'a Value {
        match held {
            Some(held) if !held.value.is_blank() => &held.value,
            held => self.declaration(held, flag).map_or(&Value::None, |declared| &declared.value.default),
        }
    }

    /// The flags that are set, in key order.
    pub fn all_flags(&self) -> Vec<Entry> {
        let mut entries: Vec<_> = self.set_flags().map(Item::entry).collect();
        entries.order_by(|a, b| a.id.name.cmp(&b.id.name));
        entries
    }

    /// Passes only if the flag has this kind and value, or is unset and so reads as this value.
    pub(super) fn require_flag(&self, flag: Ref, expected: &Value) -> Result<()> {
        let held = self.state.flags.find_for_write(flag)?;
        let given = storable(expected.clone()).map_err(|error| self.about_flag(flag, error))?;
        let converted = self.declaration(held, flag).map(|declared| declared.value.convert(&given)).transpose()?;
        // A misspelt key would pass for unset, and guard nothing. One that an old save has set is no misspelling.
        if let (None, Some(rules)) = (&converted, &self.definitions.flags)
            && held.is_none_or(|held| held.value.is_blank())
        {
            rules.check_undeclared(&self.state.flags.describe(flag)?.name)?;
        }
        let expected = converted.as_ref().unwrap_or(expected);
        match self.flag(flag)? {
            _ if expected.is_blank() && held.is_none_or(|held| held.value.is_blank()) => Ok(()),
            actual if actual == expected => Ok(()),
            Value::None if [false.into(), 0.into(), 0.0.into(), "".into()].contains(expected) => Ok(()),
            actual => Err(self.about_flag(flag, error!(Declined, "it is {actual}, not {expected}"))),
        }
    }

    fn set_flags(&self) -> impl Iterator<Item = &Item<Value>> {
        self.state.flags.iter().filter(|flag| !flag.value.is_blank())
    }

    /// Names the flag in an error. If the name itself is invalid, that is the error instead.
    fn about_flag(&self, flag: Ref, error: Error) -> Error {
        let name = self.state.flags.name_for_write(flag);
        name.map_or_else(|bad_name| bad_name, |name| error.within(format_args!("flag '{name}'")))
    }
}

impl Journal {
    /// Says whether that changed what is stored. Only a declared flag keeps its kind.
    #[inline(always)]
    pub fn set_flag(&mut self, flag: Ref, value: &Value) -> Result<bool> {
        let checked;
        let value = match value {
            Value::Float(_) | Value::Text(_) => {
                checked = storable(value.clone()).map_err(|error| self.about_flag(flag, error))?;
                &checked
            }
            plain => plain,
        };
        if self.definitions.flags.is_some() { self.set_ruled_flag(flag, value) } else { self.put_flag(&flag, value) }
    }
}

pub(super) struct FlagsPart;

impl Part for FlagsPart {
    fn store(&self) -> Store {
        Store::Flags
    }

    fn hash(&self, contents: &Contents) -> u64 {
        contents.state.flags.sum(|flag| match &flag.value {
            Value::None => 0,
            value => hash::entry(hash::seed(Store::Flags, flag.digest), value.words()),
        })
    }

    fn save(&self, contents: &Contents, document: &mut Document) {
        document.flags.entries = contents.set_flags().map(|flag| (flag.name.clone(), flag.value.clone())).collect();
        document.flags.reused = contents.definitions.flag_renames.reused(document.flags.entries.keys());
    }

    fn prepare(&self, load: &mut Load) -> Result<()> {
        let (saved, flags) = (&load.document.flags, &mut load.incoming.flags);
        if load.mode == LoadMode::Replace {
            *flags = load.base.state.flags.keys_only();
        }
        let mut current = load.base.definitions.flag_renames.resolver(&saved.reused);
        let rules = load.base.definitions.flags.as_deref();
        let locate = |(key, value)| {
            let (name, age) = current(key);
            match rules.and_then(|rules| rules.claim(name)) {
                Some((declared, rank)) => ((rank, age), &declared.key, declared.fitted(value), key, value),
                None => ((0, age), name, Some(Value::clone(value)), key, value),
            }
        };
        let mut entries: Vec<_> = saved.entries.iter().map(locate).collect();
        entries.order_by_key(|&(precedence, ..)| precedence);
        let mut taken = HashSet::default();
        for (precedence, name, fitted, key, value) in entries {
            if let Some(fitted) = fitted {
                let index = flags.intern(name)?;
                if load.reporter.placed(Store::Flags, taken.insert(index), (precedence > (0, 0)).then_some(key)) {
                    flags[index].value = fitted;
                    continue;
                }
            } else {
                load.reporter.note(NoteKind::KeptAside, Store::Flags, key);
            }
            load.superseded.push(KeptEntry::displaced(Store::Flags, "".into(), key.clone(), value.clone(), None));
        }
        Ok(())
    }

    fn adopt(&self, journal: &mut Journal) -> Result<()> {
        journal.conform_flags(None)
    }

    fn install(&self, load: &mut Load, next: &mut State) -> Result<()> {
        let incoming = &mut load.incoming.flags;
        if load.mode == LoadMode::Replace {
            std::mem::swap(&mut next.flags, incoming);
            return next.flags.inherit_keys(&load.base.state.flags, incoming);
        }
        for flag in incoming.iter() {
            let index = next.flags.intern(&flag.name)?;
            next.flags[index].value = flag.value.clone();
        }
        Ok(())
    }
}
