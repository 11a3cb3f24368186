//! The game's callables that a world holds, and the calls to them.

mod arity;
pub mod combiners;
pub mod coroutines;
pub mod keeper;
pub mod modifiers;
pub mod owners;
pub mod script;
pub mod script_errors;
pub mod subscription;
mod unfinished;
