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

/// The first byte picks a game; the rest is mail, both from a guest to its room and from the room to the guest.
pub fn wire(bytes: &[u8]) {
    let Some((&game, bytes)) = bytes.split_first() else { return };
    let _ = (decode::<Request>(bytes), decode::<Verdict>(bytes), decode::<Advert>(bytes));
    let rules = Rules {
        game: Some(catalogue().games[usize::from(game) % catalogue().games.len()].id()),
        cpus: 1,
        ..Rules::default()
    };
    let mut party = Party::new(&catalogue().games, 1, rules, &[0, 0]);
    party.room.starts_with = (game < 200).then_some(1);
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
        (0..3).for_each(|_| party.tick());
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
        let meddle = |queue: &Queue, turn: u8| {
            let [how, rest @ ..] = meddling else { return };
            let queue = &mut *queue.borrow_mut();
            match (how % 2 == turn, how / 2 % 5, queue.back().cloned()) {
                (true, 0, _) => queue.clear(),
                (true, 1, Some(last)) => queue.push_back(last),
                (true, 2, Some(last)) => queue.push_front(
                    last.iter().zip(rest.iter().chain(std::iter::repeat(&0))).map(|(a, b)| a ^ b).collect(),
                ),
                (true, 3, Some(last)) => queue.push_front(last[..last.len().min(rest.len())].into()),
                (true, ..) => queue.push_front(rest.into()),
                _ => {}
            }
        };
        dialer.send(&mut socket, now);
        meddle(&up, 0);
        for (from, request) in listener.receive(now, |_, _| {}) {
            assert_eq!(request, [1, 2, 3], "a request was forged");
            listener.admit(from, vec![4], now);
        }
        meddle(&down, 1);
        while let Some((length, _)) = socket.receive(&mut buffer) {
            if let Some(Progress::Admitted(admitted, reply)) = dialer.receive(&buffer[..length], now) {
                assert_eq!(reply, [4], "a reply was forged");
                link = Some(admitted);
            }
        }
        link.iter_mut().for_each(|link| link.send(&mut socket, meddling, meddling, now));
        assert!(listener.links() <= 1);
    }
    link.is_some()
}
