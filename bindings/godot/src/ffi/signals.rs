//! The methods of `Object` that a write calls for its signals. The `godot` crate's own take a global lock and allocate.
//!
//! # Safety
//! Each function's `object` must be a live `RefCounted`.

use godot::init::GdextBuild;
use godot::prelude::*;
use godot::sys::{self, GDExtensionObjectPtr as Pointer, GodotFfi};
use once_cell::sync::Lazy;

/// A signal's name and four arguments.
const MOST_EMITTED: usize = 5;

/// The address of a method, from its name and the hash of its signature.
macro_rules! method {
    ($name:literal, $hash:literal) => {{
        static FOUND: Lazy<usize> = Lazy::new(|| find_method($name, $hash));
        *FOUND as sys::GDExtensionMethodBindPtr
    }};
}

pub(super) unsafe fn has_connections(object: Pointer, signal: &StringName) -> bool {
    static IS_THERE: Lazy<bool> = Lazy::new(|| GdextBuild::since_api("4.4"));
    // SAFETY: by this module's contract, and the hash attests the type of the argument.
    unsafe {
        match *IS_THERE {
            true => ask(object, method!("has_connections", 2_619_796_661), [signal.sys()]),
            false => !get_connections(object, signal).is_empty(),
        }
    }
}

/// Whether an emission would call it now.
pub(super) unsafe fn would_call(object: Pointer, signal: &StringName, callable: &Callable) -> bool {
    // SAFETY: by this module's contract, and the hashes attest the types of the arguments.
    unsafe {
        !ask(object, method!("is_blocking_signals", 36_873_697), [])
            && ask(object, method!("is_connected", 768_136_979), [signal.sys(), callable.sys()])
    }
}

/// Calls `visit` with the given fields of each connection, in the order in which Godot calls them.
pub(super) unsafe fn visit_connections<const N: usize>(
    object: Pointer,
    signal: &StringName,
    fields: [&Variant; N],
    mut visit: impl FnMut([Variant; N]),
) {
    let (item, get) = (sys::interface_fn!(array_operator_index_const), sys::interface_fn!(variant_get_keyed));
    // SAFETY: by this module's contract. The index is within the array, and Godot initialises each result.
    unsafe {
        let connections = get_connections(object, signal);
        for index in 0..connections.len() {
            let (connection, mut is_found) = (item(connections.sys(), index as i64), 0);
            visit(fields.map(|field| {
                Variant::new_with_var_uninit(|value| get(connection, field.var_sys(), value, &raw mut is_found))
            }));
        }
    }
}

/// The signal is the first argument. Godot keeps the object alive while handlers run.
pub(super) unsafe fn emit_signal(object: Pointer, arguments: &[&Variant]) {
    let (mut room, mut error) = ([std::ptr::null(); MOST_EMITTED], sys::default_call_error());
    let (pointers, count) = (&mut room[..arguments.len()], arguments.len() as i64);
    pointers.iter_mut().zip(arguments).for_each(|(pointer, argument)| *pointer = argument.var_sys());
    let (call, method) = (sys::interface_fn!(object_method_bind_call), method!("emit_signal", 4_047_867_050));
    // SAFETY: every pointer outlives the call, and Godot initialises the result whether or not it fails.
    unsafe {
        Variant::new_with_var_uninit(|code| call(method, object, pointers.as_ptr(), count, code, &raw mut error))
    };
}

unsafe fn get_connections(object: Pointer, signal: &StringName) -> Array<VarDictionary> {
    let (method, arguments) = (method!("get_signal_connection_list", 3_147_814_860), [signal.sys()]);
    let call = sys::interface_fn!(object_method_bind_ptrcall);
    // SAFETY: the method takes a `StringName` and assigns to an array, as its hash attests.
    unsafe { Array::new_with_init(|result| call(method, object, arguments.as_ptr(), result)) }
}

/// The method must take these arguments and return a `bool`.
unsafe fn ask<const N: usize>(
    object: Pointer,
    method: sys::GDExtensionMethodBindPtr,
    arguments: [sys::GDExtensionConstTypePtr; N],
) -> bool {
    let mut answer = false;
    // SAFETY: by this function's contract.
    unsafe {
        sys::interface_fn!(object_method_bind_ptrcall)(method, object, arguments.as_ptr(), (&raw mut answer).cast())
    };
    answer
}

fn find_method(name: &str, signature_hash: i64) -> usize {
    let (class, method) = (StringName::from("Object"), StringName::from(name));
    let find = sys::interface_fn!(classdb_get_method_bind);
    // SAFETY: both names outlive the call.
    let found = unsafe { find(class.string_sys(), method.string_sys(), signature_hash) };
    assert!(!found.is_null(), "this Godot has no Object.{name}");
    found as usize
}
