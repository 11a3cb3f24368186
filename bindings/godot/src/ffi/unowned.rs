//! A reference that does not keep its object alive.

use std::any::TypeId;

use godot::meta::GodotType;
use godot::prelude::*;
use godot::sys::{self, GodotFfi};

use super::Facade;
use super::calls::{emit_signal, has_connections};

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
        // SAFETY: Godot gives null or the live object.
        unsafe {
            let object = sys::interface_fn!(object_get_instance_from_id)(self.id);
            !object.is_null() && has_connections(object, signal)
        }
    }

    /// Emits the signal that the first argument names.
    pub fn emit<const N: usize>(&self, arguments: [&Variant; N]) {
        // SAFETY: Godot gives null or the live object, which is a `RefCounted`.
        unsafe {
            let object = sys::interface_fn!(object_get_instance_from_id)(self.id);
            if !object.is_null() {
                emit_signal(object, arguments);
            }
        }
    }

    /// `None` if the object has been freed. `T` is its own class or `RefCounted`.
    pub fn get<T: GodotClass>(&self) -> Option<Gd<T>> {
        assert!([self.class, TypeId::of::<RefCounted>()].contains(&TypeId::of::<T>()));
        // SAFETY: Godot gives null or the live object, which is a `T`. Reading it as an argument takes a reference.
        unsafe {
            let mut object = sys::interface_fn!(object_get_instance_from_id)(self.id);
            let raw = GodotFfi::from_arg_ptr((&raw mut object).cast(), sys::PtrcallType::Standard);
            <Option<Gd<T>>>::from_ffi(raw)
        }
    }
}
