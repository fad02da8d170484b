//! The word filter. A rude word inside a longer one is usually somebody's name, as in Matsushita, Hancock and
//! Wankhede, so only whole words count, beside a few that are part of no name.

use rustrict::{Censor, Type};

const NEVER_INNOCENT: [&str; 4] = ["fuck", "cunt", "nigger", "faggot"];
/// Common names that are whole entries of the filter's list.
const REAL_NAMES: [&str; 6] = ["cummings", "dick", "dikshit", "dong", "phuc", "phúc"];

pub fn is_offensive(name: &str) -> bool {
    let name = &*without_numbers(name);
    let lower = name.to_lowercase();
    let embedded = NEVER_INNOCENT.iter().any(|word| lower.contains(word)) && censored(name).is_some();
    // The whole name too, for words that are s p e l l e d out.
    embedded || words(name).chain([name]).any(is_rude)
}

/// The filter reads digits as letters, which is right for `sh1t` and wrong for `Bo2048`. Three in a row are a number.
fn without_numbers(name: &str) -> String {
    let chars: Vec<char> = name.chars().collect();
    let pieces = chars.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    pieces.flat_map(|piece| if piece.len() >= 3 { &[' '] } else { piece }).collect()
}

fn is_rude(word: &str) -> bool {
    let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).count();
    letters(word) > 1
        && !REAL_NAMES.contains(&&*word.to_lowercase())
        && censored(word).is_some_and(|left| letters(&left) == 0)
}

/// The text with its rude parts starred out, if it has any.
fn censored(text: &str) -> Option<String> {
    let rude = (Type::PROFANE | Type::OFFENSIVE | Type::SEXUAL) & Type::MODERATE_OR_HIGHER;
    let mut censor = Censor::from_str(text);
    let (left, found) =
        censor.with_censor_threshold(rude).with_censor_first_character_threshold(rude).censor_and_analyze();
    found.is(rude).then_some(left)
}

/// Parts between separators, and between the humps of CamelCase.
fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split([' ', '-', '_', '.', ',']).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let mut pairs = rest.chars().zip(rest.char_indices().skip(1));
            let hump = pairs.find(|(before, (_, c))| before.is_lowercase() && c.is_uppercase());
            let word;
            (word, rest) = rest.split_at(hump.map_or(rest.len(), |(_, (at, _))| at));
            (!word.is_empty()).then_some(word)
        })
    })
}
