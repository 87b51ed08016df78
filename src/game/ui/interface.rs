//! Owns the parts of the interface, and calls them in order.

use super::gameplay::{self, Gameplay};
use super::hud::{self, Hud, HudContext};
use super::input::{Controller, Controllers, KEYBOARD, SECOND_KEYBOARD};
use super::menus::{self, MenuContext, Menus, TopScreen};
use super::network::NetworkView;
use super::notices::Notices;
use super::seats::{JoinAnswer, Seats};
use super::talk::Talk;
use super::widgets::{FrameSpec, Ui, Units};
use crate::game::present::connection::{Connection, NetStatus};
use crate::game::present::cues::sounds;
use crate::game::present::settings::Settings;
use crate::game::present::sound::{Chat, Director};
use crate::game::present::view::{SceneView, Staging};
use crate::game::rules::base::{DT, MAX_PLAYERS, Tick, animation_time};
use crate::game::rules::bean::Input;
use crate::game::rules::client::Client;
use crate::game::rules::messages::ToRoom;
use crate::game::rules::records::profiles::Profiles;
use crate::game::rules::round::Games;
use crate::game::rules::show::{Content, Phase};
use crate::game::ui::prefs::{Control, Prefs};
use crate::gfx::Scene;
use crate::gfx::canvas::Canvas;
use crate::notice;
use crate::phys::math::Vec2;
use crate::platform::input::Event;

const GOING_BACK_PITCH: f32 = 0.7;

/// What the window should do with the mouse.
pub struct MouseMode {
    pub turns_camera: bool,
    pub shows_pointer: bool,
}

/// What the interface uses and does not own, lent for one tick or one frame.
pub struct UiContext<'a> {
    pub client: &'a mut Client,
    pub scene_view: &'a mut SceneView,
    pub director: &'a mut Director,
    pub chat: &'a mut Chat,
    pub prefs: &'a mut Prefs,
    pub profiles: &'a mut Profiles,
    pub content: &'a Content,
}

pub struct Interface {
    controllers: Controllers,
    pub seats: Seats,
    pub menus: Menus,
    pub gameplay: Gameplay,
    pub hud: Hud,
    pub notices: Notices,
    pub network: NetworkView,
    pub wants_to_quit: bool,
    last_phase: Phase,
    /// Counts on while the game is paused.
    clock: Tick,
    /// Kept so that a frame can spell its text without allocating.
    letters: String,
}

impl Interface {
    pub fn new(prefs: &Prefs, content: &Content, seed: u64) -> Self {
        Self {
            controllers: Controllers::new(prefs),
            seats: Seats::new(content, seed),
            menus: Menus::default(),
            gameplay: Gameplay::default(),
            hud: Hud::default(),
            notices: Notices::default(),
            network: NetworkView::default(),
            wants_to_quit: false,
            last_phase: Phase::Menu,
            clock: 0,
            letters: String::with_capacity(1024),
        }
    }

    pub fn hear(&mut self, event: Event, prefs: &Prefs) {
        if event == Event::Quit {
            self.wants_to_quit = true;
        }
        self.controllers.hear(event, prefs);
    }

