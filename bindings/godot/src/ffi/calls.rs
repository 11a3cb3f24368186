//! The calls into Godot that the `godot` crate has no fitting form of.

use std::ops::Deref;

use godot::prelude::*;
use godot::sys::{self, GodotFfi};
use smallvec::SmallVec;

/// Equal for equal names, for as long as one of them lives: Godot interns them.
pub fn identity(name: &StringName) -> usize {
    // SAFETY: a `StringName` is one pointer, to its entry in Godot's table.
    unsafe { name.string_sys().cast::<usize>().read() }
}

/// Whether one is a copy of the other. Godot's own comparison ignores what they have bound.
pub fn is_identical(a: &Callable, b: &Callable) -> bool {
    let words = |callable: &Callable| {
        // SAFETY: a `Callable` is a method's name and then an instance id, or a null name and then a shared pointer.
        unsafe { (callable.sys().cast::<usize>().read(), callable.sys().cast::<u64>().add(1).read_unaligned()) }
    };
    words(a) == words(b)
}

/// Without a copy. They need not be valid `char`s.
pub fn code_points(text: &GString) -> &[u32] {
    let length = text.len();
    if length == 0 {
        return &[];
    }
    // SAFETY: a string keeps so many code points in a row, and does not change while it is borrowed.
    unsafe { std::slice::from_raw_parts(sys::interface_fn!(string_operator_index_const)(text.string_sys(), 0), length) }
}

/// A `StringName` in a `Variant`, which any thread may read.
pub struct Constant(Variant);

// SAFETY: it is never changed, and Godot counts references to a name atomically.
unsafe impl Send for Constant {}
// SAFETY: as above.
unsafe impl Sync for Constant {}

impl Constant {
    pub fn name(text: &str) -> Self {
        Self(StringName::from(text).to_variant())
    }
}

impl Deref for Constant {
    type Target = Variant;

    fn deref(&self) -> &Variant {
        &self.0
    }
}

/// A script's `Callable`, which the core may call or drop on any thread.
pub struct Shared {
    callable: Callable,
    /// The same, as Godot takes it for a call.
    variant: Variant,
    call: StringName,
}

// SAFETY: the callable is never changed, and Godot counts references to one atomically. What it runs is the script's
// own affair, as with a `Callable` given to a `Thread`.
unsafe impl Send for Shared {}
// SAFETY: as above.
unsafe impl Sync for Shared {}

impl Shared {
    pub fn new(callable: &Callable) -> Self {
        Self { callable: callable.clone(), variant: callable.to_variant(), call: "call".into() }
    }

    pub fn callable(&self) -> &Callable {
        &self.callable
    }

    /// `None` if the call could not be made, which `Callable::callv` does not tell and `Variant::call` panics on.
    pub fn call<const N: usize>(&self, arguments: [&Variant; N]) -> Option<Variant> {
        self.call_raw(&arguments.map(Variant::var_sys))
    }

    pub fn call_slice(&self, arguments: &[&Variant]) -> Option<Variant> {
        self.call_raw(&SmallVec::<[_; 5]>::from_iter(arguments.iter().map(|argument| argument.var_sys())))
    }

    fn call_raw(&self, arguments: &[sys::GDExtensionConstVariantPtr]) -> Option<Variant> {
        let mut error = sys::default_call_error();
        let (call, target) = (sys::interface_fn!(variant_call), self.variant.var_sys().cast_mut().cast());
        // SAFETY: every pointer outlives the call, and Godot initialises the result whether or not it fails.
        let result = unsafe {
            Variant::new_with_var_uninit(|result| {
                call(
                    target,
                    self.call.string_sys(),
                    arguments.as_ptr(),
                    arguments.len() as i64,
                    result,
                    &raw mut error,
                );
            })
        };
        (error.error == sys::GDEXTENSION_CALL_OK).then_some(result)
    }
}
