//! The effective reads under way on this thread, which is how a cycle is found.

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;

use super::{Query, World};
use crate::base::limits::PROVIDER_DEPTH;
use crate::base::{Error, Key, Result, error, names};

// None has a destructor, so that a thread's own destructors can still read.
thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    static READS: [Cell<Read>; PROVIDER_DEPTH] = const { [const { Cell::new(Read::NONE) }; PROVIDER_DEPTH] };
    /// A bit for each read that its host is to end.
    static LEFT_TO_HOST: Cell<u64> = const { Cell::new(0) };
    /// Where the reads begin that lie on a cycle. They all fail, so a provider that swallows the error cannot hide it.
    static CYCLE_START: Cell<Option<usize>> = const { Cell::new(None) };
    /// Nothing leaks: the first of those reads empties it as it ends.
    static CYCLE_ERROR: RefCell<ManuallyDrop<Option<Error>>> = const { RefCell::new(ManuallyDrop::new(None)) };
}

#[derive(Clone, Copy, PartialEq)]
struct Read {
    world: World,
    /// The entity's tag or, if the world does not hold its name, the digest of that name.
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

    /// Keeps the read marked until [`Self::take_from_host`].
    pub fn leave_to_host(self) {
        LEFT_TO_HOST.set(LEFT_TO_HOST.get() | 1 << self.depth);
        std::mem::forget(self);
    }

    pub fn take_from_host(world: World) -> Result<Self> {
        let is_left = |&depth: &usize| LEFT_TO_HOST.get() >> depth & 1 == 1;
        let is_in_world = |&depth: &usize| READS.with(|reads| reads[depth].get().world) == world;
        let innermost = DEPTH.get().checked_sub(1).filter(is_left).filter(is_in_world);
        let depth =
            innermost.ok_or_else(|| error!(InvalidHandle, "this thread has begun no read in world {}", world.0))?;
        Ok(Self { depth })
    }

    /// Fails if the host's code, just run, met a cycle through the innermost read.
    pub fn check() -> Result<()> {
        if CYCLE_START.get().is_some() { fail_if_on_cycle() } else { Ok(()) }
    }
}

impl Drop for Nested {
    fn drop(&mut self) {
        DEPTH.set(self.depth);
        LEFT_TO_HOST.set(LEFT_TO_HOST.get() & ((1 << self.depth) - 1));
        if CYCLE_START.get().is_some_and(|start| start >= self.depth) {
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
        let entity = match query.entity.tag {
            Key(0) => Key(names::digest(&query.entity.name)),
            tag => tag,
        };
        Self { world, entity, attribute: query.attribute.tag }
    }

    /// Its part of a cycle's path. A provider may have removed the entity or its world meanwhile.
    fn step(self) -> String {
        let entity = self.world.entity_name(self.entity).unwrap_or_else(|_| "?".into());
        let id = self.world.attributes().definition(self.attribute).map_or_else(|_| "?".into(), |found| found.id);
        format!("{entity}/{id} -> ")
    }
}
