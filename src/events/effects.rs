//! The changes of a commit that touched effects, in an order that does not depend on where the state keeps things.

use smallvec::SmallVec;

use super::directory::Facts;
use super::{Change, Events};
use crate::base::{Named, Order, Store, Value};
use crate::state::{Edit, EffectEdit, Journal};

/// One edit of the log.
#[derive(Clone, Copy)]
pub(super) enum Logged<'a> {
    /// Its position among the cell edits.
    Cell(usize),
    Effect(&'a EffectEdit),
}

/// The edits as they were made. For an advance: the values by entity name, and then the ends by time and name.
pub(super) fn in_order(journal: &Journal, with_effects: bool) -> SmallVec<[Logged<'_>; 2]> {
    let (log, state) = (journal.log(), &journal.state);
    let effects = log.others.iter().filter_map(|edit| if let Edit::Effect(edit) = edit { Some(edit) } else { None });
    let mut all = SmallVec::from_iter(
        effects.take_while(|_| with_effects).map(Logged::Effect).chain((0..log.cells.len()).map(Logged::Cell)),
    );
    if !log.others.iter().any(|edit| matches!(edit, Edit::Time { .. })) {
        all.order_by_key(|logged| match *logged {
            Logged::Cell(position) => position,
            Logged::Effect(edit) => edit.cells_before as usize,
        });
        return all;
    }
    all.sort_by_cached_key(|logged| match *logged {
        Logged::Cell(position) => (None, &state.entities[log.cells[position].owner].name, None),
        Logged::Effect(EffectEdit { bearer, effect, old, .. }) => {
            let id = &journal.definitions.effects.ids[*effect].name;
            (old.as_ref().map(|old| old.ends), &state.effects.bearers()[*bearer].name, Some(id))
        }
    });
    all
}

impl Events {
    pub(super) fn queue_effect(&mut self, journal: &Journal, edit: &EffectEdit) {
        let (old, new) = (edit.old.as_ref().map_or(0, |old| old.stacks.count()), edit.stacks);
        let (bearer, id) =
            (&journal.state.effects.bearers()[edit.bearer], &journal.definitions.effects.ids[edit.effect]);
        let facts = Facts { entity_digest: bearer.digest, movement: None };
        let directory = &mut self.subscriptions.directories[Store::Effects as usize];
        let Some(topics) = directory.heard_topics(id.key, &id.name, facts).filter(|_| old != new) else { return };
        let held = journal.state.entities.by_name(bearer.name.as_str());
        let entity = held.map_or_else(|| Named { name: bearer.name.clone(), ..Named::default() }, |held| held.named());
        let [old, new] = [old, new].map(|stacks| Value::Int(stacks.into()));
        let change = Change { store: Store::Effects, cause: edit.cause, entity, id: id.spelt(), old, new };
        self.push(change, Store::Effects, topics, facts);
    }
}
