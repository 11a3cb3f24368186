//! What a change is about. Names are copied only once someone is known to listen.

use smol_str::SmolStr;

use crate::storage::Roster;
use crate::{Change, Named, Store};

#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub store: Store,
    pub id: (&'a Roster, u32),
    /// The registered spelling, where the roster holds a folded id.
    pub spelling: Option<&'a SmolStr>,
    pub entity: Option<(&'a Roster, u32)>,
}

impl Subject<'_> {
    /// `None` unless a subscription may name the entity.
    #[inline(always)]
    pub(super) fn entity_digest(self) -> Option<u64> {
        let watched = self.entity.filter(|&(entities, index)| entities.is_watched(index));
        watched.map(|(entities, index)| entities.digest(index))
    }

    /// Fills in the names where they will stay. Reading one back just after copying it stalls the processor.
    #[inline(always)]
    pub(super) fn describe(self, change: &mut Change) {
        let (ids, index) = self.id;
        match self.spelling {
            Some(spelling) => change.id = Named { name: spelling.clone(), tag: ids.key(index), keyed: true },
            None => change.id = ids.named(index),
        }
        if let Some((entities, index)) = self.entity {
            change.entity = entities.named(index);
        }
        change.entity_digest = self.entity_digest();
    }
}
