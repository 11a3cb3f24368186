//! What every layer uses: errors, keys, values, names, limits and handles.

pub(crate) mod callback;
pub(crate) mod error;
pub(crate) mod handles;
pub(crate) mod key;
pub mod limits;
pub(crate) mod names;
mod order;
mod payload;
pub(crate) mod store;
pub(crate) mod value;

pub(crate) use error::error;
pub use error::{Error, ErrorKind, Result};
pub(crate) use key::Kind;
pub use key::{Key, Named, OwnedRef, Ref};
pub use names::fold_id;
pub(crate) use order::Order;
pub use payload::Payload;
pub(crate) use store::StoreSet;
pub use store::{Cause, Store};
pub use value::{Entry, Value};
