//! The two ends of replication.

pub mod feed;
pub mod replica;
