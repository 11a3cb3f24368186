//! What an attribute is, and what each write does to its base.

use smol_str::SmolStr;

use super::Sheet;
use super::entity::check_bounds;
use crate::base::value::finite;
use crate::base::{Cause, Kind, Result, Store, error, names};
use crate::storage::Definition;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Bound {
    #[default]
    None,
    Fixed(f64),
    /// The effective value of this attribute of the same entity. It may be registered later.
    Attribute(SmolStr),
}

impl Bound {
    pub(crate) fn fixed(&self) -> Option<f64> {
        if let Self::Fixed(limit) = self { Some(*limit) } else { None }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AttributeDefinition {
    pub id: SmolStr,
    /// The base of an entity that has not set one.
    pub default: f64,
    pub min: Bound,
    pub max: Bound,
    pub display_name: SmolStr,
    pub description: SmolStr,
    /// What older saves call it. Where a save has several, the first listed wins.
    pub former_ids: Vec<SmolStr>,
}

impl AttributeDefinition {
    /// Unbounded, with a default base of 0.
    pub fn new(id: &str) -> Self {
        Self { id: id.into(), ..Self::default() }
    }

    /// The ids of the attributes that bound this one.
    pub(crate) fn bounded_by(&self) -> impl Iterator<Item = &SmolStr> {
        [&self.min, &self.max]
            .into_iter()
            .filter_map(|bound| if let Bound::Attribute(id) = bound { Some(id) } else { None })
    }

    /// Which of `min` and `max` names this attribute, given that one does.
    pub(crate) fn field_bounded_by(&self, id: &str) -> &'static str {
        if matches!(&self.min, Bound::Attribute(min) if names::fold_id(min) == names::fold_id(id)) {
            "min"
        } else {
            "max"
        }
    }

    /// The bounds, unless one is another attribute and so must be read with no lock held.
    pub(crate) fn fixed_range(&self) -> Option<Range> {
        self.has_fixed_range().then(|| Range::fixed(self))
    }

    pub(crate) fn has_fixed_range(&self) -> bool {
        !matches!((&self.min, &self.max), (Bound::Attribute(_), _) | (_, Bound::Attribute(_)))
    }
}

impl Definition for AttributeDefinition {
    const KIND: Kind = Kind::Attribute;

    fn id(&self) -> &SmolStr {
        &self.id
    }

    fn id_mut(&mut self) -> &mut SmolStr {
        &mut self.id
    }

    fn former_ids(&self) -> &[SmolStr] {
        &self.former_ids
    }

    fn validate(&mut self) -> Result<()> {
        let number = |value| finite(value).map_err(|error| error!(InvalidDefinition, "{error}"));
        self.default = number(self.default)?;
        for (field, bound) in [("min", &mut self.min), ("max", &mut self.max)] {
            match bound {
                Bound::None => {}
                Bound::Fixed(limit) => *limit = number(*limit)?,
                Bound::Attribute(id) => {
                    _ = names::fold_new_id(Kind::Attribute, id)
                        .map_err(|error| error.within("a bound").in_field(field))?
                }
            }
        }
        check_bounds(["default", "default"], self.default, self.min.fixed(), self.max.fixed())
    }
}

impl Sheet for AttributeDefinition {
    type Number = f64;
    const STORE: Store = Store::Attributes;
    const ROW: usize = 1;

    fn untouched(&self) -> f64 {
        self.default
    }

    fn clamp(&self, value: f64) -> f64 {
        Range::fixed(self).clamp(value)
    }
}

/// An attribute's bounds as numbers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Range {
    pub min: Option<f64>,
    pub max: Option<f64>,
}

impl Range {
    /// Leaves out the bounds that are other attributes.
    pub fn fixed(definition: &AttributeDefinition) -> Self {
        Self { min: definition.min.fixed(), max: definition.max.fixed() }
    }

    /// With these values for the minimum and the maximum, where those are other attributes. `None` if one is missing.
    #[cfg(feature = "c-abi")]
    pub fn given(definition: &AttributeDefinition, [min, max]: [Option<f64>; 2]) -> Option<Self> {
        let of = |bound: &Bound, value: Option<f64>| match bound {
            Bound::Attribute(_) => value.map(Some),
            other => Some(other.fixed()),
        };
        Some(Self { min: of(&definition.min, min)?, max: of(&definition.max, max)? })
    }

    /// Where the bounds cross, the minimum wins.
    pub fn clamp(self, value: f64) -> f64 {
        let capped = self.max.filter(|&max| value > max).unwrap_or(value);
        self.min.filter(|&min| capped < min).unwrap_or(capped)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum BaseWrite {
    Set(f64),
    Add(f64),
    /// Rounds the base and the sum to `f32`.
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
        Ok(Some(finite(range.clamp(sum))?).filter(|&new| new != old && (new > old) == (delta > 0.0)))
    }

    pub fn cause(self) -> Cause {
        if matches!(self, Self::Set(_)) { Cause::Set } else { Cause::Add }
    }
}
