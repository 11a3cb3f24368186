//! A reference that any thread may hand to the main one.

use godot::prelude::*;

/// Keeps a `RefCounted` alive.
pub struct Retained(Gd<RefCounted>);

// SAFETY: Godot counts references atomically, and with its threads feature the `godot` crate locks each instance.
unsafe impl Send for Retained {}

impl Retained {
    pub fn new(object: Gd<RefCounted>) -> Self {
        Self(object)
    }

    pub fn into_inner(self) -> Gd<RefCounted> {
        self.0
    }
}
