//! `profiles.ron` and `leaderboard.ron`. `docs/saved-files.md` gives the format.

use super::profiles::{Profile, Profiles, SHOWS_REMEMBERED, moved};
use super::ron_scan::{Scanner, Token};
use super::saved::{Faults, Read, SavedFile, Unreadable, newer, quoted};
use crate::game::rules::base::one_way;
use crate::game::rules::show::earnings::Earnings;
use crate::game::rules::show::{LONGEST_BODY, Look, Statistics, tidy_name};
use nanoserde::{DeRon, SerRon};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

/// Version 1 had no `counted`. Versions 1 and 2 had one statistic, in a field of its own.
const FORMAT_VERSION: u32 = 3;
const FIRST_STATISTIC: &str = "bugs";
const LOOK_PARTS: usize = 4;
const MOST_GAMES_PLAYED: usize = 1000;
const MOST_PROFILES: usize = 500_000;

const FIELDS: [&str; 11] = [
    "id",
    "name",
    "look",
    "points",
    "party_wins",
    "body",
    "helping_hand",
    "played",
    "statistics",
    FIRST_STATISTIC,
    "counted",
];
/// How many of [`FIELDS`], from the first, an entry must have.
const NEEDED_FIELDS: usize = 5;

/// One entry's values as written, in the order of [`FIELDS`].
type SavedProfile<'a> = [Option<&'a str>; FIELDS.len()];

#[derive(Default)]
struct ProfilesReader<'a> {
    entry: SavedProfile<'a>,
    profiles: Vec<Profile>,
    ids: BTreeSet<String>,
    faults: Faults,
    /// Stands for the whole file, so that an id made from it cannot be guessed.
    fingerprint: u64,
}

impl<'a> ProfilesReader<'a> {
    fn take_field(&mut self, name: &str, value: &'a str) {
        let Some(index) = FIELDS.iter().position(|field| field.eq_ignore_ascii_case(name)) else {
            return self.faults.add(|| format!("a profile has no {}", quoted(name)));
        };
        if self.entry[index].is_some() {
            self.faults.add(|| format!("{name} is given twice, so a bracket may be missing"));
            self.end_entry();
        }
        self.entry[index] = Some(value);
    }

    fn end_entry(&mut self) {
        let entry = std::mem::take(&mut self.entry);
        if entry.iter().all(Option::is_none) {
            return;
        }
        let mut profile = Profile { name: tidy_name(""), ..Profile::default() };
        let mut complaints = Vec::new();
        for (index, (field, value)) in FIELDS.into_iter().zip(entry).enumerate() {
            let Some(value) = value else {
                if index < NEEDED_FIELDS {
                    complaints.push(format!("{field} is missing"));
                }
                continue;
            };
            if let Err(wanted) = set_field(&mut profile, field, value) {
                complaints.push(format!("{field} cannot be {}: it takes {wanted}", quoted(value)));
            }
        }
        if self.ids.contains(&profile.id) {
            complaints.push("id is another profile's".into());
            profile.id.clear();
        }
        if profile.id.is_empty() {
            let made = one_way(&[&self.fingerprint.to_le_bytes(), &(self.profiles.len() as u64).to_le_bytes()]);
            profile.id = format!("{made:016x}");
        }
        for complaint in complaints {
            self.faults.add(|| format!("{}'s {complaint}", profile.name));
        }
        self.ids.insert(profile.id.clone());
        self.profiles.push(profile);
    }
}

/// The error is what the field takes.
fn set_field(profile: &mut Profile, field: &str, value: &str) -> Result<(), &'static str> {
    let text = || String::deserialize_ron(value).map_err(|_| "text in straight double quotes");
    let number = || value.parse::<u64>().map_err(|_| "a whole number, from 0 up");
    match field {
        "id" => profile.id = text()?,
        "name" => profile.name = tidy_name(&text()?),
        "look" => profile.look = parse_look(value).ok_or("four numbers, each one of the choices")?,
        "points" => profile.points = number()?,
        "party_wins" => profile.party_wins = number()?,
        "helping_hand" => profile.helping_hand = value.parse().map_err(|_| "true or false")?,
        "played" => profile.played = text()?.split_whitespace().take(MOST_GAMES_PLAYED).map(String::from).collect(),
        "statistics" => {
            profile.statistics = Statistics::parse(&text()?).ok_or("totals such as \"stars=20,goals=3\"")?
        }
        FIRST_STATISTIC => profile.statistics.set(FIRST_STATISTIC, number()?),
        "body" => {
            let body = text()?;
            if body.len() > LONGEST_BODY {
                return Err("a shorter name");
            }
            profile.body = body;
        }
        _ => profile.counted = parse_counted(&text()?).ok_or("only what the game wrote there")?,
    }
    Ok(())
}

fn parse_look(value: &str) -> Option<Look> {
    let inside = value.strip_prefix('[')?.strip_suffix(']')?;
    let numbers = inside.split(',').map(str::trim).filter(|number| !number.is_empty());
    // One more than a look has shows that there are too many, however long the list is.
    let parts: Vec<usize> = numbers.take(LOOK_PARTS + 1).map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let look = Look::from(<[usize; LOOK_PARTS]>::try_from(parts).ok()?);
    look.exists().then_some(look)
}

fn parse_counted(text: &str) -> Option<Vec<Earnings>> {
    let parse = |word: &str| {
        let mut parts = word.split('/');
        Some(Earnings {
            key: u64::from_str_radix(parts.next()?, 16).ok()?,
            points: parts.next()?.parse().ok()?,
            party_wins: parts.next()?.parse().ok()?,
            statistics: parse_counted_statistics(parts.next()?)?,
        })
    };
    text.split_whitespace().take(SHOWS_REMEMBERED).map(parse).collect()
}

