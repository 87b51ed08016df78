//! Owns the parts of the interface, and calls them in order.

use super::gameplay::{self, Gameplay};
use super::hud::{self, Hud, HudContext};
use super::input::{Controller, Controllers, Device, KEYBOARD};
use super::menus::{self, MenuContext, Menus, TopScreen};
use super::network::Network;
use super::notices::Notices;
use super::seats::{JoinAnswer, NO_PAD, Seats};
use super::talk::Talk;
use super::widgets::{FrameSpec, Ui};
use crate::game::base::{DT, MAX_PLAYERS, Tick, animation_time};
use crate::game::bean::Input;
use crate::game::client::Client;
use crate::game::net::ToRoom;
use crate::game::net::lobby::{Connection, NetStatus};
use crate::game::prefs::{Control, Prefs, Wielded};
use crate::game::round::Sound;
use crate::game::show::profiles::Profiles;
use crate::game::show::{Content, Phase};
use crate::game::sound::{Chat, Director};
use crate::game::view::{SceneView, Showing};
use crate::gfx::Scene;
use crate::gfx::canvas::Canvas;
use crate::phys::math::Vec2;
use crate::platform::input::{Event, Model, PadEvent};

const GOING_BACK_PITCH: f32 = 0.7;

/// What the window should do with the mouse.
pub struct MouseMode {
    pub turns_camera: bool,
    pub shows_pointer: bool,
}

pub struct Couch {
    controllers: Controllers,
    pub seats: Seats,
    pub menus: Menus,
    pub gameplay: Gameplay,
    pub hud: Hud,
    pub notices: Notices,
    pub network: Network,

    pub prefs: Prefs,
    pub director: Director,
    pub chat: Chat,
    pub scene_view: SceneView,
    content: Content,

    pub wants_to_quit: bool,
    last_phase: Phase,
    /// Counts on while the game is paused.
    clock: Tick,
}

impl Couch {
    /// `seed` decides the ids and looks of new profiles.
    pub fn new(profiles: Profiles, prefs: Prefs, seed: u64) -> Self {
        let content = Content::load();
        Self {
            controllers: Controllers::new(&prefs),
            seats: Seats::new(profiles, &content, seed),
            menus: Menus::default(),
            gameplay: Gameplay::default(),
            hud: Hud::default(),
            notices: Notices::default(),
            network: Network::default(),
            prefs,
            director: Director::default(),
            chat: Chat::default(),
            scene_view: SceneView::default(),
            content,
            wants_to_quit: false,
            last_phase: Phase::Menu,
            clock: 0,
        }
    }

    pub fn hear(&mut self, event: Event) {
        match event {
            Event::Quit => self.wants_to_quit = true,
            Event::Pad(_, PadEvent::Plugged(Model { id, other_id: Some(other_id), .. })) => {
                self.prefs.bindings.hand_over(Wielded::Pad(other_id), Wielded::Pad(id));
            }
            _ => {}
        }
        self.controllers.hear(event, &self.prefs);
    }

    pub fn hear_network(&mut self, status: &mut NetStatus) {
        if let Some(records) = status.leaderboard.take() {
            self.menus.show_leaderboard(records, self.seats.leader_pad(&self.controllers).device);
        }
        let has_entered_a_room = self.network.follow(status);
        if has_entered_a_room {
            self.menus.close_pages();
        }
    }

    /// Whether a page or a dialog is over the start menu or the show.
    pub fn is_covered(&self) -> bool {
        self.menus.has_page() || self.menus.has_dialog()
    }

    fn is_in_show(&self) -> bool {
        self.last_phase != Phase::Menu
    }

    /// Online, the show goes on behind the pause menu.
    pub fn is_frozen(&self) -> bool {
        self.is_covered() && self.is_in_show() && *self.network.connection() == Connection::Offline
    }

    /// Whether the rest of the round should be run as fast as it can be.
    pub fn is_skipping(&self, client: &Client) -> bool {
        self.gameplay.is_skipping(client) && !self.network.is_online() && !self.is_covered()
    }

    pub fn top_screen(&self, client: &Client) -> TopScreen {
        self.menus.top_screen(&self.hud_context(client))
    }

