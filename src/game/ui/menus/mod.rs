//! The start menu, the pages that stack over it or over the show, and the dialogs that go over those.
//!
//! A page is one file with one `impl Page`. `quit.rs` is the shortest to copy.

mod context;
mod dialogs;
mod page;
mod stack;
mod start;

mod confirm_removal;
mod controls;
mod credits;
mod join;
mod leaderboard;
mod leave_show;
mod online;
mod party;
mod pause;
mod quit;
mod removal;
mod settings;

pub use context::MenuContext;
pub use leave_show::leave_show;
pub use start::start_staging;

use super::hud::HudContext;
use super::input::{Controller, Controllers, Device};
use super::widgets::Ui;
use crate::game::rules::messages::lobby::Record;
use crate::game::rules::round::Games;
use crate::game::rules::show::Phase;
use crate::game::ui::prefs::Control;
use crate::gfx::Scene;
use dialogs::{Dialog, Wizard, WizardTrigger};
use page::Next;
use stack::PageStack;
use start::StartMenu;

/// What the players see and answer, by its title in English.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TopScreen {
    /// With the row that the leader's cursor is on, counted from the top of their card.
    StartMenu(Option<usize>),
    Page(&'static str),
    Dialog(&'static str),
    Show(Phase),
}

#[derive(Default)]
pub struct Menus {
    pub(super) start: StartMenu,
    pages: PageStack,
    dialog: Option<Dialog>,
    wizard_trigger: WizardTrigger,
}

impl Menus {
    pub(super) fn has_page(&self) -> bool {
        !self.pages.is_empty()
    }

    pub(super) fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    pub fn is_in_settings(&self) -> bool {
        self.pages.top_is::<settings::SettingsPage>()
    }

    pub(super) fn is_joining(&self) -> bool {
        self.pages.contains::<join::JoinPage>()
    }

    pub(super) fn top_screen(&self, hud: &HudContext) -> TopScreen {
        if let Some(dialog) = &self.dialog {
            return TopScreen::Dialog(dialog.title().sentence());
        }
        if let Some(title) = self.pages.top_title(hud) {
            return TopScreen::Page(title.sentence());
        }
        match hud.client.phase() {
            Phase::Menu => TopScreen::StartMenu(hud.seats.leader().map(|leader| self.start.cursor(leader))),
            phase => TopScreen::Show(phase),
        }
    }

    pub(super) fn pause(&mut self, device: Device) {
        if !self.has_page() {
            self.pages.open(Box::new(pause::PausePage), device);
        }
    }

    pub(super) fn show_leaderboard(&mut self, records: Vec<Record>, games: &Games, device: Device) {
        self.pages.open(Box::new(leaderboard::LeaderboardPage::new(records, games)), device);
    }

    /// Opens whichever page a press during the show asks for.
    pub(super) fn open_on_request(&mut self, pad: &Controller) {
        if self.has_page() {
            return;
        }
        if pad.pressed(Control::Pause) {
            self.pause(pad.device);
        } else if pad.pressed(Control::Menu) {
            self.pages.open(Box::new(leave_show::LeaveShowPage), pad.device);
        } else if pad.pressed(Control::Party) {
            self.pages.open(Box::new(party::PartyPage), pad.device);
        }
    }

    pub(super) fn close_pages(&mut self) {
        self.pages.clear();
    }

    pub(super) fn enter_phase(&mut self, from: Phase, to: Phase) {
        // A show that someone else starts or ends takes over the screen.
        if from == Phase::Menu || to == Phase::Menu {
            self.pages.clear();
            self.dialog = None;
        }
        self.start.reset_cursors();
    }

    /// Starts the wizard for a pad that needs it, unless that would break into play or into another dialog.
    pub(super) fn offer_wizard(&mut self, controllers: &Controllers, phase: Phase) {
        let Some(pad) = self.wizard_trigger.tick(controllers) else { return };
        if !self.has_dialog() && (phase == Phase::Menu || self.has_page()) {
            self.dialog = Some(Dialog::Wizard(Wizard::new(pad)));
        }
    }

    /// Gives this tick's presses to whatever is on top.
    pub(super) fn run(&mut self, menu: &mut MenuContext) {
        if let Some(dialog) = self.dialog.take() {
            self.dialog = dialog.run(menu);
        } else if self.has_page() {
            self.dialog = self.pages.run(menu);
        } else if menu.network.is_cut_off() {
            // Nobody would hear a choice or a move.
            for pad in &menu.controllers.all {
                self.open_on_request(pad);
            }
        } else {
            self.run_start_menu(menu);
        }
    }

    fn run_start_menu(&mut self, menu: &mut MenuContext) {
        start::keep_ready(menu);
        for index in 0..menu.controllers.all.len() {
            let pad = menu.controllers.all[index];
            let Some(player) = menu.seats.player_of(pad.device) else { continue };
            match self.start.run_card(menu, player, &pad) {
                Next::Open(page) => return self.pages.open(page, pad.device),
                Next::Ask(dialog) => {
                    self.dialog = Some(*dialog);
                    return;
                }
                _ => {}
            }
        }
    }

    pub(super) fn draw(&mut self, ui: &mut Ui, menu: &mut MenuContext, scene: &Scene) {
        if let Some(dialog) = &self.dialog {
            dialog.draw(ui, menu);
        } else if self.has_page() {
            self.pages.draw(ui, menu);
        } else {
            self.start.draw(ui, menu, scene);
        }
    }
}
