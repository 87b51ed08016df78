//! The JSON report that scripts read. `docs/command-line.md` describes its fields.

// For what nanoserde derives from an `Option`.
#![allow(clippy::question_mark)]

use crate::game::rules::base::seconds;
use crate::game::rules::client::Client;
use crate::game::rules::show::{Driver, Outcome, Placing, RoundRecord, scoring};
use nanoserde::{DeJson, SerJson};

#[derive(Debug, PartialEq, SerJson, DeJson)]
pub struct Report {
    pub seed: u64,
    pub ticks: i32,
    pub hash: String,
    pub rounds: Vec<RoundReport>,
    pub standings: Vec<Standing>,
    pub now: Now,
}

#[derive(Debug, PartialEq, SerJson, DeJson)]
pub struct RoundReport {
    pub game: String,
    pub kind: String,
    pub seconds: f32,
    pub ended: String,
    pub beans: Vec<BeanResult>,
}

#[derive(Debug, PartialEq, SerJson, DeJson)]
pub struct BeanResult {
    pub seat: usize,
    pub team: Option<String>,
    pub outcome: String,
    pub score: i32,
    pub place: usize,
    pub points: u32,
    pub helped: bool,
    pub knockouts: u32,
    pub bomb_hits: u32,
}

#[derive(Debug, PartialEq, SerJson, DeJson)]
pub struct Standing {
    pub seat: usize,
    pub name: String,
    pub difficulty: String,
    pub place: usize,
    pub points: u32,
}

#[derive(Debug, PartialEq, SerJson, DeJson)]
pub struct Now {
    pub phase: String,
    pub paused: bool,
    /// How many 3D views are on the screen.
    pub views: usize,
    pub beans: Vec<Bean>,
}

#[derive(Debug, PartialEq, SerJson, DeJson)]
pub struct Bean {
    pub seat: usize,
    pub body: String,
    pub position: Vec<f32>,
}

pub fn write(client: &Client, paused: bool, views: usize) -> String {
    let show = client.show();
    let seats = 0..show.members.len();
    let report = Report {
        seed: show.seed,
        ticks: client.now(),
        hash: format!("{:016x}", client.history.hash.0),
        rounds: client.history.rounds.iter().map(|record| round_report(client, record)).collect(),
        standings: seats.clone().map(|seat| standing(client, seat)).collect(),
        now: Now {
            phase: format!("{:?}", client.phase()).to_lowercase(),
            paused,
            views,
            beans: seats.map(|seat| bean(client, seat)).collect(),
        },
    };
    report.serialize_json() + "\n"
}

fn round_report(client: &Client, record: &RoundRecord) -> RoundReport {
    let game = client.game(record.game);
    RoundReport {
        game: game.map_or("unknown", |game| &game.name).into(),
        kind: game.map_or("unknown", |game| game.info.kind.id()).into(),
        seconds: seconds(record.ending.length),
        ended: if record.ending.by_rule { "rule" } else { "clock" }.into(),
        beans: record.placings.iter().map(bean_result).collect(),
    }
}

fn bean_result(placing: &Placing) -> BeanResult {
    let outcome = match placing.outcome {
        Outcome::Finished { .. } => "finished",
        Outcome::Standing => "standing",
        Outcome::Out { .. } => "out",
    };
    BeanResult {
        seat: placing.seat,
        team: placing.team.map(|team| format!("{team:?}").to_lowercase()),
        outcome: outcome.into(),
        score: placing.score,
        place: placing.place,
        points: placing.points,
        helped: placing.was_helped,
        knockouts: placing.knockouts,
        bomb_hits: placing.bomb_hits,
    }
}

fn standing(client: &Client, seat: usize) -> Standing {
    let members = &client.show().members;
    let member = &members[seat];
    let difficulty = if let Driver::Cpu { difficulty } = member.driver { difficulty.id() } else { "human" };
    Standing {
        seat,
        name: member.name.clone(),
        difficulty: difficulty.into(),
        place: scoring::standing(members, seat),
        points: member.points,
    }
}

fn bean(client: &Client, seat: usize) -> Bean {
    let body = &client.show().members[seat].body;
    let position = client.round().map(|round| round.moment().beans.position[seat]).unwrap_or_default();
    Bean {
        seat,
        body: if body.is_empty() { "bean".into() } else { body.clone() },
        position: position.to_array().into(),
    }
}
