//! What the people at one screen touch and read: their devices, the menus and the HUD.

mod billing;
mod controller;
mod controls;
mod glyphs;
mod hud;
mod menu;
mod menu_screen;
mod modal;
mod online;
mod options;
mod overlay;
mod pages;
mod party;
mod pause;
mod playing;
mod records;
mod results;
mod seats;
mod tags;
mod twins;
mod typing;
mod voices;
mod widgets;
mod wizard;

pub use overlay::Vitals;
pub use voices::Talk;

use super::base::{DT, MAX_PLAYERS, Rng, Tick, animation_time, ticks};
use super::bean::Input;
use super::client::Client;
use super::net::lobby::{Connection, NetCommand, NetStatus, Record};
use super::prefs::{Control, Prefs, Wielded};
use super::round::Sound;
use super::show::profiles::Profiles;
use super::show::{Content, Phase};
use super::sound::{Chat, Director};
use super::view::{SceneView, Showing};
use crate::gfx::Scene;
use crate::gfx::canvas::Canvas;
use crate::phys::math::Vec2;
use crate::platform::input::{Event, Model, PadEvent, PadId};
use controller::KEYBOARD;
use controls::Controls;
use modal::Modal;
use pages::{Item, Page};
use seats::Seat;
use std::collections::VecDeque;
use widgets::Ui;

const NOTICE_TIME: Tick = ticks(7.0);
const MOST_NOTICES: usize = 4;
/// Characters, past which only the log has the rest.
const LONGEST_NOTICE: usize = 300;
const POINTER_LINGERS: Tick = ticks(3.0);

pub struct Couch {
    pub profiles: Profiles,
    pub prefs: Prefs,
    pub director: Director,
    pub chat: Chat,
    pub wants_to_quit: bool,
    /// For the network to take and act on, and likewise for the pads.
    pub net_commands: Vec<NetCommand>,
    pub rumbles: Vec<(PadId, f32)>,
    pub vitals: Vitals,
    /// What the Body row offers besides the bean.
    pub bodies: Vec<String>,
    pub scene_view: SceneView,

    content: Content,
    controls: Controls,
    seats: [Option<Seat>; MAX_PLAYERS],
    /// Whether its seats were filled with no menu, and so are always ready.
    always_ready: bool,
    /// From the command line, for whoever sits down first.
    first_body: Option<String>,
    /// The seed of the round that is being skipped.
    skipped: Option<u64>,
    last_phase: Phase,

    modal: Option<Modal>,
    pages: Vec<Page>,
    /// The top page's rows.
    items: Vec<Item>,
    ranked: Vec<Record>,
    /// The first is being shown, and has been for so long.
    notices: (VecDeque<String>, Tick),
    shows_overlay: bool,
    /// For how long a pad has been asking for the wizard.
    wizard_hold_ticks: Tick,

    password: String,
    net_status: NetStatus,
    browsing: bool,

    /// Counts on while the game is paused.
    clock: Tick,
    rng: Rng,
    /// Scratch space for text.
    line: String,
}

impl Couch {
    /// `chance` seeds the ids and looks of new profiles.
    pub fn new(profiles: Profiles, prefs: Prefs, chance: u64) -> Self {
        let content = Content::load();
        Self {
            bodies: content.people.clone(),
            profiles,
            controls: Controls::new(&prefs),
            prefs,
            director: Director::default(),
            chat: Chat::default(),
            wants_to_quit: false,
            net_commands: Vec::new(),
            rumbles: Vec::with_capacity(4 * MAX_PLAYERS),
            vitals: Vitals::default(),
            content,
            seats: Default::default(),
            always_ready: false,
            first_body: None,
            scene_view: SceneView::default(),
            skipped: None,
            last_phase: Phase::Menu,
            modal: None,
            pages: Vec::new(),
            items: Vec::new(),
            ranked: Vec::new(),
            notices: Default::default(),
            shows_overlay: false,
            wizard_hold_ticks: 0,
            password: String::new(),
            net_status: NetStatus::default(),
            browsing: false,
            clock: 0,
            rng: Rng::new(chance),
            line: String::with_capacity(256),
        }
    }

