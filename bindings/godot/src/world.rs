//! `TallyWorld`. More of its methods are in `definitions` and `saves`.

use godot::register::info::PropertyUsageFlags;
use godot::register::private::register_var;
use tally::{Cause, SaveInfo};

use crate::convert::files;
use crate::convert::outcome;
use crate::convert::values::number;
use crate::ffi::{Facade, WritingAll};
use crate::inspector::TallyInspector;
use crate::prelude::*;
use crate::replication::feed::TallyFeed;
use crate::replication::replica::TallyReplica;
use crate::saves::loads;
use crate::stores::transaction::TallyTransaction;
use crate::{help, host, saves, signals};

const DESCRIPTION: [&str; 3] = [
    "A game's state: a `ledger`, `flags`, `consumption`, `attributes`, `effects` and `sections`, with one save and \
     one order of changes.",
    "The `Tally` autoload holds the default world, and `TallyWorld.new()` makes an independent one. Any thread may \
     use a world. Signals and handlers run on the main thread: at once for its own writes, and at the next frame for \
     those of other threads.",
    "A mistake, such as an unknown id, logs an error that names it and changes nothing. The call then returns an \
     `Error` code or an empty value.",
];

#[derive(GodotClass)]
#[class(tool, base = RefCounted)]
pub struct TallyWorld {
    pub session: Arc<Session>,
    /// Keeps the stores, and so the connections to their signals, for as long as the world.
    _stores: [Gd<RefCounted>; 6],
    base: Base<RefCounted>,
}

#[godot_api]
impl IRefCounted for TallyWorld {
    fn init(base: Base<RefCounted>) -> Self {
        // A constructor cannot fail. With the null handle, every call does.
        let world = host::create_world().map_err(|error| outcome::report(&"TallyWorld.new", error));
        let session = Session::new(world.unwrap_or(World(Key::default())));
        session.signals.set_object::<Self>(&base);
        settle("TallyWorld.new", session.signals.relay_reloads(session.world));
        let _stores = [
            create_store(&session, |session, base| TallyLedger { session, base }),
            create_store(&session, |session, base| TallyFlags { session, base }),
            create_store(&session, |session, _| TallyConsumption { session }),
            create_store(&session, |session, base| TallyAttributes { session, base }),
            create_store(&session, |session, base| TallyEffects { session, base }),
            create_store(&session, |session, _| TallySections { session }),
        ];
        Self { session, _stores, base }
    }
}

#[godot_api]
impl TallyWorld {
    /// The value was set.
    #[constant]
    const CAUSE_SET: i64 = Cause::Set as i64;
    /// The value was added to.
    #[constant]
    const CAUSE_ADD: i64 = Cause::Add as i64;
    /// An amount was spent.
    #[constant]
    const CAUSE_SPEND: i64 = Cause::Spend as i64;
    /// An amount moved between entities.
    #[constant]
    const CAUSE_TRANSFER: i64 = Cause::Transfer as i64;
    /// A value, an entity, a store or the world was reset, or a flag was unset.
    #[constant]
    const CAUSE_RESET: i64 = Cause::Reset as i64;
    /// The entity was removed.
    #[constant]
    const CAUSE_REMOVE: i64 = Cause::Remove as i64;
    /// A save was loaded.
    #[constant]
    const CAUSE_LOAD: i64 = Cause::Load as i64;
    /// A snapshot was rolled back to.
    #[constant]
    const CAUSE_ROLLBACK: i64 = Cause::Rollback as i64;
    /// An effect was applied.
    #[constant]
    const CAUSE_APPLY: i64 = Cause::Apply as i64;
    /// An effect ran out.
    #[constant]
    const CAUSE_EXPIRE: i64 = Cause::Expire as i64;
    /// An effect was removed.
    #[constant]
    const CAUSE_DISPEL: i64 = Cause::Dispel as i64;
    /// An effect added to the value.
    #[constant]
    const CAUSE_TICK: i64 = Cause::Tick as i64;
    /// The base moved to a bound that had narrowed.
    #[constant]
    const CAUSE_SETTLE: i64 = Cause::Settle as i64;
    /// A replica applied the server's change.
    #[constant]
    const CAUSE_REPLICATE: i64 = Cause::Replicate as i64;