fn parse_counted_statistics(text: &str) -> Option<Statistics> {
    match text.parse::<u64>() {
        Ok(count) => Statistics::parse(&format!("{FIRST_STATISTIC}={count}")),
        Err(_) => Statistics::parse(text),
    }
}

fn write_profile(text: &mut String, profile: &Profile) -> std::fmt::Result {
    let Profile { id, name, look, body, helping_hand, played, points, party_wins, statistics, counted } = profile;
    let [id, name, body] = [id, name, body].map(String::serialize_ron);
    write!(text, "        (id: {id}, name: {name}, look: {:?}, body: {body}, ", look.parts())?;
    write!(text, "points: {points}, party_wins: {party_wins}, statistics: \"{statistics}\"")?;
    if *helping_hand {
        write!(text, ", helping_hand: true")?;
    }
    if !played.is_empty() {
        write!(text, ", played: {}", played.join(" ").serialize_ron())?;
    }
    if !counted.is_empty() {
        let word = |show: &Earnings| format!("{:x}/{}/{}/{}", show.key, show.points, show.party_wins, show.statistics);
        let words: Vec<_> = counted.iter().map(word).collect();
        write!(text, ", counted: \"{}\"", words.join(" "))?;
    }
    writeln!(text, "),")
}

fn merge_profile(before: &Profile, ours: &Profile, theirs: Profile) -> Profile {
    let mut statistics = theirs.statistics;
    statistics.follow(&before.statistics, &ours.statistics);
    let mut played = ours.played.clone();
    played.extend(theirs.played.into_iter().filter(|game| !ours.played.contains(game)));
    let mut counted: Vec<_> = ours.counted.iter().filter(|show| !before.counted.contains(show)).cloned().collect();
    for earnings in theirs.counted {
        if counted.iter().all(|known| known.key != earnings.key) {
            counted.push(earnings);
        }
    }
    counted.truncate(SHOWS_REMEMBERED);
    Profile {
        id: theirs.id,
        name: newer(&before.name, &ours.name, theirs.name),
        look: newer(&before.look, &ours.look, theirs.look),
        body: newer(&before.body, &ours.body, theirs.body),
        helping_hand: newer(&before.helping_hand, &ours.helping_hand, theirs.helping_hand),
        played,
        points: moved(theirs.points, before.points, ours.points),
        party_wins: moved(theirs.party_wins, before.party_wins, ours.party_wins),
        statistics,
        counted,
    }
}

impl SavedFile for Profiles {
    fn parse(text: &str) -> Result<Read<Self>, Unreadable> {
        let mut reader = ProfilesReader { fingerprint: one_way(&[text.as_bytes()]), ..ProfilesReader::default() };
        let mut scanner = Scanner::new(text);
        let mut open_brackets = 0;
        while let Some(token) = scanner.next() {
            match token {
                Token::Open | Token::Close => {
                    open_brackets += if token == Token::Open { 1 } else { -1 };
                    reader.end_entry();
                }
                // It may be the first half of a value.
                Token::Field { .. } if scanner.is_at_end() => {}
                Token::Field { name: "version", value } => match value.parse() {
                    Ok(version) if version > FORMAT_VERSION => return Err(Unreadable::Newer { version }),
                    Ok(_) => {}
                    Err(_) => reader.faults.add(|| format!("the version cannot be {}", quoted(value))),
                },
                Token::Field { name: "profiles", .. } => {}
                Token::Field { name, value } => reader.take_field(name, value),
                Token::Junk(junk) => reader.faults.add(|| format!("{} does not belong there", quoted(junk))),
            }
            if reader.profiles.len() > MOST_PROFILES {
                return Err(Unreadable::Damaged { cause: format!("it has more than {MOST_PROFILES} profiles") });
            }
        }
        if open_brackets != 0 || !text.contains(')') {
            reader.faults.add(|| "it is cut short, or a bracket is missing".into());
        }
        reader.end_entry();
        if reader.profiles.is_empty() && !reader.faults.is_empty() {
            return Err(Unreadable::Damaged { cause: reader.faults.to_string() });
        }
        Ok(Read { contents: Self { list: reader.profiles, changed: false }, faults: reader.faults })
    }

    fn to_text(&self) -> String {
        let mut text = format!("(\n    version: {FORMAT_VERSION},\n    profiles: [\n");
        for profile in &self.list {
            write_profile(&mut text, profile).expect("a String takes any text");
        }
        text + "    ],\n)\n"
    }

    fn merged(&self, before: &Self, theirs: Self) -> Self {
        let before: BTreeMap<_, _> = before.list.iter().map(|profile| (&profile.id, profile)).collect();
        let ours: BTreeSet<_> = self.list.iter().map(|profile| &profile.id).collect();
        let (shared, only_theirs): (Vec<_>, Vec<_>) =
            theirs.list.into_iter().partition(|profile| ours.contains(&profile.id));
        let mut shared: BTreeMap<_, _> = shared.into_iter().map(|profile| (profile.id.clone(), profile)).collect();
        let unplayed = Profile::default();
        let merge = |ours: &Profile| match shared.remove(&ours.id) {
            Some(theirs) => merge_profile(before.get(&ours.id).copied().unwrap_or(&unplayed), ours, theirs),
            None => ours.clone(),
        };
        let mut list: Vec<_> = self.list.iter().map(merge).collect();
        // Those that we had and have no longer were forgotten on purpose.
        list.extend(only_theirs.into_iter().filter(|profile| !before.contains_key(&profile.id)));
        Self { list, changed: false }
    }
}
