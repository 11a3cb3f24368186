//! Effective reads. The lock is held only to gather what a read needs; the game's code runs after it is released.

use std::cell::{Cell, RefCell};

use foldhash::HashMap;
use smol_str::SmolStr;

use super::AttributeStore;
use super::definition::Range;
use super::nesting::Nested;
use super::wiring::{Combiner, Provider, Providers};
use crate::error::error;
use crate::host::call_out;
use crate::storage::CellProbe;
use crate::value::finite;
use crate::world::State;
use crate::{Bound, Error, Key, Named, Ref, Result, World};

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
pub(crate) type PendingBases = HashMap<(SmolStr, Key), f64>;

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
    #[inline(always)]
    fn accept_given(&mut self) -> Result<()> {
        self.given.iter_mut().try_for_each(|modifier| finite(modifier.value).map(|value| modifier.value = value))?;
        self.all.append(&mut self.given);
        Ok(())
    }
}

/// A copy of all that one read needs from under the lock.
pub(crate) struct Reading<'a> {
    world: World,
    pending: Option<&'a PendingBases>,
    /// Those of the read that this one is a bound of.
    known: Option<&'a KnownBounds>,
    pub query: Query,
    bounds: Bounds,
    providers: Providers,
    combiner: Option<Combiner>,
}

impl<'a> Reading<'a> {
    /// Empty until [`Self::gather`] fills it in place. Moving a full one costs as much as filling it.
    #[inline(always)]
    pub fn new(world: World, pending: Option<&'a PendingBases>) -> Self {
        let (query, bounds, providers) = (Query::default(), Bounds::Fixed(Range::default()), Providers::new());
        Self { world, pending, known: None, query, bounds, providers, combiner: None }
    }

    #[inline(never)]
    pub fn gather(&mut self, entity: Ref, id: Ref) -> Result<&mut Self> {
        let (cell, state) = (CellProbe::new(entity, id), self.world.lock_inline()?);
        let State { entities, attributes: AttributeStore { sheet, wiring, .. }, .. } = &*state;
        let column = sheet.catalog.ids.probe(cell.id).map_or_else(|| sheet.catalog.resolve(id), Ok)?;
        let index = entities.probe(cell.entity).map_or_else(|| entities.locate(entity), |index| Ok(Some(index)))?;
        match index {
            Some(index) => self.query.entity = entities.named(index),
            None => self.query.entity = entities.describe(entity)?,
        }
        self.query.attribute = sheet.catalog.named(column);
        let written = self.pending.and_then(|bases| bases.get(&self.slot()).copied());
        self.query.base = written.unwrap_or_else(|| sheet.read(column, index));
        let definition = sheet.catalog.get(column);
        self.bounds = match definition.fixed_range() {
            Some(range) => Bounds::Fixed(range),
            None => Bounds::Read([definition.min.clone(), definition.max.clone()]),
        };
        // Last, as its reference counts hold up every read of memory that follows them.
        self.combiner = index.and_then(|index| wiring.gather(index, &mut self.providers));
        Ok(self)
    }

    /// Lets go of the providers, which must happen with no lock held.
    pub fn into_entity_name(self) -> SmolStr {
        self.query.entity.name
    }

    /// Where [`PendingBases`] has this read's base.
    pub fn slot(&self) -> (SmolStr, Key) {
        (self.query.entity.name.clone(), self.query.attribute.tag)
    }

    /// Like [`Self::explain`], but keeps its lists for this thread's next read.
    #[inline(never)]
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
    #[inline(never)]
    fn evaluate(&self, lists: &mut Lists, out: &mut Explanation) -> Result<()> {
        let nested = Nested::enter(self.world, &self.query)?;
        for own in &self.providers {
            for provider in own.iter().filter(|provider| provider.is_attached()) {
                let outcome = call_out(|| (provider.code.callback)(&self.query, &mut lists.given));
                nested.check()?;
                if let Err(cause) = outcome.and_then(|()| lists.accept_given()) {
                    self.report(provider, &cause);
                    lists.given.clear();
                    out.failed_providers += 1;
                }
            }
        }
        out.base = self.query.base;
        out.combined = if lists.all.is_empty() { out.base } else { self.combine(&lists.all, &nested)? };
        let range = self.range()?;
        (out.min, out.max, out.value) = (range.min, range.max, range.clamp(out.combined));
        Ok(())
    }

    #[cold]
    fn report(&self, provider: &Provider, cause: &Error) {
        provider.code.lease.log(&format!("a provider for {} failed, and was left out: {cause}", self.subject()));
    }

    #[inline(always)]
    fn combine(&self, modifiers: &[Modifier], nested: &Nested) -> Result<f64> {
        let Some(combiner) = &self.combiner else {
            return Err(error!(NoCombiner, "{} has modifiers but no combiner to apply them", self.subject()));
        };
        let outcome = call_out(|| (combiner.callback)(&self.query, modifiers));
        nested.check()?;
        let combined = outcome.and_then(finite);
        combined.map_err(|cause| error!(CallbackFailed, "the combiner for {} failed: {cause}", self.subject()))
    }

    /// Evaluates the bounds, which for those that are attributes means further effective reads.
    #[inline(always)]
    pub fn range(&self) -> Result<Range> {
        match &self.bounds {
            Bounds::Fixed(range) => Ok(*range),
            Bounds::Read(bounds) => self.read_range(bounds),
        }
    }

    #[inline(never)]
    fn read_range(&self, [min, max]: &[Bound; 2]) -> Result<Range> {
        let own = KnownBounds::default();
        let evaluate = |bound: &Bound| match bound {
            Bound::Attribute(id) => self.read_bound(id, self.known.unwrap_or(&own)).map(Some),
            other => Ok(other.fixed()),
        };
        Ok(Range { min: evaluate(min)?, max: evaluate(max)? })
    }

    /// Reads a bound that leads to further ones only once, or the work could double at each level.
    #[inline(never)]
    fn read_bound(&self, id: &str, known: &KnownBounds) -> Result<f64> {
        let mut reading = Reading::new(self.world, self.pending);
        let gathered = reading.gather(Ref::Name(&self.query.entity.name), Ref::Name(id));
        gathered.map_err(|error| error.within(format_args!("a bound of {}", self.subject())))?;
        let attribute = reading.query.attribute.tag;
        if let Some(&(_, value)) = known.borrow().iter().find(|&&(read, _)| read == attribute) {
            return Ok(value);
        }
        reading.known = Some(known);
        let value = reading.value()?;
        if matches!(reading.bounds, Bounds::Read(_)) {
            known.borrow_mut().push((attribute, value));
        }
        Ok(value)
    }

    fn subject(&self) -> String {
        format!("attribute '{}' of '{}'", self.query.attribute.name, self.query.entity.name)
    }
}
