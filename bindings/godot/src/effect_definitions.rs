//! The dictionaries that define an effect, and that say how to apply one.

use godot::prelude::*;
use tally::{Application, EffectAdd, EffectDefinition, EffectModifier, Result};

use crate::fields::{Fields, read_fields};
use crate::options::Options;
use crate::outcome::invalid;
use crate::text;
use crate::values::{mismatch, read_float, read_int, read_list, read_narrow, read_text, write_optional, write_texts};

pub fn read_definition(id: &str, given: &AnyDictionary) -> Result<(EffectDefinition, Fields)> {
    let known =
        ["duration", "every", "max_stacks", "modifiers", "add", "display_name", "description", "former_ids", "fields"];
    let options = Options::of_definition(given, &["id"], &known)?;
    let definition = EffectDefinition {
        id: id.into(),
        duration: options.get("duration", read_float)?,
        every: options.get("every", read_float)?,
        max_stacks: options.get("max_stacks", read_narrow)?.unwrap_or(1),
        modifiers: options.get("modifiers", |list| read_list(list, read_modifier))?.unwrap_or_default(),
        adds: options.get("add", |list| read_list(list, read_add))?.unwrap_or_default(),
        display_name: options.text("display_name")?,
        description: options.text("description")?,
        former_ids: options.texts("former_ids")?,
    };
    Ok((definition, read_fields(&options)?))
}

pub fn write_definition(definition: &EffectDefinition) -> Result<VarDictionary> {
    Ok(vdict! {
        "id" => &text::write(&definition.id)?,
        "duration" => &write_optional(definition.duration),
        "every" => &write_optional(definition.every),
        "max_stacks" => definition.max_stacks,
        "modifiers" => &definition.modifiers.iter().map(write_modifier).collect::<Result<Array<_>>>()?,
        "add" => &definition.adds.iter().map(write_add).collect::<Result<Array<_>>>()?,
        "display_name" => &text::write(&definition.display_name)?,
        "description" => &text::write(&definition.description)?,
        "former_ids" => &write_texts(&definition.former_ids)?,
    })
}

pub fn read_application(given: &AnyDictionary) -> Result<Application> {
    let options = Options::new(given, &["source", "scale", "duration"])?;
    Ok(Application {
        source: options.text("source")?,
        scale: options.get("scale", read_float)?.unwrap_or(1.0),
        duration: options.get("duration", read_float)?,
    })
}

fn read_modifier(given: &Variant) -> Result<EffectModifier> {
    let fields = read_entry(given, &["attribute", "value", "kind", "order"])?;
    Ok(EffectModifier {
        attribute: fields.require("attribute", read_text)?,
        value: fields.require("value", read_float)?,
        kind: fields.get("kind", read_narrow)?.unwrap_or_default(),
        order: fields.get("order", read_narrow)?.unwrap_or_default(),
    })
}

fn write_modifier(EffectModifier { attribute, value, kind, order }: &EffectModifier) -> Result<VarDictionary> {
    Ok(vdict! { "attribute" => &text::write(attribute)?, "value" => *value, "kind" => *kind, "order" => *order })
}

fn read_add(given: &Variant) -> Result<EffectAdd> {
    let fields = read_entry(given, &["quantity", "attribute", "amount"])?;
    match (fields.get("quantity", read_text)?, fields.get("attribute", read_text)?) {
        (Some(id), None) => Ok(EffectAdd::Quantity { id, amount: fields.require("amount", read_int)? }),
        (None, Some(id)) => Ok(EffectAdd::Attribute { id, amount: fields.require("amount", read_float)? }),
        _ => Err(invalid("each entry needs either a 'quantity' or an 'attribute'")),
    }
}

fn write_add(add: &EffectAdd) -> Result<VarDictionary> {
    Ok(match add {
        EffectAdd::Quantity { id, amount } => vdict! { "quantity" => &text::write(id)?, "amount" => *amount },
        EffectAdd::Attribute { id, amount } => vdict! { "attribute" => &text::write(id)?, "amount" => *amount },
    })
}

fn read_entry(given: &Variant, known: &[&str]) -> Result<Options> {
    Options::new(&given.try_to().map_err(|_| mismatch("a dictionary for each entry", given))?, known)
}