    /// A flag for loads: lay the save over the present state, instead of replacing it.
    #[constant]
    const LOAD_MERGE: i64 = loads::MERGE;
    /// A flag for loads: accept a save of a later game version than the world's.
    #[constant]
    const LOAD_LATER_GAME: i64 = loads::LATER_GAME;
    /// A flag for loads of a file or a slot: load its backup, which is the save before the last.
    #[constant]
    const LOAD_BACKUP: i64 = loads::BACKUP;

    /// A load, a rollback or a reset replaced values without a `changed` for each. Displays should read again.
    #[signal]
    fn reloaded();

    /// Inside a handler, why the value changed or the world reloaded: one of the `CAUSE_` constants. Elsewhere -1.
    #[func]
    fn get_change_cause() -> i64 {
        signals::being_delivered().map_or(-1, |(_, cause)| cause as i64)
    }

    /// Inside a handler, the store that changed or reloaded, such as `"flags"`, or `"world"` for all. Elsewhere empty.
    #[func]
    fn get_change_store() -> GString {
        signals::being_delivered().map(|(store, _)| GString::from(&store.to_string())).unwrap_or_default()
    }

    /// The code of this thread's latest failure, logged or not. A success does not clear it.
    #[func]
    fn get_last_error() -> Code {
        outcome::last_error().map_or(Code::OK, |error| outcome::code(&error))
    }

    /// The message of this thread's latest failure, which names the thing and the cause.
    #[func]
    fn get_last_error_message() -> GString {
        outcome::last_error().map(|error| text::for_display(error.message())).unwrap_or_default()
    }

    /// The form in which ids are compared: trimmed, and without case.
    #[func]
    fn fold_id(id: GString) -> GString {
        settle("TallyWorld.fold_id", text::read(&id).and_then(|id| text::write(&tally::fold_id(&id)?)))
    }

    /// A save's `format_version` and `game_version`, without loading it. The save is a string or bytes. Empty, with
    /// nothing logged, if it is not a save.
    #[func]
    fn get_save_info(save: Variant) -> VarDictionary {
        saves::describe_or_empty(saves::read_save(&save, SaveInfo::read))
    }

    /// `get_save_info` for a file. Empty, with nothing logged, if it is missing too.
    #[func]
    fn get_save_file_info(path: GString) -> VarDictionary {
        saves::describe_or_empty(files::read(&path, SaveInfo::read_file, SaveInfo::read))
    }

    /// What differs between two saves, each a string or bytes, as `TallySnapshot.diff` lists it: all, or the first
    /// `limit`. It loads neither.
    #[func]
    fn diff_saves(earlier: Variant, later: Variant, #[opt(default = 0.0)] limit: f64) -> Array<VarDictionary> {
        // Were the limit declared as an int, Godot would drop a fraction before it could be refused.
        let limit = usize::read(&limit.to_variant());
        settle("TallyWorld.diff_saves", limit.and_then(|limit| saves::diff(&earlier, &later, limit)))
    }
}

