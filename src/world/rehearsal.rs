//! Writes that need bounds which only the game's code can give, at points that only the write itself can tell.
//!
//! Such a write is undone at the first bound that it asks for. It is then rehearsed on a clone with no lock held, where
//! providers and combiners may run, and made for real with the answers of the rehearsal.

use std::collections::VecDeque;

use foldhash::HashMap;
use smol_str::SmolStr;

use super::effective::{EffectiveRead, Pending};
use super::{Core, World};
use crate::base::handles::Guard;
use crate::base::{OwnedRef, Ref, Result, error, limits};
use crate::state::{Contents, Journal, ReadBounds};
use crate::stores::Range;

type Edit<'a> = &'a mut dyn FnMut(&mut Journal, ReadBounds) -> Result<()>;

/// By entity and column, in the order in which they were asked for.
#[derive(Default)]
struct Answers(HashMap<(SmolStr, u32), VecDeque<Result<Range>>>);

impl Answers {
    /// The last one stands for any more, which are asked for only if the world has changed since the rehearsal.
    fn next(&mut self, entity: &SmolStr, column: u32) -> Option<Result<Range>> {
        let answers = self.0.get_mut(&(entity.clone(), column))?;
        if answers.len() > 1 { answers.pop_front() } else { answers.front().cloned() }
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
            Some(outcome) => self.conclude(core, outcome),
            None => {
                // The game's code may reuse the memory that holds the caller's names.
                let owned = owned(&names)?;
                let names = std::array::from_fn(|at| (&owned[at]).into());
                self.rehearse_and_commit(core, &mut |journal, bounds| play(journal, names, bounds))
            }
        }?;
        Ok((core, result))
    }

    fn rehearse_and_commit(self, mut core: Guard<Core>, edit: Edit) -> Result<Guard<Core>> {
        let mut answers = Answers::default();
        for _ in 0..limits::REHEARSALS {
            let mut stand_in = core.journal.fork();
            drop(core);
            let mut fresh = Answers::default();
            // An error in the rehearsal comes again in the attempt, if it still applies.
            let _ = edit(&mut stand_in, &mut |contents, entity, column| {
                let range = self.range_in(contents, entity, column);
                fresh.0.entry((entity.clone(), column)).or_default().push_back(range.clone());
                range
            });
            answers.0.extend(fresh.0);
            // So that the attempt need not copy the pages that it writes.
            drop(stand_in);
            core = self.lock()?;
            if let Some(outcome) = attempt(&mut core, edit, Some(&mut answers)) {
                return self.conclude(core, outcome);
            }
        }
        Err(error!(Limit, "the world changed each of the {} times that this write read its bounds", limits::REHEARSALS))
    }

    fn conclude(self, core: Guard<Core>, outcome: Result<()>) -> Result<Guard<Core>> {
        match outcome {
            Ok(()) => Ok(core),
            Err(error) => {
                self.finish(core, false);
                Err(error)
            }
        }
    }

    fn range_in(self, contents: &Contents, entity: &str, column: u32) -> Result<Range> {
        let attribute = contents.definitions.attributes.ids[column].key;
        EffectiveRead::new(self, Some(Pending::Contents(contents))).gather(entity.into(), attribute.into())?.range()
    }
}

fn owned(names: &[Ref]) -> Result<Vec<OwnedRef>> {
    names.iter().map(|name| name.owned(&"a name")).collect()
}

/// Commits the edit, unless it asks for a bound that has no answer.
fn attempt(core: &mut Core, edit: Edit, mut answers: Option<&mut Answers>) -> Option<Result<()>> {
    let (mut is_unanswered, unanswered) = (false, || error!(Limit, "a bound has not been read yet"));
    let outcome = core.commit_queued(|journal| {
        let outcome = edit(journal, &mut |_, entity, column| {
            let answer = answers.as_mut().and_then(|answers| answers.next(entity, column));
            is_unanswered |= answer.is_none();
            answer.unwrap_or_else(|| Err(unanswered()))
        });
        if is_unanswered { Err(unanswered()) } else { outcome }
    });
    (!is_unanswered).then_some(outcome)
}
