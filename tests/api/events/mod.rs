//! The event log, and what else an integrator needs: a key that only reads, and metadata.

mod feed;
mod histories;
mod metadata;
mod replicas;
mod viewer;
