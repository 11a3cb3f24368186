//! The combiners that come with the addon. A read that uses one runs no script.

use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};
use tally::Modifier;

use crate::convert::values::choose;
use crate::prelude::*;

const FLAT: i32 = 0;
const PERCENT: i32 = 1;

type Rule = fn(f64, &[Modifier]) -> f64;

/// A combiner that adds every modifier to the base.
///
/// Opt in with `Tally.attributes.set_combiner(TallyAdditive.new())`.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct TallyAdditive;

/// A combiner that adds the flat modifiers to the base, and then raises the sum by all the percentages together.
///
/// Opt in with `Tally.attributes.set_combiner(TallyFlatThenPercent.new())`. A modifier whose `kind` is `Kind.PERCENT`
/// and whose value is 10 means 10% more. Any other kind counts as flat.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct TallyFlatThenPercent;

#[godot_api]
impl TallyAdditive {
    /// Its result, for a combiner of your own that builds on it.
    #[func]
    fn combine(_entity: StringName, _id: StringName, base: f64, modifiers: AnyArray) -> f64 {
        settle("TallyAdditive.combine", apply(add_all, base, &modifiers))
    }
}

#[godot_api]
impl TallyFlatThenPercent {
    /// Its result, for a combiner of your own that builds on it.
    #[func]
    fn combine(_entity: StringName, _id: StringName, base: f64, modifiers: AnyArray) -> f64 {
        settle("TallyFlatThenPercent.combine", apply(add_then_raise, base, &modifiers))
    }
}

/// The `godot` crate has no attribute for an enum.
pub fn register() {
    let enumerators = vec![IntegerConstant::new("FLAT", FLAT), IntegerConstant::new("PERCENT", PERCENT)];
    let kinds = ConstantKind::Enum { name: "Kind".into(), enumerators };
    ExportConstant::new(TallyFlatThenPercent::class_id(), kinds).register();
}

/// `None` unless `given` is one of these combiners. A script that extends one may have a `combine` of its own.
pub fn rule_of(given: &Variant) -> Option<Rule> {
    let object = given.try_to::<Gd<Object>>().ok().filter(|object| object.get_script().is_none())?;
    let rules: [(&str, Rule); 2] = [("TallyAdditive", add_all), ("TallyFlatThenPercent", add_then_raise)];
    rules.into_iter().find(|(class, _)| object.is_class(*class)).map(|(_, rule)| rule)
}

/// A modifier's `kind`: a number, or a name as definitions files spell it.
pub fn read_kind(options: &Options) -> Result<i32> {
    let read = |given: &Variant| match given.get_type() {
        VariantType::STRING | VariantType::STRING_NAME => {
            choose("named kinds", &[("flat", FLAT), ("percent", PERCENT)], &SmolStr::read(given)?)
        }
        _ => i32::read(given),
    };
    Ok(options.get_with("kind", read)?.unwrap_or(FLAT))
}

fn apply(rule: Rule, base: f64, modifiers: &AnyArray) -> Result<f64> {
    Ok(rule(base, &Vec::read(&modifiers.to_variant())?))
}

fn add_all(base: f64, modifiers: &[Modifier]) -> f64 {
    modifiers.iter().fold(base, |sum, modifier| sum + modifier.value)
}

fn add_then_raise(base: f64, modifiers: &[Modifier]) -> f64 {
    let (mut flat, mut percent) = (base, 100.0);
    for modifier in modifiers {
        *if modifier.kind == PERCENT { &mut percent } else { &mut flat } += modifier.value;
    }
    flat * percent / 100.0
}
