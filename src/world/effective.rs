//! Effective reads. The lock is held only to gather what a read needs; the game's code runs after it is released.

use std::cell::{Cell, RefCell};

use foldhash::HashMap;
use smol_str::SmolStr;

use super::World;
use super::nesting::Nested;
use super::providers::Chain;
use crate::base::callback::{Logger, call_out};
use crate::base::value::finite;
use crate::base::{Error, Key, Named, Ref, Result, error};
use crate::state::{Contents, read};
use crate::storage::Item;
use crate::stores::{AttributeDefinition, Bound, Entity, Range};

thread_local! {
    static SPARE_LISTS: Cell<Option<Box<Lists>>> = const { Cell::new(None) };
}

/// Tally gives none of these fields a meaning: the game's combiner does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Modifier {
    pub value: f64,
    pub kind: i32,
    pub order: i32,
    pub source: SmolStr,
    /// Carried through to the combiner, for a binding or game to find its own record of the modifier.
    pub tag: u64,
}

/// What providers and combiners are asked about.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    /// The entity being read, which may be a descendant of the one that a provider is attached to.
    pub entity: Named,
    pub attribute: Named,
    /// As stored, before any bound.
    pub base: f64,
}

/// How an effective value came about.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Explanation {
    pub base: f64,
    pub modifiers: Vec<Modifier>,
    /// The providers that failed, whose modifiers were dropped.
    pub failed_providers: u32,
    pub combined: f64,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// `combined`, clamped.
    pub value: f64,
}

/// Bases that earlier steps of a transaction will have written, by entity name and attribute.
pub(super) type PendingBases = HashMap<(SmolStr, Key), f64>;

/// What a read sees in place of the world's present state, for a write that has not been made yet.
#[derive(Clone, Copy)]
pub(super) enum Pending<'a> {
    Bases(&'a PendingBases),
    /// The contents that a rehearsal has written so far.
    Contents(&'a Contents),
}

/// The values of the bounds that one call has read, by attribute.
type KnownBounds = RefCell<Vec<(Key, f64)>>;

enum Bounds {
    Fixed(Range),
    /// The minimum and the maximum, of which one at least is another attribute.
    Read([Bound; 2]),
}

#[derive(Default)]
struct Lists {
    all: Vec<Modifier>,
    /// The running provider's own, so that it cannot disturb what those before it gave.
    given: Vec<Modifier>,
}

impl Lists {
    fn accept_given(&mut self) -> Result<()> {
        self.given.iter_mut().try_for_each(|modifier| finite(modifier.value).map(|value| modifier.value = value))?;
        self.all.append(&mut self.given);
        Ok(())
    }
}

/// A copy of all that one read needs from under the lock.
pub(super) struct EffectiveRead<'a> {
    world: World,
    pending: Option<Pending<'a>>,
    /// Set if this read gives another one's bound: the bounds that the outer read has worked out so far.
    known: Option<&'a KnownBounds>,
    pub query: Query,
    bounds: Bounds,
    pub chain: Chain,
    /// When it was gathered, on the clock of the version words.
    pub time: u64,
}

impl<'a> EffectiveRead<'a> {
    /// Empty until [`Self::gather`] fills it in place. Moving a full one costs as much as filling it.
    pub fn new(world: World, pending: Option<Pending<'a>>) -> Self {
        let (query, bounds, chain) = (Query::default(), Bounds::Fixed(Range::default()), Chain::default());
        Self { world, pending, known: None, query, bounds, chain, time: 0 }
    }

    pub fn gather(&mut self, entity: Ref, id: Ref) -> Result<&mut Self> {
        let core = self.world.lock()?;
        let contents = if let Some(Pending::Contents(contents)) = self.pending { contents } else { &core.journal };
        let held = self.locate(contents, entity, id)?;
        // Providers go by the world's own indexes, which a rehearsal's may differ from.
        let (entities, name) = (&core.journal.state.entities, &self.query.entity.name);
        let held = match self.pending {
            Some(_) => held.and_then(|held| entities.by_ref(held.key.into())).or_else(|| entities.by_name(name)),
            None => held,
        };
        core.providers.gather(contents, entities, (name, held), self.query.attribute.tag.index(), &mut self.chain);
        self.time = core.time();
        Ok(self)
    }

