//! Sentences and their blanks.

use beanfeast::game::present::text::{Filling, Text, blanks_match, first_letters, minutes_and_seconds, ordinal};
use beanfeast::{notice, text};

#[test]
fn blanks_are_filled_by_name_in_any_order() {
    assert_eq!(text!("{name} has {count}", count = 3, name = "Ann").to_string(), "Ann has 3");
    assert_eq!(text!("{count}, {name}, {count}", count = 3, name = "Ann").to_string(), "3, Ann, 3");
    assert_eq!(notice!("{name} has {count}", count = 3, name = "Ann").to_string(), "Ann has 3");
}

#[test]
fn braces_that_a_player_types_stay_text() {
    assert_eq!(text!("{name} has {count}", name = "{count}", count = 3).to_string(), "{count} has 3");
    assert_eq!(notice!("{name} has {count}", name = "}{count}{", count = 3).to_string(), "}{count}{ has 3");
    assert_eq!(Text::verbatim("{verbatim}").to_string(), "{verbatim}");
}

#[test]
fn a_blank_can_hold_another_phrase_with_blanks_of_its_own() {
    assert_eq!(text!("{place} of {count}", place = &ordinal(2), count = 8).to_string(), "2nd of 8");
    assert_eq!(text!("{time} more", time = &minutes_and_seconds(65)).to_string(), "1:05 more");
}

#[test]
fn ordinals_have_their_endings() {
    let written = [1, 2, 3, 4, 11, 12, 13, 21, 32, 111].map(|place| ordinal(place).to_string());
    assert_eq!(written.join(" "), "1st 2nd 3rd 4th 11th 12th 13th 21st 32nd 111th");
}

#[test]
fn names_are_cut_between_characters_and_kept_to_one_line() {
    assert_eq!(Text::verbatim(Filling::Capitalised(first_letters("élève", 3))).to_string(), "Élè");
    assert_eq!(notice!("{cause}.", cause = "one\ntwo").on_one_line().to_string(), "one two.");
}

/// Every `text!` and `notice!` is held to this as it is compiled.
#[test]
fn a_sentence_needs_a_value_for_each_blank_and_a_blank_for_each_value() {
    assert!(blanks_match("None", &[]));
    assert!(blanks_match("{round} of {rounds}, {round}", &["rounds", "round"]));

    assert!(!blanks_match("{count} left", &[]));
    assert!(!blanks_match("None", &["count"]));
    assert!(!blanks_match("{rounds}", &["round"]));
    assert!(!blanks_match("{count", &["count"]));
    assert!(!blanks_match("{count}", &["count", "count"]));
    assert!(!blanks_match("{a}{b}{c}{d}{e}", &["a", "b", "c", "d", "e"]));
}
