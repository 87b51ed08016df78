//! Messages along the top of the screen.

use super::widgets::Ui;
use crate::game::present::connection::Connection;
use crate::game::present::text::{Notice, minutes_and_seconds};
use crate::game::rules::base::{Tick, ticks};
use crate::game::rules::client::Client;
use crate::notice;
use crate::text;
use std::collections::VecDeque;

/// Shared among those that are waiting.
const NOTICE_TIME: Tick = ticks(7.0);
const MOST_NOTICES: usize = 4;

#[derive(Default)]
pub struct Notices {
    /// The first is on screen.
    queue: VecDeque<Notice>,
    shown_for: Tick,
}

impl Notices {
    /// Shows a message for a while, after those before it.
    pub fn post(&mut self, notice: Notice) {
        let notice = notice.on_one_line();
        if self.queue.len() < MOST_NOTICES && !self.queue.contains(&notice) {
            self.queue.push_back(notice);
        }
    }

    pub(super) fn tick(&mut self, client: &mut Client) {
        for title in client.lacking.drain(..) {
            self.post(notice!("Someone here lacks {game}, so it is left out", game = title));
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
            Connection::Calling => ui.notice(text!("Connecting…")),
            Connection::CutOff { seconds_left } => {
                let time = minutes_and_seconds(*seconds_left);
                let news = if is_covered {
                    text!("Cut off from the party. Calling it for {time} more.", time = &time)
                } else {
                    text!("Cut off from the party. Calling it for {time} more. Pause to play on alone.", time = &time)
                };
                ui.notice(news);
            }
            _ => {
                if let Some(notice) = self.queue.front() {
                    ui.notice(notice.text());
                }
            }
        }
    }
}
