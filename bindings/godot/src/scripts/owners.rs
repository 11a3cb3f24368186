//! The scripts that own sections, and how their ownership follows the life of their object.

use std::iter::successors;
use std::sync::Weak;

use foldhash::HashMap;
use godot::classes::object::ConnectFlags;
use godot::global::type_string;
use godot::init::GdextBuild;
use tally::{Payload, SectionRequest};

use crate::convert::payloads;
use crate::ffi::Shared;
use crate::prelude::*;
use crate::scripts::script::Script;
use crate::scripts::{arity, script_errors};

const NEEDS_DEFAULT: &str = "cannot take null, which a new game hands it; give `own` a default";

#[derive(Default)]
pub struct Owners {
    /// The owner of each section. The core holds them.
    present: Mutex<HashMap<SmolStr, Weak<Owner>>>,
    /// The former owners of each section. One that returns to find the value gone has missed a reset.
    away: Mutex<HashMap<SmolStr, Vec<InstanceId>>>,
}

pub struct Owner {
    session: Weak<Session>,
    world: World,
    name: SmolStr,
    save: Arc<Script>,
    restore: Arc<Script>,
    default: Option<Payload>,
    /// What its node calls on leaving the tree.
    on_exit: Mutex<Option<Shared>>,
}

impl Owners {
    pub fn get(&self, name: &str) -> Option<Arc<Owner>> {
        self.present.lock().get(name)?.upgrade()
    }

    fn note_away(&self, name: &SmolStr, object: Option<InstanceId>) {
        let mut away = self.away.lock();
        let objects = away.entry(name.clone()).or_default();
        objects.retain(|object| object.lookup_validity());
        objects.extend(object);
    }

    /// Says whether the object was away.
    fn note_back(&self, name: &str, object: Option<InstanceId>) -> bool {
        let mut away = self.away.lock();
        away.get_mut(name).is_some_and(|objects| objects.extract_if(.., |away| Some(*away) == object).count() > 0)
    }

    /// Godot does not tell when an object is freed.
    pub fn dismiss_if_freed(&self, name: &str) -> Result<()> {
        self.get(name).filter(|owner| owner.is_freed()).map(|owner| owner.leave()).transpose().map(drop)
    }
}

impl Owner {
    pub fn new(
        session: &Arc<Session>,
        name: &str,
        save: &Callable,
        restore: &Callable,
        default: &Variant,
    ) -> Result<Arc<Self>> {
        script_errors::start();
        let owner = Self {
            session: Arc::downgrade(session),
            world: session.world,
            name: name.into(),
            save: Script::new(save, &[])?,
            restore: Script::new(restore, &["value"])?,
            default: payloads::read(default)?,
            on_exit: Mutex::default(),
        };
        if default.is_nil() && arity::cannot_take_null(restore) {
            return Err(invalid(format_args!("{restore} {NEEDS_DEFAULT}")));
        }
        Ok(Arc::new(owner))
    }

    pub fn take_section(self: &Arc<Self>) -> Result<()> {
        let Some(session) = self.session.upgrade() else { return Ok(()) };
        // A scene's successor is often added in the frame in which the scene is queued to be freed.
        if let Some(earlier) = session.owners.get(&self.name).filter(|earlier| earlier.is_ending()) {
            earlier.leave()?;
        }
        let (owner, has_value) = (self.clone(), self.has_value()?);
        self.world.sections().own(&self.name, move |request| owner.answer(request).map_err(|e| e.to_string()))?;
        session.owners.present.lock().insert(self.name.clone(), Arc::downgrade(self));
        // Weakly, so that the connection does not keep a dismissed owner.
        let owner = Arc::downgrade(self);
        let on_exit = self.once("tree_exiting", move || owner.upgrade().map_or(Ok(()), |o| o.leave_with_node()));
        *self.on_exit.lock() = Some(Shared::new(&on_exit));
        if session.owners.note_back(&self.name, self.restore.callable().object_id()) && !has_value {
            // Removing the section hands the owner its default. As after a reset, a refusal is only logged.
            settle("Tally", self.world.sections().remove(&self.name).map(drop));
        }
        Ok(())
    }

