//! Joining a game nearby, or one at an address.

use super::context::MenuContext;
use super::dialogs::{Dialog, Question, Typing};
use super::page::{Heading, MEDIUM, Page, Rows};
use crate::game::present::art::palette::{MINT, YELLOW};
use crate::game::present::connection::{Nearby, NetCommand};
use crate::game::present::text::first_letters;
use crate::game::rules::messages::lobby::{Intent, LONGEST_CODE, LONGEST_PASSWORD};
use crate::game::ui::hud::HudContext;
use crate::game::ui::widgets::{Slot, Ui};
use crate::notice;
use crate::text;
use std::cmp::Ordering;

const LONGEST_ADDRESS: usize = 260;
/// Characters of an address that its row shows.
const ADDRESS_SHOWN: usize = 40;

pub struct JoinPage;

impl Page for JoinPage {
    fn heading(&self, hud: &HudContext) -> Heading {
        let title =
            if hud.network.nearby.is_empty() { text!("Looking for games nearby…") } else { text!("Join a game") };
        Heading { title, width: MEDIUM }
    }

    fn rows(&mut self, rows: &mut Rows, menu: &mut MenuContext) {
        for index in 0..menu.network.nearby.len() {
            nearby_row(rows, menu, index);
        }
        address_row(rows, menu);
        password_row(rows, menu);

        let address = &menu.prefs.address;
        if address.is_empty() {
            return;
        }
        if rows.button(text!("Join, or Quick play on a server")) {
            menu.network.call(address, Intent::Any);
        }
        if rows.button(text!("Enter a room code")) {
            ask(rows, Question::new(text!("Room code"), "", LONGEST_CODE), |menu, code| {
                menu.network.call(&menu.prefs.address, Intent::Code { code, make: false });
            });
        }
        if rows.button(text!("New private room")) {
            menu.network.call(address, Intent::New { public: false });
        }
        if rows.button(text!("New public room")) {
            menu.network.call(address, Intent::New { public: true });
        }
        if rows.button(text!("Server leaderboard")) {
            menu.network.call(address, Intent::Leaderboard);
        }
    }
}

fn nearby_row(rows: &mut Rows, menu: &mut MenuContext, index: usize) {
    let game = &menu.network.nearby[index];
    if !rows.custom_button(|ui, slot| draw_nearby(ui, slot, game)) {
        return;
    }
    let room = game.advert.room;
    // A game of another version refuses the call whatever the password.
    if game.advert.locked && game.age.is_eq() {
        let question = Question::new(text!("Password"), &menu.network.password, LONGEST_PASSWORD);
        ask(rows, question, move |menu, password| join_nearby(menu, room, password));
    } else {
        join_nearby(menu, room, String::new());
    }
}

/// By the room's id, since the list may have changed while a password was typed.
fn join_nearby(menu: &mut MenuContext, room: u64, password: String) {
    let Some(game) = menu.network.nearby.iter().find(|game| game.advert.room == room) else {
        return menu.notices.post(notice!("That game has closed"));
    };
    let address = game.address.clone();
    menu.network.commands.push(NetCommand::Call { address, intent: Intent::Any, password });
}

fn draw_nearby(ui: &mut Ui, slot: Slot, game: &Nearby) {
    let name = &game.advert.leader;
    let count = game.advert.people;
    let label = match game.age {
        Ordering::Less => text!("{name}'s game · {count} in · they must update", name = name, count = count),
        Ordering::Greater => text!("{name}'s game · {count} in · you must update", name = name, count = count),
        Ordering::Equal if game.advert.locked => {
            text!("{name}'s game · {count} in · password", name = name, count = count)
        }
        Ordering::Equal => text!("{name}'s game · {count} in", name = name, count = count),
    };
    let color = if game.age.is_eq() { MINT } else { YELLOW };
    ui.rounded(slot.rect, 14.0, color.lighter(0.5));
    ui.button(slot, label);
}

fn address_row(rows: &mut Rows, menu: &MenuContext) {
    let address = &menu.prefs.address;
    let pressed = if address.is_empty() {
        rows.button(text!("Type an address"))
    } else {
        rows.button(text!("Address: {address}", address = first_letters(address, ADDRESS_SHOWN)))
    };
    if pressed {
        let question = Question::new(text!("A host's or a server's address"), address, LONGEST_ADDRESS);
        ask(rows, question, |menu, address| menu.prefs.address = address);
    }
}

pub fn password_row(rows: &mut Rows, menu: &MenuContext) {
    let password = &menu.network.password;
    if rows.button(if password.is_empty() { text!("Password: none") } else { text!("Password: ••••••") }) {
        let question = Question::new(text!("Password, or nothing for none"), password, LONGEST_PASSWORD);
        ask(rows, question, |menu, password| menu.network.password = password);
    }
}

fn ask(rows: &mut Rows, question: Question, on_answer: impl Fn(&mut MenuContext, String) + 'static) {
    let typing = Typing::new(question, rows.device(), on_answer);
    rows.ask(Dialog::Typing(typing));
}
