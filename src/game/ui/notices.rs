//! Messages along the top of the screen.

use super::widgets::Ui;
use crate::game::present::connection::Connection;
use crate::game::rules::base::{Tick, ticks};
use crate::game::rules::client::Client;
use std::collections::VecDeque;

/// Shared among those that are waiting.
const NOTICE_TIME: Tick = ticks(7.0);
const MOST_NOTICES: usize = 4;
/// Characters, past which only the log has the rest.
const LONGEST_NOTICE: usize = 300;

#[derive(Default)]
pub struct Notices {
    /// The first is on screen.
    queue: VecDeque<String>,
    shown_for: Tick,
}

impl Notices {
    /// Shows a message for a while, after those before it.
    pub fn post(&mut self, text: String) {
        let text: String = text.replace(char::is_control, " ").chars().take(LONGEST_NOTICE).collect();
        if self.queue.len() < MOST_NOTICES && !self.queue.contains(&text) {
            self.queue.push_back(text);
        }
    }

    pub(super) fn tick(&mut self, client: &mut Client) {
        for title in client.lacking.drain(..) {
            self.post(format!("Someone here lacks {title}, so it is left out"));
        }
        if self.queue.is_empty() {
            return;
        }
        self.shown_for += 1;
        if self.shown_for > NOTICE_TIME / self.queue.len() as Tick {
            self.queue.pop_front();
            self.shown_for = 0;
        }
    }

    /// Trouble with the connection comes before any message.
    pub(super) fn draw(&self, ui: &mut Ui, connection: &Connection, is_covered: bool) {
        match connection {
            Connection::Calling => ui.notice("Connecting…"),
            Connection::CutOff { seconds_left } => {
                let minutes = seconds_left / 60;
                let seconds = seconds_left % 60;
                let way_out = if is_covered { "" } else { " Pause to play on alone." };
                ui.notice(&format!("Cut off from the party. Calling it for {minutes}:{seconds:02} more.{way_out}"));
            }
            _ => {
                if let Some(text) = self.queue.front() {
                    ui.notice(text);
                }
            }
        }
    }
}
