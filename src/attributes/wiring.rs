//! Who supplies modifiers to whom: providers, combiners and parents. None of it is saved or reset, and
//! a rollback restores only the parents.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use crate::handles::invalid_handle;
use crate::host::Leased;
use crate::key::Kind;
use crate::{Key, Modifier, Query, Result};

pub(super) type Provide = dyn Fn(&Query, &mut Vec<Modifier>) -> std::result::Result<(), String> + Send + Sync;
pub(super) type Combine = dyn Fn(&Query, &[Modifier]) -> std::result::Result<f64, String> + Send + Sync;
pub(super) type Combiner = Arc<Leased<Combine>>;
/// One entity's providers. A read shares the whole list, which is one reference count however long it is.
type ProviderList = Arc<SmallVec<[Arc<Provider>; 4]>>;
pub(super) type Providers = SmallVec<[ProviderList; 4]>;

/// Shared with the reads that are under way. Drop it with no lock held.
pub(super) struct Provider {
    pub code: Leased<Provide>,
    key: Key,
    detached: AtomicBool,
}

impl Provider {
    pub fn is_attached(&self) -> bool {
        !self.detached.load(Relaxed)
    }

    /// Tells the reads under way to skip it.
    fn end(&self) {
        self.detached.store(true, Relaxed);
    }
}

/// One entity's connections.
#[derive(Default)]
pub(crate) struct Links {
    providers: ProviderList,
    combiner: Option<Combiner>,
    parent: Option<u32>,
    children: HashSet<u32>,
}

impl Links {
    fn end_providers(&self) {
        self.providers.iter().for_each(|provider| provider.end());
    }
}

impl Drop for Links {
    fn drop(&mut self) {
        self.end_providers();
    }
}

#[derive(Default)]
pub(crate) struct Wiring {
    links: HashMap<u32, Links>,
    /// For entities with no combiner on their chain.
    combiner: Option<Combiner>,
}

impl Wiring {
    /// The provider's key has the entity's index, which is how [`Self::detach`] finds it.
    pub(super) fn attach(&mut self, entity: u32, code: Leased<Provide>) -> Key {
        let key = Key::mint(Kind::Provider, entity);
        let provider = Arc::new(Provider { code, key, detached: AtomicBool::new(false) });
        Arc::make_mut(&mut self.links.entry(entity).or_default().providers).push(provider);
        key
    }

    pub(super) fn detach(&mut self, key: Key) -> Result<Arc<Provider>> {
        let providers = self.links.get_mut(&key.index()).map(|links| Arc::make_mut(&mut links.providers));
        let found = providers.and_then(|all| all.iter().position(|one| one.key == key).map(|at| all.remove(at)));
        found.inspect(|provider| provider.end()).ok_or_else(|| invalid_handle(key, Kind::Provider))
    }

    /// Returns the combiner that this one replaces.
    pub(super) fn set_combiner(&mut self, entity: Option<u32>, combiner: Option<Combiner>) -> Option<Combiner> {
        let slot = entity.map_or(&mut self.combiner, |entity| &mut self.links.entry(entity).or_default().combiner);
        std::mem::replace(slot, combiner)
    }

    /// The entity and its ancestors, nearest first.
    pub(super) fn chain(&self, entity: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(entity), |entity| self.links.get(entity)?.parent)
    }

    /// Each child and its parent.
    pub fn parents(&self) -> impl Iterator<Item = (u32, u32)> {
        self.links.iter().filter_map(|(&child, links)| Some((child, links.parent?)))
    }

    pub fn clear_parents(&mut self) {
        for links in self.links.values_mut() {
            links.parent = None;
            links.children.clear();
        }
    }

    pub fn set_parent(&mut self, child: u32, parent: Option<u32>) {
        let former = std::mem::replace(&mut self.links.entry(child).or_default().parent, parent);
        if let Some(links) = former.and_then(|former| self.links.get_mut(&former)) {
            links.children.remove(&child);
        }
        if let Some(parent) = parent {
            self.links.entry(parent).or_default().children.insert(child);
        }
    }

    /// Returns the entity's callbacks, for the caller to drop with no lock held.
    pub fn remove_entity(&mut self, entity: u32) -> Option<Links> {
        let links = self.links.remove(&entity)?;
        links.end_providers();
        if let Some(parent) = links.parent.and_then(|parent| self.links.get_mut(&parent)) {
            parent.children.remove(&entity);
        }
        for child in &links.children {
            self.links.entry(*child).or_default().parent = None;
        }
        Some(links)
    }

    /// Collects the providers on the chain, and returns the nearest combiner if there is any provider.
    #[inline]
    pub(super) fn gather(&self, entity: u32, providers: &mut Providers) -> Option<Combiner> {
        let mut combiner = None;
        for links in std::iter::successors(self.links.get(&entity), |links| self.links.get(&links.parent?)) {
            if !links.providers.is_empty() {
                providers.push(links.providers.clone());
            }
            combiner = combiner.or(links.combiner.as_ref());
        }
        combiner.or(self.combiner.as_ref()).filter(|_| !providers.is_empty()).cloned()
    }
}
