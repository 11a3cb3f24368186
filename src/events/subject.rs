//! What a change is about. Names are copied only once someone is known to listen.

use smol_str::SmolStr;

use super::audience::Topics;
use crate::storage::Roster;
use crate::{Cause, Change, Named, Store, Value};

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

    #[inline(always)]
    pub(super) fn change(self, old: Value, new: Value, cause: Cause) -> Change {
        let (ids, index) = self.id;
        Change {
            store: self.store,
            cause,
            entity: match self.entity {
                Some((entities, index)) => entities.named(index),
                None => Named::default(),
            },
            id: match self.spelling {
                Some(spelling) => Named { name: spelling.clone(), tag: ids.key(index), keyed: true },
                None => ids.named(index),
            },
            old,
            new,
            entity_digest: self.entity_digest(),
            topics: Topics::new(),
        }
    }
}
