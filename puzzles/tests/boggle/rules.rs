use ransack_puzzles::boggle::{Edition, Rules};

fn points_up_to_ten_letters(rules: Rules) -> Vec<u32> {
    (1..=10).map(|letters| rules.points(&"ä".repeat(letters))).collect()
}

#[test]
fn each_edition_has_its_minimum_and_scores() {
    let points = |edition| points_up_to_ten_letters(Rules::new(edition));
    assert_eq!(points(Edition::Classic), [0, 0, 1, 1, 2, 3, 5, 11, 11, 11]);
    assert_eq!(points(Edition::Big), [0, 0, 0, 1, 2, 3, 5, 11, 11, 11]);
    assert_eq!(points(Edition::Super), [0, 0, 0, 1, 2, 3, 5, 11, 18, 20]);
}

#[test]
fn words_under_three_letters_score_nothing_even_when_allowed() {
    let rules = Rules::new(Edition::Big).min_length(1);
    assert_eq!(points_up_to_ten_letters(rules)[..4], [0, 0, 1, 1]);
}
