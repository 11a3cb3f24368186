//! Godot's `StringName`s to the core's names and back. Converting one costs more than most calls, so the main
//! thread remembers those that it has seen.

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use foldhash::HashMap;
use godot::prelude::*;
use smol_str::SmolStr;
use tally::{Error, ErrorKind, Key, Named, Ref, Result, World};

use crate::ffi::identity;
use crate::text;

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
    /// The entities among `read`, under [`in_world`]. Its entries are small, so that more stay in the CPU's cache.
    entity_tags: HashMap<u64, Key>,
    /// The same for the quantities.
    quantity_tags: HashMap<u64, Key>,
    /// A definition keeps its tag when it is registered again in another spelling, so the text is compared too.
    written: HashMap<Key, (Rc<Variant>, SmolStr)>,
}

/// A `StringName` argument. Invalid text fails where it is used, so that the `try_` methods stay quiet about it.
pub struct Name(Result<SmolStr>);

pub fn start() {
    CACHE.set(Some(Cache::default()));
}

pub fn stop() {
    CACHE.set(None);
}

impl From<SmolStr> for Name {
    fn from(text: SmolStr) -> Self {
        Self(Ok(text))
    }
}

impl Name {
    pub fn new(given: &StringName) -> Self {
        let cached = CACHE.with_borrow(|cache| Some(cache.as_ref()?.read.get(&identity(given))?.1.clone()));
        Self(cached.map_or_else(|| convert(given), Ok))
    }

    pub fn text(&self) -> Result<&str> {
        self.0.as_deref().map_err(Error::clone)
    }

    pub fn into_text(self) -> Result<SmolStr> {
        self.0
    }

    /// An empty name stands for none.
    pub fn optional(&self) -> Result<Option<&str>> {
        self.text().map(|text| (!text.is_empty()).then_some(text))
    }
}

/// Calls with the entity's and the quantity's tags where both are known, which saves two searches by text.
///
/// A tag that has ended fails before anything happens, and the call is made again by name.
#[inline(always)]
pub fn with_tags<T>(
    world: World,
    entity: &StringName,
    id: &StringName,
    call: impl Fn(Ref, Ref) -> Result<T>,
) -> Result<T> {
    let tags = CACHE.with_borrow(|cache| {
        let Cache { entity_tags, quantity_tags, .. } = cache.as_ref()?;
        Some((*entity_tags.get(&in_world(world, entity))?, *quantity_tags.get(&in_world(world, id))?))
    });
    match tags.map(|(entity, id)| call(Ref::Key(entity), Ref::Key(id))) {
        Some(Err(error)) if error.kind() == ErrorKind::InvalidKey => {}
        Some(outcome) => return outcome,
        None => {}
    }
    let entity = note_tag(world, entity, |cache| &mut cache.entity_tags, |text| world.entity_tag(text))?;
    let id = note_tag(world, id, |cache| &mut cache.quantity_tags, |text| world.ledger().find(text))?;
    call(Ref::Name(&entity), Ref::Name(&id))
}

/// Two worlds may give the same number, but each refuses the other's tags.
fn in_world(world: World, name: &StringName) -> u64 {
    world.0.0 ^ identity(name) as u64
}

/// Returns the name's text.
fn note_tag(
    world: World,
    name: &StringName,
    tags_in: fn(&mut Cache) -> &mut HashMap<u64, Key>,
    find: impl FnOnce(&str) -> Result<Option<Key>>,
) -> Result<SmolStr> {
    let text = Name::new(name).into_text()?;
    CACHE.with_borrow_mut(|cache| {
        let Some(cache) = cache.as_mut().filter(|cache| cache.read.contains_key(&identity(name))) else { return };
        match find(&text) {
            Ok(Some(tag)) => _ = remember(tags_in(cache), in_world(world, name), tag),
            _ => _ = tags_in(cache).remove(&in_world(world, name)),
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
            cache.quantity_tags.clear();
        }
    });
    Ok(text)
}

pub fn write_name(named: &Named) -> Result<StringName> {
    share_name(named).map(|name| name.to())
}

/// A `StringName` as scripts are passed it. Sharing it asks nothing of Godot, which counts each copy atomically.
pub fn share_name(named: &Named) -> Result<Rc<Variant>> {
    let cached = CACHE.with_borrow(|cache| {
        let (name, text) = cache.as_ref()?.written.get(&named.tag)?;
        (*text == named.name).then(|| name.clone())
    });
    cached.map(Ok).unwrap_or_else(|| {
        let name = Rc::new(StringName::from(&text::write(&named.name)?).to_variant());
        CACHE.with_borrow_mut(|cache| {
            cache.as_mut().map(|cache| remember(&mut cache.written, named.tag, (name.clone(), named.name.clone())))
        });
        Ok(name)
    })
}

pub fn write_names(names: Vec<Named>) -> Result<Array<StringName>> {
    names.iter().map(write_name).collect()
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
