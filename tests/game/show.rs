//! Ranking, the playlist, the vote and the running order.

use crate::party::Party;
use crate::rig::*;
use beanfeast::game::rules::base::{Rng, Tick, ticks};
use beanfeast::game::rules::messages::ToRoom;
use beanfeast::game::rules::show::scoring::{rank_round, standing};
use beanfeast::game::rules::show::{
    Content, Difficulty, Driver, GameId, Look, Member, Outcome, Phase, Placing, Playlist, Rules, Vote,
};
use beanfeast::minigames::catalogue;

fn ranked(results: &[(Outcome, i32)]) -> Vec<Placing> {
    let unranked = |(seat, &(outcome, score))| Placing { seat, outcome, score, ..Placing::default() };
    let mut placings: Vec<_> = results.iter().enumerate().map(unranked).collect();
    rank_round(&mut placings, false);
    placings
}

#[test]
fn finishers_lead_then_survivors_by_score_then_the_latest_out() {
    use Outcome::*;
    let results = [
        (Out { at: 5 }, 9),
        (Standing, 1),
        (Finished { at: 90 }, 0),
        (Out { at: 50 }, 0),
        (Standing, 2),
        (Finished { at: 80 }, 0),
    ];
    assert_eq!(ranked(&results).iter().map(|placing| placing.place).collect::<Vec<_>>(), [6, 4, 2, 5, 3, 1]);
}

#[test]
fn places_pay_10_8_6_5_4_3_2_1_and_a_tie_shares_and_skips() {
    let points = |scores: &[i32]| {
        let results: Vec<_> = scores.iter().map(|&score| (Outcome::Standing, score)).collect();
        ranked(&results).into_iter().map(|placing| placing.points).collect::<Vec<_>>()
    };
    assert_eq!(points(&[9, 8, 7, 6, 5, 4, 3, 2, 1, 0]), [10, 8, 6, 5, 4, 3, 2, 1, 0, 0]);
    assert_eq!(points(&[5, 5, 1]), [10, 10, 6]);
}

#[test]
fn standings_go_by_points_then_wins_then_the_last_round() {
    let member = |(points, wins, place)| Member {
        points,
        wins,
        last: Some(Placing { place, ..Placing::default() }),
        ..Member::new(String::new(), Look::default(), Driver::Cpu { difficulty: Difficulty::Easy })
    };
    let members = [(20, 0, 1), (20, 1, 4), (21, 0, 6), (20, 0, 2), (20, 0, 2), (3, 2, 5)].map(member);
    assert_eq!([0, 1, 2, 3, 4, 5].map(|seat| standing(&members, seat)), [3, 2, 1, 4, 4, 6]);
}

#[test]
fn no_game_repeats_until_all_are_played_nor_twice_running() {
    for seed in 0..50 {
        let mut playlist = Playlist::default();
        let mut rng = Rng::new(seed);
        let mut next = || {
            let all: Vec<_> = catalogue().games.iter().map(|entry| entry.id()).collect();
            let game = playlist.candidates(&all, &mut rng)[0];
            playlist.record(game, &all);
            all.iter().position(|&other| other == game).unwrap()
        };
        let count = catalogue().games.len();
        let mut games: Vec<_> = (0..3 * count).map(|_| next()).collect();
        assert!(games.windows(2).all(|pair| pair[0] != pair[1]));
        for lap in games.chunks_mut(count) {
            lap.sort();
            assert_eq!(lap, Vec::from_iter(0..count));
        }
    }
}

/// Runs to the end of the phase that the party is in, and returns it with its length.
fn sit_through(party: &mut Party) -> (Phase, Tick) {
    let phase = party.client().phase();
    let from = party.now;
    while party.client().phase() == phase {
        party.tick();
    }
    (phase, party.now - from)
}

#[test]
fn phases_last_as_long_as_they_should_and_a_skipped_menu_stays_skipped() {
    let mut party =
        party_of(&catalogue().games, 1, Rules { game: Some(GameId::of("tug")), rounds: 1, ..Rules::default() }, &[0]);
    let phases = [(); 7].map(|()| sit_through(&mut party));
    let expected = [
        (Phase::Card, 5.0),
        (Phase::Countdown, 3.0),
        (Phase::Over, 2.5),
        (Phase::Results, 7.0),
        (Phase::Podium, 30.0),
        (Phase::Card, 5.0),
    ];
    let timed: Vec<_> = phases.into_iter().filter(|(phase, _)| *phase != Phase::Play).collect();
    assert_eq!(timed, expected.map(|(phase, length)| (phase, ticks(length))));
    assert_eq!(party.client().history.rounds.len(), 0, "a new party starts afresh");
}

