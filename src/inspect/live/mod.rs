//! A live view of a running world: its rows, what changed lately, and edits from typed text.

mod edit;
mod explain;
mod recent;
mod rows;

use std::sync::Arc;

use parking_lot::Mutex;

use super::search::Search;
use crate::base::{Key, Result, Store, StoreSet};
use crate::world::World;
use recent::Recent;
pub use recent::RecentChange;
pub use rows::{TextKind, ViewRow};

const USUAL_LIMIT: usize = 200;

/// What a view asks for.
#[derive(Clone, Copy, Debug)]
pub struct Look<'a> {
    /// [`Store::World`] for all of them.
    pub store: Store,
    /// Each word must be in the entity or in the id, in any case.
    pub search: &'a str,
    /// The most rows of each store, and the most recent changes. 0 stands for 200.
    pub limit: usize,
    /// Whether attributes show their effective values, which runs the game's providers.
    pub effective: bool,
    /// On any clock. The changes since the last look are dated with it.
    pub time: f64,
}

impl Default for Look<'_> {
    fn default() -> Self {
        Self { store: Store::World, search: "", limit: 0, effective: false, time: 0.0 }
    }
}

/// All that a view draws. It replaces the one before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// By store, entity and id.
    pub rows: Vec<ViewRow>,
    /// The rows that match, shown or not, by the number of their store. That of [`Store::World`] is the sum.
    pub totals: [u64; Store::ALL.len()],
    /// Newest first.
    pub recent: Vec<RecentChange>,
}

/// Records a world's changes for as long as it lives.
pub struct Inspector {
    world: World,
    subscriptions: Vec<Key>,
    recent: Arc<Mutex<Recent>>,
}

impl Inspector {
    pub fn new(world: World) -> Result<Self> {
        let recent = Arc::new(Mutex::new(Recent::new(&world.contents()?)));
        let mut inspector = Self { world, subscriptions: Vec::new(), recent };
        for store in [Store::World, Store::Ledger, Store::Flags, Store::Attributes, Store::Effects] {
            let recent = inspector.recent.clone();
            let subscription = world.subscribe_internally(store, move |changes| recent.lock().record(changes))?;
            inspector.subscriptions.push(subscription);
        }
        Ok(inspector)
    }

    /// It works on a clone of the state, so the game's threads do not wait for it.
    pub fn look(&self, look: &Look) -> Result<View> {
        let (contents, stores, search) = (self.world.contents()?, StoreSet::from(look.store), Search::new(look.search));
        let limit = if look.limit == 0 { USUAL_LIMIT } else { look.limit };
        let mut view = View::default();
        for store in Store::ALL.into_iter().filter(|&store| stores.contains(store)) {
            let (rows, total) = rows::Query { contents: &contents, search: &search, limit }.rows(store);
            view.rows.extend(rows);
            view.totals[store as usize] = total;
        }
        view.totals[Store::World as usize] = view.totals.iter().sum();
        view.recent = self.recent.lock().look(&contents, look.time, stores, &search, limit);
        for row in view.rows.iter_mut().filter(|row| look.effective && row.store == Store::Attributes) {
            row.detail = explain::effective(self.world, &row.entity, &row.id);
        }
        Ok(view)
    }

    pub fn clear_recent(&self) -> Result<()> {
        let fresh = Recent::new(&self.world.contents()?);
        *self.recent.lock() = fresh;
        Ok(())
    }
}

impl Drop for Inspector {
    fn drop(&mut self) {
        // This fails only if the world is gone, and the subscriptions with it.
        self.subscriptions.iter().for_each(|&subscription| _ = self.world.unsubscribe(subscription));
    }
}
