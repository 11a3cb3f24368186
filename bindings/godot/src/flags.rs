//! `TallyFlags`.

use std::sync::Arc;

use godot::prelude::*;
use tally::{Entry, Key, Result, Store, Value, World};

use crate::ffi::{Facade, Writing, methods};
use crate::integers::Exact;
use crate::names::{Name, write_name};
use crate::options::within;
use crate::session::Session;
use crate::subscription::{self, TallySubscription};
use crate::text;
use crate::values::{number, or_default, read_value, write_entries};

/// A bool, an int, a float or a string under a key: quest progress, choices, unlocks.
///
/// Get it from `TallyWorld.flags` or `Tally.flags`. Keys are compared exactly. A flag needs no definition, but a
/// declared one has a default and keeps its type.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallyFlags {
    pub session: Arc<Session>,
    pub base: Base<RefCounted>,
}

#[godot_api]
impl TallyFlags {
    /// A flag was set, changed or unset. The value of an unset flag is its declared default, or `null`.
    #[signal]
    fn changed(key: StringName, old_value: Variant, new_value: Variant);
}

impl Facade for TallyFlags {
    const STORE: Store = Store::Flags;

    fn session(&self) -> &Arc<Session> {
        &self.session
    }
}

methods!(
    impl TallyFlags {
        /// Stores a bool, an int, a float or a string, and says whether that changed anything. `null` unsets.
        fn set_flag(world: Writing, key: Name, value: Variant) -> Result<bool> {
            let key = key.text()?;
            let value = read_value(&value).map_err(|error| within(format_args!("flag '{key}'"), &error))?;
            world.flags().set(key, value)
        }

        /// The flag's value, or `default` if it is neither set nor declared.
        #[defaults(Variant::nil())]
        fn get_flag(world: World, key: Name, default: Variant) -> Result<Variant> {
            or_default(&get(world, &key)?, default)
        }

        /// The flag if it holds a bool, or else `default`.
        #[defaults(false)]
        fn get_bool(world: World, key: Name, default: bool) -> Result<bool> {
            Ok(if let Value::Bool(value) = get(world, &key)? { value } else { default })
        }

        /// The flag if it holds an int, or else `default`.
        #[defaults(0)]
        fn get_int(world: World, key: Name, default: Exact<i64>) -> Result<i64> {
            let default = default.get()?;
            Ok(if let Value::Int(value) = get(world, &key)? { value } else { default })
        }

        /// The flag if it holds a float, or else `default`.
        #[defaults(0.0)]
        fn get_float(world: World, key: Name, default: f64) -> Result<f64> {
            Ok(if let Value::Float(value) = get(world, &key)? { value } else { default })
        }

        /// The flag as a float if it holds an int or a float, or else `default`.
        #[defaults(0.0)]
        fn get_number(world: World, key: Name, default: f64) -> Result<f64> {
            Ok(world.flags().number(key.text()?)?.unwrap_or(default))
        }

        /// The flag if it holds a string, or else `default`.
        #[defaults(GString::new())]
        fn get_string(world: World, key: Name, default: GString) -> Result<GString> {
            if let Value::Text(value) = get(world, &key)? { text::write(&value) } else { Ok(default) }
        }

        /// Whether the flag is set. A declared flag that only reads its default is not.
        fn has_flag(world: World, key: Name) -> Result<bool> {
            world.flags().is_set(key.text()?)
        }

        /// Removes the flag, and says whether it was set.
        fn unset_flag(world: Writing, key: Name) -> Result<bool> {
            world.flags().unset(key.text()?)
        }

        /// Removes every flag. The world emits `reloaded`, and the flags no `changed`.
        fn clear(world: World) -> Result<()> {
            world.reset(Store::Flags)
        }

        /// The keys of the flags that are set, sorted: all, or those under a prefix. `"quest"` covers `quest` and
        /// `quest.mill`, but not `questions`.
        #[defaults(StringName::default())]
        fn get_keys(world: World, prefix: Name) -> Result<Array<StringName>> {
            select(world, &prefix)?.iter().map(|entry| write_name(&entry.id)).collect()
        }

        /// The value of each of `get_keys`, by key.
        #[defaults(StringName::default())]
        fn get_all(world: World, prefix: Name) -> Result<VarDictionary> {
            write_entries(&select(world, &prefix)?, |entry| &entry.id)
        }

        /// Calls `handler(value)` now and whenever what `get_flag` gives differs, as `TallyLedger.observe` does.
        fn observe(session: Arc<Session>, key: Name, handler: Callable) -> Result<Gd<TallySubscription>> {
            subscription::observe(&session, Store::Flags, None, key, &handler)
        }

        /// Calls `handler(key, old_value, new_value)` for the changes that pass the filter: one `key`, or a dotted
        /// `prefix`.
        #[defaults(VarDictionary::new())]
        fn subscribe(session: Arc<Session>, handler: Callable, filter: AnyDictionary) -> Result<Gd<TallySubscription>> {
            subscription::each(&session, Store::Flags, &handler, &filter)
        }

        /// Like `subscribe`, but calls `handler(changes)` once for a whole transaction. Each change is a dictionary
        /// of `key`, `old_value`, `new_value` and `cause`.
        #[defaults(VarDictionary::new())]
        fn subscribe_batch(
            session: Arc<Session>,
            handler: Callable,
            filter: AnyDictionary,
        ) -> Result<Gd<TallySubscription>> {
            subscription::batched(&session, Store::Flags, &handler, &filter)
        }

        /// The integer key of a flag, set or not, for the faster methods.
        fn get_key(world: World, flag: Name) -> Result<i64> {
            world.flags().key(flag.text()?).map(number)
        }

        /// `get_flag`, by integer key.
        #[defaults(Variant::nil())]
        fn get_by_key(world: World, key: Exact<Key>, default: Variant) -> Result<Variant> {
            or_default(&world.flags().get(key.get()?)?, default)
        }

        /// `set_flag`, by integer key.
        fn set_by_key(world: Writing, key: Exact<Key>, value: Variant) -> Result<bool> {
            world.flags().set(key.get()?, read_value(&value)?)
        }
    }
);

fn get(world: World, key: &Name) -> Result<Value> {
    world.flags().get(key.text()?)
}

fn select(world: World, prefix: &Name) -> Result<Vec<Entry>> {
    prefix.optional()?.map_or_else(|| world.flags().all(), |prefix| world.flags().under(prefix))
}
