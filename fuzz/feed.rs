//! Feeds arbitrary bytes to everything that reads from the network. The fuzzer and the seeded tests share it.

use crate::party::Party;
use beanfeast::game::rules::base::wire::decode;
use beanfeast::game::rules::messages::lobby::{Advert, Request, Verdict};
use beanfeast::game::rules::messages::{Mailbox, ToClient, ToRoom};
use beanfeast::game::rules::show::{CARD, COUNTDOWN, Look, Rules};
use beanfeast::minigames::catalogue;
use beanfeast::net::{Dialer, Listener, Progress};
use beanfeast::platform::socket::Socket;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

/// With a first byte of this or more, the show never starts.
const STAYS_IN_THE_MENU: u8 = 200;

/// The first byte picks a game; the rest is mail, both from a guest to its room and from the room to the guest.
pub fn wire(bytes: &[u8]) {
    let Some((&game, bytes)) = bytes.split_first() else { return };
    _ = decode::<Request>(bytes);
    _ = decode::<Verdict>(bytes);
    _ = decode::<Advert>(bytes);
    let rules = Rules {
        game: Some(catalogue().games[usize::from(game) % catalogue().games.len()].id()),
        cpus: Some(1),
        ..Rules::default()
    };
    let mut party = Party::new(&catalogue().games, 1, rules, &[0, 0]);
    if game < STAYS_IN_THE_MENU {
        party.room.starts_with = Some(1);
    }
    party.machines[1].client.outbox.send(&ToRoom::Sit {
        player: 0,
        name: "Pip".into(),
        look: Look::default(),
        body: String::new(),
        key: 0,
        last_seat: None,
    });
    party.tick();
    party.now += CARD + COUNTDOWN - 2;
    for piece in bytes.chunks(256) {
        let mut up = Mailbox::<ToRoom>::default();
        let mut down = Mailbox::<ToClient>::default();
        up.collect(&mut piece.into(), &mut Vec::new());
        down.collect(&mut piece.into(), &mut Vec::new());
        party.room.receive(1, &up, party.now);
        party.machines[1].client.receive(&down);
        for _ in 0..3 {
            party.tick();
        }
    }
}

type Queue = Rc<RefCell<VecDeque<Vec<u8>>>>;

struct Pipe {
    incoming: Queue,
    outgoing: Queue,
}

const ADDRESS: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(std::net::Ipv4Addr::LOCALHOST), 1);

impl Socket for Pipe {
    fn send(&mut self, _: SocketAddr, datagram: &[u8]) {
        self.outgoing.borrow_mut().push_back(datagram.into());
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let datagram = self.incoming.borrow_mut().pop_front()?;
        buffer[..datagram.len()].copy_from_slice(&datagram);
        Some((datagram.len(), ADDRESS))
    }

    fn port(&self) -> u16 {
        ADDRESS.port()
    }
}

const UPWARD: u8 = 0;
const DOWNWARD: u8 = 1;

/// The first byte picks a direction and a misdeed. The rest is what to do it with.
fn meddle(queue: &Queue, direction: u8, meddling: &[u8]) {
    let [how, junk @ ..] = meddling else { return };
    if how % 2 != direction {
        return;
    }
    let queue = &mut *queue.borrow_mut();
    match (how / 2 % 5, queue.back().cloned()) {
        (0, _) => queue.clear(),
        (1, Some(repeated)) => queue.push_back(repeated),
        (2, Some(mut damaged)) => {
            for (byte, flips) in damaged.iter_mut().zip(junk) {
                *byte ^= flips;
            }
            queue.push_front(damaged);
        }
        (3, Some(mut shortened)) => {
            shortened.truncate(junk.len());
            queue.push_front(shortened);
        }
        _ => queue.push_front(junk.into()),
    }
}

/// Runs a real handshake, in which each 128 bytes of input drop, repeat, damage or replace a datagram in flight.
/// Returns whether it still got through.
pub fn handshake(bytes: &[u8]) -> bool {
    let up = Queue::default();
    let down = Queue::default();
    let mut listener = Listener::new(Box::new(Pipe { incoming: up.clone(), outgoing: down.clone() }), "1");
    let mut socket = Pipe { incoming: down.clone(), outgoing: up.clone() };
    let mut dialer = Dialer::new(ADDRESS, "1", vec![1, 2, 3]);
    let mut link = None;
    let mut buffer = [0; 1200];
    for (step, meddling) in bytes.chunks(128).take(24).chain([&[][..]; 8]).enumerate() {
        let now = Duration::from_millis(110) * step as u32;
        dialer.send(&mut socket, now);
        meddle(&up, UPWARD, meddling);
        for (from, request) in listener.receive(now, |_, _| {}) {
            assert_eq!(request, [1, 2, 3], "a request was forged");
            listener.admit(from, vec![4], now);
        }
        meddle(&down, DOWNWARD, meddling);
        while let Some((length, _)) = socket.receive(&mut buffer) {
            if let Some(Progress::Admitted(admitted, reply)) = dialer.receive(&buffer[..length], now) {
                assert_eq!(reply, [4], "a reply was forged");
                link = Some(admitted);
            }
        }
        if let Some(link) = &mut link {
            link.send(&mut socket, meddling, meddling, now);
        }
        assert!(listener.links() <= 1);
    }
    link.is_some()
}
