//! Who is here, how good their connections are, and muting them.

use super::context::MenuContext;
use super::page::{Heading, Next, Page, Rows, WIDE};
use super::removal::{RemovalPage, removable_seats};
use crate::game::present::art::palette::WHITE;
use crate::game::present::connection::NetCommand;
use crate::game::present::settings::Setting;
use crate::game::present::text::Text;
use crate::game::rules::base::BeanId;
use crate::game::rules::client::Client;
use crate::game::rules::show::{Driver, Phase};
use crate::game::ui::hud::HudContext;
use crate::game::ui::input::Controller;
use crate::game::ui::prefs::{Control, Trigger};
use crate::game::ui::widgets::{Badge, FAINT, Slot, Ui, plain};
use crate::gfx::canvas::Type;
use crate::platform::input::Key;
use crate::text;

/// The keys from 1 along to 0.
const DIGIT_KEYS: usize = 10;

pub struct PartyPage;

impl Page for PartyPage {
    fn heading(&self, _: &HudContext) -> Heading {
        Heading { title: text!("Party and voice"), width: WIDE }
    }

    fn rows(&mut self, rows: &mut Rows, menu: &mut MenuContext) {
        for seat in people(menu.client) {
            let pressed = rows.custom_button(|ui, slot| draw_person(ui, slot, &menu.hud(), seat));
            if pressed && can_mute(menu.client, seat) {
                menu.chat.toggle_mute(menu.client, seat);
            }
        }
        if Setting::VoiceChat.applies() {
            rows.setting(Setting::VoiceChat.label(), Setting::VoiceChat, &mut menu.prefs.settings);
            if rows
                .chooser(text!("Mute everyone"), if menu.chat.mutes_everyone { text!("On") } else { text!("Off") })
                .is_some()
            {
                menu.chat.mutes_everyone = !menu.chat.mutes_everyone;
            }
            rows.setting(Setting::VoiceMarkers.label(), Setting::VoiceMarkers, &mut menu.prefs.settings);
        }
        if removable_seats(menu.client).next().is_some() {
            rows.link(text!("Remove a player"), RemovalPage);
        }
        if menu.network.is_online() && rows.button(text!("Leave and go offline")) {
            menu.network.commands.push(NetCommand::GoOffline);
            rows.go(Next::CloseAll);
        }
    }

    fn note<'a>(&self, hud: &HudContext<'a>) -> Option<Text<'a>> {
        hud.network.whereabouts()
    }

    /// A digit mutes whoever has that number in the list of voices.
    fn hear_shortcut(&mut self, pad: &Controller, menu: &mut MenuContext) {
        let Some(Trigger::Key(key)) = pad.trigger else { return };
        let Some(place) = key.0.checked_sub(Key::ONE.0) else { return };
        let Some(seat) = people(menu.client).take(DIGIT_KEYS).nth(place.into()) else { return };
        if can_mute(menu.client, seat) {
            menu.chat.toggle_mute(menu.client, seat);
        }
    }

    fn is_closed_by(&self, pad: &Controller) -> bool {
        pad.goes_back() || pad.pressed(Control::Party)
    }
}

fn people(client: &Client) -> impl Iterator<Item = BeanId> {
    let members = &client.show().members;
    (0..members.len()).filter(|&seat| members[seat].is_person())
}

fn can_mute(client: &Client, seat: BeanId) -> bool {
    Setting::VoiceChat.applies() && client.players().all(|(_, own)| own != seat)
}

fn status(hud: &HudContext, seat: BeanId, has_cursor: bool) -> Text<'static> {
    let member = &hud.client.show().members[seat];
    let mutable = can_mute(hud.client, seat);
    if member.driver == Driver::Away {
        text!("away")
    } else if mutable && hud.chat.is_muted(hud.client, seat) {
        text!("muted")
    } else if mutable && has_cursor {
        text!("mute?")
    } else if hud.chat.is_talking(seat) {
        text!("talking")
    } else if hud.client.phase() != Phase::Menu {
        text!("playing")
    } else if member.ready {
        text!("ready")
    } else {
        text!("choosing")
    }
}

fn draw_person(ui: &mut Ui, slot: Slot, hud: &HudContext, seat: BeanId) {
    let rect = slot.rect;
    let member = &hud.client.show().members[seat];
    ui.rounded(rect, 14.0, WHITE);
    ui.button(slot.with_paler_cursor(0.55), Text::EMPTY);

    let badge = hud.badge(seat);
    ui.text(Text::verbatim(badge.number.unwrap_or(0)), rect.at(0.04, 0.5), plain(26.0));
    ui.chip(rect.at(0.1, 0.5), 30.0, Badge::unnumbered(badge.color));
    ui.text(Text::verbatim(&member.name), rect.at(0.14, 0.5), plain(32.0).left().within(rect.size.x * 0.4));

    let is_leader = hud.client.show().leading_seat() == Some(seat);
    let status = status(hud, seat, slot.cursor.is_some());
    let standing = if is_leader { text!("leader · {status}", status = &status) } else { status };
    let style = Type::new(24.0, FAINT).right().within(rect.size.x * 0.34);
    ui.text(standing, rect.at(0.89, 0.5), style);
    ui.bars(rect.at(0.95, 0.5), if member.driver == Driver::Away { 0 } else { member.bars });
}
