//! The messages. Those about a round are followed on the wire by a part that only the round can read.

use super::lobby::Contact;
use super::mailbox::{Delivery, Message};
use super::speech::Speech;
use crate::game::rules::base::{BeanId, MAX_BEANS, Tick};
use crate::game::rules::bean::Knock;
use crate::game::rules::show::{FULL_BARS, GameId, LAST_TICK, Look, PeerId, RoundRecord, Rules, Show};
use crate::wire;

/// `player` counts the people at the sender's machine, so nobody can speak for another's seat.
#[derive(Clone, Debug, PartialEq)]
pub enum ToRoom {
    /// Takes a seat, takes one back, or changes the bean in it. Only the room ever sees the key.
    Sit {
        player: usize,
        name: String,
        look: Look,
        body: String,
        key: u64,
        last_seat: Option<BeanId>,
    },
    /// Follows `Sit`. `new_games` are those that the person has never played.
    Needs {
        player: usize,
        helping_hand: bool,
        new_games: Vec<GameId>,
    },
    /// `bars` is how good the connection seems from there.
    Ping {
        stamp: u32,
        bars: usize,
    },
    /// Seats shift as people come and go, and twins share a seal, so it takes both of these to name someone.
    Remove {
        peer: PeerId,
        seal: u64,
    },
    Leave {
        player: usize,
    },
    /// The minigames that the sender can play.
    Has {
        games: Vec<GameId>,
    },
    Ready {
        player: usize,
        ready: bool,
    },
    SetRules {
        rules: Rules,
    },
    Vote {
        player: usize,
        offer: usize,
    },
    Taunt {
        player: usize,
        phrase: usize,
    },
    /// The seats that this machine wants to hear, a bit for each; none with voice chat off.
    Listens {
        to: Option<u32>,
    },
    Speak {
        player: usize,
        speech: Speech,
    },
    /// Leaves the podium, or replays One game.
    Proceed,
    ToMenu,
    Round {
        serial: u8,
        message: ToRound,
    },
}
wire!(enum ToRoom {
    Sit { player, name, look, body, key, last_seat },
    Needs { player, helping_hand, new_games },
    Ping { stamp, bars < FULL_BARS + 1 },
    Remove { peer, seal },
    Leave { player },
    Has { games },
    Ready { player, ready },
    SetRules { rules },
    Vote { player, offer },
    Taunt { player, phrase },
    Listens { to },
    Speak { player, speech },
    Proceed,
    ToMenu,
    Round { serial, message },
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ToRound {
    /// Followed by the sender's beans. It also says that every claim up to `at` has been sent.
    Poses {
        at: Tick,
    },
    /// Followed by a [`Claim`].
    Claim {
        bean: BeanId,
        at: Tick,
    },
    Shove {
        by: BeanId,
        victim: BeanId,
        knock: Knock,
    },
}
wire!(enum ToRound { Poses { at }, Claim { bean, at }, Shove { by, victim, knock } });

#[derive(Clone, Debug, PartialEq)]
pub enum ToClient {
    /// `runs_cpus` is true for the one client that moves the CPU beans.
    Welcome {
        peer: PeerId,
        runs_cpus: bool,
        now: Tick,
    },
    Pong {
        stamp: u32,
        now: Tick,
    },
    /// The party's other guests, for finding each other if the host is lost. `rank` is this one's place in line.
    Contacts {
        rank: usize,
        others: Vec<Contact>,
    },
    /// The latest results, for a machine that may have missed some.
    Recap {
        rounds: Vec<RoundRecord>,
    },
    Show {
        show: Box<Show>,
    },
    /// A machine has come that lacks this game, so it is left out.
    Lacking {
        title: String,
    },
    Taunt {
        seat: BeanId,
        phrase: usize,
    },
    Voice {
        seat: BeanId,
        speech: Speech,
    },
    Round {
        serial: u8,
        message: FromRound,
    },
}
wire!(enum ToClient {
    Welcome { peer, runs_cpus, now < LAST_TICK },
    Pong { stamp, now < LAST_TICK },
    Contacts { rank, others },
    Recap { rounds },
    Show { show },
    Lacking { title },
    Taunt { seat, phrase },
    Voice { seat < MAX_BEANS, speech },
    Round { serial, message },
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FromRound {
    /// Followed by other machines' beans.
    Poses {
        at: Tick,
    },
    /// Followed by a [`Claim`] that is now true. Unless `raised` by the room, it answers the bean's oldest claim.
    Fact {
        bean: BeanId,
        at: Tick,
        raised: bool,
    },
    Refused {
        bean: BeanId,
    },
    Shove {
        by: BeanId,
        victim: BeanId,
        knock: Knock,
    },
    /// Followed by the last pose of a bean that this machine is about to be given.
    Handover {
        bean: BeanId,
    },
    /// Followed by the minigame's stream.
    Stream {
        at: Tick,
    },
}
wire!(enum FromRound {
    Poses { at },
    Fact { bean, at, raised },
    Refused { bean },
    Shove { by < MAX_BEANS, victim, knock },
    Handover { bean },
    Stream { at },
});

/// Something that happened to a bean, or that it did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim<Event> {
    Finish,
    /// With whoever knocked it out. A bean that has a spare life comes back.
    Out {
        by: Option<BeanId>,
    },
    Game {
        event: Event,
    },
    /// A heckler's water bomb, and where it will land in decimetres.
    Bomb {
        target: [i32; 3],
    },
    Splashed {
        by: BeanId,
    },
}
wire!(enum Claim<Event> { Finish, Out { by }, Game { event }, Bomb { target }, Splashed { by < MAX_BEANS } });

impl Message for ToRoom {
    fn delivery(&self) -> Delivery {
        match self {
            Self::Round { message: ToRound::Poses { .. }, .. } => Delivery::Fleeting,
            Self::Ping { .. } => Delivery::Idle,
            Self::Speak { .. } => Delivery::Once,
            _ => Delivery::Sure,
        }
    }
}

impl Message for ToClient {
    fn delivery(&self) -> Delivery {
        match self {
            Self::Round { message: FromRound::Poses { .. } | FromRound::Stream { .. }, .. } => Delivery::Fleeting,
            Self::Pong { .. } => Delivery::Idle,
            Self::Voice { .. } => Delivery::Once,
            _ => Delivery::Sure,
        }
    }
}
