//! `TallyWorld`'s saves in parts, for a game with a save system of its own.

use tally::{LoadOptions, SavePart};

use crate::convert::payloads;
use crate::convert::values::read_store;
use crate::prelude::*;

methods!(
    impl TallyWorld {
        /// One store as JSON. `store` is the name of its property, such as `"ledger"`.
        fn save_section(world: World, store: Name) -> Result<GString> {
            Ok(world.save(read_store(&store)?)?.as_str().into())
        }

        /// Loads what `save_section` gave. The ledger then emits `changed` for each value that moved, with
        /// `CAUSE_LOAD`; for any other store the world emits `reloaded`.
        #[defaults(0)]
        fn load_section(session: Arc<Session>, store: Name, text: GString, flags: LoadOptions) -> Result<()> {
            let (world, bytes) = (session.writing_all()?, text.to_utf8_buffer());
            session.keep_report(read_store(&store).and_then(|store| world.load(store, bytes.as_slice(), flags)))
        }

        /// The JSON of each of these stores, and then the game's sections, all from one moment. Each part is a
        /// dictionary of `store`, a section's `name`, and `value`.
        fn save_parts(world: World, stores: Vec<SmolStr>) -> Result<Array<VarDictionary>> {
            let stores = stores.iter().map(|store| read_store(store));
            describe_all(&world.save_parts(&stores.collect::<Result<Vec<_>>>()?)?)
        }

        /// Loads what `save_parts` gave, all or none. A store with no part is left alone.
        #[defaults(0)]
        fn load_parts(session: Arc<Session>, parts: AnyArray, flags: LoadOptions) -> Result<()> {
            let (world, parts) = (session.writing_all()?, Vec::read(&parts.to_variant()));
            session.keep_report(parts.and_then(|parts| world.load_parts(&parts, flags)))
        }
    }
);

described!(part: SavePart => store, name, value = part.payload.as_ref().map(payloads::write).transpose()?);

impl Read for SavePart {
    fn read(given: &Variant) -> Result<Self> {
        let options = Options::new(&Read::read(given)?, &["store", "name", "value"])?;
        Ok(Self {
            store: read_store(&options.require::<SmolStr>("store")?)?,
            name: options.or_default("name")?,
            payload: options.get_with("value", payloads::read)?.flatten(),
        })
    }
}