#[test]
fn a_vote_closes_after_the_last_ballot_and_the_most_ballots_win() {
    let mut party = party_of_voters();
    let offers = party.client().show().vote.clone().unwrap().offers;
    assert_eq!(offers.len(), 3);
    let mut cast = |player, offer, wait| {
        party.client_mut().outbox.send(&ToRoom::Vote { player, offer });
        for _ in 0..wait {
            party.tick();
        }
    };
    cast(0, 0, 100);
    cast(1, 2, 100);
    cast(2, 0, 30);
    cast(0, 2, 1);
    assert_eq!(sit_through(&mut party).1, ticks(1.2) + ticks(2.2));
    assert_eq!(party.client().show().round.unwrap().game, offers[2]);
}

fn party_of_voters() -> Party {
    let mut party = Party::new(&catalogue().games, 1, Rules { vote: true, cpus: Some(0), ..Rules::default() }, &[0]);
    party.room.starts_with = Some(3);
    for player in 0..3 {
        party.client_mut().outbox.send(&ToRoom::Sit {
            player,
            name: "Pip".into(),
            look: Look::default(),
            body: String::new(),
            key: player as u64,
            last_seat: None,
        });
    }
    party.tick();
    party
}

#[test]
fn a_silent_vote_lasts_12_seconds_and_the_seed_breaks_the_tie() {
    assert_eq!(sit_through(&mut party_of_voters()), (Phase::Vote, ticks(12.0) + ticks(2.2)));
    let winner = |seed| {
        let mut vote = Vote::open(["a", "b", "c"].map(GameId::of).into(), 2, 0);
        vote.cast(0, 0, 0);
        vote.cast(1, 2, 0);
        vote.close(&mut Rng::new(seed));
        vote.winner.unwrap()
    };
    assert!((0..20).all(|seed| winner(seed) != 1) && (0..20).any(|seed| winner(seed) != winner(0)));
}

#[test]
fn twins_are_told_apart_and_cpus_take_names_and_colours_that_nobody_chose() {
    let party = party_of_voters();
    assert!(party.client().show().members.iter().map(|member| &member.name).eq(["Pip", "Pip 2", "Pip 3"]));
    let party = party_of(&catalogue().games, 1, one_game("tug", 31), &[0]);
    let members = &party.client().show().members;
    assert!(members.iter().all(|member| members.iter().filter(|other| other.name == member.name).count() == 1));
    assert!(members[1..].iter().all(|cpu| cpu.look.color != members[0].look.color));
}

#[test]
fn a_taunt_reaches_everyone_but_not_twice_in_a_hurry() {
    let mut party = party_of(&catalogue().games, 1, one_game("tug", 0), &[0, 0]);
    for (phrase, heard) in [(1, 1), (2, 1), (3, 3)] {
        party.client_mut().outbox.send(&ToRoom::Taunt { player: 0, phrase });
        for _ in 0..ticks(1.5) {
            party.tick();
        }
        assert_eq!(party.machines[1].client.taunts[0].phrase, heard);
    }
}

#[test]
fn every_look_has_a_name_and_every_colour_reads() {
    let content = Content::load();
    assert_eq!(
        [content.colors.len(), content.patterns.len(), content.faces.len(), content.hats.len()],
        Look::CHOICES.parts()
    );
    assert!(content.colors.iter().all(|swatch| swatch.rgb()[0] != swatch.rgb()[1]));
}

#[test]
fn in_a_party_of_more_than_twelve_every_place_pays_more_than_the_next() {
    for beans in 13..=32 {
        let results: Vec<_> = (0..beans).map(|bean| (Outcome::Standing, -bean)).collect();
        let points: Vec<_> = ranked(&results).iter().map(|placing| placing.points).collect();
        assert!(points.is_sorted_by(|better, worse| better > worse), "{points:?}");
    }
}
