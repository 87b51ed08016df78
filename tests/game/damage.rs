//! Seeded damage to saved files, which must cost no more than the value or the entry that it falls in.

use beanfeast::game::present::settings::Setting;
use beanfeast::game::rules::base::Rng;
use beanfeast::game::rules::records::profiles::{Profile, Profiles};
use beanfeast::game::rules::records::saved::{SavedFile, Unreadable};
use beanfeast::game::rules::show::earnings::Earnings;
use beanfeast::game::rules::show::{Look, Statistics};
use beanfeast::game::ui::prefs::Prefs;
use std::ops::Range;

const CASES: u64 = 5000;
const SCRAPS: [&str; 20] = [
    "", "\"", "(", ")", "[", "]", ",", ":", "\\", "//", "/*", "-5", "1.5", "\n", "\0", "\u{fffd}", "“", " junk ", "=",
    "#",
];

/// Replaces a short stretch with a scrap or two. Returns the new text, and the stretch.
fn damage(text: &str, rng: &mut Rng) -> (String, Range<usize>) {
    let places: Vec<_> = text.char_indices().map(|(index, _)| index).collect();
    let first = rng.below(places.len());
    let last = (first + rng.pick(&[0, 0, 1, 1, 2, 8, 30])).min(places.len() - 1);
    let stretch = places[first]..places[last];
    let scrap = [rng.pick(&SCRAPS), if rng.chance(0.3) { rng.pick(&SCRAPS) } else { "" }].concat();
    (format!("{}{scrap}{}", &text[..stretch.start], &text[stretch.end..]), stretch)
}

fn touches(stretch: &Range<usize>, part: &Range<usize>) -> bool {
    stretch.start <= part.end && part.start <= stretch.end
}

/// Where each entry lies: from its opening bracket to the start of the next entry's line.
fn entries(text: &str, profiles: &Profiles) -> Vec<Range<usize>> {
    let start_of = |profile: &Profile| text[..text.find(&profile.id).unwrap()].rfind('(').unwrap();
    let mut starts: Vec<_> = profiles.list().iter().map(start_of).collect();
    starts.push(text.rfind(']').unwrap());
    let line_of = |start: usize| text[..start].rfind('\n').unwrap();
    starts.windows(2).map(|pair| line_of(pair[0])..line_of(pair[1])).collect()
}

fn family(rng: &mut Rng) -> Profiles {
    let mut profiles = Profiles::default();
    for name in ["Pip", "Zoë 豆", "a\"b\\c", "), (x // y", "points: 7,"] {
        let mut profile = Profile::new(rng.bits(), name.into(), Look::random(rng));
        profile.count(Earnings {
            key: rng.bits(),
            points: rng.below(500) as u32,
            party_wins: 1,
            statistics: Statistics::parse("bugs=12").unwrap(),
        });
        profiles.keep(&profile);
    }
    profiles
}

#[test]
fn damage_to_profiles_costs_only_the_entries_that_it_touches() {
    let layouts = [family(&mut Rng::new(1)).to_text(), include_str!("../released/0.1.0/profiles.ron").into()];
    for (text, seed) in layouts.iter().flat_map(|text| (0..CASES).map(move |seed| (text, seed))) {
        let whole = Profiles::parse(text).unwrap().contents;
        let (damaged, stretch) = damage(text, &mut Rng::new(seed));
        let read = match Profiles::parse(&damaged) {
            // Such a file is never written over.
            Err(Unreadable::Newer { .. }) => continue,
            read => read.unwrap_or_else(|why| panic!("{why:?}\n{damaged}")),
        };
        for (profile, entry) in whole.list().iter().zip(entries(text, &whole)) {
            assert!(touches(&stretch, &entry) || read.contents.list().contains(profile), "seed {seed}\n{damaged}");
        }
    }
}

#[test]
fn a_wrong_value_in_a_profile_is_named_and_costs_no_other() {
    let text = include_str!("../released/0.1.0/profiles.ron");
    let whole = Profiles::parse(text).unwrap().contents.list()[1].clone();
    for wrong in ["-5", "", "1.5", "lots", "\"9\"", "[1]", "99999999999999999999999"] {
        let read = Profiles::parse(&text.replace("points:10,", &format!("points:{wrong},"))).unwrap();
        assert_eq!(read.contents.list()[1], Profile { points: 0, ..whole.clone() }, "{wrong}");
        assert!(read.faults.to_string().starts_with("Bonbon's points cannot be"), "{wrong}");
    }
}

#[test]
fn damage_to_settings_costs_only_the_lines_that_it_touches() {
    let mut whole = Prefs::parse(include_str!("../released/0.1.0/settings.txt")).unwrap().contents;
    for setting in Setting::ALL {
        whole.settings.step(setting, -1);
    }
    let text = whole.to_text();
    for seed in 0..CASES {
        let (damaged, stretch) = damage(&text, &mut Rng::new(seed));
        let saved_again = match Prefs::parse(&damaged) {
            Err(Unreadable::Newer { .. }) => continue,
            read => read.unwrap().contents.to_text(),
        };
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            assert!(touches(&stretch, &(start..start + line.len())) || saved_again.contains(line), "{line}\n{damaged}");
            start += line.len();
        }
    }
}
