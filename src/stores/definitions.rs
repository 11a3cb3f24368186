//! All that a game registers. None of it is state: no save holds it, and no load, rollback or reset changes it.

use once_cell::sync::OnceCell;
use smallvec::SmallVec;
use smol_str::SmolStr;
use triomphe::Arc;

use super::{
    AttributeDefinition, ConsumptionSettings, Effect, FlagRules, QuantityDefinition, Renames, ResourceDefinition,
};
use crate::base::{Error, Kind, Order, Ref, Result, error, fold_id, limits};
use crate::storage::{Catalog, Definition, Graph, Item};

pub(crate) type Columns = SmallVec<[u32; 4]>;

/// Each snapshot and rehearsal clones this, so whatever the hot paths do not read lies behind an `Arc`.
#[derive(Clone)]
pub(crate) struct Definitions {
    pub quantities: Catalog<QuantityDefinition>,
    pub attributes: Catalog<AttributeDefinition>,
    pub resources: Arc<Catalog<ResourceDefinition>>,
    pub effects: Arc<Catalog<Effect>>,
    /// `None` until there is a rule, so that one test spares the writes of a world that has none.
    pub flags: Option<Arc<FlagRules>>,
    pub consumption: ConsumptionSettings,
    pub entity_renames: Arc<Renames>,
    pub flag_renames: Arc<Renames>,
    pub game_version: i64,
    /// From each attribute to those that bound it, by folded id.
    bounds: Arc<Graph>,
    by_column: Arc<BoundsByColumn>,
}

/// What follows from the bounds. Each is worked out at its first use after an attribute is registered.
#[derive(Default)]
struct BoundsByColumn {
    directly_bounded: OnceCell<Vec<Vec<u32>>>,
    bounds_first: OnceCell<Vec<u32>>,
}

impl Default for Definitions {
    fn default() -> Self {
        Self {
            quantities: Catalog::default(),
            attributes: Catalog::default(),
            resources: Arc::default(),
            effects: Arc::default(),
            flags: None,
            consumption: ConsumptionSettings::default(),
            entity_renames: Arc::new(Renames::new(Kind::Entity)),
            flag_renames: Arc::new(Renames::new(Kind::Flag)),
            game_version: 0,
            bounds: Arc::new(Graph::new(Kind::Attribute)),
            by_column: Arc::default(),
        }
    }
}

/// A kind of definition that has a catalog among the [`Definitions`].
pub(crate) trait Registered: Definition {
    fn catalog(all: &Definitions) -> &Catalog<Self>;

    /// Adds the definition, or replaces the one with its id, and returns its index. On an error nothing changes.
    fn register(self, all: &mut Definitions) -> Result<u32>;
}

impl Registered for QuantityDefinition {
    fn catalog(all: &Definitions) -> &Catalog<Self> {
        &all.quantities
    }

    fn register(self, all: &mut Definitions) -> Result<u32> {
        all.quantities.register(self)
    }
}

impl Registered for ResourceDefinition {
    fn catalog(all: &Definitions) -> &Catalog<Self> {
        &all.resources
    }

    fn register(self, all: &mut Definitions) -> Result<u32> {
        Arc::make_mut(&mut all.resources).register(self)
    }
}

impl Registered for AttributeDefinition {
    fn catalog(all: &Definitions) -> &Catalog<Self> {
        &all.attributes
    }

    fn register(self, all: &mut Definitions) -> Result<u32> {
        // An id that does not fold is left for the catalog to refuse.
        let own = fold_id(&self.id).unwrap_or_default();
        let bounds: Vec<_> = self.bounded_by().flat_map(|id| fold_id(id)).collect();
        if let Some(cycle) = bounds.iter().find_map(|bound| all.bounds.cycle(&own, bound)).filter(|_| !own.is_empty()) {
            let (id, others) = (self.id.trim(), &cycle[..cycle.len() - 1]);
            let spelt = |folded: &SmolStr| all.attributes.ids.by_name(folded.as_str()).map(|item| &item.value.id);
            let path: String = others.iter().flat_map(spelt).flat_map(|id| [id, " -> "]).collect();
            let field = self.field_bounded_by(&cycle[0]);
            return Err(error!(InvalidDefinition, "attribute '{id}': its bounds form a cycle: {id} -> {path}{id}")
                .in_field(field));
        }
        let index = all.attributes.register(self)?;
        all.by_column = Arc::default();
        let graph = Arc::make_mut(&mut all.bounds);
        Vec::from_iter(graph.targets(&own).cloned()).iter().for_each(|former| graph.unlink(&own, former));
        bounds.iter().try_for_each(|bound| graph.link(&own, bound)).map(|()| index)
    }
}

