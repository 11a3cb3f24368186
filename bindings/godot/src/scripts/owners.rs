//! The scripts that own sections, and how their ownership follows the life of their object.

use std::iter::successors;
use std::sync::Weak;

use foldhash::HashMap;
use godot::classes::object::ConnectFlags;
use tally::SectionRequest;

use crate::ffi::Shared;
use crate::prelude::*;
use crate::scripts::keeper::Keeper;

/// The owner of each section. The core holds them.
#[derive(Default)]
pub struct Owners(Mutex<HashMap<SmolStr, Weak<Owner>>>);

pub struct Owner {
    session: Weak<Session>,
    keeper: Arc<Keeper>,
    /// What its node calls on leaving the tree.
    on_exit: Mutex<Option<Shared>>,
}

impl Owners {
    pub fn get(&self, name: &str) -> Option<Arc<Owner>> {
        self.0.lock().get(name)?.upgrade()
    }

    /// Godot does not tell when an object is freed.
    pub fn dismiss_if_freed(&self, name: &str) -> Result<()> {
        self.get(name).filter(|owner| owner.is_freed()).map(|owner| owner.leave()).transpose().map(drop)
    }
}

impl Owner {
    pub fn new(session: &Arc<Session>, keeper: Arc<Keeper>) -> Arc<Self> {
        Arc::new(Self { session: Arc::downgrade(session), keeper, on_exit: Mutex::default() })
    }

    pub fn take_section(self: &Arc<Self>) -> Result<()> {
        let Some(session) = self.session.upgrade() else { return Ok(()) };
        let Keeper { world, name, restore, .. } = &*self.keeper;
        // A scene's successor is often added in the frame in which the scene is queued to be freed.
        if let Some(earlier) = session.owners.get(name).filter(|earlier| earlier.is_ending()) {
            earlier.leave()?;
        }
        let (owner, holder) = (self.clone(), restore.callable().object_id().map_or(0, InstanceId::to_i64));
        let answer = move |request: SectionRequest| owner.answer(request).map_err(|error| error.to_string());
        world.sections().own_as(name, holder.cast_unsigned(), answer)?;
        session.owners.0.lock().insert(name.clone(), Arc::downgrade(self));
        // Weakly, so that the connection does not keep a dismissed owner.
        let owner = Arc::downgrade(self);
        let on_exit = self.once("tree_exiting", move || owner.upgrade().map_or(Ok(()), |o| o.leave_with_node()));
        *self.on_exit.lock() = Some(Shared::new(&on_exit));
        Ok(())
    }

    /// Gives up the section, after handing in its value one last time. Says whether it was still the owner.
    pub fn leave(self: &Arc<Self>) -> Result<bool> {
        let Keeper { world, name, .. } = &*self.keeper;
        let is_present = |session: &Arc<Session>| session.owners.get(name).is_some_and(|o| Arc::ptr_eq(&o, self));
        let Some(session) = self.session.upgrade().filter(is_present) else { return Ok(false) };
        let had_owner = world.sections().disown(name)?;
        session.owners.0.lock().remove(name);
        let on_exit = self.on_exit.lock().take();
        if let (Some(mut node), Some(on_exit)) = (self.keeper.node(), on_exit)
            && node.is_connected("tree_exiting", on_exit.callable())
        {
            node.disconnect("tree_exiting", on_exit.callable());
        }
        Ok(had_owner)
    }

    /// The node takes the section back when it enters a tree again, since its `_ready` does not run twice.
    fn leave_with_node(self: Arc<Self>) -> Result<()> {
        if self.leave()? {
            let owner = self.clone();
            self.once("tree_entered", move || owner.return_with_node());
        }
        Ok(())
    }

    fn return_with_node(self: &Arc<Self>) -> Result<()> {
        let present = self.session.upgrade().and_then(|session| session.owners.get(&self.keeper.name));
        // Its `_enter_tree` may have called `own` already.
        if present.is_some_and(|present| present.keeper.node() == self.keeper.node()) {
            Ok(())
        } else {
            self.take_section()
        }
    }

    fn answer(self: &Arc<Self>, request: SectionRequest) -> Result<()> {
        if self.is_freed() { self.leave().map(drop) } else { self.keeper.answer(request) }
    }

    fn is_freed(&self) -> bool {
        !self.keeper.callables().into_iter().all(Callable::is_valid)
    }

    fn is_ending(&self) -> bool {
        self.is_freed()
            || successors(self.keeper.node(), |node| node.get_parent()).any(|node| node.is_queued_for_deletion())
    }

    /// Runs `action` when its node, if it has one, next emits the signal.
    fn once(&self, signal: &str, action: impl Fn() -> Result<()> + Send + Sync + 'static) -> Callable {
        let callable = Callable::from_sync_fn("Tally.follow_owner", move |_| _ = settle("Tally", action()));
        if let Some(mut node) = self.keeper.node() {
            node.call("connect", vslice![signal, callable, ConnectFlags::ONE_SHOT.ord() as i64]);
        }
        callable
    }
}