    /// Gives up the section, after handing in its value one last time. Says whether it was still the owner.
    pub fn leave(self: &Arc<Self>) -> Result<bool> {
        let is_present = |session: &Arc<Session>| session.owners.get(&self.name).is_some_and(|o| Arc::ptr_eq(&o, self));
        let Some(session) = self.session.upgrade().filter(is_present) else { return Ok(false) };
        let had_owner = self.world.sections().disown(&self.name)?;
        session.owners.present.lock().remove(&self.name);
        if self.has_value()? {
            session.owners.note_away(&self.name, self.restore.callable().object_id());
        }
        let on_exit = self.on_exit.lock().take();
        if let (Some(mut node), Some(on_exit)) = (self.node(), on_exit)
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
        let present = self.session.upgrade().and_then(|session| session.owners.get(&self.name));
        // Its `_enter_tree` may have called `own` already.
        if present.is_some_and(|present| present.node() == self.node()) { Ok(()) } else { self.take_section() }
    }

    fn answer(self: &Arc<Self>, request: SectionRequest) -> Result<()> {
        if self.is_freed() {
            return self.leave().map(drop);
        }
        match request {
            SectionRequest::Capture => self.capture(),
            SectionRequest::Check(_) => Ok(()),
            SectionRequest::Restore(payload) => self.hand(payload.or(self.default.as_ref())),
        }
    }

    fn capture(&self) -> Result<()> {
        let stopped = || invalid(format!("{} stopped at a script error", self.save.callable()));
        let Some(value) = script_errors::watch(|| self.save.call([])).ok_or_else(stopped)?? else { return Ok(()) };
        // A script error that Godot does not log shows only as a null, which must not erase the section.
        let payload = payloads::read(&value)?.ok_or_else(|| invalid(format!("{} returned null", self.save.callable())));
        self.world.sections().set(&self.name, payload?)
    }

    fn hand(&self, payload: Option<&Payload>) -> Result<()> {
        let value = payload.map(payloads::write).transpose()?.unwrap_or_default();
        let restore =
            || self.restore.call([&value]).or_else(|error| self.restore.call([&self.retyped(&value).ok_or(error)?]));
        let complaint = match script_errors::watch(restore) {
            None => "stopped at a script error".into(),
            Some(Ok(Some(answer))) if answer == false.to_variant() => "returned false".into(),
            Some(Ok(_)) => return Ok(()),
            Some(Err(_)) if payload.is_none() => NEEDS_DEFAULT.into(),
            Some(Err(_)) => format!("cannot take a value of the type {}", type_string(value.get_type().ord().into())),
        };
        Err(invalid(format_args!("{} {complaint}", self.restore.callable())))
    }

    /// An array or a dictionary, with the types of the one that the owner saves. Godot will not pass a plain `[]` for
    /// an `Array[String]`.
    fn retyped(&self, value: &Variant) -> Option<Variant> {
        let is_like = |own: &Variant| own.get_type() == value.get_type() && own.call("is_typed", &[]).to();
        // Dictionaries have types from Godot 4.4.
        let kinds = [VariantType::ARRAY, VariantType::DICTIONARY];
        kinds[..if GdextBuild::since_api("4.4") { 2 } else { 1 }].contains(&value.get_type()).then_some(())?;
        let typed = self.save.call([]).ok()?.filter(is_like)?.call("duplicate", &[]);
        typed.call("clear", &[]);
        typed.call("assign", std::slice::from_ref(value));
        (typed.call("size", &[]) == value.call("size", &[])).then_some(typed)
    }

    fn has_value(&self) -> Result<bool> {
        Ok(self.world.sections().get(&self.name)?.is_some())
    }

    fn is_freed(&self) -> bool {
        !self.save.callable().is_valid() || !self.restore.callable().is_valid()
    }

    fn is_ending(&self) -> bool {
        self.is_freed() || successors(self.node(), |node| node.get_parent()).any(|node| node.is_queued_for_deletion())
    }

    fn node(&self) -> Option<Gd<Node>> {
        [&self.save, &self.restore].into_iter().find_map(|script| script.callable().object()?.try_cast().ok())
    }

    /// Runs `action` when its node, if it has one, next emits the signal.
    fn once(&self, signal: &str, action: impl Fn() -> Result<()> + Send + Sync + 'static) -> Callable {
        let callable = Callable::from_sync_fn("Tally.follow_owner", move |_| _ = settle("Tally", action()));
        if let Some(mut node) = self.node() {
            node.call("connect", vslice![signal, callable, ConnectFlags::ONE_SHOT.ord() as i64]);
        }
        callable
    }
}
