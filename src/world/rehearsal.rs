//! Writes that need bounds which only the game's code can give, at points that only the write itself can tell.
//!
//! Such a write is undone at the first bound that it asks for. It is then rehearsed on a clone with no lock held, where
//! providers and combiners may run, and made for real with the answers of the rehearsal.

use std::collections::VecDeque;

use foldhash::HashMap;
use smol_str::SmolStr;

use super::effective::{Pending, RangeRead};
use super::{Core, World};
use crate::base::handles::Guard;
use crate::base::{OwnedRef, Ref, Result, error, limits};
use crate::state::{Contents, Journal, ReadBounds};
use crate::stores::{AttributeDefinition, Range};

type EditWithBounds<'a> = &'a mut dyn FnMut(&mut Journal, ReadBounds) -> Result<()>;

/// The bounds that rehearsals have read.
#[derive(Default)]
struct Answers {
    /// The bounds of the latest rehearsal, with their entities and columns. Unless the world has changed since, the
    /// real write asks for them in this order.
    latest: Vec<(SmolStr, u32, Result<Range>)>,
    taken: usize,
    /// The bounds of all rehearsals by entity and column, filled once a write has asked out of order.
    by_base: HashMap<(SmolStr, u32), VecDeque<Result<Range>>>,
}

impl Answers {
    fn next(&mut self, entity: &SmolStr, column: u32) -> Option<Result<Range>> {
        if let Some((own, at, range)) = self.latest.get(self.taken)
            && (own, *at) == (entity, column)
        {
            self.taken += 1;
            return Some(range.clone());
        }
        self.sort_by_base();
        // A base's last answer is given again if the write asks more often than the rehearsal did.
        let answers = self.by_base.get_mut(&(entity.clone(), column))?;
        if answers.len() > 1 { answers.pop_front() } else { answers.front().cloned() }
    }

    fn sort_by_base(&mut self) {
        let (mut sorted, taken) = (HashMap::<_, VecDeque<_>>::default(), std::mem::take(&mut self.taken));
        for (position, (entity, column, range)) in self.latest.drain(..).enumerate().rev() {
            let answers = sorted.entry((entity, column)).or_default();
            if position >= taken || answers.is_empty() {
                answers.push_front(range);
            }
        }
        self.by_base.extend(sorted);
    }
}

impl World {
    /// Like [`Self::write`], for an edit that may ask for bounds. It is given `names` to use in place of the caller's.
    pub(super) fn write_with_bounds<R: Default, const N: usize>(
        self,
        names: [Ref; N],
        edit: impl Fn(&mut Journal, [Ref; N], ReadBounds) -> Result<R>,
    ) -> Result<R> {
        let (core, outcome) = self.commit_with_bounds(names, edit)?;
        self.finish(core, true);
        Ok(outcome)
    }

    /// Returns with the changes queued and the lock still held.
    pub(super) fn commit_with_bounds<R: Default, const N: usize>(
        self,
        names: [Ref; N],
        edit: impl Fn(&mut Journal, [Ref; N], ReadBounds) -> Result<R>,
    ) -> Result<(Guard<Core>, R)> {
        let (mut core, mut result) = (self.lock()?, R::default());
        let mut play = |journal: &mut Journal, names: [Ref; N], bounds: ReadBounds| {
            edit(journal, names, bounds).map(|own| result = own)
        };
        let core = match attempt(&mut core, &mut |journal, bounds| play(journal, names, bounds), None) {
            Some(outcome) => self.unlock_on_error(core, outcome),
            None => {
                // The game's code may reuse the memory that holds the caller's names.
                let owned = owned(&names)?;
                let names = std::array::from_fn(|at| (&owned[at]).into());
                self.rehearse_and_commit(core, &mut |journal, bounds| play(journal, names, bounds))
            }
        }?;
        Ok((core, result))
    }

    fn rehearse_and_commit(self, mut core: Guard<Core>, edit: EditWithBounds) -> Result<Guard<Core>> {
        let mut answers = Answers::default();
        for _ in 0..limits::REHEARSALS {
            let mut fork = core.journal.fork();
            drop(core);
            // An error in the rehearsal comes again in the attempt, if it still applies.
            let _ = edit(&mut fork, &mut |contents, entity, column| {
                let range = self.range_in(contents, entity, column);
                answers.latest.push((entity.clone(), column, range.clone()));
                range
            });
            // So that the attempt need not copy the pages that it writes.
            drop(fork);
            core = self.lock()?;
            if let Some(outcome) = attempt(&mut core, edit, Some(&mut answers)) {
                return self.unlock_on_error(core, outcome);
            }
        }
        Err(error!(Limit, "the world changed each of the {} times that this write read its bounds", limits::REHEARSALS))
    }

    fn unlock_on_error(self, core: Guard<Core>, outcome: Result<()>) -> Result<Guard<Core>> {
        match outcome {
            Ok(()) => Ok(core),
            Err(error) => {
                self.finish(core, false);
                Err(error)
            }
        }
    }

    fn range_in(self, contents: &Contents, entity: &str, column: u32) -> Result<Range> {
        let AttributeDefinition { id, min, max, .. } = &contents.definitions.attributes.ids[column].value;
        RangeRead { world: self, pending: Some(Pending::Contents(contents)), entity, attribute: id }
            .read(min, max, None)
    }
}

fn owned(names: &[Ref]) -> Result<Vec<OwnedRef>> {
    names.iter().map(|name| name.owned(&"a name")).collect()
}

/// Commits the edit, unless it asks for a bound that has no answer.
fn attempt(core: &mut Core, edit: EditWithBounds, mut answers: Option<&mut Answers>) -> Option<Result<()>> {
    let (mut is_unanswered, unanswered) = (false, || error!(Limit, "a bound has not been read yet"));
    let outcome = core.commit_queued(|journal| {
        let outcome = edit(journal, &mut |_, entity, column| {
            let answer = answers.as_mut().and_then(|answers| answers.next(entity, column));
            is_unanswered |= answer.is_none();
            answer.unwrap_or_else(|| Err(unanswered()))
        });
        outcome.and_then(|()| if is_unanswered { Err(unanswered()) } else { Ok(()) })
    });
    (!is_unanswered).then_some(outcome)
}
