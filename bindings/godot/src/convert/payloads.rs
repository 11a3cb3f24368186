//! A section's value, between a `Variant` and the core's payload. Text and bytes stay readable to other engines.

use godot::global::{bytes_to_var, is_equal_approx, type_string, var_to_bytes, var_to_str};
use tally::Payload;

use crate::prelude::*;

/// Levels of arrays and dictionaries in a value. One that contains itself has no end of them.
const NESTING: usize = 256;

/// The types whose floats a node's transform can round.
const ROUNDED: [VariantType; 6] = [
    VariantType::VECTOR2,
    VariantType::VECTOR3,
    VariantType::QUATERNION,
    VariantType::BASIS,
    VariantType::TRANSFORM2D,
    VariantType::TRANSFORM3D,
];

/// `null` is no payload.
pub fn read(value: &Variant) -> Result<Option<Payload>> {
    Ok(Some(match value.get_type() {
        VariantType::NIL => return Ok(None),
        VariantType::STRING => text::read(&value.to())?.as_str().into(),
        VariantType::PACKED_BYTE_ARRAY => value.to::<PackedByteArray>().as_slice().into(),
        _ => Payload::Encoded(encode(value)?.as_slice().into()),
    }))
}

pub fn write(payload: &Payload) -> Result<Variant> {
    match payload {
        Payload::Text(text) => text::write(text).map(|text| text.to_variant()),
        Payload::Bytes(bytes) => Ok(PackedByteArray::from(&**bytes).to_variant()),
        // This never makes a script or a resource, whatever the bytes say.
        Payload::Encoded(bytes) => Some(bytes_to_var(&PackedByteArray::from(&**bytes)))
            .filter(|value| !value.is_nil())
            .ok_or_else(|| Error::new(ErrorKind::DamagedSave, "the payload is no value that this Godot can decode")),
    }
}

/// Where in a longer array to look for the items of a shorter one.
#[derive(Clone, Copy, PartialEq)]
pub enum Alignment {
    Start,
    /// For a list of nodes, in which those that wait to be freed come before the new ones.
    StartOrEnd,
}

/// The first place in `given`, such as `["bag"][1]`, whose value is not at that place in `held`.
pub fn find_loss(given: &Variant, held: &Variant, alignment: Alignment) -> Option<String> {
    let below = |step: &Variant, given: &Variant, held: Option<Variant>| {
        let rest = held.map_or(Some(String::new()), |held| find_loss(given, &held, alignment))?;
        Some(format!("[{}]{rest}", describe(step)))
    };
    let is_kept = match (given.get_type(), held.get_type()) {
        (VariantType::DICTIONARY, VariantType::DICTIONARY) => {
            let held = held.to::<AnyDictionary>();
            return given
                .to::<AnyDictionary>()
                .iter_shared()
                .find_map(|(key, item)| below(&key, &item, held.get(&key)));
        }
        (VariantType::ARRAY, VariantType::ARRAY) => {
            let (given, held) = (given.to::<AnyArray>(), held.to::<AnyArray>());
            let from = |start: usize| {
                let mut items = given.iter_shared().enumerate();
                items.find_map(|(index, item)| below(&(index as i64).to_variant(), &item, held.get(start + index)))
            };
            let extra = held.len().saturating_sub(given.len());
            return from(0).filter(|_| alignment == Alignment::Start || extra == 0 || from(extra).is_some());
        }
        _ if given == held => true,
        (VariantType::FLOAT, VariantType::FLOAT) => is_equal_approx(given.to(), held.to()),
        (kind, other) => kind == other && ROUNDED.contains(&kind) && given.call("is_equal_approx", vslice![*held]).to(),
    };
    (!is_kept).then(String::new)
}

/// Whether some array in `held` is longer than the one at its place in `given`.
pub fn has_more_items(given: &Variant, held: &Variant) -> bool {
    let below = |given: &Variant, held: Option<Variant>| held.is_some_and(|held| has_more_items(given, &held));
    match (given.get_type(), held.get_type()) {
        (VariantType::DICTIONARY, VariantType::DICTIONARY) => {
            let held = held.to::<AnyDictionary>();
            given.to::<AnyDictionary>().iter_shared().any(|(key, item)| below(&item, held.get(&key)))
        }
        (VariantType::ARRAY, VariantType::ARRAY) => {
            let (given, held) = (given.to::<AnyArray>(), held.to::<AnyArray>());
            held.len() > given.len() || given.iter_shared().enumerate().any(|(at, item)| below(&item, held.get(at)))
        }
        _ => false,
    }
}

fn encode(value: &Variant) -> Result<PackedByteArray> {
    let mut survey = Survey::default();
    survey.visit(value)?;
    let mut bytes = var_to_bytes(value);
    // Godot leaves the padding in a node path unwritten, and equal values must hash alike.
    if survey.has_node_path {
        bytes.fill(0);
        bytes.encode_var(0, value, false).map_err(|()| invalid("Godot cannot encode the value"))?;
    }
    Ok(bytes)
}

/// Looks for what `var_to_bytes` would silently write as a number that means nothing in another run.
#[derive(Default)]
struct Survey {
    /// The indices and keys that lead to the value being visited.
    path: Vec<Variant>,
    has_node_path: bool,
}

impl Survey {
    fn visit(&mut self, value: &Variant) -> Result<()> {
        match value.get_type() {
            kind @ (VariantType::OBJECT | VariantType::CALLABLE | VariantType::SIGNAL | VariantType::RID) => {
                let place: String = self.path.iter().map(|step| format!("[{}]", describe(step))).collect();
                let kind = type_string(kind.ord().into());
                return Err(invalid(format_args!("value{place} is of the type {kind}, which cannot be saved")));
            }
            VariantType::NODE_PATH => self.has_node_path = true,
            VariantType::ARRAY => {
                for (index, item) in value.to::<AnyArray>().iter_shared().enumerate() {
                    self.enter((index as i64).to_variant(), &item)?;
                }
            }
            VariantType::DICTIONARY => {
                let dictionary = value.to::<AnyDictionary>();
                // By position, as a lookup does not find every key again.
                let (keys, items) = (dictionary.keys_array(), dictionary.values_array());
                for (key, item) in keys.iter_shared().zip(items.iter_shared()) {
                    self.enter(Variant::nil(), &key)?;
                    self.enter(key, &item)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// A `step` of `null` leads into a key.
    fn enter(&mut self, step: Variant, value: &Variant) -> Result<()> {
        if self.path.len() == NESTING {
            let message = format_args!("the value contains itself, or nests deeper than the limit of {NESTING}");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        self.path.push(step);
        self.visit(value)?;
        self.path.pop();
        Ok(())
    }
}

fn describe(step: &Variant) -> String {
    if step.is_nil() { "a key".into() } else { text::read(&var_to_str(step)).unwrap_or_default().into() }
}
