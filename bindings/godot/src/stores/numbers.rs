//! The methods that the ledger and the attributes have alike, as both keep a number for each entity and id.

use crate::convert::names::write_names;
use crate::convert::values::write_by_id;
use crate::prelude::*;

methods!(
    impl TallyLedger + TallyAttributes {
        /// The entities that have a number stored here, sorted.
        fn get_entities((world, store): (World, Store)) -> Result<Array<StringName>> {
            write_names(if store == Store::Ledger { world.ledger().entities() } else { world.attributes().entities() }?)
        }

        /// The entity's stored numbers, by id.
        fn get_touched((world, store): (World, Store), entity: Name) -> Result<VarDictionary> {
            write_by_id(&match store {
                Store::Ledger => world.ledger().touched(&*entity)?,
                _ => world.attributes().touched(&*entity)?,
            })
        }

        /// Every stored number, by entity and then by id.
        fn get_all_touched((world, store): (World, Store)) -> Result<VarDictionary> {
            let entries = match store {
                Store::Ledger => world.ledger().all_touched()?,
                _ => world.attributes().all_touched()?,
            };
            let mut table = VarDictionary::new();
            for row in entries.chunk_by(|a, b| a.entity.tag == b.entity.tag) {
                table.set(&row[0].entity.write()?, &write_by_id(row)?);
            }
            Ok(table)
        }
    }
);
