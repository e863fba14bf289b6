//! What lies between the server and its data: locks, poolers, networks and disks.

mod backstops;
mod files;
mod lock_order;
mod pooler;
mod silence;
