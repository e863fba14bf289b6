//! Every kind of write against every kind, itself included.
//!
//! Whatever the order of their steps, they must end as they would if one had gone before the other.

use super::outcome;
use super::scene::Scene;
use super::writes::{RARER, WRITES, Write};
use crate::stage::on_stage;
use crate::support::*;

/// `TEST_PAIRS=hold,refund` runs the pairs of those, and `TEST_PAIRS=all` adds the rarer writes.
fn pairs() -> Vec<[(&'static str, Write); 2]> {
    let all = [WRITES, RARER].concat();
    let named = |name| *all.iter().find(|it| it.0 == name).expect("no such write");
    let writes = match std::env::var("TEST_PAIRS").as_deref() {
        Err(_) => WRITES.to_vec(),
        Ok("all") => all,
        Ok(names) => names.split(',').map(named).collect(),
    };
    let with_each_later =
        |at: usize| Vec::from_iter(writes[at..].iter().map(|&it| [writes[at], it]));
    (0..writes.len()).flat_map(with_each_later).collect()
}

fn race_every(nth: usize, of: usize) {
    on_stage(async |mut stage| {
        stage.switches = 1;
        let scene = Scene::set(&stage).await;
        let start = stage.save().await;
        for pair in pairs().into_iter().skip(nth).step_by(of) {
            let names = pair.map(|write| write.0);
            // Only here, as every hold would give way to the list.
            if names.contains(&"offer") {
                let wish = json!({ "email": "kim@example.org", "quantity": 2 });
                stage
                    .post(format!("/v1/shows/{}/waiting-list", scene.monday), wish)
                    .admin()
                    .await
                    .is(201);
            }
            let acts = [0, 1].map(|side| {
                let name = format!("{} {}", ["A", "B"][side], names[side]);
                pair[side].1(&scene, &scene.empty_carts[side]).named(&name)
            });
            let race =
                stage.race(acts, async |answers| outcome::of(&stage, &scene, &answers).await).await;
            let more = if race.are_all { "" } else { ", and more with more switches" };
            println!("{} and {}: {} orders{more}", names[0], names[1], race.orders);
            let works = names[0] != names[1] || !race.endings[0].0.starts_with("refused");
            assert!(works, "{} is refused even when it comes first", names[0]);
            let serial = race.endings[..race.serial].iter().map(|(ending, _)| &**ending);
            race.ends_only_in(&Vec::from_iter(serial));
            stage.restore(&start).await;
        }
    });
}

#[test]
fn first_half() {
    race_every(0, 2);
}

#[test]
fn second_half() {
    race_every(1, 2);
}
