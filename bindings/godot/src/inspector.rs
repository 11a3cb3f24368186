//! `TallyInspector`.

use std::sync::Arc;

use godot::global::Error as Code;
use godot::prelude::*;
use tally::{Inspector, Look, RecentChange, Result, TextKind, View, ViewRow};

use crate::ffi::methods;
use crate::names::Name;
use crate::options::Options;
use crate::outcome::{code_only, remember};
use crate::session::Session;
use crate::text::{self, for_display};
use crate::values::{STORES, read_bool, read_float, read_narrow, read_scope, read_store};

/// All that a live view of a world draws and edits, as plain text and numbers.
///
/// Make one with `TallyWorld.open_inspector`. It records the world's changes until it is freed. The debugger tab uses
/// one, and so can a game's own debug screen.
#[derive(GodotClass, Clone)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallyInspector {
    inspector: Arc<Inspector>,
    session: Arc<Session>,
}

impl TallyInspector {
    pub fn open(session: Arc<Session>) -> Result<Gd<Self>> {
        Ok(Gd::from_object(Self { inspector: Arc::new(Inspector::new(session.world)?), session }))
    }
}

methods!(
    impl TallyInspector {
        /// The `rows`, the `recent` changes, the number of matches in each store as `totals`, and their `total`. The
        /// options are `store`, `search`, `limit` (for each store), `effective`, which runs providers, and the `time`
        /// that new changes are dated with.
        #[defaults(VarDictionary::new())]
        fn look(this: TallyInspector, options: AnyDictionary) -> Result<VarDictionary> {
            let options = Options::new(&options, &["store", "search", "limit", "effective", "time"])?;
            let look = Look {
                store: read_scope(&Name::from(options.text("store")?))?,
                search: &options.text("search")?,
                limit: options.get("limit", read_narrow)?.unwrap_or_default(),
                effective: options.get("effective", read_bool)?.unwrap_or_default(),
                time: options.get("time", read_float)?.unwrap_or_default(),
            };
            Ok(write_view(&this.inspector.look(&look)?))
        }

        /// Forgets the recent changes.
        fn clear(this: TallyInspector) -> Result<()> {
            this.inspector.clear_recent()
        }

        /// Writes a value from the text that a user typed. A refusal logs nothing: show
        /// `TallyWorld.get_last_error_message`.
        fn edit_value(this: TallyInspector, store: Name, entity: Name, id: Name, text: GString) -> Result<Code> {
            code_only(this.session.writing_all().and_then(|world| {
                world.edit_value(read_store(store.text()?)?, entity.text()?, id.text()?, &text::read(&text)?)
            }))
        }

        /// Makes a value untouched, unsets a flag, or removes an effect or a section. A refusal logs nothing.
        fn reset_value(this: TallyInspector, store: Name, entity: Name, id: Name) -> Result<Code> {
            let world = this.session.writing_all();
            code_only(world.and_then(|world| world.reset_value(read_store(store.text()?)?, entity.text()?, id.text()?)))
        }

        /// A few lines about one value: its bounds, modifiers or stacks. A failure is empty, and logs nothing.
        fn explain_value(this: TallyInspector, store: Name, entity: Name, id: Name) -> Result<GString> {
            let explain = || this.session.world.explain_value(read_store(store.text()?)?, entity.text()?, id.text()?);
            Ok(for_display(&explain().map_err(remember).unwrap_or_default()))
        }
    }
);

fn write_view(view: &View) -> VarDictionary {
    let mut totals = VarDictionary::new();
    for store in STORES {
        totals.set(store.to_string(), view.totals[store as usize].cast_signed());
    }
    vdict! {
        "rows" => &view.rows.iter().map(write_row).collect::<Array<_>>(),
        "totals" => &totals,
        "total" => view.totals[0].cast_signed(),
        "recent" => &view.recent.iter().map(write_change).collect::<Array<_>>(),
    }
}

fn write_row(row: &ViewRow) -> VarDictionary {
    let kind = match row.kind {
        TextKind::Bool => VariantType::BOOL,
        TextKind::Int => VariantType::INT,
        TextKind::Float => VariantType::FLOAT,
        TextKind::Text => VariantType::STRING,
    };
    vdict! {
        "store" => row.store.to_string(),
        "entity" => &for_display(&row.entity),
        "id" => &for_display(&row.id),
        "label" => &for_display(&row.label),
        "kind" => kind.ord(),
        "text" => &for_display(&row.text),
        "detail" => &for_display(&row.detail),
        "is_stored" => row.is_stored,
        "is_editable" => row.is_editable,
    }
}

fn write_change(change: &RecentChange) -> VarDictionary {
    vdict! {
        "store" => change.store.to_string(),
        "entity" => &for_display(&change.entity),
        "id" => &for_display(&change.id),
        "label" => &for_display(&change.label),
        "old" => &for_display(&change.old),
        "new" => &for_display(&change.new),
        "cause" => &for_display(&change.cause),
        "count" => change.count.cast_signed(),
        "time" => change.time,
    }
}