methods!(
    impl TallyWorld {
        /// Starts a new game, and emits `reloaded`. Definitions, connections, providers, owners and keys stay. So do
        /// the ids, flags and sections under the prefixes in `keep`: `"meta"` keeps `meta.deaths`, but not `metal`.
        #[defaults(PackedStringArray::new())]
        fn reset(world: World, keep: Vec<SmolStr>) -> Result<()> {
            if keep.is_empty() { world.reset(Store::World) } else { world.reset_keeping(&keep) }
        }

        /// Forgets all the entity's stored quantities and attributes, and ends its effects.
        fn reset_entity(world: WritingAll, entity: Name) -> Result<()> {
            world.reset_entity(&*entity)
        }

        /// Resets the entity, detaches its providers and children, frees its memory and ends its key.
        fn remove_entity(world: WritingAll, entity: Name) -> Result<()> {
            world.remove_entity(&*entity)
        }

        /// The entity's key, for the faster methods. It outlives loads and resets, but do not save it.
        fn get_entity_key(world: World, entity: Name) -> Result<i64> {
            world.entity_key(&entity).map(number)
        }

        /// The entity that a key stands for.
        fn get_entity_name(world: World, key: Key) -> Result<StringName> {
            text::write_name(&world.entity_name(key)?)
        }

        /// The clock, which a `TallyClock` node feeds. Advances effects by `elapsed`, and consumption by
        /// `elapsed / day_length` days unless that length is 0. Returns how many times the rates were updated.
        fn advance(world: WritingAll, elapsed: f64, day_length: f64) -> Result<i64> {
            world.advance(elapsed, day_length).map(u64::cast_signed)
        }

        /// Starts a list of steps that `commit` applies whole or not at all.
        fn transaction(session: Arc<Session>) -> Result<Gd<TallyTransaction>> {
            Ok(TallyTransaction::new(session))
        }

        /// Starts recording changes for a live view.
        fn open_inspector(session: Arc<Session>) -> Result<Gd<TallyInspector>> {
            TallyInspector::open(session)
        }

        /// On a server, starts a feed of this world's state for one client.
        fn create_feed(session: Arc<Session>) -> Result<Gd<TallyFeed>> {
            TallyFeed::open(session)
        }

        /// On a client, makes this world follow a feed. It has at most one replica at a time.
        fn create_replica(session: Arc<Session>) -> Result<Gd<TallyReplica>> {
            TallyReplica::open(session)
        }

        /// Whether the world follows a feed, and so refuses writes with `ERR_UNAUTHORIZED`.
        fn is_replica(world: World) -> Result<bool> {
            world.is_replica()
        }

        /// Delivers other threads' changes now, as each frame does anyway. Main thread only.
        fn dispatch(world: World) -> Result<()> {
            world.dispatch()
        }
    }
);

/// Declares the module `stores`, which gives the world a property and a getter for each store.
macro_rules! store_properties {
    ($($property:ident, $getter:ident: $class:ident, $help:literal;)+) => {
        pub mod stores {
            use super::*;

            methods!(impl TallyWorld {$(
                #[doc = $help]
                fn $getter(session: Arc<Session>) -> Result<Gd<$class>> {
                    session.signals.object($class::STORE).ok_or_else(|| invalid("the world is being freed"))
                }
            )+});

            /// Follows `register`.
            pub fn register_properties() {
                let usage = Some(PropertyUsageFlags::NONE);
                $(let (property, getter) = (stringify!($property), stringify!($getter));
                register_var::<TallyWorld, Option<Gd<$class>>>(property, getter, "", None, usage);)+
                help::describe_class::<TallyWorld>(&DESCRIPTION, &[$((stringify!($property), $help)),+]);
            }
        }
    };
}

store_properties! {
    ledger, get_ledger: TallyLedger, "The integers of entities.";
    flags, get_flags: TallyFlags, "The global flags.";
    consumption, get_consumption: TallyConsumption, "The rates of resources.";
    attributes, get_attributes: TallyAttributes, "The floats of entities, with their modifiers.";
    effects, get_effects: TallyEffects, "The buffs, gear and incomes of entities.";
    sections, get_sections: TallySections, "The game's own data.";
}

fn create_store<C>(session: &Arc<Session>, build: fn(Arc<Session>, Base<RefCounted>) -> C) -> Gd<RefCounted>
where
    C: Facade<Base = RefCounted> + Inherits<RefCounted> + godot::obj::Bounds<Declarer = godot::obj::bounds::DeclUser>,
{
    let store = Gd::from_init_fn(|base| {
        session.signals.set_object::<C>(&base);
        build(session.clone(), base)
    });
    store.upcast()
}
