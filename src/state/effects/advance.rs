//! Moving the clock. At each instant effects tick, then end, and then bases settle.
//!
//! An entity's ticks are put off until something that they depend on changes, and are then made all at once.

use smallvec::SmallVec;
use smol_str::SmolStr;

use super::{ReadBounds, Watch};
use crate::base::{Cause, Order, Ref, Result, Store, limits};
use crate::state::Journal;
use crate::storage::{Item, NEVER};
use crate::stores::{Active, Adder, AttributeDefinition, Budget, QuantityDefinition, Range, Stream};

/// Past this the clock starts again from 0, which leaves room for any span and any duration.
const LATEST: u64 = 1 << 62;
/// What reading a bound counts for against [`limits::ADVANCE_STEPS`].
const STEPS_PER_READ: usize = 32;
/// How many cell edits may pile up before they are merged, so that the log of a long advance stays small.
const UNMERGED_EDITS: usize = 4096;

type Streams<N> = SmallVec<[Stream<N>; 4]>;

impl Journal {
    /// `span` is in millionths. It must be the only change of its commit.
    pub fn advance_effects(&mut self, span: u64, bounds: ReadBounds) -> Result<()> {
        let is_idle = span == 0 || self.state.effects.agenda().earliest() == NEVER;
        if is_idle || [Store::Effects, Store::Ledger, Store::Attributes].into_iter().any(|store| self.skips(store)) {
            return Ok(());
        }
        if self.state.effects.now > LATEST {
            self.restart_clock()?;
        }
        let until = self.state.effects.now + span;
        self.set_time(until);
        let due = self.state.effects.agenda().due(until);
        let (mut endings, mut ticking) = (Vec::new(), Vec::new());
        for bearer in due {
            let mut next_tick = NEVER;
            for Active { effect, running, .. } in &self.state.effects.bearers()[bearer].value {
                next_tick = next_tick.min(running.next_tick);
                if running.ends <= until {
                    endings.push((running.ends, bearer, *effect));
                }
            }
            ticking.extend((next_tick <= until).then_some(bearer));
        }
        endings.sort_unstable();

        let budget = Budget(limits::ADVANCE_STEPS);
        let mut advance = Advance { journal: self, bounds, budget, merged: 0, only_asks: false };
        endings.chunk_by(|a, b| a.0 == b.0).try_for_each(|together| advance.end(together))?;
        advance.only_asks = advance.journal.is_fork;
        ticking.into_iter().try_for_each(|bearer| advance.tick(bearer, until))?;
        self.merge_cell_edits();
        Ok(())
    }
}

struct Advance<'a> {
    journal: &'a mut Journal,
    bounds: ReadBounds<'a>,
    budget: Budget,
    /// The number of cell edits after the last merge.
    merged: usize,
    /// Set for the last ticks of a rehearsal. Nothing reads what they write, unless it is a bound, and each write
    /// would copy a page that the world shares.
    only_asks: bool,
}

