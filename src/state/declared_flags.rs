//! What declarations change about flags. A stored value always has its declared kind, and no former key has a value.

use smol_str::SmolStr;

use super::{Contents, Journal, Origin};
use crate::base::{Entry, Named, Ref, Result, Store, Value};
use crate::storage::{Blank, Item};
use crate::stores::{FlagDefinition, KeptEntry};

impl Contents {
    /// `held` is what the state has for `flag`.
    pub fn declaration(&self, held: Option<&Item<Value>>, flag: Ref) -> Option<&Item<FlagDefinition>> {
        self.definitions.flags.as_ref()?.declared.by_ref(held.map_or(flag, |held| Ref::Name(&held.name)))
    }

    /// Any flag that is not declared is an error that says what may have been meant.
    pub fn resolve_flag(&self, flag: Ref) -> Result<&Item<FlagDefinition>> {
        if let Some(declared) = self.declaration(self.state.flags.find(flag)?, flag) {
            return Ok(declared);
        }
        let rules = self.definitions.flags.clone().unwrap_or_default();
        Err(rules.undeclared(&self.state.flags.describe(flag)?.name))
    }

    /// The wanted flags that are declared, in order of declaring, with what each reads.
    pub fn declared_flags(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Entry> {
        let entry = |declared: &Item<FlagDefinition>| {
            let held = self.state.flags.by_name(&declared.name);
            let value = held.map(|held| &held.value).filter(|value| !value.is_blank());
            Entry {
                entity: Named::default(),
                id: held.map_or_else(|| Named { name: declared.name.clone(), ..Named::default() }, Item::named),
                value: value.unwrap_or(&declared.value.default).clone(),
            }
        };
        self.definitions
            .flags
            .iter()
            .flat_map(|rules| rules.declared.iter())
            .filter(|declared| is_wanted(&declared.name))
            .map(entry)
            .collect()
    }

    /// Whether a kept entry is a flag that its declaration cannot hold.
    pub(super) fn is_misfit(&self, entry: &KeptEntry) -> bool {
        let Some(rules) = self.definitions.flags.as_ref().filter(|_| entry.store == Store::Flags) else { return false };
        let (key, _) = self.definitions.flag_renames.resolver(&[])(&entry.id);
        let claim = rules.claim(&entry.id).or_else(|| rules.claim(key));
        claim.is_some_and(|(declared, _)| declared.fitted(&entry.value).is_none())
    }
}

impl Journal {
    /// [`Self::set_flag`], in a world that has rules for flags.
    pub(super) fn set_ruled_flag(&mut self, flag: Ref, value: &Value) -> Result<bool> {
        let fitted = self.fit_write(flag, value)?;
        let is_changed = self.put_flag(&flag, fitted.as_ref().map_or(value, |[value, _]| value))?;
        if let Some([_, default]) = fitted.filter(|_| is_changed) {
            self.log_mut().read_unset_as(&default);
        }
        Ok(is_changed)
    }

    /// The value to store and the flag's default, unless the write can go ahead as it is.
    fn fit_write(&self, flag: Ref, value: &Value) -> Result<Option<[Value; 2]>> {
        let Some(rules) = &self.definitions.flags else { return Ok(None) };
        let held = self.state.flags.find_for_write(flag)?;
        let stored = held.map(|held| &held.value).filter(|stored| !stored.is_blank());
        if !rules.is_declared_only && stored.is_some_and(|stored| stored.is_same_kind(value)) {
            return Ok(None);
        }
        match self.declaration(held, flag) {
            Some(Item { value: declared, .. }) => Ok(Some([declared.convert(value)?, declared.default.clone()])),
            // A migration may clear what an old save brought.
            None if stored.is_some() && value.is_blank() => Ok(None),
            None => rules.check_undeclared(&self.state.flags.describe(flag)?.name).map(|()| None),
        }
    }

    pub fn declare_flag(&mut self, definition: FlagDefinition) -> Result<()> {
        let index = self.define(|all| all.declare_flag(definition))?;
        self.conform_flags(Some(index))
    }

    /// Places the values of one declared flag, or of all, as a load would have.
    pub(super) fn conform_flags(&mut self, only: Option<u32>) -> Result<()> {
        let is_behind = |revision| revision != self.state.flags_revision;
        let Some(rules) = self.definitions.flags.as_ref().filter(|rules| is_behind(rules.revision)).cloned() else {
            return Ok(());
        };
        // These are not the game's writes, so no load skips them and nobody hears of them.
        let (skipped, start) = (std::mem::take(&mut self.skipped), self.log().cells.len());
        let mut displaced = Vec::new();
        let mut conform = |declared: &Item<FlagDefinition>| self.conform_flag(&declared.value, &mut displaced);
        let outcome = match only {
            Some(index) => conform(&rules.declared[index]),
            None => rules.declared.iter().try_for_each(conform),
        };
        self.skipped = skipped;
        self.log_mut().cells[start..].iter_mut().for_each(|edit| edit.origin = Origin::Adoption { is_adjusted: true });
        outcome.and_then(|()| self.displace(displaced))?;
        self.note_flags_revision(rules.revision);
        Ok(())
    }

    fn conform_flag(&mut self, declared: &FlagDefinition, displaced: &mut Vec<KeptEntry>) -> Result<()> {
        let mut winner = None;
        for key in std::iter::once(&declared.key).chain(&declared.former_keys) {
            let stored = self.state.flags.by_name(key).map(|held| held.value.clone());
            let Some(stored) = stored.filter(|stored| !stored.is_blank()) else { continue };
            match declared.fitted(&stored) {
                Some(fitted) if winner.is_none() => winner = Some(fitted),
                _ => displaced.push(KeptEntry::displaced(Store::Flags, SmolStr::default(), key.clone(), stored, None)),
            }
            if *key != declared.key {
                self.put_flag(&Ref::Name(key), &Value::None)?;
            }
        }
        self.put_flag(&Ref::Name(&declared.key), &winner.unwrap_or_default()).map(drop)
    }
}
