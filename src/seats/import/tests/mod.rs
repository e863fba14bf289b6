//! Plans as people save them.
