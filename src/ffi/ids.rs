//! The exports that put a world's ids into an editor's picker, and into source files.

use super::buffers::{lend_each, lend_string};
use super::handles::{store_of, world_of};
use super::pointers::choose;
use super::status::answer;
use super::{tally_buffer, tally_status, tally_store, tally_string, tally_text, tally_world, text};
use crate::{IdChoice, Language};

pub const TALLY_LANGUAGE_CSHARP: u32 = 0;
pub const TALLY_LANGUAGE_GDSCRIPT: u32 = 1;
pub const TALLY_LANGUAGE_CPP: u32 = 2;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_choice {
    pub store: tally_store,
    pub name: tally_text,
    pub display_name: tally_text,
    pub description: tally_text,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_choices {
    pub buffer: tally_buffer,
    pub choices: *const tally_choice,
    pub count: u32,
}

/// The registered ids, and the flags and sections that exist, by store and then by id.
///
/// Each word of `search` must be in the id or in the display name, in any case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_id_choices(
    world: tally_world,
    scope: tally_store,
    search: *const tally_text,
    out_choices: *mut tally_choices,
) -> tally_status {
    answer(out_choices, || {
        let found = world_of(world).id_choices(store_of(scope)?, &text::owned(search, "the search")?)?;
        let choice = |choice: &IdChoice| tally_choice {
            store: choice.store as u32,
            name: choice.id.as_str().into(),
            display_name: choice.display_name.as_str().into(),
            description: choice.description.as_str().into(),
        };
        let (buffer, choices, count) = lend_each(found, choice)?;
        Ok(tally_choices { buffer, choices, count })
    })
}

/// A source file in a TALLY_LANGUAGE_, with a constant for each registered id.
///
/// `name` is the class that holds them, after any namespaces, as in "Game.Ids". An empty one stands for "Ids".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_id_constants(
    world: tally_world,
    language: u32,
    name: *const tally_text,
    out_source: *mut tally_string,
) -> tally_status {
    answer(out_source, || {
        let language = choose(&[Language::CSharp, Language::GdScript, Language::Cpp], language, "language")?;
        lend_string(world_of(world).constants(language, &text::owned(name, "the name")?)?)
    })
}
