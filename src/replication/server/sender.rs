//! One feed: what its client has been told, and what it has yet to acknowledge.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use smol_str::SmolStr;
use xxhash_rust::xxh3::xxh3_64;

use super::Scope;
use super::backlog::{Backlog, SentNames};
use super::shown::Shown;
use super::view::View;
use super::write;
use crate::base::limits::FEED_BACKLOG;
use crate::base::{Key, Result, Store, error};
use crate::replication::envelope::{Answer, Basis, Head};
use crate::replication::place::{self, CLOCK, KEPT_ASIDE, NAMED, PHASE, Place, SHEETS, Table, VISIBILITY, WHOLE};
use crate::state::Contents;
use crate::stores::KEPT;

/// The memory that a list of news takes besides its places, counted in places.
const LIST_COST: usize = 8;

#[derive(Default)]
pub(crate) struct Sender {
    /// Random, so that a server that has restarted is another feed.
    id: u64,
    view: Arc<View>,
    /// What has happened since the last message. `None` if the next must start again from the whole view.
    news: Option<News>,
    backlog: Backlog,
    sent_names: SentNames,
    /// The effects' clock and the digest of what is kept aside, as they were last sent.
    clock: u64,
    kept_digest: u64,
    tick: u64,
    acknowledged: u64,
    /// The latest tick that the client has, or is sure to get.
    base: u64,
    /// The tick at which it last started again. Until the client has that one or a later, messages are whole.
    start: u64,
}

#[derive(Default)]
struct News {
    /// From the record. Other feeds share them.
    lists: Vec<Arc<[Place]>>,
    /// From changes to the view.
    own: Vec<Place>,
    size: usize,
}

/// A message, or what it takes to write a whole one with no lock held.
pub(crate) enum Draft {
    Written(Result<Vec<u8>>),
    Whole(Box<WholeDraft>),
}

pub(crate) struct WholeDraft {
    head: Head,
    contents: Contents,
    view: Arc<View>,
}

impl Draft {
    pub fn finish(self) -> Result<Vec<u8>> {
        match self {
            Self::Written(message) => message,
            Self::Whole(draft) => {
                let shown = Shown { contents: &draft.contents, view: &draft.view };
                let places = shown.everything();
                write::message(draft.head, shown, &places, !place::within(&places, Table::Bearers).is_empty())
            }
        }
    }
}

/// The view.
impl Sender {
    pub fn set_visible(&mut self, contents: &Contents, scope: Scope, is_shown: bool) -> Result<()> {
        let view = Arc::make_mut(&mut self.view);
        let starts_again = match scope {
            Scope::Store(store) => view.set_store(store, is_shown),
            Scope::AllIds => view.set_all_ids(is_shown),
            Scope::Prefix(prefix) => view.set_prefix(prefix, is_shown)?,
            Scope::Entity(entity) => {
                let entities = &contents.state.entities;
                let name = entities.name_for_write(entity)?;
                if view.set_entity(&name, is_shown)? {
                    self.recheck_entity(contents, &name);
                }
                false
            }
            Scope::AllEntities => {
                let is_flipped = std::mem::replace(&mut view.hides_entities, !is_shown) == is_shown;
                std::mem::take(&mut view.exceptions).iter().for_each(|name| self.recheck_entity(contents, name));
                is_flipped
            }
        };
        self.news.take_if(|_| starts_again);
        Ok(())
    }

    fn recheck_entity(&mut self, Contents { state, .. }: &Contents, name: &SmolStr) {
        let entity = state.entities.by_name(name).map(|own| place::place(Table::Entities, own.index(), VISIBILITY));
        let bearer =
            state.effects.bearers().by_name(name).map(|own| place::place(Table::Bearers, own.index(), VISIBILITY));
        let places = [entity, bearer, Some(KEPT_ASIDE)];
        if let Some(news) = self.news_with_room(places.len()) {
            news.own.extend(places.iter().flatten());
        }
    }
}

/// Messages and answers.
impl Sender {
    pub(super) fn new(key: Key) -> Self {
        Self { id: RandomState::new().hash_one(key), ..Self::default() }
    }

    /// `None` stands for more places than can be listed.
    pub(super) fn add_news(&mut self, places: Option<Arc<[Place]>>) {
        match places {
            Some(places) if places.is_empty() => {}
            Some(places) => {
                if let Some(news) = self.news_with_room(places.len() + LIST_COST) {
                    news.lists.push(places);
                }
            }
            None => self.news = None,
        }
    }

    /// Counts `size` more places in the news. If that makes too many, it drops the news, so that the feed starts again.
    fn news_with_room(&mut self, size: usize) -> Option<&mut News> {
        self.news.take_if(|news| news.size + size > FEED_BACKLOG);
        let news = self.news.as_mut()?;
        news.size += size;
        Some(news)
    }

