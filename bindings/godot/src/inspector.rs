//! `TallyInspector`.

use tally::{Inspector, Look, RecentChange, TextKind, View, ViewRow};

use crate::convert::outcome::{code_only, remember};
use crate::convert::text::for_display;
use crate::convert::values::{STORES, read_scope, read_store};
use crate::prelude::*;

/// All that a live view of a world draws and edits, as plain text and numbers.
///
/// Make one with `TallyWorld.open_inspector`. It records the world's changes until it is freed. The debugger tab uses
/// one, and so can a game's own debug screen.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallyInspector {
    open: Arc<OpenInspector>,
}
holder!(TallyInspector.open: OpenInspector);

pub struct OpenInspector {
    inspector: Inspector,
    session: Arc<Session>,
}

impl TallyInspector {
    pub fn open(session: Arc<Session>) -> Result<Gd<Self>> {
        Ok(Gd::from_object(Self {
            open: Arc::new(OpenInspector { inspector: Inspector::new(session.world)?, session }),
        }))
    }
}

methods!(
    impl TallyInspector {
        /// The `rows`, the `recent` changes, the number of matches in each store as `totals`, and their `total`. The
        /// options are `store`, `search`, `limit` (for each store), `effective`, which runs providers, and the `time`
        /// that new changes are dated with.
        #[defaults(VarDictionary::new())]
        fn look(this: Arc<OpenInspector>, options: AnyDictionary) -> Result<VarDictionary> {
            let options = Options::new(&options, &["store", "search", "limit", "effective", "time"])?;
            let look = Look {
                store: read_scope(&options.or_default::<SmolStr>("store")?)?,
                search: &options.or_default::<SmolStr>("search")?,
                limit: options.or_default("limit")?,
                effective: options.or_default("effective")?,
                time: options.or_default("time")?,
            };
            this.inspector.look(&look)?.describe()
        }

        /// Forgets the recent changes.
        fn clear(this: Arc<OpenInspector>) -> Result<()> {
            this.inspector.clear_recent()
        }

        /// Writes a value from the text that a user typed. A refusal logs nothing: show
        /// `TallyWorld.get_last_error_message`.
        fn edit_value(this: Arc<OpenInspector>, store: Name, entity: Name, id: Name, text: SmolStr) -> Result<Code> {
            let world = this.session.writing_all()?;
            code_only(read_store(&store).and_then(|store| world.edit_value(store, &entity, &id, &text)))
        }

        /// Resets a value, unsets a flag, or removes an effect or a section. A refusal logs nothing.
        fn reset_value(this: Arc<OpenInspector>, store: Name, entity: Name, id: Name) -> Result<Code> {
            let world = this.session.writing_all()?;
            code_only(read_store(&store).and_then(|store| world.reset_value(store, &entity, &id)))
        }

        /// A few lines about one value: its bounds, modifiers or stacks. A failure is empty, and logs nothing.
        fn explain_value(this: Arc<OpenInspector>, store: Name, entity: Name, id: Name) -> Result<GString> {
            let explained = read_store(&store).and_then(|store| this.session.world.explain_value(store, &entity, &id));
            Ok(for_display(&explained.map_err(remember).unwrap_or_default()))
        }
    }
);

described!(view: View => rows, totals = by_store(view), total = view.totals[0], recent);
described!(row: ViewRow =>
    store, entity = row.entity.as_str(), id = row.id.as_str(), label, kind = type_of(row.kind).ord(), text, detail,
    is_stored, is_editable,
);
described!(change: RecentChange =>
    store, entity = change.entity.as_str(), id = change.id.as_str(), label, old, new, cause, count, time,
);

fn by_store(view: &View) -> VarDictionary {
    let mut totals = VarDictionary::new();
    STORES.into_iter().for_each(|store| totals.set(store.to_string(), view.totals[store as usize].cast_signed()));
    totals
}

fn type_of(kind: TextKind) -> VariantType {
    match kind {
        TextKind::Bool => VariantType::BOOL,
        TextKind::Int => VariantType::INT,
        TextKind::Float => VariantType::FLOAT,
        TextKind::Text => VariantType::STRING,
    }
}
