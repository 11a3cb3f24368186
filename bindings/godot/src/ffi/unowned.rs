//! A reference that does not keep its object alive.

use std::any::TypeId;

use godot::meta::GodotType;
use godot::prelude::*;
use godot::sys::{self, GodotFfi};

use super::{Facade, signals};

/// It notes the object's class, because asking Godot, as `Gd::try_from_instance_id` does, costs more than a write.
pub struct Unowned {
    id: u64,
    class: TypeId,
}

impl Unowned {
    /// From the base of a `C` under construction. `Base::to_init_gd` would keep the object alive to the end of the
    /// frame, and panics off the main thread.
    pub fn new<C: Facade>(base: &Base<RefCounted>) -> Self {
        // SAFETY: a base outlives the instance that holds it.
        let id = unsafe { sys::interface_fn!(object_get_instance_id)(base.obj_sys()) };
        Self { id, class: TypeId::of::<C>() }
    }

    pub fn is_connected(&self, signal: &StringName) -> bool {
        // SAFETY: the object is alive.
        self.find().is_some_and(|object| unsafe { signals::has_connections(object, signal) })
    }

    /// Whether an emission would call it now.
    pub fn would_call(&self, signal: &StringName, callable: &Callable) -> bool {
        // SAFETY: the object is alive.
        self.find().is_some_and(|object| unsafe { signals::would_call(object, signal, callable) })
    }

    /// Calls `visit` with the given fields of each connection, in the order in which Godot calls them.
    pub fn visit_connections<const N: usize>(
        &self,
        signal: &StringName,
        fields: [&Variant; N],
        visit: impl FnMut([Variant; N]),
    ) {
        let Some(object) = self.find() else { return };
        // SAFETY: the object is alive.
        unsafe { signals::visit_connections(object, signal, fields, visit) };
    }

    /// Emits the signal that the first argument names.
    pub fn emit(&self, arguments: &[&Variant]) {
        let Some(object) = self.find() else { return };
        // SAFETY: the object is alive.
        unsafe { signals::emit_signal(object, arguments) };
    }

    /// `None` if the object has been freed. `T` is its own class or `RefCounted`.
    pub fn get<T: GodotClass>(&self) -> Option<Gd<T>> {
        assert!([self.class, TypeId::of::<RefCounted>()].contains(&TypeId::of::<T>()));
        let mut object = self.find()?;
        // SAFETY: the object is a live `T`. Reading it as an argument takes a reference.
        unsafe {
            let raw = GodotFfi::from_arg_ptr((&raw mut object).cast(), sys::PtrcallType::Standard);
            <Option<Gd<T>>>::from_ffi(raw)
        }
    }

    fn find(&self) -> Option<sys::GDExtensionObjectPtr> {
        // SAFETY: any id will do. Godot gives null or the live object.
        Some(unsafe { sys::interface_fn!(object_get_instance_from_id)(self.id) }).filter(|object| !object.is_null())
    }
}