    pub fn mouse_mode(&self, client: &Client) -> MouseMode {
        let is_playing = matches!(client.phase(), Phase::Countdown | Phase::Play) && !self.is_covered();
        MouseMode {
            turns_camera: is_playing && self.seats.is_seated(KEYBOARD) && client.autopilot.is_none(),
            shows_pointer: self.controllers.mouse_moved_lately(),
        }
    }

    pub fn talk(&self) -> Talk {
        if !self.network.is_online() {
            return Talk::Off;
        }
        // In a dialog the key for talking is only a key.
        let holder = if self.menus.has_dialog() { None } else { self.seats.holding(&self.controllers, Control::Talk) };
        Talk::online(&self.prefs.settings, holder, self.seats.leader())
    }

    /// For when nobody can have been watching, or someone cannot play. Online it would stop nothing.
    pub fn pause_by_itself(&mut self) {
        if self.is_in_show() && !self.network.is_online() {
            self.menus.pause(self.seats.leader_pad(&self.controllers).device);
        }
    }

    /// Acts on everything that was pressed since the last tick, and returns what each player asks of their bean.
    pub fn before_tick(&mut self, client: &mut Client) -> [Input; MAX_PLAYERS] {
        self.clock += 1;
        self.controllers.begin_tick(self.seats.mouse_device(&self.controllers));
        for chase in &mut self.scene_view.chase {
            chase.remember();
        }
        self.report_lost_pads(client);
        self.seat_newcomers(client);
        self.menus.offer_wizard(&self.controllers, client.phase());
        self.notices.tick(client);
        self.sound_menu_press(client);
        if !self.menus.has_dialog() {
            self.hud.toggle_overlay_on_request(&self.controllers);
        }

        let mut inputs = [Input::default(); MAX_PLAYERS];
        if self.is_covered() || self.network.is_cut_off() || client.phase() == Phase::Menu {
            let (menus, mut context) = self.menus_and_context(client);
            menus.run(&mut context);
        } else {
            self.play(client, &mut inputs);
        }

        self.network.browse(self.menus.is_joining());
        self.chat.tick(client, self.talk() != Talk::Off);
        self.controllers.end_tick();
        inputs
    }

    /// Offline the game pauses for a lost pad. Online it cannot, so it only says so.
    fn report_lost_pads(&mut self, client: &mut Client) {
        for player in 0..MAX_PLAYERS {
            let Some(name) = self.seats.check_device(client, &self.controllers, player) else { continue };
            if self.network.is_online() {
                self.notices.post(format!("{name} {NO_PAD}"));
            } else {
                self.pause_by_itself();
            }
        }
    }

    fn seat_newcomers(&mut self, client: &mut Client) {
        let may_add_seat = !self.is_covered();
        while let Some(pad) = self.controllers.join_request(|device| self.seats.is_seated(device)) {
            match self.seats.answer_join_request(client, pad, may_add_seat) {
                JoinAnswer::NewSeat(player) => {
                    self.menus.start.welcome(player);
                    self.gameplay.welcome(player);
                }
                JoinAnswer::WaitingSeat => {}
                JoinAnswer::Refused => self.controllers.swallow(pad.device),
            }
        }
        self.controllers.second_keyboard_seated = self.seats.is_seated(Device::Keyboard(1));
    }

    fn sound_menu_press(&mut self, client: &Client) {
        if !self.is_covered() && !matches!(client.phase(), Phase::Menu | Phase::Vote) {
            return;
        }
        let mut pads = (0..MAX_PLAYERS).filter_map(|player| self.seats.controller(&self.controllers, player));
        let Some(pad) = pads.find(Controller::is_touched) else { return };
        let sound = if pad.confirms() { Sound::Pop } else { Sound::Blip };
        let pitch = if pad.goes_back() { GOING_BACK_PITCH } else { 1.0 };
        self.director.ear.play(sound.everywhere().pitched(pitch));
    }

