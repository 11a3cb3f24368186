//! A list of ledger, flag, attribute and effect steps, applied whole or not at all.

use super::effective::{EffectiveRead, Pending, PendingBases};
use super::{Core, World};
use crate::base::handles::Guard;
use crate::base::{Result, Store, Value};
use crate::state::{Contents, Journal, ReadBounds, Step};
use crate::stores::Range;

impl World {
    /// Returns each step's result. On an error nothing changes, and [`Error::step`](crate::Error::step) names the step.
    pub fn apply(self, steps: &[Step]) -> Result<Vec<Value>> {
        self.commit_steps(steps, true, Journal::apply)
    }

    /// Like [`Self::apply`], but only queues the changes, for code that must not run handlers, such as a job.
    pub fn apply_queued(self, steps: &[Step]) -> Result<Vec<Value>> {
        self.commit_steps(steps, false, Journal::apply)
    }

    /// Gives the results or the error that [`Self::apply`] would, but changes nothing and runs no handler.
    pub fn rehearse(self, steps: &[Step]) -> Result<Vec<Value>> {
        self.commit_steps(steps, false, Journal::rehearse)
    }

    fn commit_steps(
        self,
        steps: &[Step],
        delivers: bool,
        play: impl Fn(&mut Journal, &[Step], &[Range], ReadBounds) -> Result<Vec<Value>>,
    ) -> Result<Vec<Value>> {
        // What an effect does to a bound is known only once the steps before it have been played.
        if steps.iter().any(|step| step.written_store() == Some(Store::Effects)) {
            let (core, results) =
                self.commit_with_bounds([], |journal, [], bounds| play(journal, steps, &[], bounds))?;
            self.finish(core, delivers);
            return Ok(results);
        }
        let (mut core, ranges) = self.lock_with_ranges(steps)?;
        let fixed =
            &mut |all: &Contents, _: &_, column| Ok(Range::fixed(&all.definitions.attributes.ids[column].value));
        let results = core.commit_queued(|journal| play(journal, steps, &ranges, fixed));
        self.finish(core, delivers && results.is_ok());
        results
    }

    /// Takes the lock, having read the bounds of the steps up to the last that another attribute bounds.
    fn lock_with_ranges(self, steps: &[Step]) -> Result<(Guard<Core>, Vec<Range>)> {
        let core = self.lock()?;
        let definitions = &core.journal.definitions;
        let needs_read =
            |step: &Step| step.base_write().is_some_and(|(_, id, _)| definitions.is_bounded_by_attribute(id.into()));
        let Some(last) = steps.iter().rposition(needs_read) else { return Ok((core, Vec::new())) };
        drop(core);
        let ranges = self.read_ranges(&steps[..=last])?;
        Ok((self.lock()?, ranges))
    }

    /// Reads each step's bounds with no lock held, since that may run providers. It plays the writes to bases
    /// through on the side, so that raising a maximum makes room for a later step.
    fn read_ranges(self, steps: &[Step]) -> Result<Vec<Range>> {
        let mut pending = PendingBases::default();
        let mut read_range = |step: &Step| -> Result<Range> {
            let (entity, id, write) = match (step, step.base_write()) {
                (_, Some((entity, id, write))) => (entity, id, Some(write)),
                (Step::ResetBase { entity, id }, _) => (entity, id, None),
                _ => return Ok(Range::default()),
            };
            let mut read = EffectiveRead::new(self, Some(Pending::Bases(&pending)));
            read.gather(entity.into(), id.into())?;
            let (range, base) = match write {
                Some(write) => {
                    let range = read.range()?;
                    // A number that is not finite is refused, with its attribute's name, when the step applies.
                    (range, write.apply(read.query.base, range).ok().flatten())
                }
                None => (Range::default(), Some(self.attributes().definition(id)?.default)),
            };
            let slot = read.slot();
            drop(read);
            pending.extend(base.map(|base| (slot, base)));
            Ok(range)
        };
        steps.iter().enumerate().map(|(at, step)| read_range(step).map_err(|error| error.at_step(at))).collect()
    }
}
