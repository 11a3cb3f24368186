//! The ledger's and the attributes' part of a save: renames, bounds, and keeping aside what is not registered.

use std::marker::PhantomData;

use foldhash::HashMap;
use smol_str::SmolStr;
use triomphe::Arc;

use super::dirtiness::ADJUSTED;
use super::{Contents, Document, IdFilter, Journal, Load, LoadMode, NoteKind, Origin, Part, SavedSheet, State, hash};
use crate::base::{Key, Order, Result, Store};
use crate::storage::{Cell, Item, Row};
use crate::stores::{AttributeDefinition, Entity, KEPT, KeptEntry, Number, QuantityDefinition, Sheet};

pub(super) struct SheetPart<D>(pub PhantomData<fn() -> D>);

/// Where the values of one saved id go.
struct Place<'a, D> {
    column: u32,
    /// 0 for a current id, and more for a former one.
    rank: u32,
    /// `None` if they are kept aside.
    definition: Option<&'a D>,
}

/// The start of a name, as a number that sorts as the name does. Comparing those spares a sort most visits to the text.
fn leading_bytes(name: &str) -> u128 {
    let (mut bytes, length) = ([0; 16], name.len().min(16));
    bytes[..length].copy_from_slice(&name.as_bytes()[..length]);
    u128::from_be_bytes(bytes)
}

impl Contents {
    /// A column's folded id, and the digest of that.
    pub(super) fn id_of<D: Sheet>(&self, column: u32) -> (&SmolStr, u64) {
        fn of<T>(item: &Item<T>) -> (&SmolStr, u64) {
            (&item.name, item.digest)
        }
        match column & KEPT {
            0 => of(&D::catalog(&self.definitions).ids[column]),
            _ => of(&self.state.kept_ids[D::ROW][column & !KEPT]),
        }
    }

    fn hash_row<D: Sheet>(&self, entity: &Item<Entity>) -> u64 {
        let seed = |column| hash::seed(D::STORE, self.id_of::<D>(column).1);
        hash::total(
            entity.value.rows[D::ROW].cells().map(|cell| hash::cell(seed(cell.column), entity.digest, cell.bits)),
        )
    }
}

impl<D: Sheet> Part for SheetPart<D> {
    fn store(&self) -> Store {
        D::STORE
    }

    /// A page of entities remembers one sum, so the first sheet answers for both.
    fn hash(&self, contents: &Contents) -> u64 {
        let both = |entity: &_| {
            contents
                .hash_row::<QuantityDefinition>(entity)
                .wrapping_add(contents.hash_row::<AttributeDefinition>(entity))
        };
        if D::ROW == 0 { contents.state.entities.sum(both) } else { 0 }
    }

