use super::{Api, Value};

impl Api {
    /// Every event that matches `filter`, oldest first.
    pub async fn events(&self, filter: &str) -> Vec<Value> {
        self.events_after("", filter).await
    }

    pub async fn events_after(&self, id: &str, filter: &str) -> Vec<Value> {
        let page = self.get(format!("/v1/events?limit=1000&after={id}&{filter}")).admin().await;
        let page = page.is(200);
        assert!(page["next_cursor"].is_null());
        page["items"].as_array().unwrap().clone()
    }
}
