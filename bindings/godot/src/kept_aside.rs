//! `TallyWorld`'s methods for what loads could not place.

use godot::prelude::*;
use tally::{KeptEntry, KeptReason, Result, World};

use crate::ffi::methods;
use crate::names::Name;
use crate::values::{read_scope, write_value};
use crate::world::TallyWorld;
use crate::{payloads, text};

methods!(
    impl TallyWorld {
        /// What loads could not place: all, or that of one store or one id. Each entry is a dictionary of `store`,
        /// `entity`, `id`, `value` and `reason`, which is `"unregistered"`, `"superseded"` or `"refused"`.
        #[defaults(StringName::default(), StringName::default())]
        fn get_kept_aside(world: World, store: Name, id: Name) -> Result<Array<VarDictionary>> {
            write_all(&world.kept_aside(read_scope(&store)?, id.optional()?)?)
        }

        /// Like `get_kept_aside`, and removes the entries from the world, for a migration to put where they belong.
        #[defaults(StringName::default(), StringName::default())]
        fn take_kept_aside(world: World, store: Name, id: Name) -> Result<Array<VarDictionary>> {
            let (scope, id) = (read_scope(&store)?, id.optional()?);
            // An entry that Godot cannot hold must fail the call before any is removed.
            write_all(&world.kept_aside(scope, id)?)?;
            write_all(&world.take_kept_aside(scope, id)?)
        }

        /// Drops all that loads have kept aside, and returns how many entries that was.
        fn purge(world: World) -> Result<i64> {
            world.purge().map(|count| count as i64)
        }
    }
);

fn write_all(entries: &[KeptEntry]) -> Result<Array<VarDictionary>> {
    entries.iter().map(write).collect()
}

fn write(entry: &KeptEntry) -> Result<VarDictionary> {
    let reason = match entry.reason {
        KeptReason::Unregistered => "unregistered",
        KeptReason::Superseded => "superseded",
        KeptReason::Refused => "refused",
    };
    Ok(vdict! {
        "store" => entry.store.to_string(),
        "entity" => &StringName::from(&text::write(&entry.entity)?),
        "id" => &StringName::from(&text::write(&entry.id)?),
        "value" => &entry.payload.as_ref().map_or_else(|| write_value(&entry.value), payloads::write)?,
        "reason" => reason,
    })
}