    /// `None` if the client has everything. The record's news must have been shared just before.
    pub fn next(&mut self, contents: &Contents) -> Option<Draft> {
        let view = self.view.clone();
        let shown = Shown { contents, view: &view };
        match self.news.replace(News::default()).filter(|_| self.backlog.places().len() < FEED_BACKLOG) {
            Some(news) => self.add_to_backlog(shown, news),
            None => self.start_again(shown),
        }
        let basis = match self.base {
            base if base < self.start => Basis::None,
            base if base == self.tick => return None,
            base if base == self.acknowledged => Basis::Acknowledged,
            _ => Basis::Delivered,
        };
        let head = Head { basis, feed: self.id, tick: self.tick, base: self.base };
        Some(match basis {
            Basis::None => Draft::Whole(Box::new(WholeDraft { head, contents: contents.clone(), view })),
            _ => Draft::Written(write::message(head, shown, self.backlog.places(), self.sent_names.has_bearers())),
        })
    }

    pub fn acknowledge(&mut self, answer: &Answer) -> Result<()> {
        if answer.feed != self.id {
            return Err(error!(BadMessage, "the answer is for another feed"));
        }
        if answer.tick > self.tick {
            return Err(error!(BadMessage, "the answer is to a message that this feed has not sent"));
        }
        if answer.wants_whole {
            self.news.take_if(|_| answer.tick >= self.start);
        } else {
            self.acknowledged = self.acknowledged.max(answer.tick);
            self.move_base(answer.tick);
        }
        Ok(())
    }

    pub fn mark_delivered(&mut self) {
        self.move_base(self.tick);
    }

    fn move_base(&mut self, tick: u64) {
        if tick > self.base {
            self.base = tick;
            self.backlog.drop_until(tick);
        }
    }

    fn start_again(&mut self, shown: Shown) {
        self.tick += 1;
        (self.start, self.backlog, self.sent_names) = (self.tick, Backlog::default(), SentNames::default());
        (self.clock, self.kept_digest) = (shown.contents.state.effects.now, xxh3_64(&shown.kept_aside()));
        let everything = shown.everything();
        for table in NAMED {
            place::within(&everything, table)
                .iter()
                .for_each(|&own| _ = self.sent_names.set(table, place::index_of(own), true));
        }
    }

    /// Adds what is in view to the backlog, under a new tick.
    fn add_to_backlog(&mut self, shown: Shown, News { lists, mut own, .. }: News) {
        let places = match &lists[..] {
            [only] if own.is_empty() => only,
            _ => {
                lists.iter().for_each(|list| own.extend_from_slice(list));
                place::put_in_order(&mut own);
                &own[..]
            }
        };
        let mut due = Vec::with_capacity(places.len());
        place::by_item(places).for_each(|parts| self.pick_due(shown, parts, &mut due));
        let now = shown.contents.state.effects.now;
        if std::mem::replace(&mut self.clock, now) != now && self.sent_names.has_bearers() {
            due.insert(due.partition_point(|&other| other < CLOCK), CLOCK);
        }
        if !due.is_empty() {
            self.tick += 1;
            self.backlog.add(due, self.tick);
        }
    }

    /// Picks what the client must hear of, among the touched parts of one item.
    fn pick_due(&mut self, shown: Shown, parts: &[Place], due: &mut Vec<Place>) {
        let (table, index) = (place::table_of(parts[0]), place::index_of(parts[0]));
        let is_due = |own: &Place| match (table, place::value_of(*own)) {
            (Table::Definitions, _) => shown.has_definition(place::store_of(*own), index),
            (Table::Counters, _) => shown.has_definition(Store::Consumption, index),
            (Table::Globals, _) => *own == PHASE && shown.view.shows_store(Store::Consumption),
            (_, None) => place::part_of(*own) == WHOLE,
            (Table::Entities, Some((row, column))) => column & KEPT != 0 || shown.has_definition(SHEETS[row], column),
            (Table::Bearers, Some((_, effect))) => shown.has_definition(Store::Effects, effect),
            _ => true,
        };
        if parts[0] == KEPT_ASIDE {
            let digest = xxh3_64(&shown.kept_aside());
            return due.extend((std::mem::replace(&mut self.kept_digest, digest) != digest).then_some(KEPT_ASIDE));
        }
        let (start, whole) = (due.len(), place::place(table, index, WHOLE));
        let has_only_gained = table == Table::Entities && place::value_of(parts[0]).is_some();
        if !(has_only_gained && self.sent_names.has(table, index)) && NAMED.contains(&table) {
            let is_visible = shown.visible_name(table, index).is_some();
            if self.sent_names.set(table, index, is_visible) != is_visible {
                return due.push(whole);
            }
            if !is_visible {
                return;
            }
        }
        due.extend(parts.iter().copied().filter(is_due));
        // A kept value has no definition to be listed under, so it travels with its whole entity.
        if due[start..].iter().any(|&own| place::value_of(own).is_some_and(|(_, column)| column & KEPT != 0)) {
            due.truncate(start);
            due.push(whole);
        }
    }
}
