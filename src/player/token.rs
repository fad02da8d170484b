//! The secret that proves who a player is.

use std::fmt;

use sha2::{Digest, Sha256};

use super::random_bytes;

/// 160 random bits as hexadecimal. It has no `Display`, and its `Debug` hides it, so that it stays out of logs.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    pub fn random() -> Self {
        Self(random_bytes::<20>().iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// A token as sent or typed. People copy recovery codes by hand, so case, spaces and hyphens do not count.
    pub fn read(text: &str) -> Self {
        Self(text.chars().filter(|&c| !c.is_whitespace() && c != '-').map(|c| c.to_ascii_lowercase()).collect())
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// What is stored. The token is random, so a fast hash without salt is enough.
    pub fn hash(&self) -> Vec<u8> {
        Sha256::digest(&self.0).to_vec()
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}
