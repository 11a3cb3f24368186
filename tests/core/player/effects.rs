//! The steps for effects.

use serde_json::{Value as Json, json};
use tally::{Application, Result, Step, World};

use super::{field, float, integer};

pub fn perform(world: World, verb: &str, step: &Json) -> Result<Json> {
    let (effects, entity, id) = (world.effects(), field(step, "entity"), field(step, "id"));
    let given = |name: &str| step[name].as_str().map(Into::into);
    Ok(match verb {
        "apply" => effects.apply_with(entity, id, &application(step))?.into(),
        "remove" => (effects.remove_matching(given("entity"), given("id"), step["source"].as_str())? > 0).into(),
        "stacks" => effects.status(entity, id)?.stacks.into(),
        // Infinity becomes null.
        "remaining" => effects.status(entity, id)?.remaining.into(),
        "list" => {
            effects.active(given("entity"))?.iter().map(|row| json!([*row.effect.name, row.status.stacks])).collect()
        }
        "advance" => effects.advance(float(&step["value"]))?.into(),
        _ => panic!("unknown step {step}"),
    })
}

pub fn transaction_step(step: &Json) -> Step {
    let (entity, id) = (field(step, "entity").into(), field(step, "id").into());
    match field(step, "do") {
        "effect.apply" => Step::ApplyEffect { entity, id, application: application(step) },
        "effect.remove" => Step::RemoveEffect { entity, id },
        "effect.require" => Step::RequireEffect { entity, id, stacks: integer(&step["value"]) as u32 },
        _ => panic!("unknown step {step}"),
    }
}

fn application(step: &Json) -> Application {
    let (scale, duration) = (step.get("scale").map_or(1.0, float), step.get("duration").map(float));
    Application { source: field(step, "source").into(), scale, duration }
}