    pub fn hear(&mut self, event: Event) {
        self.wants_to_quit |= event == Event::Quit;
        if let Event::Pad(_, PadEvent::Plugged(Model { id, other_id: Some(other_id), .. })) = event {
            self.prefs.bindings.hand_over(Wielded::Pad(other_id), Wielded::Pad(id));
        }
        self.controls.hear(event, &self.prefs);
    }

    /// Shows a message along the top of the screen for a while, after those before it.
    pub fn notify(&mut self, text: String) {
        let text: String = text.replace(char::is_control, " ").chars().take(LONGEST_NOTICE).collect();
        if self.notices.0.len() < MOST_NOTICES && !self.notices.0.contains(&text) {
            self.notices.0.push_back(text);
        }
    }

    /// Whether a page or a question is over the start menu or the show.
    pub fn is_covered(&self) -> bool {
        self.modal.is_some() || !self.pages.is_empty()
    }

    fn is_in_show(&self) -> bool {
        self.last_phase != Phase::Menu
    }

    /// Online, the show goes on behind the pause menu.
    pub fn is_frozen(&self) -> bool {
        self.is_covered() && self.is_in_show() && self.net_status.connection == Connection::Offline
    }

    /// Whether the rest of the round should be run as fast as it can be.
    pub fn is_skipping(&self, client: &Client) -> bool {
        client.phase() == Phase::Play
            && !self.is_online()
            && !self.is_covered()
            && client.show().round.map(|round| round.seed) == self.skipped
    }

    /// Whether the mouse should turn a camera, and whether its pointer should show.
    pub fn wants_mouse(&self, client: &Client) -> (bool, bool) {
        let playing = matches!(client.phase(), Phase::Countdown | Phase::Play) && !self.is_covered();
        let captured = playing && self.player_of(KEYBOARD).is_some() && client.autopilot.is_none();
        (captured, self.clock - self.controls.mouse_moved_at < POINTER_LINGERS)
    }

    /// Acts on everything that was pressed since the last tick, and returns what each player asks of their bean.
    pub fn before_tick(&mut self, client: &mut Client) -> [Input; MAX_PLAYERS] {
        self.clock += 1;
        self.controls.begin_tick(self.mouse_device());
        self.scene_view.chase.iter_mut().for_each(|chase| chase.remember());
        self.mind_devices(client);
        self.mind_strangers(client);
        self.mind_notices(client);
        self.blip(client);
        self.shows_overlay ^= self.modal.is_none() && self.controls.all.iter().any(|pad| pad.pressed(Control::Overlay));
        let mut inputs = [Input::default(); MAX_PLAYERS];
        if let Some(modal) = self.modal.take() {
            self.run_modal(client, modal);
        } else if !self.pages.is_empty() {
            self.run_page(client);
        } else if self.is_cut_off() {
            // Nobody would hear a choice or a move.
            for index in 0..self.controls.all.len() {
                self.open_on_request(self.controls.all[index]);
            }
        } else if client.phase() == Phase::Menu {
            self.run_menu(client);
        } else {
            for (player, input) in inputs.iter_mut().enumerate() {
                *input = self.controller(player).map(|pad| self.play(client, player, pad)).unwrap_or_default();
            }
            if self.player_of(KEYBOARD).is_none() && self.stranded().is_none() {
                self.open_on_request(self.controls.all[0]);
            }
        }
        self.mind_browsing();
        self.chat.tick(client, self.talk() != Talk::Off);
        self.controls.end_tick();
        inputs
    }

    pub fn after_tick(&mut self, client: &Client) {
        self.scene_view.tick(client, &self.prefs.settings);
        self.director.tick(client);
        self.feel_round(client);
        self.credit_profiles(client);
        let before = std::mem::replace(&mut self.last_phase, client.phase());
        if before != client.phase() {
            // A show that someone else starts or ends takes over the screen.
            if before == Phase::Menu || client.phase() == Phase::Menu {
                self.pages.clear();
                self.modal = None;
            }
            self.seats.iter_mut().flatten().for_each(|seat| seat.cursor = usize::from(client.phase() == Phase::Vote));
        }
    }

