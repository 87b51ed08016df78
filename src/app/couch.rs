//! All that the people at one screen have: the interface, the view, the sound, and what is saved of theirs.
//!
//! A session owns one, and so do the bench and the tests.

use crate::game::present::round::Gallery;
use crate::game::present::sound::{Chat, Director};
use crate::game::present::view::{SceneView, Showing};
use crate::game::rules::base::MAX_PLAYERS;
use crate::game::rules::bean::Input;
use crate::game::rules::client::Client;
use crate::game::rules::records::profiles::Profiles;
use crate::game::rules::round::Round;
use crate::game::rules::show::Content;
use crate::game::ui::prefs::{Prefs, Wielded};
use crate::game::ui::{Interface, Talk, TopScreen, UiContext};
use crate::gfx::Scene;
use crate::gfx::canvas::Canvas;
use crate::phys::math::Vec2;
use crate::platform::input::{Event, PadEvent, PadModel};

pub struct Couch {
    pub ui: Interface,
    pub scene_view: SceneView,
    pub director: Director,
    pub chat: Chat,
    pub prefs: Prefs,
    pub profiles: Profiles,
    content: Content,
}

impl Couch {
    /// `seed` decides the ids and looks of new profiles.
    pub fn new(gallery: Gallery, profiles: Profiles, prefs: Prefs, seed: u64) -> Self {
        let content = Content::load();
        Self {
            ui: Interface::new(&prefs, &content, seed),
            scene_view: SceneView::new(gallery),
            director: Director::default(),
            chat: Chat::default(),
            prefs,
            profiles,
            content,
        }
    }

    /// Seats people with no menu.
    pub fn seat_at_once(&mut self, client: &mut Client, players: usize, first_name: Option<&str>) {
        self.ui.seats.seat_at_once(client, &self.profiles, players, first_name);
    }

    pub fn hear(&mut self, event: Event) {
        if let Event::Pad(_, PadEvent::Plugged(PadModel { id, other_id: Some(other_id), .. })) = event {
            self.prefs.bindings.hand_over(Wielded::Pad(other_id), Wielded::Pad(id));
        }
        self.ui.hear(event, &self.prefs);
    }

    pub fn talk(&self) -> Talk {
        self.ui.talk(&self.prefs.settings)
    }

    pub fn top_screen(&mut self, client: &mut Client) -> TopScreen {
        let (ui, context) = self.ui_and_context(client);
        ui.top_screen(&context)
    }

    /// Acts on everything that was pressed since the last tick, and returns what each player asks of their bean.
    pub fn before_tick(&mut self, client: &mut Client) -> [Input; MAX_PLAYERS] {
        for chase in &mut self.scene_view.framing.chase {
            chase.remember();
        }
        let (ui, mut context) = self.ui_and_context(client);
        let inputs = ui.before_tick(&mut context);
        self.chat.tick(client, self.talk() != Talk::Off);
        inputs
    }

    pub fn after_tick(&mut self, client: &Client) {
        self.scene_view.tick(client, &self.prefs.settings);
        self.director.tick(client, &self.scene_view.gallery);
        self.ui.seats.credit_profiles(client, &mut self.profiles);
        self.ui.after_tick(client, &self.prefs.settings);
    }

    /// `blend` is how far time has got toward the next tick.
    pub fn draw(&mut self, client: &mut Client, blend: f32, pixels: Vec2, scene: &mut Scene, canvas: &mut Canvas) {
        let settings = &self.prefs.settings;
        let staging = self.ui.staging(client.phase(), pixels, settings);
        let round = client.round().map(|round| round as &dyn Round);
        let showing = Showing { round, pixels, staging, blend: self.ui.show_blend(blend), settings };
        self.scene_view.draw(client, &self.content, &showing, scene);

        let (ui, mut context) = self.ui_and_context(client);
        ui.draw(&mut context, blend, pixels, scene, canvas);
    }

    fn ui_and_context<'a>(&'a mut self, client: &'a mut Client) -> (&'a mut Interface, UiContext<'a>) {
        let context = UiContext {
            client,
            scene_view: &mut self.scene_view,
            director: &mut self.director,
            chat: &mut self.chat,
            prefs: &mut self.prefs,
            profiles: &mut self.profiles,
            content: &self.content,
        };
        (&mut self.ui, context)
    }
}
