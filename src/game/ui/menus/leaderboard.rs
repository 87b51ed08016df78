//! Lifetime records: this machine's, or a server's.

use super::context::MenuContext;
use super::page::{Column, Heading, Page, Rows, WIDEST};
use crate::game::present::art::palette::{WHITE, YELLOW};
use crate::game::present::text::{Text, ordinal};
use crate::game::rules::messages::lobby::Record;
use crate::game::rules::round::Games;
use crate::game::rules::show::{Content, HELPED_ROUNDS, Statistic};
use crate::game::ui::hud::HudContext;
use crate::game::ui::widgets::{Badge, FAINT, Ui, plain};
use crate::gfx::canvas::Type;
use crate::gfx::{Color, Rect};
use crate::phys::math::vec2;
use crate::text;

pub struct LeaderboardPage {
    /// The best first.
    records: Vec<Record>,
    /// There is room for one: the first that a game declares.
    statistic: Option<Statistic>,
    columns: Vec<Column>,
}

impl LeaderboardPage {
    pub fn new(records: Vec<Record>, games: &Games) -> Self {
        let statistic = games.iter().find_map(|game| game.info.statistic);
        let mut columns = vec![
            Column { title: text!("Points"), right_edge: 0.64 },
            Column { title: text!("Party wins"), right_edge: 0.82 },
        ];
        if let Some(statistic) = statistic {
            columns.push(Column { title: Text::new(statistic.title), right_edge: 0.98 });
        }
        Self { records, statistic, columns }
    }

    /// In the order of the columns.
    fn totals(&self, record: &Record) -> [u64; 3] {
        [record.points, record.party_wins, self.statistic.map_or(0, |statistic| record.statistics.get(statistic.key))]
    }

    fn draw_record(&self, ui: &mut Ui, rect: Rect, place: usize, record: &Record, content: &Content) {
        let left = rect.at(0.0, 0.5);
        let width = rect.size.x;
        ui.text(ordinal(place), left + vec2(42.0, 0.0), plain(28.0).within(72.0));
        ui.chip(left + vec2(98.0, 0.0), 30.0, Badge::unnumbered(Color::hex(content.color(record.look))));
        if was_helped(record) {
            ui.armbands(left + vec2(98.0, 0.0), 30.0);
        }
        ui.text(Text::verbatim(&record.name), left + vec2(122.0, 0.0), plain(32.0).left().within(width * 0.48 - 126.0));
        for (column, total) in self.columns.iter().zip(self.totals(record)) {
            ui.text(Text::verbatim(total), rect.at(column.right_edge, 0.5), plain(32.0).right().within(width * 0.15));
        }
    }
}

fn was_helped(record: &Record) -> bool {
    record.statistics.get(HELPED_ROUNDS) > 0
}

impl Page for LeaderboardPage {
    fn heading(&self, _: &HudContext) -> Heading {
        Heading { title: text!("Leaderboard"), width: WIDEST }
    }

    fn note<'a>(&self, _: &HudContext<'a>) -> Option<Text<'a>> {
        self.records.iter().any(was_helped).then_some(text!("Armbands mark records made with a helping hand."))
    }

    fn columns(&self) -> &[Column] {
        &self.columns
    }

    fn rows(&mut self, rows: &mut Rows, menu: &mut MenuContext) {
        for (place, record) in (1..).zip(&self.records) {
            let face = if place == 1 { YELLOW.lighter(0.3) } else { WHITE };
            rows.plate(face, |ui, slot| self.draw_record(ui, slot.rect, place, record, menu.content));
        }
        if self.records.iter().all(|record| self.totals(record) == [0; 3]) {
            rows.plate(WHITE, |ui, slot| {
                ui.text(text!("Play a party to get on the board"), slot.rect.centre(), Type::new(28.0, FAINT));
            });
        }
    }
}