impl Advance<'_> {
    /// Ends the effects of one instant, each given by that time, its bearer and its index.
    fn end(&mut self, endings: &[(u64, u32, u32)]) -> Result<()> {
        let (mut watch, time) = (Watch::default(), endings[0].0);
        for &(_, bearer, effect) in endings {
            if self.journal.definitions.effects.ids[effect].value.period != NEVER {
                self.tick(bearer, time)?;
            }
            watch.add(self.journal, &self.journal.state.effects.bearers()[bearer].name, effect);
        }
        for entity in watch.entities() {
            let bearer = self.journal.state.effects.bearers().by_name(entity.as_str()).map(Item::index);
            bearer.map_or(Ok(()), |bearer| self.tick(bearer, time))?;
        }
        watch.read(self.journal, self.bounds);
        endings.iter().for_each(|&(_, bearer, effect)| self.journal.put_effect(bearer, effect, None, Cause::Expire));
        watch.settle(self.journal, self.bounds)
    }

    /// Makes the bearer's ticks up to and including `until`. Nothing that they depend on may end before that.
    fn tick(&mut self, bearer: u32, until: u64) -> Result<()> {
        let Item { name, value: borne, .. } = &self.journal.state.effects.bearers()[bearer];
        let (mut quantities, mut bases, mut is_due) = (Streams::new(), Streams::new(), false);
        for Active { effect, running, .. } in borne.iter().filter(|active| active.running.next_tick <= until) {
            is_due = true;
            let (effect, next, stacks) =
                (&self.journal.definitions.effects.ids[*effect].value, running.next_tick, &running.stacks);
            let period = effect.period;
            for &(column, amount) in &effect.quantity_adds {
                quantities.push(Stream { column, next, period, amount: stacks.whole_total(amount) });
            }
            for &(column, amount) in &effect.attribute_adds {
                bases.push(Stream { column, next, period, amount: stacks.total(amount) });
            }
        }
        if !is_due {
            return Ok(());
        }
        let entity = name.clone();
        if self.only_asks {
            return self.tick_bases(&entity, &mut bases, until);
        }
        self.journal.pass_ticks(bearer, until);
        quantities.order_by_key(|stream| stream.column);
        for streams in quantities.chunk_by_mut(|a, b| a.column == b.column) {
            let id = self.journal.definitions.quantities.ids[streams[0].column].key;
            let run = |definition: &QuantityDefinition, value| definition.run(value, streams, until, &mut self.budget);
            self.journal.update(Ref::Name(&entity), id.into(), Cause::Tick, run)?;
        }
        self.tick_bases(&entity, &mut bases, until)
    }

    /// A tick that moves a bound must come in its turn, so each instant that has one is played on its own.
    fn tick_bases(&mut self, entity: &SmolStr, streams: &mut [Stream<f64>], until: u64) -> Result<()> {
        let definitions = &self.journal.definitions;
        let is_read = |stream: &Stream<f64>| !definitions.attributes.ids[stream.column].value.has_fixed_range();
        let moves_bound = |stream: &Stream<f64>| definitions.is_bound(stream.column);
        let mut known = KnownRanges::new();
        if !streams.iter().any(is_read) || !streams.iter().any(moves_bound) {
            return self.run_apart(entity, streams, until, &mut known);
        }
        let moving = Vec::from_iter((0..streams.len()).filter(|&at| moves_bound(&streams[at])));
        loop {
            let instant = moving.iter().fold(NEVER, |instant, &at| instant.min(streams[at].next));
            let end = until.min(instant - 1);
            let mut before = Streams::from_iter(streams.iter().copied().filter(|stream| stream.next <= end));
            self.run_apart(entity, &mut before, end, &mut known)?;
            streams.iter_mut().for_each(|stream| stream.pass(end));
            if instant > until {
                return Ok(());
            }
            self.budget.spend(streams.len())?;
            for (at, stream) in streams.iter_mut().enumerate().filter(|(_, stream)| stream.next == instant) {
                if self.run_base(entity, &mut [*stream], instant, &mut known)? && moving.contains(&at) {
                    known.clear();
                }
                stream.pass(instant);
            }
        }
    }

    /// Runs each attribute's streams by themselves, over a span in which no bound moves.
    fn run_apart(
        &mut self,
        entity: &SmolStr,
        streams: &mut [Stream<f64>],
        until: u64,
        known: &mut KnownRanges,
    ) -> Result<()> {
        streams.order_by_key(|stream| stream.column);
        let mut attributes = streams.chunk_by_mut(|a, b| a.column == b.column);
        attributes.try_for_each(|together| self.run_base(entity, together, until, known).map(drop))
    }

    /// Runs the streams of one attribute, and says whether its base moved.
    fn run_base(
        &mut self,
        entity: &SmolStr,
        streams: &mut [Stream<f64>],
        until: u64,
        known: &mut KnownRanges,
    ) -> Result<bool> {
        let column = streams[0].column;
        let attribute = &self.journal.definitions.attributes.ids[column];
        let (id, fixed) = (attribute.key, attribute.value.fixed_range());
        let range = match fixed.or_else(|| known.iter().find(|(at, _)| *at == column).map(|&(_, range)| range)) {
            Some(range) => range,
            None => {
                self.budget.spend(STEPS_PER_READ)?;
                (self.bounds)(self.journal, entity, column).inspect(|&range| known.push((column, range)))?
            }
        };
        if self.only_asks && !self.journal.definitions.is_bound(column) {
            return Ok(false);
        }
        let mut has_moved = false;
        self.journal.update(Ref::Name(entity), id.into(), Cause::Tick, |_: &AttributeDefinition, base| {
            range.run(base, streams, until, &mut self.budget).inspect(|new| has_moved = new.is_some())
        })?;
        if self.journal.log().cells.len() > 2 * self.merged + UNMERGED_EDITS {
            self.journal.merge_cell_edits();
            self.merged = self.journal.log().cells.len();
        }
        Ok(has_moved)
    }
}

/// One entity's bounds by column, as far as they were read since a bound last moved.
type KnownRanges = SmallVec<[(u32, Range); 2]>;
