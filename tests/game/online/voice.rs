//! Voice chat on the fake network, between fake sound cards.

use super::fake::*;
use crate::rig::*;
use beanfeast::app::couch::Couch;
use beanfeast::app::devices::voice_codec::VoiceCodec;
use beanfeast::game::present::cues::sounds;
use beanfeast::game::present::settings::VoiceChat;
use beanfeast::game::present::sound::{Accompaniment, Gate, Guests, Mixer, RATE, Vantage, place_voice};
use beanfeast::game::rules::base::Rng;
use beanfeast::game::rules::messages::ToRoom;
use beanfeast::game::rules::messages::lobby::Intent;
use beanfeast::game::rules::messages::speech::Speech;
use beanfeast::game::rules::show::{Phase, Rules};
use beanfeast::game::ui::Talk;
use beanfeast::phys::math::{Vec2, Vec3, sin, vec2};
use beanfeast::platform::input::{Event, Key, named};
use beanfeast::platform::microphone::Microphone;
use beanfeast::platform::speaker::{Cushion, SHORT_PERIOD as PERIOD};

/// One machine's couch and sound card.
struct Booth {
    couch: Couch,
    codec: VoiceCodec,
    cushion: Cushion,
    /// How fast its sound card's clock runs, and the samples that it has recorded and been given.
    speed: f64,
    recorded: usize,
    fed: usize,
    /// When each beep began to come out, and the energy on each side.
    beeps: Vec<f64>,
    energy: Vec2,
}

struct Call {
    world: World,
    booths: Vec<Booth>,
    start: f64,
}

/// A beep for the first quarter of every second.
fn mouth(second: f64) -> i16 {
    if second.fract() < 0.25 { (8000.0 * sin(second.fract() as f32 * 2500.0)) as i16 } else { 0 }
}

impl Call {
    /// Everyone waits in the menu, in the host's room or the server's.
    fn new(lines: &[Line], served: bool) -> Self {
        let mut world = World::new(1, Rules::default());
        if served {
            world.serve()
        } else {
            world.host("")
        }
        for line in lines {
            let machine = world.join(line.clone(), 1, if served { SERVER } else { HOST }, Intent::Any, "");
            assert_eq!(world.outcome(machine), None);
        }
        let mut booth = |machine| {
            let mut couch = Couch::new(
                beanfeast::minigames::catalogue().gallery,
                Default::default(),
                Default::default(),
                machine as u64,
            );
            couch.seat_at_once(&mut beanfeast::game::rules::client::Client::new(world.games.clone()), 1, None);
            couch.ui.hear_network(&mut world.node(machine).net_status, &beanfeast::minigames::catalogue().games);
            let cushion = Cushion::new(PERIOD);
            Booth {
                couch,
                codec: VoiceCodec::default(),
                cushion,
                speed: 1.0,
                recorded: 0,
                fed: 0,
                beeps: Vec::new(),
                energy: Vec2::ZERO,
            }
        };
        let booths = (0..lines.len() + usize::from(!served)).map(&mut booth).collect();
        let start = world.wires.borrow().now.as_secs_f64();
        Self { world, booths, start }
    }

    fn hold_talk(&mut self, machine: usize, down: bool) {
        self.booths[machine].couch.hear(Event::Key(named(Key::all(), "V").unwrap(), down));
    }

