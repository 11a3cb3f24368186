//! The ids that an editor offers for a script's field.

use smol_str::SmolStr;

use super::search::Search;
use crate::base::{Order, Result, Store, StoreSet};
use crate::state::Contents;
use crate::storage::Blank;
use crate::stores::Definitions;
use crate::world::World;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IdChoice {
    pub store: Store,
    /// As it was registered.
    pub id: SmolStr,
    pub display_name: SmolStr,
    pub description: SmolStr,
}

impl IdChoice {
    fn new(store: Store, id: &SmolStr, display_name: &str, description: &str) -> Self {
        Self { store, id: id.clone(), display_name: display_name.into(), description: description.into() }
    }
}

impl World {
    /// The registered ids, and the flags and sections that exist, by store and then by id.
    ///
    /// Each word of `search` must be in the id or in the display name.
    pub fn id_choices(self, store: Store, search: &str) -> Result<Vec<IdChoice>> {
        let Contents { state, definitions } = self.contents()?;
        let (stores, search) = (StoreSet::from(store), Search::new(search));
        let flags = state.flags.iter().filter(|flag| !flag.value.is_blank());
        let flags = flags.map(|flag| IdChoice::new(Store::Flags, &flag.name, "", ""));
        let sections = state.sections.iter().map(|section| IdChoice::new(Store::Sections, &section.name, "", ""));
        let mut choices = Vec::from_iter(
            (registered(&definitions).chain(flags).chain(sections))
                .filter(|choice| stores.contains(choice.store) && search.matches(&choice.display_name, &choice.id)),
        );
        // The sort is stable, so of a flag that is both declared and set, the declaration stays.
        choices.order_by(|a, b| (a.store as u8, &a.id).cmp(&(b.store as u8, &b.id)));
        choices.dedup_by(|a, b| (a.store, &a.id) == (b.store, &b.id));
        Ok(choices)
    }
}

pub(super) fn registered(all: &Definitions) -> impl Iterator<Item = IdChoice> {
    let quantities = all.quantities.ids.iter().map(|item| &item.value);
    let attributes = all.attributes.ids.iter().map(|item| &item.value);
    let flags = all.flags.iter().flat_map(|rules| rules.declared.iter()).map(|item| &item.value);
    let effects = all.effects.ids.iter().map(|item| &item.value.definition);
    (quantities.map(|own| IdChoice::new(Store::Ledger, &own.id, &own.display_name, &own.description)))
        .chain(attributes.map(|own| IdChoice::new(Store::Attributes, &own.id, &own.display_name, &own.description)))
        .chain(all.resources.ids.iter().map(|item| IdChoice::new(Store::Consumption, &item.value.id, "", "")))
        .chain(flags.map(|own| IdChoice::new(Store::Flags, &own.key, "", &own.description)))
        .chain(effects.map(|own| IdChoice::new(Store::Effects, &own.id, &own.display_name, &own.description)))
}