    fn play(&mut self, client: &mut Client, inputs: &mut [Input; MAX_PLAYERS]) {
        for (player, input) in inputs.iter_mut().enumerate() {
            let Some(pad) = self.seats.controller(&self.controllers, player) else { continue };
            if gameplay::asks_for_start_menu(client, &pad) {
                menus::leave_show(client, &mut self.seats, &mut self.network);
                continue;
            }
            self.gameplay.vote_or_proceed(client, player, &pad);
            self.menus.open_on_request(&pad);
            if pad.pressed(Control::Taunt) {
                let phrase = self.seats.rng.below(self.content.taunts.len());
                client.outbox.send(&ToRoom::Taunt { player, phrase });
            }
            self.gameplay.skip_on_request(client, &self.network, player, &pad);
            let chase = &mut self.scene_view.chase[player];
            *input = self.gameplay.steer(client, player, &pad, chase, &self.prefs.settings);
        }
        // The keyboard can pause without a seat, unless its next press is to claim one.
        if !self.seats.is_seated(KEYBOARD) && self.seats.stranded().is_none() {
            self.menus.open_on_request(self.controllers.keyboard());
        }
    }

    pub fn after_tick(&mut self, client: &Client) {
        self.scene_view.tick(client, &self.prefs.settings);
        self.director.tick(client);
        self.gameplay.rumble(client, &self.seats, &self.prefs.settings);
        self.seats.credit_profiles(client);
        if client.phase() != self.last_phase {
            self.menus.enter_phase(self.last_phase, client.phase());
            self.gameplay.centre_vote_cursors();
            self.last_phase = client.phase();
        }
    }

    /// `blend` is how far time has got toward the next tick.
    pub fn draw(&mut self, client: &mut Client, blend: f32, pixels: Vec2, scene: &mut Scene, canvas: &mut Canvas) {
        let time = animation_time(self.clock, blend);
        let is_still = self.is_frozen() || self.network.is_cut_off();
        let blend = if is_still { 1.0 } else { blend };
        let age = ((client.now() - client.show().since) as f32 + blend) * DT;

        // The frame holds its own of these, since the menus borrow the controllers while they draw.
        let mut spots = std::mem::take(&mut self.controllers.spots);
        let key_caps = self.controllers.key_caps;
        let settings = &self.prefs.settings;
        let ui = &mut Ui::begin(canvas, &mut spots, &key_caps, FrameSpec { pixels, settings, time, age });

        let staging = match client.phase() {
            Phase::Menu => menus::start_staging(ui, &self.seats),
            Phase::Podium => hud::podium_staging(ui),
            _ => hud::vote_staging(ui),
        };
        let showing = Showing { pixels, staging: staging.in_pixels(ui.scale), blend, settings };
        self.scene_view.draw(client, &self.content, &showing, scene);
        self.draw_interface(ui, client, scene);
        self.controllers.spots = spots;
    }

    fn draw_interface(&mut self, ui: &mut Ui, client: &mut Client, scene: &Scene) {
        let is_covered = self.is_covered();
        if is_covered || client.phase() == Phase::Menu {
            let (menus, mut context) = self.menus_and_context(client);
            menus.draw(ui, &mut context, scene);
        }
        let context = self.hud_context(client);
        if !is_covered {
            self.hud.draw_phase(ui, &context, scene, &self.gameplay, self.director.caption());
            hud::draw_wipe(ui, client);
        }
        self.hud.draw_overlay(ui, &context, scene);
        self.notices.draw(ui, self.network.connection(), is_covered);
        hud::draw_voices(ui, &context, scene, is_covered);
    }

    fn hud_context<'a>(&'a self, client: &'a Client) -> HudContext<'a> {
        HudContext {
            client,
            controllers: &self.controllers,
            seats: &self.seats,
            network: &self.network,
            settings: &self.prefs.settings,
            chat: &self.chat,
            scene_view: &self.scene_view,
            content: &self.content,
        }
    }

    fn menus_and_context<'a>(&'a mut self, client: &'a mut Client) -> (&'a mut Menus, MenuContext<'a>) {
        let context = MenuContext {
            client,
            controllers: &mut self.controllers,
            seats: &mut self.seats,
            network: &mut self.network,
            notices: &mut self.notices,
            prefs: &mut self.prefs,
            chat: &mut self.chat,
            wants_to_quit: &mut self.wants_to_quit,
            scene_view: &self.scene_view,
            content: &self.content,
            clock: self.clock,
        };
        (&mut self.menus, context)
    }
}
