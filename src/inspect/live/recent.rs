//! What changed lately, in so few lines that a value which ticks leaves room for the others.

use std::cmp::Reverse;

use foldhash::HashMap;
use smol_str::SmolStr;

use crate::base::{Cause, Order, Store, StoreSet, Value};
use crate::events::Change;
use crate::inspect::search::Search;
use crate::inspect::text::{brief, brief_payload, label};
use crate::state::{Contents, Section};
use crate::storage::{Item, NameTable};

/// Counted over all entities, so that a value that changes for a whole crowd does not push out the others.
const LINES_PER_ID: usize = 10;
/// Once twice this many ids have lines, only this many are kept: those that changed last.
const KEPT_IDS: usize = 512;

/// The latest change of one value for one cause. A load, rollback or reset has no id.
#[derive(Clone, Debug, PartialEq)]
pub struct RecentChange {
    pub store: Store,
    pub entity: SmolStr,
    pub id: SmolStr,
    /// The entity and the id, for display.
    pub label: String,
    pub old: String,
    pub new: String,
    /// Empty in a store that has no events.
    pub cause: String,
    /// How many such changes the line stands for.
    pub count: u64,
    /// That of the first look after the change.
    pub time: f64,
}

struct Line {
    entity: SmolStr,
    cause: Option<Cause>,
    values: [Value; 2],
    count: u64,
    serial: u64,
    time: Option<f64>,
}

pub(super) struct Recent {
    /// For each id, oldest first.
    lines: HashMap<(Store, SmolStr), Vec<Line>>,
    serial: u64,
    /// The stores that have no events, as the last look found them.
    rates: Vec<i64>,
    sections: NameTable<Section>,
}

fn rates(contents: &Contents) -> Vec<i64> {
    contents.definitions.resources.ids.iter().map(|id| contents.state.counters.get(id.index()).rate()).collect()
}

impl Recent {
    pub fn new(contents: &Contents) -> Self {
        Self { lines: HashMap::default(), serial: 0, rates: rates(contents), sections: contents.state.sections.clone() }
    }

    /// Runs in the game's writes, so it makes no text.
    pub fn record(&mut self, changes: &[Change]) {
        for Change { store, cause, entity, id, old, new } in changes {
            self.add(*store, &entity.name, &id.name, Some(*cause), [old.clone(), new.clone()]);
        }
    }

    pub fn look(
        &mut self,
        contents: &Contents,
        time: f64,
        stores: StoreSet,
        search: &Search,
        limit: usize,
    ) -> Vec<RecentChange> {
        self.compare_rates(contents);
        self.compare_sections(&contents.state.sections);
        self.lines.values_mut().flatten().for_each(|line| _ = line.time.get_or_insert(time));

        let all = self.lines.iter().flat_map(|((store, id), lines)| lines.iter().map(move |line| (*store, id, line)));
        // A load may be why any value differs, so no search hides it.
        let mut wanted = Vec::from_iter(all.filter(|&(store, id, line)| {
            (store == Store::World || stores.contains(store)) && (id.is_empty() || search.matches(&line.entity, id))
        }));
        wanted.order_by_key(|(.., line)| Reverse(line.serial));
        wanted.into_iter().take(limit).map(|(store, id, line)| line.describe(store, id)).collect()
    }

    fn compare_rates(&mut self, contents: &Contents) {
        let before = std::mem::replace(&mut self.rates, rates(contents));
        for (id, old) in contents.definitions.resources.ids.iter().zip(before.into_iter().chain(std::iter::repeat(0))) {
            let new = self.rates[id.index() as usize];
            if old != new {
                self.add(Store::Consumption, &SmolStr::default(), &id.value.id, None, [old.into(), new.into()]);
            }
        }
    }

    fn compare_sections(&mut self, now: &NameTable<Section>) {
        let before = std::mem::replace(&mut self.sections, now.clone());
        let mut names = Vec::from_iter(before.unshared_with(now).flatten().flatten().map(|section| &section.name));
        names.order_by(Ord::cmp);
        names.dedup();
        for name in names {
            let sides = [&before, now].map(|sections| sections.by_name(name));
            let [old, new] = sides.map(|side| side.map(|section| section.value.words));
            if old != new {
                let shown = |section: &Item<Section>| brief_payload(&section.value.payload).as_str().into();
                self.add(
                    Store::Sections,
                    &SmolStr::default(),
                    name,
                    None,
                    sides.map(|side| side.map_or(Value::None, shown)),
                );
            }
        }
    }

    fn add(&mut self, store: Store, entity: &SmolStr, id: &SmolStr, cause: Option<Cause>, values: [Value; 2]) {
        if self.lines.len() >= 2 * KEPT_IDS {
            self.forget_oldest();
        }
        self.serial += 1;
        let lines = self.lines.entry((store, id.clone())).or_default();
        let earlier = lines.iter().position(|line| line.cause == cause && line.entity == *entity);
        let count = earlier.map_or(0, |at| lines.remove(at).count) + 1;
        if lines.len() == LINES_PER_ID {
            lines.remove(0);
        }
        lines.push(Line { entity: entity.clone(), cause, values, count, serial: self.serial, time: None });
    }

    fn forget_oldest(&mut self) {
        let latest = |lines: &[Line]| lines.last().map_or(0, |line| line.serial);
        let mut serials = Vec::from_iter(self.lines.values().map(|lines| latest(lines)));
        serials.sort_unstable();
        let newest_forgotten = serials[serials.len() - KEPT_IDS - 1];
        self.lines.retain(|_, lines| latest(lines) > newest_forgotten);
    }
}

impl Line {
    fn describe(&self, store: Store, id: &SmolStr) -> RecentChange {
        let [old, new] = self.values.each_ref().map(|value| match value {
            _ if id.is_empty() => String::new(),
            // A payload may be huge, so its line holds only what is shown.
            Value::Text(shown) if store == Store::Sections => shown.to_string(),
            value => brief(value),
        });
        RecentChange {
            store,
            entity: self.entity.clone(),
            id: id.clone(),
            label: if id.is_empty() { format!("({store} replaced)") } else { label(&self.entity, id) },
            old,
            new,
            cause: self.cause.map(|cause| format!("{cause:?}").to_ascii_lowercase()).unwrap_or_default(),
            count: self.count,
            time: self.time.unwrap_or_default(),
        }
    }
}
