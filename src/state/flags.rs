//! The flags: their writes, and their part of a save.

use foldhash::HashSet;

use super::{Contents, Document, Journal, Load, LoadMode, Part, State, hash};
use crate::base::{Entry, Error, Named, Ref, Result, Store, Value, error};
use crate::storage::{Blank, Item};
use crate::stores::{KeptEntry, storable};

impl Contents {
    /// [`Value::None`] if the flag is not set.
    #[inline(always)]
    pub fn flag(&self, flag: Ref) -> Result<&Value> {
        Ok(self.state.flags.find(flag)?.map_or(&Value::None, |flag| &flag.value))
    }

    /// Every flag that is set, in key order.
    pub fn all_flags(&self) -> Vec<Entry> {
        let entry =
            |flag: &Item<Value>| Entry { entity: Named::default(), id: flag.named(), value: flag.value.clone() };
        let mut entries: Vec<_> = self.set_flags().map(entry).collect();
        entries.sort_unstable_by(|a, b| a.id.name.cmp(&b.id.name));
        entries
    }

    /// Passes only if the flag has this kind and value, or is unset and so reads as this value.
    pub(super) fn require_flag(&self, flag: Ref, expected: &Value) -> Result<()> {
        self.state.flags.find_for_write(flag)?;
        storable(expected.clone()).map_err(|error| self.about_flag(flag, error))?;
        match self.flag(flag)? {
            actual if actual == expected => Ok(()),
            Value::None if [false.into(), 0.into(), 0.0.into(), "".into()].contains(expected) => Ok(()),
            actual => Err(self.about_flag(flag, error!(Declined, "it is {actual}, not {expected}"))),
        }
    }

    fn set_flags(&self) -> impl Iterator<Item = &Item<Value>> {
        self.state.flags.iter().filter(|flag| !flag.value.is_blank())
    }

    /// A bad name is the first thing to report.
    fn about_flag(&self, flag: Ref, error: Error) -> Error {
        let name = self.state.flags.find_for_write(flag).and_then(|_| self.state.flags.describe(flag));
        name.map_or_else(|bad_name| bad_name, |flag| error.within(format_args!("flag '{}'", flag.name)))
    }
}

impl Journal {
    /// Overwrites both kind and value, and says whether that changed anything.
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
        self.put_flag(flag, value)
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
        let mut entries: Vec<_> = saved.entries.iter().map(|(key, value)| (current(key), key, value)).collect();
        entries.sort_by_key(|&((_, age), ..)| age);
        let mut taken = HashSet::default();
        for ((name, age), key, value) in entries {
            let index = flags.intern(name)?;
            if load.reporter.placed(Store::Flags, taken.insert(index), (age > 0).then_some(key)) {
                flags[index].value = value.clone();
            } else {
                load.superseded.push(KeptEntry::displaced(Store::Flags, "".into(), key.clone(), value.clone(), None));
            }
        }
        Ok(())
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