    fn save(&self, contents: &Contents, document: &mut Document) {
        let rows = contents.state.entities.iter().map(|entity| (&entity.name, &entity.value.rows[D::ROW]));
        let rows = rows.filter(|(_, row)| !row.is_empty()).map(|(name, row)| (leading_bytes(name), name, row));
        let mut rows = Vec::from_iter(rows);
        rows.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| a.1.cmp(b.1)));

        // Neighbours mostly have the same columns, so each pass does its work only where those change.
        let (mut positions, mut columns, mut count) = (HashMap::default(), Vec::new(), 0);
        let mut changes = Vec::with_capacity(rows.len());
        for (.., row) in &rows {
            let is_changed = update_columns(&mut columns, row);
            changes.push(is_changed);
            if is_changed {
                positions.extend(columns.iter().map(|&column| (column, 0)));
            }
            count += columns.len();
        }
        let mut saved = SavedSheet {
            cells: Vec::with_capacity(count),
            entities: Vec::with_capacity(rows.len()),
            ..SavedSheet::default()
        };
        let mut ids: Vec<_> = positions.iter_mut().map(|(&column, at)| (contents.id_of::<D>(column).0, at)).collect();
        ids.order_by_key(|&(id, _)| id);
        for (position, (id, at)) in (0..).zip(ids) {
            *at = position;
            saved.ids.push(id.clone());
        }
        let (mut order, mut values) = (Vec::new(), Vec::new());
        for (&(_, name, row), is_changed) in rows.iter().zip(changes) {
            if is_changed {
                order.clear();
                order.extend(row.columns().map(|column| positions[&column]).zip(0_usize..));
                order.sort_unstable();
            }
            values.clear();
            row.cells().for_each(|cell| values.push(cell.bits));
            saved.cells.extend(order.iter().map(|&(column, at)| Cell { column, bits: values[at] }));
            saved.entities.push((name.clone(), saved.cells.len()));
        }
        saved.reused = contents.definitions.entity_renames.reused(rows.iter().map(|&(_, name, _)| name));
        document.sheets[D::ROW] = saved;
    }

    /// Where several entries lead to one cell, the current id wins, then the current name, and the rest are superseded.
    fn prepare(&self, load: &mut Load) -> Result<()> {
        let (saved, definitions) = (&load.document.sheets[D::ROW], &load.base.definitions);
        let State { entities, kept_ids, .. } = &mut load.incoming;
        let (kept_ids, catalog) = (&mut kept_ids[D::ROW], D::catalog(definitions));
        if load.mode == LoadMode::Merge {
            kept_ids.clone_from(&load.base.state.kept_ids[D::ROW]);
        }
        let place = |id: &SmolStr| {
            Ok(match catalog.claim(id) {
                Some(claim) => {
                    Place { column: claim.index, rank: claim.rank, definition: Some(&catalog.ids[claim.index].value) }
                }
                None => Place { column: kept_ids.intern(id)? | KEPT, rank: 0, definition: None },
            })
        };
        let places = saved.ids.iter().map(place).collect::<Result<Vec<_>>>()?;

        let mut current = definitions.entity_renames.resolver(&saved.reused);
        let mut owners = Vec::with_capacity(saved.entities.len());
        for (position, (name, _)) in saved.entities.iter().enumerate() {
            let (current, age) = current(name);
            owners.push((entities.intern(current)?, age, name, position));
        }
        owners.sort_unstable();

        let (mut candidates, mut cells, mut sorted_for) = (Vec::new(), Vec::<Cell>::new(), &[][..]);
        for names in owners.chunk_by(|a, b| a.0 == b.0) {
            // Neighbouring entities mostly have the same columns, and can then share one sorted order.
            let first = saved.row(names[0].3).1;
            let is_alike =
                |other: &[Cell]| first.iter().map(|cell| cell.column).eq(other.iter().map(|cell| cell.column));
            if names.len() > 1 || !is_alike(sorted_for) {
                candidates.clear();
                for (order, &(.., position)) in names.iter().enumerate() {
                    let precedence = |cell: &Cell| places[cell.column as usize].precedence(order);
                    candidates.extend(saved.row(position).1.iter().map(precedence).zip(0_usize..));
                }
                candidates.order_by(Ord::cmp);
                sorted_for = if names.len() == 1 { first } else { &[] };
            }
            let (entity, mut is_adjusted) = (&mut entities[names[0].0], false);
            cells.clear();
            for &(precedence, at) in &candidates {
                let order = precedence as u32 as usize;
                let (_, age, saved_name, position) = names[order];
                let Cell { column: id, bits } = if order == 0 { first[at] } else { saved.row(position).1[at] };
                let (Place { column, rank, definition }, id) = (&places[id as usize], &saved.ids[id as usize]);
                let former_name = if age > 0 { Some(saved_name) } else { (*rank > 0).then_some(id) };
                let is_free = cells.last().is_none_or(|last| last.column != *column);
                is_adjusted |= former_name.is_some();
                if is_free && definition.is_none() {
                    load.reporter.note(NoteKind::KeptAside, D::STORE, id);
                    Arc::make_mut(&mut kept_ids[column & !KEPT].value).push(entity.name.clone());
                    cells.push(Cell { column: *column, bits });
                } else if load.reporter.placed(D::STORE, is_free, former_name) {
                    if age > 0 && *rank > 0 {
                        load.reporter.mention(NoteKind::Renamed, D::STORE, id);
                    }
                    let clamped = definition.map_or(bits, |definition| clamped_bits(definition, bits));
                    if clamped != bits {
                        load.reporter.note(NoteKind::Clamped, D::STORE, id);
                        is_adjusted = true;
                    }
                    cells.push(Cell { column: *column, bits: clamped });
                } else {
                    load.superseded.push(superseded::<D>(saved_name, id, bits));
                }
            }
            entity.value.rows[D::ROW] = Row::new(&cells);
            if is_adjusted && D::STORE == Store::Attributes {
                (entity.value.revision, load.has_adjusted_bases) = (ADJUSTED, true);
            }
        }
        // A merge may name the entities that an earlier load did.
        for place in places.iter().filter(|place| place.definition.is_none() && load.mode == LoadMode::Merge) {
            let holders = Arc::make_mut(&mut kept_ids[place.column & !KEPT].value);
            holders.order_by(Ord::cmp);
            holders.dedup();
        }
        Ok(())
    }

    fn install(&self, load: &mut Load, next: &mut State) -> Result<()> {
        std::mem::swap(&mut next.kept_ids[D::ROW], &mut load.incoming.kept_ids[D::ROW]);
        Ok(())
    }

    fn adopt(&self, journal: &mut Journal) -> Result<()> {
        let claims =
            journal.state.kept_ids[D::ROW].iter().filter_map(|id| D::catalog(&journal.definitions).claim(&id.name));
        let columns: Vec<_> = claims.map(|claim| claim.index).collect();
        journal.adopt_columns::<D>(&columns)
    }

    fn kept(&self, contents: &Contents, is_wanted: IdFilter) -> Vec<KeptEntry> {
        let mut entries = Vec::new();
        for id in contents.state.kept_ids[D::ROW].iter().filter(|id| is_wanted(&id.name)) {
            for (entity, bits) in contents.kept_cells::<D>(id.index()) {
                entries.push(superseded::<D>(&contents.state.entities[entity].name, &id.name, bits).unregistered());
            }
        }
        entries
    }

    fn purge(&self, journal: &mut Journal, is_wanted: IdFilter) {
        let ids = journal.state.kept_ids[D::ROW].iter().filter(|id| is_wanted(&id.name));
        let ids: Vec<_> = ids.map(Item::index).collect();
        for &id in &ids {
            for (entity, _) in journal.kept_cells::<D>(id) {
                journal.put::<D>(entity, id | KEPT, None, Origin::Purge);
            }
        }
        journal.forget_kept_ids(D::ROW, &ids);
    }
}