    /// As in the real loop, each machine records before its tick and plays after it.
    fn run(&mut self, seconds: f32) {
        for booth in &mut self.booths {
            booth.energy = Vec2::ZERO;
        }
        for _ in 0..(seconds * 240.0) as u32 {
            // The moment of the step that is about to be taken.
            let now = self.world.wires.borrow().now.as_secs_f64() - self.start + 1.0 / 240.0;
            let before: Vec<_> = (0..self.booths.len()).map(|machine| self.world.client(machine).now()).collect();
            for (machine, booth) in
                self.booths.iter_mut().enumerate().filter(|(_, booth)| booth.couch.talk() != Talk::Off)
            {
                let due = (now * booth.speed * 16e3) as usize / Microphone::PERIOD * Microphone::PERIOD;
                let samples: Vec<_> =
                    (booth.recorded..due).map(|sample| mouth(sample as f64 / 16e3 / booth.speed)).collect();
                booth.recorded = due;
                booth.codec.speak(&samples, &mut booth.couch, self.world.client(machine));
            }
            self.world.step();
            for (machine, booth) in self.booths.iter_mut().enumerate() {
                let client = self.world.client(machine);
                if client.now() == before[machine] {
                    continue;
                }
                // The couch only minds the chat here: a tick of its own would also ready its seat.
                let is_on = booth.couch.talk() != Talk::Off;
                booth.couch.chat.tick(client, is_on);
                let rate = f64::from(RATE) * booth.speed;
                let taken = (now * rate) as usize / PERIOD * PERIOD + PERIOD;
                let hunger = booth.cushion.hunger(booth.fed.saturating_sub(taken), booth.fed == 0);
                booth.fed = booth.fed.max(taken);
                for (index, frame) in booth.codec.play(hunger, &mut booth.couch, client, &[]).iter().enumerate() {
                    let at = (booth.fed + index) as f64 / rate;
                    booth.energy += Vec2::from(*frame) * Vec2::from(*frame);
                    if frame[0].abs() > 0.1 && booth.beeps.last().is_none_or(|last| at - last > 0.6) {
                        booth.beeps.push(at);
                    }
                }
                booth.fed += hunger;
            }
        }
    }

    fn hearing(&self) -> Vec<bool> {
        self.booths.iter().map(|booth| booth.energy.x > 1.0).collect()
    }
}

#[test]
fn mouth_to_ear_is_within_100_ms_of_the_network_and_does_not_grow_when_clocks_differ() {
    let minutes = std::env::var("MINUTES").map_or(3.0, |minutes| minutes.parse().unwrap());
    let mut worsts = Vec::new();
    for (served, speed, delay) in [(false, 1.005, 0.02), (false, 0.995, 0.03), (true, 1.005, 0.03), (true, 0.995, 0.02)]
    {
        let mut call = Call::new(&vec![Line { delay, ..Line::default() }; 1 + usize::from(served)], served);
        call.booths[0].speed = speed;
        call.run(20.5);
        call.hold_talk(0, true);
        call.run(minutes * 60.0);
        let network = f64::from(delay) * if served { 2.0 } else { 1.0 };
        let delays: Vec<_> = call.booths[1].beeps.iter().map(|at| (at.fract() - network) * 1e3).collect();
        // A beep whose first packet came late starts a packet late, though the stream is no later. Its neighbour shows which.
        let worst = |delays: &[f64]| delays.windows(2).map(|pair| pair[0].min(pair[1])).fold(0.0, f64::max);
        let mean = delays.iter().sum::<f64>() / delays.len() as f64;
        let first = worst(&delays[..30]);
        let last = worst(&delays[delays.len() - 30..]);
        println!(
            "served {served}, speed {speed}: mean {mean:.0} ms, worst {:.0} ms; in the first 30 s {first:.0}, in the last {last:.0}",
            worst(&delays)
        );

        assert!(delays.len() as f32 >= minutes * 60.0 - 1.0);
        worsts.push(worst(&delays));
    }
    assert!(worsts.iter().all(|&worst| worst <= 100.0), "{worsts:?}");
}

