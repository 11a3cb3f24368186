//! Why a value is what it is, in a few lines.

use super::edit::no_values;
use super::rows::TextKind;
use crate::base::{Result, Store};
use crate::inspect::text::{brief, brief_float, brief_payload, label, payload_kind, printable, quoted, time_left};
use crate::world::World;

impl World {
    /// The first line names the value. Explaining an attribute runs the game's providers.
    pub fn explain_value(self, store: Store, entity: &str, id: &str) -> Result<String> {
        let (entity, lines) = match store {
            Store::World => return Err(no_values()),
            Store::Ledger => (entity, quantity(self, entity, id)?),
            Store::Attributes => (entity, attribute(self, entity, id)?),
            Store::Effects => (entity, effect(self, entity, id)?),
            Store::Flags => ("", flag(self, id)?),
            Store::Consumption => ("", resource(self, id)?),
            Store::Sections => ("", section(self, id)?),
        };
        Ok(format!("{}\n{}", label(entity, id), lines.join("\n")))
    }
}

/// The effective value, or why there is none.
pub(super) fn effective(world: World, entity: &str, id: &str) -> String {
    world.attributes().effective(entity, id).map_or_else(|error| printable(error.message()).into(), brief_float)
}

fn quantity(world: World, entity: &str, id: &str) -> Result<Vec<String>> {
    let definition = world.ledger().definition(id)?;
    let mut lines = vec![format!("value {}", world.ledger().get(entity, id)?)];
    lines.push(format!("initial value {}", definition.initial));
    lines.extend(definition.min.map(|min| format!("min {min}")));
    lines.extend(definition.max.map(|max| format!("max {max}")));
    let is_touched = world.ledger().touched(entity)?.iter().any(|entry| entry.id.name == definition.id);
    lines.push(if is_touched { "touched, so saved" } else { "untouched" }.into());
    Ok(lines)
}

fn attribute(world: World, entity: &str, id: &str) -> Result<Vec<String>> {
    let read = world.attributes().explain(entity, id)?;
    let mut lines = vec![format!("base {}", brief_float(read.base))];
    lines.extend(read.modifiers.iter().map(|own| {
        format!("{} from {} (kind {}, order {})", brief_float(own.value), source(&own.source), own.kind, own.order)
    }));
    if read.failed_providers > 0 {
        lines.push(format!("failed providers, which the log names: {}", read.failed_providers));
    }
    let steps =
        [("combined", Some(read.combined)), ("min", read.min), ("max", read.max), ("effective", Some(read.value))];
    lines.extend(steps.into_iter().filter_map(|(name, number)| Some(format!("{name} {}", brief_float(number?)))));
    Ok(lines)
}

fn effect(world: World, entity: &str, id: &str) -> Result<Vec<String>> {
    let (status, most) = (world.effects().status(entity, id)?, world.effects().definition(id)?.max_stacks);
    let (index, roll) = (world.effects().key(id)?.index(), world.contents()?.state.effects);
    let mut lines = vec![format!("stacks {} of {most}", status.stacks)];
    if let Some(running) = roll.find(entity, index) {
        let runs = running.stacks.runs().iter();
        lines.extend(
            runs.map(|run| format!("{} from {}, scale {}", run.count, source(&run.source), brief_float(run.scale))),
        );
        lines.push(time_left(status.remaining));
        lines.extend(status.until_tick.is_finite().then(|| format!("next tick in {}", brief_float(status.until_tick))));
    }
    Ok(lines)
}

fn flag(world: World, key: &str) -> Result<Vec<String>> {
    let mut lines = vec![match world.flags().get(key)? {
        value if world.flags().is_set(key)? => format!("{} {}", TextKind::name(&value), brief(&value)),
        _ => "unset".into(),
    }];
    lines.push(match world.flags().definition(key)? {
        Some(declared) => format!("declared, with the default {}", brief(&declared.default)),
        None => "not declared".into(),
    });
    Ok(lines)
}

fn resource(world: World, id: &str) -> Result<Vec<String>> {
    let (counter, settings) = (world.consumption().counter(id)?, world.consumption().settings()?);
    let rule = format!("{:?}", settings.rule).to_ascii_lowercase();
    Ok(vec![
        format!("{:?} per day, before rounding", counter.smoothed),
        format!("{} accumulated", counter.accumulator),
        format!("{rule} rule, blend {}, {} updates per day", settings.blend, settings.updates_per_day),
        format!("next update in {} ticks", world.consumption().ticks_until_update()?),
    ])
}

fn section(world: World, name: &str) -> Result<Vec<String>> {
    let held = world.sections().get(name)?.map(|own| format!("{}: {}", payload_kind(&own), brief_payload(&own)));
    let mut lines = vec![held.unwrap_or_else(|| "unset".into())];
    lines.extend(world.sections().is_owned(name)?.then(|| "as its owner gave it for the last save or snapshot".into()));
    Ok(lines)
}

fn source(name: &str) -> String {
    if name.is_empty() { "no source".into() } else { quoted(name) }
}