    fn mind_notices(&mut self, client: &mut Client) {
        client
            .lacking
            .drain(..)
            .for_each(|title| self.notify(format!("Someone here lacks {title}, so it is left out")));
        let (waiting, shown_for) = &mut self.notices;
        *shown_for += Tick::from(!waiting.is_empty());
        if *shown_for > NOTICE_TIME / waiting.len().max(1) as Tick {
            (_, *shown_for) = (waiting.pop_front(), 0);
        }
    }

    fn blip(&mut self, client: &Client) {
        let in_a_menu = self.is_covered() || matches!(client.phase(), Phase::Menu | Phase::Vote);
        let pressed =
            (0..MAX_PLAYERS).filter_map(|player| self.controller(player)).find(|pad| in_a_menu && pad.is_touched());
        if let Some(pad) = pressed {
            let blip = if pad.confirms() { Sound::Pop } else { Sound::Blip };
            self.director.ear.play(blip.everywhere().pitched(if pad.goes_back() { 0.7 } else { 1.0 }));
        }
    }

    /// `blend` is how far time has got toward the next tick.
    pub fn draw(&mut self, client: &mut Client, blend: f32, pixels: Vec2, scene: &mut Scene, canvas: &mut Canvas) {
        self.list_items(client);
        let time = animation_time(self.clock, blend);
        let blend = if self.is_frozen() || self.is_cut_off() { 1.0 } else { blend };
        let age = ((client.now() - client.show().since) as f32 + blend) * DT;
        let (mut spots, mut line) = (std::mem::take(&mut self.controls.spots), std::mem::take(&mut self.line));
        let (key_caps, settings) = (self.controls.key_caps, self.prefs.settings);
        let ui = &mut Ui::begin(canvas, (&mut spots, &key_caps), (pixels, &settings), (time, age));
        let staging = match client.phase() {
            Phase::Menu => self.lay_out_menu(ui).staging,
            Phase::Podium => results::podium_staging(ui),
            _ => billing::vote_staging(ui),
        };
        let showing = Showing { pixels, staging: staging.in_pixels(ui.scale), blend, settings: &settings };
        self.scene_view.draw(client, &self.content, &showing, scene);
        line.clear();
        self.draw_interface(ui, client, scene, &mut line);
        (self.controls.spots, self.line) = (spots, line);
    }

    fn draw_interface(&self, ui: &mut Ui, client: &Client, scene: &Scene, line: &mut String) {
        match (&self.modal, self.pages.last(), client.phase()) {
            (Some(modal), ..) => self.draw_modal(ui, modal),
            (_, Some(page), _) => {
                self.write_note(client, page, line);
                self.draw_page(ui, client, page, line);
            }
            (.., Phase::Menu) => self.draw_menu(ui, client, scene, line),
            (.., Phase::Vote) => self.draw_vote(ui, client, scene),
            (.., Phase::Card) => self.draw_card(ui, client),
            (.., Phase::Countdown | Phase::Play | Phase::Over) => self.draw_hud(ui, client, scene, line),
            (.., Phase::Results) => self.draw_results(ui, client),
            (.., Phase::Podium) => self.draw_podium(ui, client, scene),
        }
        let arrives = matches!(client.phase(), Phase::Menu | Phase::Vote | Phase::Card | Phase::Podium);
        if arrives && client.show().since > 2 && !self.is_covered() {
            ui.wipe();
        }
        if self.shows_overlay {
            self.draw_overlay(ui, client, scene);
        }
        match self.net_status.connection {
            Connection::Calling => ui.notice("Connecting…"),
            Connection::CutOff { seconds_left } => {
                let (minutes, seconds) = (seconds_left / 60, seconds_left % 60);
                let way_out = if self.is_covered() { "" } else { " Pause to play on alone." };
                ui.notice(&format!("Cut off from the party. Calling it for {minutes}:{seconds:02} more.{way_out}"));
            }
            _ => self.notices.0.front().into_iter().for_each(|text| ui.notice(text)),
        }
        self.draw_voices(ui, client, scene);
    }
}
