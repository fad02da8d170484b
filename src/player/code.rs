//! Short codes for leagues and races, made to be read aloud and typed.

use std::{fmt, iter};

use serde::Serialize;
use utoipa::ToSchema;

use super::random_bytes;

/// No 0, 1, 2, 5 or 8 and no letter that resembles one, and no vowel, so that a code spells no word.
const ALPHABET: &[u8] = b"34679CDFGHJKMNPRTVWX";

/// Upper-case letters and digits. Case, spaces and hyphens are ignored when one is read.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, ToSchema)]
pub struct Code(String);

impl Code {
    /// Each character holds 4.3 bits.
    pub fn random(length: usize) -> Self {
        let unbiased = |byte: &usize| *byte < 256 / ALPHABET.len() * ALPHABET.len();
        let bytes = iter::repeat_with(random_bytes::<16>).flatten().map(usize::from).filter(unbiased);
        Self(bytes.take(length).map(|byte| char::from(ALPHABET[byte % ALPHABET.len()])).collect())
    }

    /// `None` if no code is written like this.
    pub fn read(text: &str) -> Option<Self> {
        let code = text.replace([' ', '-'], "").to_ascii_uppercase();
        ((1..=32).contains(&code.len()) && code.bytes().all(|byte| ALPHABET.contains(&byte))).then_some(Self(code))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
