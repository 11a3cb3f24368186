//! The effective reads under way on this thread, which is how a cycle is found.

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;

use super::{Query, World};
use crate::base::limits::PROVIDER_DEPTH;
use crate::base::{Error, Key, Result, error};

// None has a destructor, so that a thread's own destructors can still read.
thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    static READS: [Cell<Read>; PROVIDER_DEPTH] = const { [const { Cell::new(Read::NONE) }; PROVIDER_DEPTH] };
    /// Where the reads begin that lie on a cycle. They all fail, so a provider that swallows the error cannot hide it.
    static CYCLE_START: Cell<Option<usize>> = const { Cell::new(None) };
    /// Nothing leaks: the first of those reads empties it as it ends.
    static CYCLE_ERROR: RefCell<ManuallyDrop<Option<Error>>> = const { RefCell::new(ManuallyDrop::new(None)) };
}

#[derive(Clone, Copy, PartialEq)]
struct Read {
    world: World,
    entity: Key,
    attribute: Key,
}

/// Marks a read as under way until it is dropped.
pub(super) struct Nested {
    depth: usize,
}

impl Nested {
    pub fn enter(world: World, query: &Query) -> Result<Self> {
        let depth = DEPTH.get();
        if depth > 0 {
            admit(world, query, depth)?;
        }
        READS.with(|reads| reads[depth].set(Read::of(world, query)));
        DEPTH.set(depth + 1);
        Ok(Self { depth })
    }

    /// Fails if the host's code, just run, met a cycle through this read.
    pub fn check(&self) -> Result<()> {
        if CYCLE_START.get().is_some() { fail_if_on_cycle() } else { Ok(()) }
    }
}

impl Drop for Nested {
    fn drop(&mut self) {
        DEPTH.set(self.depth);
        if CYCLE_START.get() == Some(self.depth) {
            CYCLE_START.set(None);
            CYCLE_ERROR.with_borrow_mut(|held| **held = None);
        }
    }
}

fn fail_if_on_cycle() -> Result<()> {
    CYCLE_ERROR.with_borrow(|held| Option::clone(held)).map_or(Ok(()), Err)
}

/// Refuses a read that repeats one of the `depth` around it, or lies too deep.
fn admit(world: World, query: &Query, depth: usize) -> Result<()> {
    fail_if_on_cycle()?;
    let (entity, id) = (&query.entity.name, &query.attribute.name);
    let outer = |at: usize| READS.with(|reads| reads[at].get());
    let (start, error) = match (0..depth).find(|&at| outer(at) == Read::of(world, query)) {
        Some(start) => {
            let path: String = (start..depth).map(outer).map(Read::step).collect();
            (start, error!(Cycle, "attributes depend on each other in a cycle: {path}{entity}/{id}"))
        }
        None if depth == PROVIDER_DEPTH => {
            (0, error!(Limit, "reading {entity}/{id} nests more than {PROVIDER_DEPTH} effective reads"))
        }
        None => return Ok(()),
    };
    CYCLE_START.set(Some(start));
    CYCLE_ERROR.with_borrow_mut(|held| **held = Some(error.clone()));
    Err(error)
}

impl Read {
    const NONE: Self = Self { world: World(Key(0)), entity: Key(0), attribute: Key(0) };

    fn of(world: World, query: &Query) -> Self {
        Self { world, entity: query.entity.tag, attribute: query.attribute.tag }
    }

    /// Its part of a cycle's path. A provider may have removed the entity or its world meanwhile.
    fn step(self) -> String {
        let entity = self.world.entity_name(self.entity).unwrap_or_else(|_| "?".into());
        let id = self.world.attributes().definition(self.attribute).map_or_else(|_| "?".into(), |found| found.id);
        format!("{entity}/{id} -> ")
    }
}
