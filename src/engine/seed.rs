//! The text that decides every tile of a game.

use std::{fmt, str::FromStr};

const KEY_BYTES: usize = 32;

/// Text of 1 to 32 UTF-8 bytes without control characters. It is never trimmed or normalised.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Seed(String);

/// Why a text is not a [`Seed`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SeedError {
    #[error("a seed is 1 to 32 bytes of UTF-8, and this one is {0}")]
    Length(usize),
    #[error("a seed cannot hold the control character U+{:04X}", u32::from(*.0))]
    Control(char),
}

impl Seed {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The ChaCha20 key: the text padded with zero bytes.
    pub(super) fn key(&self) -> [u8; KEY_BYTES] {
        let mut key = [0; KEY_BYTES];
        key[..self.0.len()].copy_from_slice(self.0.as_bytes());
        key
    }
}

impl FromStr for Seed {
    type Err = SeedError;

    fn from_str(text: &str) -> Result<Self, SeedError> {
        if !(1..=KEY_BYTES).contains(&text.len()) {
            return Err(SeedError::Length(text.len()));
        }
        match text.chars().find(|c| c.is_control()) {
            Some(control) => Err(SeedError::Control(control)),
            None => Ok(Self(text.to_owned())),
        }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
