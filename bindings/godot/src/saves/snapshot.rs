//! `TallySnapshot`.

use tally::{Difference, Snapshot};

use crate::convert::arguments::arguments;
use crate::convert::files;
use crate::prelude::*;

/// A world's state at one moment. It costs only the memory of what is written after it.
///
/// Make one with `TallyWorld.snapshot`, and return to it with `TallyWorld.rollback`. Another thread can save it
/// while play goes on.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallySnapshot {
    state: State,
}
holder!(TallySnapshot.state: Mutex<Snapshot>);

pub type State = Arc<Mutex<Snapshot>>;

described!(difference: Difference =>
    store,
    entity = text::write_name(&difference.entity)?,
    id = text::write_name(&difference.id)?,
    field,
    old_value = difference.old,
    new_value = difference.new,
    text = difference.to_string(),
);

methods!(
    impl TallySnapshot {
        /// The save that the world would have given when the snapshot was taken.
        fn save_to_string(state: State) -> Result<GString> {
            Ok(copy(&state).save()?.as_str().into())
        }

        /// That save in the compact form.
        fn save_compact(state: State) -> Result<PackedByteArray> {
            Ok(copy(&state).save_compact()?.as_slice().into())
        }

        /// Writes that save as `TallyWorld.save_to_file` does. If a later save of this run is in the file already, it
        /// stays, and the result is `ERR_ALREADY_EXISTS`.
        fn save_to_file(state: State, path: GString) -> Result<()> {
            copy(&state).save_file(files::for_writing(&path)?)
        }

        /// What `TallyWorld.get_state_hash` gave when the snapshot was taken.
        fn get_state_hash(state: State) -> Result<i64> {
            Ok(copy(&state).state_hash())
        }

        /// What differs in a later snapshot, of any world: all, or the first `limit`. Each difference is a dictionary
        /// of `store`, `entity`, `id`, `field`, `old_value`, `new_value`, and a line of `text`. The side that lacks the
        /// value has `null`.
        #[defaults(0)]
        fn diff(state: State, later: State, limit: usize) -> Result<Array<VarDictionary>> {
            describe_all(&copy(&state).diff(&copy(&later), limit).differences)
        }

        /// How many differences `diff` would list with no limit.
        fn count_differences(state: State, later: State) -> Result<i64> {
            Ok(copy(&state).diff(&copy(&later), 1).total.cast_signed())
        }
    }
);

impl TallySnapshot {
    pub fn new(snapshot: Snapshot) -> Gd<Self> {
        Gd::from_object(Self { state: Arc::new(Mutex::new(snapshot)) })
    }
}

arguments! { State: Option<Gd<TallySnapshot>> => state_of; }

fn state_of(snapshot: Option<Gd<TallySnapshot>>) -> Result<State> {
    snapshot.map(|snapshot| snapshot.bind().state.clone()).ok_or_else(|| invalid("the snapshot is null"))
}

/// It shares its memory, and lets a capture go on while another thread saves.
fn copy(state: &State) -> Snapshot {
    state.lock().clone()
}
