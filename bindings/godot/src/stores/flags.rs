//! `TallyFlags`.

use tally::{Definition, Entry, FlagDefinition};

use crate::convert::names::write_names;
use crate::convert::values::{or_default, write_by_id};
use crate::ffi::Writing;
use crate::prelude::*;
use crate::scripts::subscription::{self, TallySubscription};
use crate::stores::catalog;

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

methods!(
    impl TallyFlags {
        /// Stores a bool, an int, a float or a string, and says whether that changed anything. `null` unsets.
        fn set_flag(world: Writing, key: Name, value: Variant) -> Result<bool> {
            let key = &*key;
            world.flags().set(key, Value::read(&value).map_err(about("flag", key))?)
        }

        /// The flag's value, or `default` if it is neither set nor declared.
        #[defaults(Variant::nil())]
        fn get_flag(world: World, key: Name, default: Variant) -> Result<Variant> {
            or_default(&world.flags().get(&*key)?, default)
        }

        /// The flag if it holds a bool, or else `default`.
        #[defaults(false)]
        fn get_bool(world: World, key: Name, default: bool) -> Result<bool> {
            Ok(if let Value::Bool(value) = world.flags().get(&*key)? { value } else { default })
        }

        /// The flag if it holds an int, or else `default`.
        #[defaults(0)]
        fn get_int(world: World, key: Name, default: i64) -> Result<i64> {
            Ok(if let Value::Int(value) = world.flags().get(&*key)? { value } else { default })
        }

        /// The flag if it holds a float, or else `default`.
        #[defaults(0.0)]
        fn get_float(world: World, key: Name, default: f64) -> Result<f64> {
            Ok(if let Value::Float(value) = world.flags().get(&*key)? { value } else { default })
        }

        /// The flag as a float if it holds an int or a float, or else `default`.
        #[defaults(0.0)]
        fn get_number(world: World, key: Name, default: f64) -> Result<f64> {
            Ok(world.flags().number(&*key)?.unwrap_or(default))
        }

        /// The flag if it holds a string, or else `default`.
        #[defaults(GString::new())]
        fn get_string(world: World, key: Name, default: GString) -> Result<GString> {
            if let Value::Text(value) = world.flags().get(&*key)? { text::write(&value) } else { Ok(default) }
        }

        /// Whether the flag is set. A declared flag that only reads its default is not.
        fn has_flag(world: World, key: Name) -> Result<bool> {
            world.flags().is_set(&*key)
        }

        /// Removes the flag, and says whether it was set.
        fn unset_flag(world: Writing, key: Name) -> Result<bool> {
            world.flags().unset(&*key)
        }

        /// The keys of the flags that are set, sorted: all, or those under a prefix. `"quest"` covers `quest` and
        /// `quest.mill`, but not `questions`.
        #[defaults(StringName::default())]
        fn get_keys(world: World, prefix: Name) -> Result<Array<StringName>> {
            write_names(select(world, &prefix)?.into_iter().map(|entry| entry.id))
        }

        /// The value of each of `get_keys`, by key.
        #[defaults(StringName::default())]
        fn get_all(world: World, prefix: Name) -> Result<VarDictionary> {
            write_by_id(&select(world, &prefix)?)
        }

        /// Declares a flag, which then reads `default` while it is unset, and keeps that value's type. The options
        /// are `description`, `former_keys` and `fields`.
        #[defaults(VarDictionary::new())]
        fn define(world: World, key: Name, default: Variant, options: AnyDictionary) -> Result<()> {
            let key = &*key;
            let default = Value::read(&default).map_err(about("flag", key))?;
            catalog::define(world, ("flag", key), FlagDefinition::new(key, Value::None), &options, |read| {
                Definition::Flag(FlagDefinition { key: key.into(), default, ..read })
            })
        }

        /// What each declared flag reads, set or not, by key and in order of declaring: all, or those under a dotted
        /// prefix.
        #[defaults(StringName::default())]
        fn get_declared(world: World, prefix: Name) -> Result<VarDictionary> {
            write_by_id(&world.flags().declared(prefix.optional())?)
        }

        /// Whether to refuse writes to flags that are not declared, so that a typo makes no new flag.
        fn set_declared_only(world: World, is_on: bool) -> Result<()> {
            world.flags().set_declared_only(is_on)
        }

        /// Whether writes to flags that are not declared are refused.
        fn is_declared_only(world: World) -> Result<bool> {
            world.flags().is_declared_only()
        }

        /// Calls `handler(value)` now and whenever what `get_flag` gives differs, as `TallyLedger.observe` does.
        fn observe(session: Arc<Session>, key: Name, handler: Callable) -> Result<Gd<TallySubscription>> {
            subscription::observe(&session, Store::Flags, None, key, &handler)
        }

        /// `get_flag`, by integer key.
        #[defaults(Variant::nil())]
        fn get_by_key(world: World, key: Key, default: Variant) -> Result<Variant> {
            or_default(&world.flags().get(key)?, default)
        }

        /// `set_flag`, by integer key.
        fn set_by_key(world: Writing, key: Key, value: Variant) -> Result<bool> {
            world.flags().set(key, Value::read(&value)?)
        }
    }
);

fn select(world: World, prefix: &Name) -> Result<Vec<Entry>> {
    prefix.optional().map_or_else(|| world.flags().all(), |prefix| world.flags().under(prefix))
}
