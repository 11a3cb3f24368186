//! `TallyWorld`'s methods for what loads could not place.

use tally::KeptEntry;

use crate::convert::payloads;
use crate::convert::values::read_scope;
use crate::prelude::*;

methods!(
    impl TallyWorld {
        /// What loads could not place: all, or that of one store or one id. Each entry is a dictionary of `store`,
        /// `entity`, `id`, `value` and `reason`, which is `"unregistered"`, `"superseded"` or `"refused"`.
        #[defaults(StringName::default(), StringName::default())]
        fn get_kept_aside(world: World, store: Name, id: Name) -> Result<Array<VarDictionary>> {
            describe_all(&world.kept_aside(read_scope(&store)?, id.optional())?)
        }

        /// Like `get_kept_aside`, and removes the entries from the world, for a migration to put where they belong.
        #[defaults(StringName::default(), StringName::default())]
        fn take_kept_aside(world: World, store: Name, id: Name) -> Result<Array<VarDictionary>> {
            let (scope, id) = (read_scope(&store)?, id.optional());
            // An entry that Godot cannot hold must fail the call before any is removed.
            describe_all(&world.kept_aside(scope, id)?)?;
            describe_all(&world.take_kept_aside(scope, id)?)
        }

        /// Drops all that loads have kept aside, and returns how many entries that was.
        fn purge(world: World) -> Result<i64> {
            world.purge().map(|count| count as i64)
        }
    }
);

described!(entry: KeptEntry =>
    store,
    entity = text::write_name(&entry.entity)?,
    id = text::write_name(&entry.id)?,
    value = entry.payload.as_ref().map_or_else(|| entry.value.write(), payloads::write)?,
    reason = text::snake_case(entry.reason),
);
