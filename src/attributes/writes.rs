//! The rule of each write to a base. Single calls and transactions both come here.

use super::definition::Range;
use crate::value::finite;
use crate::world::State;
use crate::{Cause, Ref, Result};

#[derive(Clone, Copy)]
pub(crate) enum BaseWrite {
    Set(f64),
    Add(f64),
    AddSingle(f32),
}

impl BaseWrite {
    /// The base to store, or `None` if the write leaves the slot alone.
    #[inline(always)]
    pub fn apply(self, old: f64, range: Range) -> Result<Option<f64>> {
        let (delta, sum) = match self {
            Self::Set(value) => return Ok(Some(range.clamp(finite(value)?))),
            Self::Add(delta) => (delta, range.clamp(old) + delta),
            Self::AddSingle(delta) => {
                (delta.into(), (range.clamp(old) as f32 + delta).clamp(f32::MIN, f32::MAX).into())
            }
        };
        if finite(delta)? == 0.0 {
            return Ok(None);
        }
        // A bound that has moved past the base, or rounding, could turn a heal into damage.
        Ok(Some(finite(range.clamp(sum))?).filter(|&new| if delta > 0.0 { new > old } else { new < old }))
    }

    #[inline(always)]
    pub(super) fn cause(self) -> Cause {
        if matches!(self, Self::Set(_)) { Cause::Set } else { Cause::Add }
    }
}

impl State {
    #[inline(never)]
    pub(crate) fn write_base(&mut self, entity: Ref, column: u32, write: BaseWrite, range: Range) -> Result<f64> {
        let sheet = &mut self.attributes.sheet;
        let known = self.entities.locate_for_write(entity)?;
        let old = sheet.read(column, known);
        let about = |error: crate::Error| error.within(format_args!("attribute '{}'", sheet.catalog.get(column).id));
        let Some(new) = write.apply(old, range).map_err(about)? else { return Ok(old) };
        let index = known.map_or_else(|| self.entities.intern(entity), Ok)?;
        sheet.write((&self.entities, &mut self.events), (column, index), Some(new), write.cause());
        Ok(new)
    }

    pub(crate) fn reset_base(&mut self, entity: Ref, id: Ref) -> Result<f64> {
        self.attributes.sheet.reset((&self.entities, &mut self.events), entity, id)
    }
}
