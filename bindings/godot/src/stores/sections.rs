//! `TallySections`.

use crate::convert::payloads;
use crate::prelude::*;
use crate::scripts::keeper::Keeper;
use crate::scripts::owners::Owner;

/// The game's own data, under names: an inventory, a map, where the hero stands.
///
/// Get it from `TallyWorld.sections` or `Tally.sections`. A section is saved, hashed, rolled back and reset with the
/// rest of the world. Set it directly, or give it an owner, which is asked for it when it is needed.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallySections {
    pub session: Arc<Session>,
}

methods!(
    impl TallySections {
        /// Stores a copy of any value that holds no `Object`, `Callable`, `Signal` or `RID`. `null` removes the
        /// section. Its owner, if it has one, is handed the value and may refuse it.
        fn set_section(world: World, name: Name, value: Variant) -> Result<()> {
            match payloads::read(&value).map_err(about("section", &name))? {
                Some(payload) => world.sections().set(&name, payload),
                None => world.sections().remove(&name).map(drop),
            }
        }

        /// A copy of the value as it was last set or asked for, or `default` if there is none. It asks no owner.
        #[defaults(Variant::nil())]
        fn get_section(world: World, name: Name, default: Variant) -> Result<Variant> {
            world.sections().get(&name)?.as_ref().map_or(Ok(default), payloads::write).map_err(about("section", &name))
        }

        /// Whether the section has a value.
        fn has_section(world: World, name: Name) -> Result<bool> {
            Ok(world.sections().get(&name)?.is_some())
        }

        /// Removes the section, and says whether there was one. Its owner is handed its default.
        fn remove_section(world: World, name: Name) -> Result<bool> {
            world.sections().remove(&name)
        }

        /// The names of the sections that have a value, sorted.
        fn get_names(world: World) -> Result<Array<StringName>> {
            world.sections().all()?.iter().map(|(name, _)| text::write_name(name)).collect()
        }

        /// Gives a section its one owner. `save()` returns the value, before each save or snapshot. `restore(value)`
        /// takes it after a load or a rollback, and now if there is one already, and returns `true` to accept it. It
        /// is handed `default` after a reset, or a load without the section. A node is asked once more as it leaves
        /// the tree, and owns the section again when it returns. If `save()` does not give back all of a loaded
        /// value, a copy is kept aside. `check(value)`, if given, sees a value that is loaded or set before anything
        /// changes, and returns `true` to let it through. None of the three may await, and `restore` should be
        /// complete when it returns.
        #[defaults(Variant::nil(), Callable::invalid())]
        fn own(
            session: Arc<Session>,
            name: Name,
            save: Callable,
            restore: Callable,
            default: Variant,
            check: Callable,
        ) -> Result<()> {
            let keeper = Keeper::new(session.world, &name, [&save, &restore, &check], &default);
            Owner::new(&session, keeper.map_err(about("section", &name))?).take_section()
        }

        /// Asks the owner one last time and lets it go. The value stays. Says whether there was an owner.
        fn disown(session: Arc<Session>, name: Name) -> Result<bool> {
            session.owners.dismiss_if_freed(&name)?;
            session.owners.get(&name).map_or(Ok(false), |owner| owner.leave())
        }

        /// Whether the section has an owner that has not been freed.
        fn is_owned(session: Arc<Session>, name: Name) -> Result<bool> {
            session.owners.dismiss_if_freed(&name)?;
            session.world.sections().is_owned(&name)
        }
    }
);