impl Definitions {
    /// A registered id, in any spelling. Any other is an error that says what may have been meant.
    #[inline(always)]
    pub fn resolve<D: Registered>(&self, id: Ref) -> Result<&Item<D>> {
        match D::catalog(self).ids.by_ref(id) {
            Some(item) => Ok(item),
            None => self.resolve_folded(id),
        }
    }

    #[cold]
    fn resolve_folded<D: Registered>(&self, id: Ref) -> Result<&Item<D>> {
        let catalog = D::catalog(self);
        if let Some(item) = catalog.find_folded(id)? {
            return Ok(item);
        }
        let name = catalog.ids.missing_name(id)?;
        let folded = fold_id(&name)?;
        let hint = self.kind_of(&folded).map(|noun| format!("it is {noun}")).or_else(|| catalog.hint(&folded));
        Err(unregistered(D::KIND, &name, hint))
    }

    /// The error for an id that is not registered as a `D`, but only if it is a former id or another store's id.
    pub fn mix_up<D: Registered>(&self, id: &str) -> Option<Error> {
        let folded = fold_id(id).ok()?;
        self.kind_of(&folded).map(drop).or(D::catalog(self).claim(&folded).map(drop))?;
        self.resolve::<D>(id.into()).err()
    }

    /// Whether the attribute in this column is a bound of another.
    pub fn is_bound(&self, column: u32) -> bool {
        !self.directly_bounded_by(column).is_empty()
    }

    /// Whether this is a registered attribute that has another as a bound.
    pub fn is_bounded_by_attribute(&self, id: Ref) -> bool {
        self.attributes.find(id).is_ok_and(|found| found.is_some_and(|id| !id.value.has_fixed_range()))
    }

    /// Whether any attribute has another as a bound.
    pub fn has_attribute_bounds(&self) -> bool {
        !self.bounds.is_empty()
    }

    /// Every attribute's column, each after those that its bounds depend on.
    pub fn bounds_first(&self) -> &[u32] {
        self.by_column.bounds_first.get_or_init(|| {
            let mut columns = Vec::from_iter(self.attributes.ids.iter().map(Item::index));
            let dependent = self.bounded_by(&columns);
            let moved = foldhash::HashSet::from_iter(&dependent);
            columns.retain(|column| !moved.contains(column));
            columns.extend(&dependent);
            columns
        })
    }

    /// The attributes whose bounds depend on any of these, each after those that its own bounds depend on.
    pub fn bounded_by(&self, columns: &[u32]) -> Columns {
        let (mut bounded, mut level) = (Columns::new(), Columns::from_slice(columns));
        for _ in 0..limits::PROVIDER_DEPTH {
            for column in std::mem::take(&mut level) {
                level.extend_from_slice(self.directly_bounded_by(column));
            }
            if level.is_empty() {
                break;
            }
            level.order_by(Ord::cmp);
            level.dedup();
            bounded.retain(|column| level.binary_search(column).is_err());
            bounded.extend_from_slice(&level);
        }
        bounded
    }

    fn directly_bounded_by(&self, column: u32) -> &[u32] {
        let ids = &self.attributes.ids;
        let under = |bound: &Item<_>| {
            self.bounds.sources(&bound.name).flat_map(|id| ids.by_name(id)).map(Item::index).collect()
        };
        &self.by_column.directly_bounded.get_or_init(|| ids.iter().map(under).collect())[column as usize]
    }

    /// What a folded id is registered as, if anything.
    fn kind_of(&self, id: &str) -> Option<&'static str> {
        (self.quantities.ids.by_name(id).map(|_| "a quantity"))
            .or(self.attributes.ids.by_name(id).map(|_| "an attribute"))
            .or(self.resources.ids.by_name(id).map(|_| "a resource"))
            .or(self.effects.ids.by_name(id).map(|_| "an effect"))
    }
}

fn unregistered(kind: Kind, name: &str, hint: Option<String>) -> Error {
    let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
    error!(UnknownId, "the {kind} '{}' is not registered{hint}", name.trim())
}
