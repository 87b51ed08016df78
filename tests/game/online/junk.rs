//! Seeded junk for the wire reader and the handshake.

#[path = "../../../fuzz/feed.rs"]
mod feed;

use crate::rig::{one_game, party_of};
use beanfeast::game::rules::base::Rng;
use beanfeast::minigames::catalogue;

fn noise(rng: &mut Rng, length: usize) -> Vec<u8> {
    (0..length).map(|_| rng.bits() as u8).collect()
}

#[test]
fn damaged_mail_never_panics_a_room_or_a_client() {
    let rng = &mut Rng::new(1);
    for (game, entry) in catalogue().games.iter().enumerate() {
        // Real mail, slightly wrong, gets much further in than noise does.
        let mut party = party_of(&catalogue().games, 1, one_game(entry.info.id, 1), &[0]);
        let watcher = party.room.admit(party.now);
        party.machines[0].client.autopilot = Some(beanfeast::game::rules::show::Difficulty::Easy);
        for _ in 0..700 {
            party.tick();
        }
        let mailbox = party.room.outboxes.to(watcher);
        let real = [
            &[game as u8],
            &mailbox.sure[..mailbox.sure.len().min(500)],
            &mailbox.fleeting[..mailbox.fleeting.len().min(200)],
        ]
        .concat();
        for _ in 0..150 {
            let mut damaged = real.clone();
            for _ in 0..=rng.below(4) {
                damaged[1 + rng.below(real.len() - 1)] ^= 1 << rng.below(8);
            }
            feed::wire(&damaged);
            feed::wire(&noise(rng, 300));
        }
    }
}

#[test]
fn meddling_with_a_handshake_never_panics_or_forges() {
    assert!(feed::handshake(&[]));
    let rng = &mut Rng::new(1);
    let survived = (0..300).filter(|&length| feed::handshake(&noise(rng, length * 5))).count();
    assert!(survived > 100, "{survived}");
}
