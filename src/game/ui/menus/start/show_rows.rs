//! The rows that only the leader reaches: the show's rules, and the ways to the other pages.

use crate::game::present::settings::Setting;
use crate::game::present::text::Text;
use crate::game::rules::base::{MAX_BEANS, MIN_BEANS};
use crate::game::rules::client::Client;
use crate::game::rules::messages::lobby::Record;
use crate::game::rules::show::{Difficulty, Mode, Preset, Rules, USUAL_FIELD};
use crate::game::ui::input::cycle;
use crate::game::ui::menus::context::MenuContext;
use crate::game::ui::menus::credits::CreditsPage;
use crate::game::ui::menus::leaderboard::LeaderboardPage;
use crate::game::ui::menus::online::OnlinePage;
use crate::game::ui::menus::page::Rows;
use crate::game::ui::menus::party::PartyPage;
use crate::game::ui::menus::settings::SettingsPage;
use crate::text;

/// Among the show's rows, when there is one.
pub const GAME_ROW: usize = 2;
const PARTY_LENGTHS: [u32; 3] = [3, 5, 8];

pub fn show_rows(rows: &mut Rows, menu: &mut MenuContext) {
    preset_row(rows, menu.client);
    mode_row(rows, menu.client);
    if menu.client.rules().mode == Mode::Party {
        rounds_row(rows, menu.client);
        next_game_row(rows, menu.client);
    } else {
        game_row(rows, menu.client);
    }
    cpus_row(rows, menu.client);
    difficulty_row(rows, menu.client);
    if Setting::VoiceChat.applies() {
        rows.setting(text!("Voice"), Setting::VoiceChat, &mut menu.prefs.settings);
    }
    online_row(rows, menu);
    if rows.button(text!("Leaderboard")) {
        let records = menu.profiles.leaderboard().map(Record::of).collect();
        rows.open(LeaderboardPage::new(records, &menu.client.games));
    }
    rows.link(text!("Settings"), SettingsPage);
    rows.link(text!("Credits"), CreditsPage);
    if rows.button(text!("Quit")) {
        *menu.wants_to_quit = true;
    }
}

fn preset_row(rows: &mut Rows, client: &mut Client) {
    let preset = client.rules().preset();
    let title = match preset {
        Preset::Party => text!("Party"),
        Preset::Family => text!("Family"),
        Preset::Classic => text!("Classic"),
    };
    if let Some(step) = rows.chooser(text!("Preset"), title) {
        let chosen = step_among(&Preset::ALL, &preset, step);
        client.set_rules(client.rules().clone().with_preset(chosen));
    }
}

fn mode_row(rows: &mut Rows, client: &mut Client) {
    let rules = client.rules();
    let is_party = rules.mode == Mode::Party;
    if rows.chooser(text!("Mode"), if is_party { text!("Party") } else { text!("One game") }).is_none() {
        return;
    }
    if is_party {
        let game = rules.game.unwrap_or(client.games[0].id());
        client.set_rules(Rules { mode: Mode::OneGame, game: Some(game), ..rules.clone() });
    } else {
        client.set_rules(Rules { mode: Mode::Party, game: None, ..rules.clone() });
    }
}

fn game_row(rows: &mut Rows, client: &mut Client) {
    let rules = client.rules();
    let entry = rules.game.and_then(|game| client.game(game));
    if let Some(step) = rows.chooser(text!("Game"), entry.map_or(text!("Any"), |entry| Text::new(&entry.title))) {
        let index = client.games.iter().position(|entry| Some(entry.id()) == rules.game).unwrap_or(0);
        let game = client.games[cycle(index, step, client.games.len())].id();
        client.set_rules(Rules { game: Some(game), ..rules.clone() });
    }
}

fn rounds_row(rows: &mut Rows, client: &mut Client) {
    let rules = client.rules();
    if let Some(step) = rows.chooser(text!("Rounds"), Text::verbatim(rules.rounds)) {
        let index = PARTY_LENGTHS.iter().position(|&length| length >= rules.rounds).unwrap_or(0);
        let rounds = PARTY_LENGTHS[cycle(index, step, PARTY_LENGTHS.len())];
        client.set_rules(Rules { rounds, ..rules.clone() });
    }
}

fn next_game_row(rows: &mut Rows, client: &mut Client) {
    let rules = client.rules();
    if rows.chooser(text!("Next game"), if rules.vote { text!("Vote") } else { text!("Random") }).is_some() {
        client.set_rules(Rules { vote: !rules.vote, ..rules.clone() });
    }
}

/// It offers as many as the people leave room for.
fn cpus_row(rows: &mut Rows, client: &mut Client) {
    let people = client.show().members.len().max(1);
    let fewest = MIN_BEANS.saturating_sub(people);
    let most = MAX_BEANS - people;
    let usual = USUAL_FIELD.saturating_sub(people);
    let rules = client.rules();
    let cpus = rules.cpus.map(|cpus| cpus.clamp(fewest, most));
    let value = match cpus {
        Some(cpus) => Text::verbatim(cpus),
        None => text!("Auto ({count})", count = usual),
    };
    if let Some(step) = rows.chooser(text!("CPUs"), value) {
        // Auto sits beside the number that it comes to, so that a step from it is a small one.
        let mut choices: Vec<_> = (fewest..=most).map(Some).collect();
        choices.insert(usual - fewest, None);
        client.set_rules(Rules { cpus: step_among(&choices, &cpus, step), ..rules.clone() });
    }
}

fn difficulty_row(rows: &mut Rows, client: &mut Client) {
    let rules = client.rules();
    let value = match rules.difficulties[..] {
        [] => text!("Like us"),
        [only] => Text::new(only.title()),
        _ => text!("Mixed"),
    };
    if let Some(step) = rows.chooser(text!("Difficulty"), value) {
        let mixed = Difficulty::ALL.to_vec();
        let like_us = Vec::new();
        let mut choices = vec![mixed, like_us];
        choices.extend(Difficulty::ALL.map(|only| vec![only]));
        client.set_rules(Rules { difficulties: step_among(&choices, &rules.difficulties, step), ..rules.clone() });
    }
}

/// The choice that is some steps on from the present one. One that is not listed counts as the first.
fn step_among<T: Clone + PartialEq>(choices: &[T], present: &T, step: isize) -> T {
    let index = choices.iter().position(|choice| choice == present).unwrap_or(0);
    choices[cycle(index, step, choices.len())].clone()
}

fn online_row(rows: &mut Rows, menu: &MenuContext) {
    if menu.network.is_online() {
        let people = menu.client.show().members.len();
        if rows.chooser(text!("Online"), text!("{count} here", count = people)).is_some() {
            rows.open(PartyPage);
        }
    } else if rows.chooser(text!("Online"), text!("Off")).is_some() {
        rows.open(OnlinePage);
    }
}