    pub fn hear_network(&mut self, status: &mut NetStatus, games: &Games) {
        if let Some(records) = status.leaderboard.take() {
            self.menus.show_leaderboard(records, games, self.seats.leader_pad(&self.controllers).device);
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

    pub fn top_screen(&self, couch: &UiContext) -> TopScreen {
        self.menus.top_screen(&self.hud_context(couch))
    }

    pub fn mouse_mode(&self, client: &Client) -> MouseMode {
        let is_playing = client.show().is_in_round(client.now()) && !self.is_covered();
        MouseMode {
            turns_camera: is_playing && self.seats.is_seated(KEYBOARD) && client.autopilot.is_none(),
            shows_pointer: self.controllers.mouse_moved_lately(),
        }
    }

    pub fn talk(&self, settings: &Settings) -> Talk {
        if !self.network.is_online() {
            return Talk::Off;
        }
        // In a dialog the key for talking is only a key.
        let holder = if self.menus.has_dialog() { None } else { self.seats.holding(&self.controllers, Control::Talk) };
        Talk::online(settings, holder, self.seats.leader())
    }

    /// For when nobody can have been watching, or someone cannot play. Online it would stop nothing.
    pub fn pause_by_itself(&mut self) {
        if self.is_in_show() && !self.network.is_online() {
            self.menus.pause(self.seats.leader_pad(&self.controllers).device);
        }
    }

    /// Acts on everything that was pressed since the last tick, and returns what each player asks of their bean.
    pub fn before_tick(&mut self, couch: &mut UiContext) -> [Input; MAX_PLAYERS] {
        let phase = couch.client.phase();
        self.clock += 1;
        self.controllers.begin_tick(self.seats.mouse_device(&self.controllers));
        self.report_lost_pads(couch.client);
        self.seat_newcomers(couch.client, couch.profiles);
        self.menus.offer_wizard(&self.controllers, phase);
        self.notices.tick(couch.client);
        self.sound_menu_press(phase, couch.director);
        if !self.menus.has_dialog() {
            self.hud.toggle_overlay_on_request(&self.controllers);
        }

        let mut inputs = [Input::default(); MAX_PLAYERS];
        if self.is_covered() || self.network.is_cut_off() || phase == Phase::Menu {
            let (menus, mut context) = self.menus_and_context(couch);
            menus.run(&mut context);
        } else {
            self.play(couch, &mut inputs);
        }

        self.network.browse(self.menus.is_joining());
        self.controllers.end_tick();
        inputs
    }

    /// Offline the game pauses for a lost pad. Online it cannot, so it only says so.
    fn report_lost_pads(&mut self, client: &mut Client) {
        for player in 0..MAX_PLAYERS {
            let Some(name) = self.seats.check_device(client, &self.controllers, player) else { continue };
            if self.network.is_online() {
                self.notices.post(notice!("{name} has no pad. Press a button on a free one.", name = name));
            } else {
                self.pause_by_itself();
            }
        }
    }

    fn seat_newcomers(&mut self, client: &mut Client, saved: &Profiles) {
        let may_add_seat = !self.is_covered();
        while let Some(pad) = self.controllers.join_request(|device| self.seats.is_seated(device)) {
            match self.seats.answer_join_request(client, saved, pad, may_add_seat) {
                JoinAnswer::NewSeat(player) => {
                    self.menus.start.reset_seat(player);
                    self.gameplay.reset_seat(player);
                }
                JoinAnswer::WaitingSeat => {}
                JoinAnswer::Refused => self.controllers.swallow(pad.device),
            }
        }
        self.controllers.second_keyboard_seated = self.seats.is_seated(SECOND_KEYBOARD);
    }

    fn sound_menu_press(&self, phase: Phase, director: &mut Director) {
        if !self.is_covered() && !matches!(phase, Phase::Menu | Phase::Vote) {
            return;
        }
        let mut pads = (0..MAX_PLAYERS).filter_map(|player| self.seats.controller(&self.controllers, player));
        let Some(pad) = pads.find(Controller::is_touched) else { return };
        let sound = if pad.confirms() { sounds::POP } else { sounds::BLIP };
        let pitch = if pad.goes_back() { GOING_BACK_PITCH } else { 1.0 };
        director.ear.play(sound.everywhere().pitched(pitch));
    }

    fn play(&mut self, couch: &mut UiContext, inputs: &mut [Input; MAX_PLAYERS]) {
        let client = &mut *couch.client;
        for (player, input) in inputs.iter_mut().enumerate() {
            let Some(pad) = self.seats.controller(&self.controllers, player) else { continue };
            if gameplay::asks_for_start_menu(client, &pad) {
                menus::leave_show(client, &mut self.seats, &mut self.network);
                continue;
            }
            self.gameplay.vote_or_proceed(client, player, &pad);
            if gameplay::asks_to_end_practice(client, player, &pad) {
                client.outbox.send(&ToRoom::Ready { player, ready: true });
            } else {
                self.menus.open_on_request(&pad);
            }
            if pad.pressed(Control::Taunt) {
                let phrase = self.seats.rng.below(couch.content.taunts.len());
                client.outbox.send(&ToRoom::Taunt { player, phrase });
            }
            self.gameplay.skip_on_request(client, &self.network, player, &pad);
            let chase = &mut couch.scene_view.framing.chase[player];
            *input = self.gameplay.steer(client, player, &pad, chase, &couch.prefs.settings);
        }
        // The keyboard can pause without a seat, unless its next press is to claim one.
        if !self.seats.is_seated(KEYBOARD) && self.seats.stranded().is_none() {
            self.menus.open_on_request(self.controllers.keyboard());
        }
    }

    pub fn after_tick(&mut self, client: &Client, settings: &Settings) {
        self.gameplay.rumble(client, &self.seats, settings);
        if client.phase() != self.last_phase {
            self.menus.enter_phase(self.last_phase, client.phase());
            self.gameplay.centre_vote_cursors();
            self.last_phase = client.phase();
        }
    }

    /// Where the stage must stand, in pixels, to keep clear of a screen's cards.
    pub fn staging(&self, phase: Phase, pixels: Vec2, settings: &Settings) -> Staging {
        let Units { scale, safe } = Units::new(pixels, settings);
        let staging = match phase {
            Phase::Menu => menus::start_staging(safe, &self.seats),
            Phase::Podium => hud::podium_staging(safe),
            _ => hud::vote_staging(safe),
        };
        staging.in_pixels(scale)
    }

    /// How far the show has got toward its next tick, given how far time has. One that stands still must not shiver.
    pub fn show_blend(&self, blend: f32) -> f32 {
        if self.is_frozen() || self.network.is_cut_off() { 1.0 } else { blend }
    }

    /// Goes over a scene that has been drawn already.
    pub fn draw(&mut self, couch: &mut UiContext, blend: f32, pixels: Vec2, scene: &Scene, canvas: &mut Canvas) {
        let time = animation_time(self.clock, blend);
        let age = ((couch.client.now() - couch.client.show().since) as f32 + self.show_blend(blend)) * DT;
        let frame = FrameSpec { pixels, settings: &couch.prefs.settings, time, age };
        // The frame holds its own of these, since the menus borrow the controllers while they draw.
        let mut spots = std::mem::take(&mut self.controllers.spots);
        let mut letters = std::mem::take(&mut self.letters);
        let key_caps = self.controllers.key_caps;
        self.draw_parts(&mut Ui::begin(canvas, &mut letters, &mut spots, &key_caps, frame), couch, scene);
        self.controllers.spots = spots;
        self.letters = letters;
    }

    fn draw_parts(&mut self, ui: &mut Ui, couch: &mut UiContext, scene: &Scene) {
        let is_covered = self.is_covered();
        if is_covered || couch.client.phase() == Phase::Menu {
            let (menus, mut context) = self.menus_and_context(couch);
            menus.draw(ui, &mut context, scene);
        }
        let context = self.hud_context(couch);
        // Cut off, the show stands still, so its clock and its hints would mislead.
        if !is_covered && !self.network.is_cut_off() {
            self.hud.draw_phase(ui, &context, scene, &self.gameplay, couch.director.caption());
            hud::draw_wipe(ui, couch.client);
        }
        self.hud.draw_overlay(ui, &context, scene);
        self.notices.draw(ui, self.network.connection(), is_covered);
        hud::draw_voices(ui, &context, scene, is_covered);
    }

    fn hud_context<'a>(&'a self, couch: &'a UiContext) -> HudContext<'a> {
        HudContext {
            client: couch.client,
            controllers: &self.controllers,
            seats: &self.seats,
            network: &self.network,
            settings: &couch.prefs.settings,
            chat: couch.chat,
            scene_view: couch.scene_view,
            content: couch.content,
        }
    }

    fn menus_and_context<'a>(&'a mut self, couch: &'a mut UiContext) -> (&'a mut Menus, MenuContext<'a>) {
        let context = MenuContext {
            client: couch.client,
            controllers: &mut self.controllers,
            seats: &mut self.seats,
            gameplay: &mut self.gameplay,
            network: &mut self.network,
            notices: &mut self.notices,
            prefs: couch.prefs,
            profiles: couch.profiles,
            chat: couch.chat,
            wants_to_quit: &mut self.wants_to_quit,
            scene_view: couch.scene_view,
            content: couch.content,
            clock: self.clock,
        };
        (&mut self.menus, context)
    }
}
