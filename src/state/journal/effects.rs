//! The journal's changes to effects.

use smol_str::SmolStr;

use super::Journal;
use crate::base::{Cause, Result};
use crate::state::{Edit, EffectEdit, Origin};
use crate::storage::{Catalog, NEVER};
use crate::stores::{Active, Effect, EffectRoll};

impl Journal {
    /// Makes an entity a bearer, which it must not be yet, and returns its index.
    pub(in crate::state) fn add_bearer(&mut self, entity: &SmolStr) -> Result<u32> {
        self.contents.state.effects.enrol(entity).inspect(|&bearer| self.log.others.push(Edit::NewBearer(bearer)))
    }

    /// Frees a bearer at the commit, if it then has no effect.
    pub(in crate::state) fn free_bearer(&mut self, bearer: u32) {
        self.log.others.push(Edit::FreeBearer(bearer));
    }

    /// Adds, replaces or, with `None`, removes one of the bearer's effects.
    pub(in crate::state) fn put_effect(&mut self, bearer: u32, effect: u32, new: Option<Active>, cause: Cause) {
        let (stacks, cells_before) =
            (new.as_ref().map_or(0, |new| new.running.stacks.count()), self.log.cells.len() as u32);
        let old = self.contents.state.effects.put(bearer, effect, new, &self.contents.definitions.effects);
        let old = old.map(|old| old.running);
        self.log.others.push(Edit::Effect(EffectEdit { bearer, effect, old, stacks, cause, cells_before }));
    }

    /// Moves each of the bearer's next ticks past `until`.
    pub(in crate::state) fn pass_ticks(&mut self, bearer: u32, until: u64) {
        self.contents.state.effects.move_ticks(bearer, |position, active| {
            let old = active.running.next_tick;
            if old > until {
                return old;
            }
            self.log.others.push(Edit::NextTick { bearer, position, old });
            match self.contents.definitions.effects.ids[active.effect].value.period {
                NEVER => NEVER,
                period => old + ((until - old) / period + 1) * period,
            }
        });
    }

    pub(in crate::state) fn set_time(&mut self, now: u64) {
        self.log.others.push(Edit::Time { old: std::mem::replace(&mut self.contents.state.effects.now, now) });
    }

    /// For changes that raise no event. It must come before any other change to effects in its commit.
    pub(in crate::state) fn edit_effects<R>(&mut self, edit: impl FnOnce(&mut EffectRoll, &Catalog<Effect>) -> R) -> R {
        self.log.others.push(Edit::Effects { old: Box::new(self.state.effects.clone()) });
        edit(&mut self.contents.state.effects, &self.contents.definitions.effects)
    }

    /// Leaves one edit for each cell, from its first old value to its last new one. Settling outranks ticks as
    /// its cause.
    pub(in crate::state) fn merge_cell_edits(&mut self) {
        self.log.cells.sort_by_key(|edit| (edit.owner, edit.store as u8, edit.column));
        self.log.cells.dedup_by(|later, first| {
            let is_same = (later.owner, later.store, later.column) == (first.owner, first.store, first.column);
            if is_same {
                first.new = later.new;
                first.origin = if later.origin == Origin::Write(Cause::Settle) { later.origin } else { first.origin };
            }
            is_same
        });
        self.log.cells.retain(|edit| edit.old != edit.new || !edit.was_touched);
    }
}
