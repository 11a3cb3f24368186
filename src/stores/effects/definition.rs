//! What an effect is.

use smol_str::SmolStr;
use triomphe::Arc;

use crate::base::value::finite;
use crate::base::{Error, ErrorKind, Kind, Ref, Result, error, limits, names};
use crate::storage::{Catalog, Definition, NEVER};
use crate::stores::{AttributeDefinition, Definitions, QuantityDefinition, Registered, time};

#[derive(Clone, Debug, PartialEq)]
pub struct EffectDefinition {
    pub id: SmolStr,
    /// With none, it lasts until it is removed.
    pub duration: Option<f64>,
    /// The time between its ticks.
    pub every: Option<f64>,
    pub max_stacks: u32,
    pub modifiers: Vec<EffectModifier>,
    /// What each stack adds at each tick.
    pub adds: Vec<EffectAdd>,
    pub display_name: SmolStr,
    pub description: SmolStr,
    /// What older saves call it. Where a save has several, the first listed wins.
    pub former_ids: Vec<SmolStr>,
}

/// What each stack gives the combiner.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EffectModifier {
    pub attribute: SmolStr,
    pub value: f64,
    pub kind: i32,
    pub order: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EffectAdd {
    Quantity { id: SmolStr, amount: i64 },
    Attribute { id: SmolStr, amount: f64 },
}

impl EffectDefinition {
    /// Lasts until it is removed, has one stack at most, and does nothing.
    pub fn new(id: &str) -> Self {
        Self {
            id: id.into(),
            duration: None,
            every: None,
            max_stacks: 1,
            modifiers: Vec::new(),
            adds: Vec::new(),
            display_name: SmolStr::default(),
            description: SmolStr::default(),
            former_ids: Vec::new(),
        }
    }
}

/// A definition with its ids and times worked out, which registering does.
#[derive(Clone)]
pub(crate) struct Effect {
    pub definition: EffectDefinition,
    /// In millionths, or [`NEVER`].
    pub duration: u64,
    pub period: u64,
    /// The column of each modifier's attribute.
    pub modified: Vec<u32>,
    /// Columns and amounts.
    pub quantity_adds: Vec<(u32, i64)>,
    pub attribute_adds: Vec<(u32, f64)>,
}

impl From<EffectDefinition> for Effect {
    fn from(definition: EffectDefinition) -> Self {
        let (modified, quantity_adds, attribute_adds) = Default::default();
        Self { definition, duration: NEVER, period: NEVER, modified, quantity_adds, attribute_adds }
    }
}

impl Effect {
    /// Names the effect in an error.
    pub fn about(&self, error: Error) -> Error {
        error.within(format_args!("effect '{}'", self.definition.id.trim()))
    }

    fn resolve(&mut self, all: &Definitions) -> Result<()> {
        let EffectDefinition { duration, every, max_stacks, modifiers, adds, .. } = &self.definition;
        let at = |field| move |error: Error| error.in_field(field);
        self.duration =
            duration.map_or(Ok(NEVER), |duration| time::length("the duration", duration)).map_err(at("duration"))?;
        self.period = every.map_or(Ok(NEVER), |every| time::length("the period", every)).map_err(at("every"))?;
        if every.is_none() && !adds.is_empty() {
            return Err(
                error!(InvalidDefinition, "it has amounts to add, but no period to add them at").in_field("every")
            );
        }
        if *max_stacks == 0 {
            return Err(
                error!(InvalidDefinition, "its maximum of stacks is 0; it must be at least 1").in_field("maxStacks")
            );
        }
        if *max_stacks > limits::EFFECT_STACKS {
            return Err(error!(Limit, "its maximum of stacks is {max_stacks}; the limit is {}", limits::EFFECT_STACKS)
                .in_field("maxStacks"));
        }
        let count = modifiers.len() + adds.len();
        if count > limits::EFFECT_ITEMS {
            return Err(error!(Limit, "it has {count} modifiers and adds; the limit is {}", limits::EFFECT_ITEMS));
        }
        let attribute = |id: &str| all.resolve::<AttributeDefinition>(Ref::Name(id)).map(|id| id.index());
        for modifier in modifiers {
            self.modified.push(finite(modifier.value).and(attribute(&modifier.attribute)).map_err(at("modifiers"))?);
        }
        let mut resolve_add = |add: &EffectAdd| {
            match add {
                EffectAdd::Attribute { id, amount } => self.attribute_adds.push((attribute(id)?, finite(*amount)?)),
                EffectAdd::Quantity { id, amount } => {
                    self.quantity_adds.push((all.resolve::<QuantityDefinition>(Ref::Name(id))?.index(), *amount))
                }
            }
            Ok(())
        };
        adds.iter().try_for_each(&mut resolve_add).map_err(at("add"))
    }
}

impl Definition for Effect {
    const KIND: Kind = Kind::Effect;

    fn id(&self) -> &SmolStr {
        &self.definition.id
    }

    fn id_mut(&mut self) -> &mut SmolStr {
        &mut self.definition.id
    }

    fn former_ids(&self) -> &[SmolStr] {
        &self.definition.former_ids
    }
}

impl Registered for Effect {
    fn catalog(all: &Definitions) -> &Catalog<Self> {
        &all.effects
    }

    fn register(mut self, all: &mut Definitions) -> Result<u32> {
        names::fold_new_id(Kind::Effect, self.id()).map_err(|error| error.in_field("id"))?;
        self.resolve(all).map_err(|error| match error.kind() {
            ErrorKind::Limit => self.about(error),
            _ => self.about(error.of_kind(ErrorKind::InvalidDefinition)),
        })?;
        Arc::make_mut(&mut all.effects).register(self)
    }
}
