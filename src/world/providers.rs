//! The game's providers and combiners, by entity. They are not state: no save, rollback or reset touches them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use smallvec::SmallVec;
use smol_str::SmolStr;

use super::{Modifier, Query};
use crate::base::callback::{Callback, Outcome};
use crate::base::handles::invalid_handle;
use crate::base::{Key, Kind, Result};
use crate::state::Contents;
use crate::storage::{Item, NameTable, Pages, Slots};
use crate::stores::{EffectModifier, Entity};

pub(crate) type ProviderFn = dyn Fn(&Query, &mut Vec<Modifier>) -> Outcome + Send + Sync;
pub(crate) type CombinerFn = dyn Fn(&Query, &[Modifier]) -> Outcome<f64> + Send + Sync;
/// One entity's providers by their handles, which rise in order of attaching. A read shares the whole list, which is
/// one reference count however long it is.
type ProviderList = Arc<BTreeMap<u64, Arc<Provider>>>;

/// Shared with the reads that are under way. Drop it with no lock held.
pub(super) struct Provider {
    pub callback: Callback<ProviderFn>,
    /// How its host knows it in a plan.
    pub label: usize,
    is_detached: AtomicBool,
}

/// Shared and labelled as a [`Provider`] is.
pub(super) struct Combiner {
    pub callback: Callback<CombinerFn>,
    pub label: usize,
}

impl Provider {
    pub fn is_attached(&self) -> bool {
        !self.is_detached.load(Relaxed)
    }

    /// Tells the reads under way to skip it.
    fn end(&self) {
        self.is_detached.store(true, Relaxed);
    }
}

/// What one read asks: the effects and providers of its entity and of each ancestor, nearest first, and the nearest
/// combiner.
#[derive(Default)]
pub(super) struct Chain {
    pub effects: SmallVec<[Modifier; 4]>,
    /// Each list with the number of the effects' modifiers that come before its own.
    pub providers: SmallVec<[(usize, ProviderList); 4]>,
    /// Left out if there can be no modifier.
    pub combiner: Option<Arc<Combiner>>,
    /// If set, `effects` is for all attributes, and this takes the column of each.
    pub effect_columns: Option<Vec<u32>>,
}

impl Chain {
    /// One modifier for each stack.
    fn add_effects(&mut self, Contents { state, definitions }: &Contents, entity: &str, column: u32) {
        for active in state.effects.of(entity) {
            let effect = &definitions.effects.ids[active.effect].value;
            let defined = effect.definition.modifiers.iter().zip(&effect.modified);
            for (&EffectModifier { value, kind, order, .. }, &own) in defined {
                if own != column && self.effect_columns.is_none() {
                    continue;
                }
                for run in active.running.stacks.runs() {
                    let modifier = || Modifier {
                        value: run.scaled(value),
                        kind,
                        order,
                        source: effect.definition.id.clone(),
                        tag: 0,
                    };
                    (0..run.count).for_each(|_| self.effects.push(modifier()));
                    self.effect_columns.iter_mut().for_each(|columns| columns.resize(self.effects.len(), own));
                }
            }
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Attached {
    providers: ProviderList,
    combiner: Option<Arc<Combiner>>,
}

#[derive(Default)]
pub(super) struct Providers {
    /// By entity index. Attaching hands out the entity's key, so its index stays the same until it is removed.
    attached: Pages<Attached>,
    /// For entities with no combiner on their chain.
    combiner: Option<Arc<Combiner>>,
}

impl Providers {
    /// The provider's handle has the entity's index, which is how [`Self::detach`] finds it.
    pub fn attach(&mut self, entity: u32, label: usize, callback: Callback<ProviderFn>) -> Key {
        let (key, provider) =
            (Key::mint(Kind::Provider, entity), Provider { callback, label, is_detached: false.into() });
        Arc::make_mut(&mut self.of(entity).providers).insert(key.0, Arc::new(provider));
        key
    }

    pub fn detach(&mut self, key: Key) -> Result<Arc<Provider>> {
        let found = self.attached.get_mut(key.index()).and_then(|own| Arc::make_mut(&mut own.providers).remove(&key.0));
        found.inspect(|provider| provider.end()).ok_or_else(|| invalid_handle(key, Kind::Provider))
    }

    /// Returns the combiner that this one replaces.
    pub fn set_combiner(&mut self, entity: Option<u32>, combiner: Option<Arc<Combiner>>) -> Option<Arc<Combiner>> {
        match entity {
            Some(entity) => std::mem::replace(&mut self.of(entity).combiner, combiner),
            None => std::mem::replace(&mut self.combiner, combiner),
        }
    }

    /// Returns the entity's callbacks, for the caller to drop with no lock held.
    pub fn remove_entity(&mut self, entity: u32) -> Option<Attached> {
        self.attached.get(entity)?.providers.values().for_each(|provider| provider.end());
        self.attached.replace(entity, None)
    }

    /// For the attribute in `column`. The entity's item is `None` for a name that `entities` lacks, which may still
    /// have effects and a parent.
    pub fn gather(
        &self,
        contents: &Contents,
        entities: &NameTable<Entity>,
        entity @ (name, _): (&SmolStr, Option<&Item<Entity>>),
        column: u32,
        chain: &mut Chain,
    ) {
        let ancestors = contents.state.parents.chain(name).map(|name| (name, entities.by_name(name.as_str())));
        let mut combiner = None;
        for (name, held) in std::iter::once(entity).chain(ancestors) {
            chain.add_effects(contents, name, column);
            let Some(own) = held.and_then(|held| self.attached.get(held.index())) else { continue };
            if !own.providers.is_empty() {
                chain.providers.push((chain.effects.len(), own.providers.clone()));
            }
            combiner = combiner.or(own.combiner.as_ref());
        }
        let may_combine = !chain.providers.is_empty() || !chain.effects.is_empty();
        chain.combiner = combiner.or(self.combiner.as_ref()).filter(|_| may_combine).cloned();
    }

    fn of(&mut self, entity: u32) -> &mut Attached {
        if self.attached.get(entity).is_none() {
            self.attached.replace(entity, Some(Attached::default()));
        }
        self.attached.get_mut(entity).expect("it was there, or has just been added")
    }
}

/// When the world ends, reads that are under way ask no further provider.
impl Drop for Providers {
    fn drop(&mut self) {
        self.attached.iter().flat_map(|own| own.providers.values()).for_each(|provider| provider.end());
    }
}