#[test]
fn nothing_is_sent_while_the_button_is_up_and_a_talker_costs_under_6_kb_a_second() {
    let mut call = Call::new(&[Line::default()], false);
    let upload = |call: &mut Call| {
        call.world.wires.borrow_mut().downloaded.clear();
        call.run(5.0);
        call.world.wires.borrow().downloaded[&ip(0).into()] as f32 / 5000.0
    };
    let quiet = upload(&mut call);
    assert!(call.hearing() == [false; 2] && !call.booths[1].couch.chat.is_sending());
    call.hold_talk(1, true);
    let cost = upload(&mut call) - quiet;
    println!("a talker costs {cost:.1} kB/s");
    assert!(
        call.hearing() == [true, false]
            && call.booths[1].couch.chat.is_sending()
            && call.booths[0].couch.chat.is_talking(1)
    );
    assert!((3.0..6.0).contains(&cost));
}

#[test]
fn a_mute_is_one_talker_s_and_one_listener_s_and_off_stops_it_both_ways() {
    let mut call = Call::new(&[Line::default(), Line::default(), Line::default()], false);
    let client = call.world.client(2);
    call.booths[2].couch.chat.toggle_mute(client, 1);
    call.booths[3].couch.prefs.settings.voice_chat = VoiceChat::Off;
    call.run(0.5);
    call.hold_talk(1, true);
    call.hold_talk(3, true);
    call.world.wires.borrow_mut().downloaded.clear();
    call.run(3.0);
    assert_eq!(call.hearing(), [true, false, false, false]);
    let downloaded = [1, 2, 3].map(|machine| call.world.wires.borrow().downloaded[&ip(machine).into()]);
    assert!(downloaded.iter().all(|&bytes| bytes < 8000), "it is not even relayed: {downloaded:?}");
    call.hold_talk(0, true);
    call.run(3.0);
    assert_eq!(call.hearing(), [true, true, true, false]);
}

#[test]
fn only_four_voices_are_heard_at_once_and_junk_harms_nothing() {
    let mut call = Call::new(&vec![Line::default(); 6], false);
    for machine in 1..6 {
        call.hold_talk(machine, true);
    }
    call.run(2.0);
    assert_eq!((1..6).filter(|&seat| call.booths[6].couch.chat.is_talking(seat)).count(), 4);
    for machine in 1..6 {
        call.hold_talk(machine, false);
    }
    let mut rng = Rng::new(1);
    for _ in 0..1200 {
        let number = if rng.chance(0.5) { rng.bits() as u16 } else { rng.below(40) as u16 };
        let junk = Speech::new(number, |bytes| {
            bytes.fill_with(|| rng.bits() as u8);
            rng.below(51)
        });
        call.world.client(1).outbox.send(&ToRoom::Speak { player: rng.below(2) * 9, speech: junk });
        call.run(1.0 / 120.0);
        assert!(call.booths[0].energy.is_finite());
    }
    assert!((0..7).all(|machine| call.world.totals(machine).len() == 7));
}

#[test]
fn in_a_round_a_voice_comes_from_its_bean_and_is_neither_heard_nor_relayed_beyond_30_m() {
    let mut rig = Rig::new(&beanfeast::minigames::catalogue().games, 1, one_game("obstacle", 0), &[0, 0]);
    for machine in &mut rig.0.machines {
        machine.client.listen(Some(u32::MAX));
    }
    let heard = |rig: &mut Rig| {
        rig.0.machines[1].client.outbox.send(&ToRoom::Speak { player: 0, speech: Speech::new(0, |_| 1) });
        rig.0.tick();
        // Facing along +z, so that +x is on the left.
        let ears = [Vantage { focus: rig.beans(0).position[0], range: 3.0, right: Vec3::NEG_X }];
        (place_voice(rig.0.client(), 1, &ears), std::mem::take(&mut rig.0.client_mut().voices).len())
    };
    rig.walk(&[vec2(-1.0, 2.0), vec2(0.8, 5.0)], 90);
    rig.walk(&[vec2(-1.0, 3.0), vec2(0.8, 3.0)], 90);
    assert!(matches!(heard(&mut rig), ((1.0, ..=-0.5), 1)));
    rig.0.machines[1].client.autopilot = Some(beanfeast::game::rules::show::Difficulty::Expert);
    for (distance, expected) in [(23.0, 0.3..0.4), (27.0, 0.1..0.2), (33.5, 0.0..1e-6)] {
        while rig.beans(1).position[1].distance(rig.beans(0).position[0]) < distance {
            rig.0.tick();
        }
        let ((loudness, _), relayed) = heard(&mut rig);
        assert!(expected.contains(&loudness) && relayed == usize::from(distance < 30.0), "{loudness} at {distance}");
    }
    while rig.0.client().phase() != Phase::Results {
        rig.0.tick();
    }
    assert_eq!(heard(&mut rig), ((1.0, 0.0), 1));
}

