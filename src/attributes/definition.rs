//! What an attribute is.

use foldhash::HashSet;
use smol_str::SmolStr;

use crate::error::error;
use crate::key::Kind;
use crate::ledger::check_bounds;
use crate::storage::{Catalog, Definition, NumberDefinition};
use crate::value::finite;
use crate::{Result, Store, fold_id, names};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Bound {
    #[default]
    None,
    Fixed(f64),
    /// The effective value of this attribute of the same entity. It may be registered later.
    Attribute(SmolStr),
}

impl Bound {
    pub(super) fn fixed(&self) -> Option<f64> {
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

    /// The bounds, unless one is another attribute and so must be read with no lock held.
    #[inline(always)]
    pub(crate) fn fixed_range(&self) -> Option<Range> {
        let is_read = |bound: &Bound| matches!(bound, Bound::Attribute(_));
        (!is_read(&self.min) && !is_read(&self.max)).then(|| Range::fixed(self))
    }

    /// Follows the bounds through the catalog, and refuses a way back here.
    fn check_acyclic(&self, others: &Catalog<Self>) -> Result<()> {
        let own = fold_id(&self.id)?;
        let (mut path, mut seen) = (vec![&self.id], HashSet::default());
        let mut pending: Vec<_> = self.bounded_by().map(|id| (1, id)).collect();
        while let Some((depth, id)) = pending.pop() {
            path.truncate(depth);
            path.push(id);
            let folded = fold_id(id)?;
            if folded == own {
                let path: Vec<_> = path.iter().map(|id| id.as_str()).collect();
                return Err(error!(InvalidDefinition, "its bounds form a cycle: {}", path.join(" -> ")));
            }
            if let Some(index) = others.ids.find(&folded).filter(|&index| seen.insert(index)) {
                pending.extend(others.get(index).bounded_by().map(|id| (depth + 1, id)));
            }
        }
        Ok(())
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

    fn validate(&mut self, others: &Catalog<Self>) -> Result<()> {
        let number = |value| finite(value).map_err(|error| error!(InvalidDefinition, "{error}"));
        self.default = number(self.default)?;
        for bound in [&mut self.min, &mut self.max] {
            match bound {
                Bound::None => {}
                Bound::Fixed(limit) => *limit = number(*limit)?,
                Bound::Attribute(id) => {
                    _ = names::fold_new_id(Kind::Attribute, id).map_err(|error| error.within("a bound"))?
                }
            }
        }
        check_bounds("default", self.default, self.min.fixed(), self.max.fixed())?;
        self.check_acyclic(others)
    }
}

impl NumberDefinition for AttributeDefinition {
    type Number = f64;
    const STORE: Store = Store::Attributes;

    #[inline(always)]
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
    #[inline]
    pub fn fixed(definition: &AttributeDefinition) -> Self {
        Self { min: definition.min.fixed(), max: definition.max.fixed() }
    }

    /// Where the bounds cross, the minimum wins.
    #[inline]
    pub fn clamp(self, value: f64) -> f64 {
        let capped = self.max.filter(|&max| value > max).unwrap_or(value);
        self.min.filter(|&min| capped < min).unwrap_or(capped)
    }
}
