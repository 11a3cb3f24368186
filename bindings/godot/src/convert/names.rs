//! Godot's `StringName`s to the core's names and back. Converting one costs more than most calls, so the main
//! thread remembers those that it has seen.

use std::cell::RefCell;
use std::hash::Hash;
use std::ops::Deref;
use std::rc::Rc;

use foldhash::HashMap;
use tally::{Named, Ref};

use crate::ffi::identity;
use crate::prelude::*;

/// Each cache starts again at this size, so spawning entities without end does not grow it.
const CACHED_NAMES: usize = 200_000;

thread_local! {
    /// `None` on the other threads, which could outlive the engine while holding its names.
    static CACHE: RefCell<Option<Cache>> = const { RefCell::new(None) };
}

#[derive(Default)]
struct Cache {
    /// Holding the `StringName` keeps its identity from passing to another name.
    read: HashMap<usize, (StringName, SmolStr)>,
    /// The tags of the entities in `read`, by [`scoped`]. Small entries let more of them stay in the CPU's cache.
    entity_tags: HashMap<u64, Key>,
    /// The same for quantities and attributes.
    id_tags: HashMap<u64, Key>,
    /// A definition keeps its tag when it is registered again in another spelling, so the text is compared too.
    written: HashMap<Key, (Rc<Variant>, SmolStr)>,
    /// The keys of the dictionaries that scripts are given.
    words: HashMap<&'static str, Rc<Variant>>,
}

/// The text of a `StringName` argument.
pub struct Name(pub SmolStr);

pub fn start() {
    CACHE.set(Some(Cache::default()));
}

pub fn stop() {
    CACHE.set(None);
}

impl Name {
    pub fn new(given: &StringName) -> Result<Self> {
        let cached = CACHE.with_borrow(|cache| Some(cache.as_ref()?.read.get(&identity(given))?.1.clone()));
        cached.map_or_else(|| convert(given), Ok).map(Self)
    }

    /// An empty name stands for none.
    pub fn optional(&self) -> Option<&str> {
        (!self.is_empty()).then_some(self)
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// Calls with the tags of the entity and of the quantity or attribute where both are known, which saves two searches
/// by text. A tag is the core's key for a name, and ends when that is removed.
///
/// A tag that has ended fails before anything happens, and the call is made again by name.
#[inline(always)]
pub fn with_tags<T>(
    world: World,
    store: Store,
    entity: &StringName,
    id: &StringName,
    call: impl Fn(Ref, Ref) -> Result<T>,
) -> Result<T> {
    let tags = CACHE.with_borrow(|cache| {
        let Cache { entity_tags, id_tags, .. } = cache.as_ref()?;
        Some((*entity_tags.get(&scoped(world, Store::World, entity))?, *id_tags.get(&scoped(world, store, id))?))
    });
    match tags.map(|(entity, id)| call(Ref::Key(entity), Ref::Key(id))) {
        Some(Err(error)) if error.kind() == ErrorKind::InvalidKey => {}
        Some(outcome) => return outcome,
        None => {}
    }
    let find_id = |id: &str| if store == Store::Ledger { world.ledger().find(id) } else { world.attributes().find(id) };
    let entity = note_tag(world, Store::World, entity, |name| world.entity_tag(name))?;
    let id = note_tag(world, store, id, find_id)?;
    call(Ref::Name(&entity), Ref::Name(&id))
}

/// One number for a name in a world's store. If two collide, the core refuses the other's tag.
fn scoped(world: World, store: Store, name: &StringName) -> u64 {
    world.0.0 ^ (identity(name) + store as usize) as u64
}

/// Returns the name's text. An entity's store is [`Store::World`].
fn note_tag(
    world: World,
    store: Store,
    name: &StringName,
    find: impl FnOnce(&str) -> Result<Option<Key>>,
) -> Result<SmolStr> {
    let text = Name::new(name)?.0;
    CACHE.with_borrow_mut(|cache| {
        let Some(cache) = cache.as_mut().filter(|cache| cache.read.contains_key(&identity(name))) else { return };
        let tags = if store == Store::World { &mut cache.entity_tags } else { &mut cache.id_tags };
        match find(&text) {
            Ok(Some(tag)) => _ = remember(tags, scoped(world, store, name), tag),
            _ => _ = tags.remove(&scoped(world, store, name)),
        }
    });
    Ok(text)
}

fn convert(name: &StringName) -> Result<SmolStr> {
    let text = text::read(&name.into())?;
    CACHE.with_borrow_mut(|cache| {
        let Some(cache) = cache.as_mut().filter(|_| text.len() <= tally::limits::NAME_BYTES) else { return };
        if remember(&mut cache.read, identity(name), (name.clone(), text.clone())) {
            cache.entity_tags.clear();
            cache.id_tags.clear();
        }
    });
    Ok(text)
}

/// A `StringName` in a `Variant`, to pass to a script. An `Rc` is cheaper to copy than the `Variant` is.
pub fn share_name(named: &Named) -> Result<Rc<Variant>> {
    let cached = CACHE.with_borrow(|cache| {
        let (name, text) = cache.as_ref()?.written.get(&named.tag)?;
        (*text == named.name).then(|| name.clone())
    });
    cached.map(Ok).unwrap_or_else(|| {
        let name = Rc::new(text::write_name(&named.name)?.to_variant());
        CACHE.with_borrow_mut(|cache| {
            cache.as_mut().map(|cache| remember(&mut cache.written, named.tag, (name.clone(), named.name.clone())))
        });
        Ok(name)
    })
}

pub fn write_names(names: impl IntoIterator<Item = Named>) -> Result<Array<StringName>> {
    names.into_iter().map(|named| Ok(share_name(&named)?.to())).collect()
}

/// A `String` in a `Variant`, for the key of a dictionary.
pub fn share_word(word: &'static str) -> Rc<Variant> {
    let convert = || Rc::new(word.to_variant());
    CACHE.with_borrow_mut(|cache| {
        cache.as_mut().map_or_else(convert, |all| all.words.entry(word).or_insert_with(convert).clone())
    })
}

/// Says whether the table had to start again.
fn remember<K: Eq + Hash, V>(table: &mut HashMap<K, V>, key: K, value: V) -> bool {
    let full = table.len() == CACHED_NAMES;
    if full {
        table.clear();
    }
    table.insert(key, value);
    full
}
