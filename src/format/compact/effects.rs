//! The effects in the compact form, and the clock's part of a tick.

use super::wire::{Reader, Writer};
use super::{read_renames, sheet, write_renames};
use crate::base::names::check_new;
use crate::base::{Kind, Result, error};
use crate::state::Document;
use crate::stores::{Run, Running, Stacks, TickFraction};

/// This part comes last, and only in a save that has an effect or a part of a tick.
pub(super) fn write(out: &mut Writer, Document { effects, consumption, .. }: &Document) {
    if effects.entries.is_empty() && consumption.tick_fraction.is_none() {
        return;
    }
    out.put(consumption.tick_fraction.map(|fraction| [fraction.part, fraction.whole]));
    out.list(&effects.entries, |out, ((entity, id), running)| {
        out.put((entity.as_str(), id.as_str()));
        write_running(out, running);
    });
    write_renames(out, &effects.reused);
}

pub(super) fn read(reader: &mut Reader, Document { effects, consumption, .. }: &mut Document) -> Result<()> {
    if reader.0.is_empty() {
        return Ok(());
    }
    consumption.tick_fraction = reader.take::<Option<_>>()?.map(TickFraction::checked).transpose()?;
    reader.list(|reader| {
        let (entity, id) = (reader.take()?, reader.take()?);
        check_new(Kind::Entity, entity)?;
        let place = (entity.into(), sheet::folded(Kind::Effect, id)?);
        if effects.entries.last_key_value().is_some_and(|(last, _)| *last >= place) {
            return Err(error!(DamagedSave, "the effect '{id}' of '{entity}' is repeated or out of order"));
        }
        effects.entries.insert(place, read_running(reader)?);
        Ok(())
    })?;
    read_renames(reader, Kind::Entity).map(|reused| effects.reused = reused)
}

/// The effect's times must count from 0, and not from the effects' clock.
pub(crate) fn write_running(out: &mut Writer, running: &Running) {
    out.put(running.times());
    out.list(running.stacks.runs(), |out, run| out.put((run.source.as_str(), run.scale, run.count)));
}

pub(crate) fn read_running(reader: &mut Reader) -> Result<Running> {
    let [ends, next_tick] = reader.take()?;
    let runs = (0..reader.take::<usize>()?).map(|_| {
        let (source, scale, count) = reader.take::<(&str, _, _)>()?;
        Run::new(&source.into(), scale, count)
    });
    Running::checked(ends, next_tick, Stacks::checked(runs)?)
}
