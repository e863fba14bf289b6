//! What people can tell of how a race has ended, without the ids that differ from run to run.

use boxoffice::server::background::run_due_jobs_of;

use super::scene::Scene;
use crate::stage::Stage;
use crate::support::*;

fn line(item: &Value, members: &[&str]) -> String {
    Vec::from_iter(members.iter().map(|member| item[member].to_string().replace('"', ""))).join(" ")
}

/// Once the money has gone where it must.
pub async fn of(stage: &Stage, scene: &Scene, answers: &[Answer]) -> String {
    stage.do_chores().await;
    run_due_jobs_of(&stage.ctx, |kind| !kind.contains("mail") && !kind.contains("list")).await;
    stage.audit().await;

    // Which refusal it is can depend on how far the request had got.
    let told = |answer: &Answer| match answer.status {
        400.. => "refused".to_owned(),
        status => format!("told {status} {}", answer["held"]),
    };
    let mut lines = Vec::from_iter(answers.iter().map(told));
    for show in [&scene.monday, &scene.friday] {
        let its = stage.get(format!("/v1/shows/{show}")).await.is(200).json;
        let hall = stage.get(format!("/v1/shows/{show}/availability")).await.is(200);
        let (its, seats) = (line(&its, &["status", "starts_at", "title"]), hall.str("states"));
        lines.push(format!("show {its} {seats} {:?}", numbers(&hall["areas"], "remaining")));
    }
    let waiting = stage.list(&format!("/v1/shows/{}/waiting-list", scene.monday)).await;
    lines.push(format!("waiting {:?}", texts(&waiting, "status")));
    for order in stage.list("/v1/orders").await {
        let tickets = order["tickets"].as_array().unwrap().iter();
        let tickets = Vec::from_iter(tickets.map(|it| line(it, &["seat_id", "status"])));
        let money = line(&order, &["status", "total", "amount_paid", "amount_refunded"]);
        lines.push(format!("order {money} {tickets:?}"));
    }
    let mails =
        stage.list("/v1/jobs").await.into_iter().filter(|it| it["kind"] == "send_bulk_mail");
    lines.push(format!("notices {}", mails.count()));
    let (charged, refunded) = stage.stripe.ledger();
    lines.push(format!("stripe {charged:?} less {}", refunded.iter().sum::<i64>()));
    lines.join("\n")
}