#[test]
fn the_game_s_own_sound_does_not_open_the_gate_and_a_voice_over_it_does() {
    for (carry, delay) in [(0.02, 2), (0.1, 12), (0.3, 5), (1.5, 8)] {
        let mut gate = Gate::default();
        let mut mixer = Mixer::new(&beanfeast::minigames::catalogue().gallery);
        let mut rng = Rng::new(1);
        let mut air = vec![0.0; delay];
        let mut opened = [0; 2];
        for frame in 0..3000 {
            if rng.chance(0.05) {
                mixer.cue(rng.pick(&[sounds::BANG, sounds::SPLASH, sounds::CHEER, sounds::BOING]).everywhere(), &[]);
            }
            let mut played = [[0.0; 2]; RATE as usize / 50];
            mixer.mix(
                &mut played,
                Guests::default(),
                Accompaniment { mood: "day", ..Accompaniment::default() },
                &Default::default(),
            );
            gate.note_played(&played);
            air.push(
                (played.iter().map(|frame| frame[0] * frame[0]).sum::<f32>() / played.len() as f32).sqrt() * carry,
            );
            // A speaker and a room favour some pitches over others.
            let echo = air[frame] * rng.range(0.7..1.2);
            let talking = frame >= 2500;
            let voice = if talking && frame % 20 < 14 { 0.04 + 1.2 * carry } else { 0.0 };
            let level = if frame == 100 { 0.0 } else { vec2(echo, voice).length() + 0.001 };
            opened[usize::from(talking)] += usize::from(gate.is_open(level));
        }
        assert!(opened[0] == 0 && opened[1] > 450, "{carry}: {opened:?}");
    }
}

#[test]
fn music_ducks_under_speech() {
    let level = |speech: &[[f32; 2]]| {
        let mut frames = vec![[0.0; 2]; 2 * RATE as usize];
        Mixer::new(&beanfeast::minigames::catalogue().gallery).mix(
            &mut frames,
            Guests { own_music: false, speech },
            Accompaniment { mood: "day", ..Accompaniment::default() },
            &Default::default(),
        );
        frames.iter().map(|frame| frame[0] * frame[0]).sum::<f32>()
    };
    assert!(level(&vec![[0.0; 2]; 2 * RATE as usize]) < level(&[]) / 2.0);
}

#[test]
#[cfg(target_os = "linux")]
fn the_real_microphone_is_opened_only_online_with_voice_on_and_a_missing_one_is_only_mentioned() {
    let folder = scratch("microphone");
    // Opening it fails for want of this file, which shows in the log.
    let tried = |arguments: &str| {
        let mut command =
            beanfeast(&format!("--size 64x64 --quality low --players 1 --data-dir . --quit-after 2 {arguments}"));
        let log = succeed(
            command.current_dir(&folder).env("SDL_AUDIODRIVER", "disk").env("SDL_DISKAUDIOFILEIN", "missing.raw"),
        )
        .stderr;
        String::from_utf8_lossy(&log).matches("There is no microphone").count()
    };
    let (_server, port) = super::processes::serve(&folder);
    let join = format!("--join 127.0.0.1:{port} --room any");
    assert_eq!([tried("--voice auto"), tried(&format!("{join} --voice off")), tried(&join)], [0, 0, 1]);
}
