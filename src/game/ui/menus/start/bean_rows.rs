//! The rows of a player's own card: who they are, how they look, and whether they are ready.

use crate::game::present::art::palette::GREEN;
use crate::game::present::text::{Filling, Text, first_letters};
use crate::game::rules::client::Client;
use crate::game::rules::messages::ToRoom;
use crate::game::rules::records::profiles::Profile;
use crate::game::rules::show::{Look, MAX_NAME, tidy_name};
use crate::game::ui::input::{cycle, cycle_names};
use crate::game::ui::menus::context::MenuContext;
use crate::game::ui::menus::dialogs::{Dialog, Question, Typing};
use crate::game::ui::menus::page::{Next, Rows};
use crate::game::ui::widgets::{Slot, Ui};
use crate::text;

/// How many `bean_rows` declares, which sets the height of a card.
pub const BEAN_ROWS: usize = 9;
pub const READY_ROW: usize = BEAN_ROWS - 1;
/// In the order of `Look::parts`.
const LOOK_LABELS: [Text; 4] = [text!("Colour"), text!("Pattern"), text!("Face"), text!("Hat")];
/// Characters of a body's name that its row shows.
const BODY_SHOWN: usize = 16;

pub fn bean_rows(rows: &mut Rows, menu: &mut MenuContext, player: usize) {
    profile_row(rows, menu, player);
    name_row(rows, menu, player);
    for part in 0..LOOK_LABELS.len() {
        look_row(rows, menu, player, part);
    }
    body_row(rows, menu, player);
    helping_hand_row(rows, menu, player);
    if rows.custom_button(|ui, slot| draw_ready(ui, slot, is_ready(menu.client, player))) {
        toggle_ready(menu, player);
    }
}

pub fn is_ready(client: &Client, player: usize) -> bool {
    client.seat(player).is_some_and(|seat| client.show().members[seat].ready)
}

pub fn toggle_ready(menu: &mut MenuContext, player: usize) {
    menu.seats.keep_profile(menu.profiles, player);
    let ready = !is_ready(menu.client, player);
    menu.client.outbox.send(&ToRoom::Ready { player, ready });
}

/// A chooser on which Confirm leaps to Ready, so that one button is enough to start. A click steps it instead.
fn bean_chooser(rows: &mut Rows, label: Text, value: Text) -> Option<isize> {
    let pad = rows.custom(|ui, slot| ui.chooser(slot, label, value))?;
    if pad.confirms() && pad.pointed.is_none() {
        rows.go(Next::MoveCursor(READY_ROW));
        return None;
    }
    (pad.change() != 0).then_some(pad.change())
}

fn profile_of<'a>(menu: &'a MenuContext, player: usize) -> Option<&'a Profile> {
    Some(&menu.seats.get(player)?.profile)
}

fn profile_row(rows: &mut Rows, menu: &mut MenuContext, player: usize) {
    let Some(profile) = profile_of(menu, player) else { return };
    let step = match profile.points {
        0 => bean_chooser(rows, text!("Profile"), text!("New")),
        points => bean_chooser(rows, text!("Profile"), text!("{points} pts", points = points)),
    };
    let Some(step) = step else { return };

    // After the saved profiles comes a new one.
    let saved: Vec<_> = menu.seats.profiles_for(menu.profiles, Some(player)).collect();
    let index = saved.iter().position(|other| other.id == profile.id).unwrap_or(saved.len());
    let chosen = match saved.get(cycle(index, step, saved.len() + 1)) {
        Some(&profile) => profile.clone(),
        None => menu.seats.new_profile(menu.profiles),
    };
    menu.seats.switch_profile(menu.client, player, chosen);
}

fn name_row(rows: &mut Rows, menu: &mut MenuContext, player: usize) {
    let Some(profile) = profile_of(menu, player) else { return };
    let Some(pad) = rows.custom(|ui, slot| ui.chooser(slot, text!("Name"), Text::verbatim(&profile.name))) else {
        return;
    };
    if pad.confirms() {
        let question = Question { most_bytes: usize::MAX, ..Question::new(text!("Your name"), "", MAX_NAME) };
        let typing = Typing::new(question, pad.device, move |menu, name| rename(menu, player, &name));
        rows.ask(Dialog::Typing(typing));
    } else if pad.step_across() != 0 {
        let names = &menu.content.names;
        let index = names.iter().position(|name| *name == profile.name);
        let chosen = index.map_or(0, |index| cycle(index, pad.step_across(), names.len()));
        menu.seats.edit_profile(menu.client, menu.profiles, player, |profile| profile.name.clone_from(&names[chosen]));
    }
}

fn rename(menu: &mut MenuContext, player: usize, name: &str) {
    if !name.is_empty() {
        menu.seats.edit_profile(menu.client, menu.profiles, player, |profile| profile.name = tidy_name(name));
    }
}

fn look_row(rows: &mut Rows, menu: &mut MenuContext, player: usize, part: usize) {
    let Some(profile) = profile_of(menu, player) else { return };
    let look = profile.look;
    let value = match part {
        0 => Text::new(&menu.content.colors[look.color].name),
        _ if !profile.body.is_empty() => text!("Beans only"),
        1 => Text::new(&menu.content.patterns[look.pattern]),
        2 => Text::new(&menu.content.faces[look.face]),
        _ => Text::new(&menu.content.hats[look.hat]),
    };
    if let Some(step) = bean_chooser(rows, LOOK_LABELS[part], value) {
        let mut parts = look.parts();
        parts[part] = cycle(parts[part], step, Look::CHOICES.parts()[part]);
        menu.seats.edit_profile(menu.client, menu.profiles, player, |profile| profile.look = parts.into());
    }
}

fn body_row(rows: &mut Rows, menu: &mut MenuContext, player: usize) {
    let Some(profile) = profile_of(menu, player) else { return };
    let name = Filling::Capitalised(first_letters(&profile.body, BODY_SHOWN));
    let value = if profile.body.is_empty() { text!("Bean") } else { Text::verbatim(name) };
    if let Some(step) = bean_chooser(rows, text!("Body"), value) {
        let body = cycle_names(&menu.seats.bodies, &profile.body, step);
        menu.seats.edit_profile(menu.client, menu.profiles, player, |profile| profile.body = body);
    }
}

fn helping_hand_row(rows: &mut Rows, menu: &mut MenuContext, player: usize) {
    let Some(profile) = profile_of(menu, player) else { return };
    let is_wanted = profile.helping_hand;
    let is_for_all = menu.client.rules().all_helped;
    let value = if is_for_all {
        text!("All")
    } else if is_wanted {
        text!("On")
    } else {
        text!("Off")
    };
    if bean_chooser(rows, text!("Helping hand"), value).is_some() && !is_for_all {
        menu.seats.edit_profile(menu.client, menu.profiles, player, |profile| profile.helping_hand = !is_wanted);
    }
}

fn draw_ready(ui: &mut Ui, slot: Slot, is_ready: bool) {
    if is_ready {
        ui.button(Slot { cursor: Some(GREEN), ..slot }, text!("Ready!"));
    } else {
        ui.rounded(slot.rect, 14.0, GREEN.lighter(0.55));
        ui.button(slot, text!("Ready?"));
    }
}