    /// The part of [`Self::gather`] that [`Self::range`] needs. Returns the entity, if the world holds it.
    pub fn locate<'c>(&mut self, contents: &'c Contents, entity: Ref, id: Ref) -> Result<Option<&'c Item<Entity>>> {
        let (state, id) = (&contents.state, contents.definitions.resolve::<AttributeDefinition>(id)?);
        let held = state.entities.find(entity)?;
        match held {
            Some(held) => self.query.entity = held.named(),
            None => self.query.entity = state.entities.describe(entity)?,
        }
        self.query.attribute = id.spelt();
        let written =
            if let Some(Pending::Bases(bases)) = self.pending { bases.get(&self.slot()).copied() } else { None };
        self.query.base = written.unwrap_or_else(|| read(held, id));
        let definition = &id.value;
        self.bounds = match definition.fixed_range() {
            Some(range) => Bounds::Fixed(range),
            None => Bounds::Read([definition.min.clone(), definition.max.clone()]),
        };
        Ok(held)
    }

    /// Where [`PendingBases`] has this read's base.
    pub fn slot(&self) -> (SmolStr, Key) {
        (self.query.entity.name.clone(), self.query.attribute.tag)
    }

    /// Like [`Self::explain`], but keeps its lists for this thread's next read.
    pub fn value(&self) -> Result<f64> {
        let mut lists = SPARE_LISTS.try_with(Cell::take).ok().flatten().unwrap_or_default();
        let mut explanation = Explanation::default();
        let outcome = self.evaluate(&mut lists, &mut explanation);
        lists.all.clear();
        lists.given.clear();
        let _ = SPARE_LISTS.try_with(|spare| spare.set(Some(lists)));
        outcome.map(|()| explanation.value)
    }

    pub fn explain(&self) -> Result<Explanation> {
        let (mut lists, mut explanation) = (Lists::default(), Explanation::default());
        self.evaluate(&mut lists, &mut explanation)?;
        Ok(Explanation { modifiers: lists.all, ..explanation })
    }

    /// Fills in all of `out` but its modifiers, which are left in `lists`.
    fn evaluate(&self, lists: &mut Lists, out: &mut Explanation) -> Result<()> {
        let _nested = Nested::enter(self.world, &self.query)?;
        let mut taken = 0;
        for (effects_before, own) in &self.chain.providers {
            lists.all.extend_from_slice(&self.chain.effects[std::mem::replace(&mut taken, *effects_before)..taken]);
            for provider in own.values().filter(|provider| provider.is_attached()) {
                let outcome = call_out(|| (provider.callback.function)(&self.query, &mut lists.given));
                Nested::check()?;
                if let Err(cause) = outcome.and_then(|()| lists.accept_given()) {
                    self.report(&provider.callback.logger, &cause);
                    lists.given.clear();
                    out.failed_providers += 1;
                }
            }
        }
        lists.all.extend_from_slice(&self.chain.effects[taken..]);
        out.base = self.query.base;
        out.combined = if lists.all.is_empty() { out.base } else { self.combine(&lists.all)? };
        let range = self.range()?;
        (out.min, out.max, out.value) = (range.min, range.max, range.clamp(out.combined));
        Ok(())
    }

    pub fn report(&self, logger: &Logger, cause: &Error) {
        logger.log(&format!("a provider for {} failed, and was left out: {cause}", self.subject()));
    }

    fn combine(&self, modifiers: &[Modifier]) -> Result<f64> {
        let combiner = self.chain.combiner.as_ref();
        self.accept_combined(combiner.map(|own| call_out(|| (own.callback.function)(&self.query, modifiers))))
    }

    /// `None` stands for a missing combiner.
    pub fn accept_combined(&self, outcome: Option<Result<f64>>) -> Result<f64> {
        Nested::check()?;
        let missing = || {
            error!(
                NoCombiner,
                "{} has modifiers but no combiner to apply them; set one on the attributes, such as flat-then-percent",
                self.subject()
            )
        };
        let combined = outcome.ok_or_else(missing)?.and_then(finite);
        combined.map_err(|cause| error!(CallbackFailed, "the combiner for {} failed: {cause}", self.subject()))
    }

    /// Evaluates the bounds, which for those that are attributes means further effective reads.
    pub fn range(&self) -> Result<Range> {
        match &self.bounds {
            Bounds::Fixed(range) => Ok(*range),
            Bounds::Read([min, max]) => {
                let (entity, attribute) = (&self.query.entity.name, &self.query.attribute.name);
                RangeRead { world: self.world, pending: self.pending, entity, attribute }.read(min, max, self.known)
            }
        }
    }

    fn subject(&self) -> String {
        subject(&self.query.entity.name, &self.query.attribute.name)
    }
}

/// The read of one base's bounds.
pub(super) struct RangeRead<'a> {
    pub world: World,
    pub pending: Option<Pending<'a>>,
    pub entity: &'a str,
    pub attribute: &'a str,
}

impl RangeRead<'_> {
    pub fn read(&self, min: &Bound, max: &Bound, known: Option<&KnownBounds>) -> Result<Range> {
        let own = KnownBounds::default();
        let evaluate = |bound: &Bound| match bound {
            Bound::Attribute(id) => self.read_bound(id, known.unwrap_or(&own)).map(Some),
            other => Ok(other.fixed()),
        };
        Ok(Range { min: evaluate(min)?, max: evaluate(max)? })
    }

    /// Reads a bound that leads to further ones only once, or the work could double at each level.
    fn read_bound(&self, id: &str, known: &KnownBounds) -> Result<f64> {
        let mut read_of_bound = EffectiveRead::new(self.world, self.pending);
        let gathered = read_of_bound.gather(Ref::Name(self.entity), Ref::Name(id));
        gathered.map_err(|error| within_bound(error, self.entity, self.attribute))?;
        let attribute = read_of_bound.query.attribute.tag;
        if let Some(&(_, value)) = known.borrow().iter().find(|&&(read, _)| read == attribute) {
            return Ok(value);
        }
        read_of_bound.known = Some(known);
        let value = read_of_bound.value()?;
        if matches!(read_of_bound.bounds, Bounds::Read(_)) {
            known.borrow_mut().push((attribute, value));
        }
        Ok(value)
    }
}

pub(super) fn within_bound(error: Error, entity: &str, attribute: &str) -> Error {
    error.within(format_args!("a bound of {}", subject(entity, attribute)))
}

fn subject(entity: &str, attribute: &str) -> String {
    format!("attribute '{attribute}' of '{entity}'")
}