impl<D> Place<'_, D> {
    /// Sorts by column, then by rank, then by `order`, which is its low 32 bits.
    fn precedence(&self, order: usize) -> u128 {
        u128::from(self.column) << 64 | u128::from(self.rank) << 32 | order as u128
    }
}

/// Makes `columns` those of the row, and says whether they were others.
fn update_columns(columns: &mut Vec<u32>, row: &Row) -> bool {
    let same = row.columns().fold(0, |at, column| if columns.get(at) == Some(&column) { at + 1 } else { usize::MAX });
    if same != columns.len() {
        columns.clear();
        columns.extend(row.columns());
        return true;
    }
    false
}

fn superseded<D: Sheet>(entity: &SmolStr, id: &SmolStr, bits: u64) -> KeptEntry {
    KeptEntry::displaced(D::STORE, entity.clone(), id.clone(), D::Number::from_bits(bits).into(), None)
}

fn clamped_bits<D: Sheet>(definition: &D, bits: u64) -> u64 {
    definition.clamp(D::Number::from_bits(bits)).to_bits()
}

impl Journal {
    /// Registers a quantity or an attribute, and brings back the kept values that it claims.
    pub fn define_column<D: Sheet>(&mut self, definition: D) -> Result<Key> {
        let column = self.define(|all| definition.register(all))?;
        self.adopt_columns::<D>(&[column])?;
        Ok(D::catalog(&self.definitions).ids[column].key)
    }

    /// Places the kept values of these columns as a load would have.
    fn adopt_columns<D: Sheet>(&mut self, columns: &[u32]) -> Result<()> {
        let (mut adopted, mut displaced) = (Vec::new(), Vec::new());
        for &column in columns {
            let ids = D::catalog(&self.definitions).claimed_ids(column).enumerate();
            let kept =
                |(rank, id): (usize, SmolStr)| Some((rank, self.state.kept_ids[D::ROW].by_name(id.as_str())?.index()));
            for (rank, id) in Vec::from_iter(ids.filter_map(kept)) {
                for (entity, bits) in self.kept_cells::<D>(id) {
                    let is_free = self.state.entities[entity].value.rows[D::ROW].get(column).is_none();
                    let clamped = clamped_bits(&D::catalog(&self.definitions).ids[column].value, bits);
                    let origin = Origin::Adoption { is_adjusted: !is_free || rank > 0 || clamped != bits };
                    self.put::<D>(entity, id | KEPT, None, origin);
                    if is_free {
                        self.put::<D>(entity, column, Some(clamped), origin);
                    } else {
                        let names = (&self.state.entities[entity].name, &self.state.kept_ids[D::ROW][id].name);
                        displaced.push(superseded::<D>(names.0, names.1, bits));
                    }
                }
                adopted.push(id);
            }
        }
        self.forget_kept_ids(D::ROW, &adopted);
        self.displace(displaced)
    }
}

impl Contents {
    /// The entities that still have a value of a kept id, with that value.
    fn kept_cells<D: Sheet>(&self, id: u32) -> Vec<(u32, u64)> {
        let holders =
            self.state.kept_ids[D::ROW][id].value.iter().filter_map(|name| self.state.entities.by_name(name.as_str()));
        holders.filter_map(|entity| Some((entity.index(), entity.value.rows[D::ROW].get(id | KEPT)?))).collect()
    }
}
