//! An access code that a cart has been shown.

use serde::{Deserialize, Serialize};

/// It is for one show, or for one package.
#[derive(Clone, Serialize, Deserialize, sqlx::FromRow)]
pub struct Access {
    pub(super) id: String,
    show_id: Option<String>,
    pub(super) package_id: Option<String>,
}

impl Access {
    pub(super) fn opens(&self, show_id: &str, package_id: Option<&str>) -> bool {
        self.show_id.as_deref() == Some(show_id)
            || package_id.is_some_and(|id| self.package_id.as_deref() == Some(id))
    }
}
