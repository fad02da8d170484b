//! Reading what commands are given: a file or standard input, and the game it belongs to.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
};

use super::{Failure, Result};
use crate::{
    engine::{MoveList, Seed, Size},
    service::{self, ErrorCode, RawMoves},
};

/// Room for the longest move list in its longest spelling.
const MOST_BYTES: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct GameArgs {
    /// The game's seed: 1 to 32 bytes of text
    #[arg(long, required_unless_present = "date", conflicts_with = "date", allow_hyphen_values = true)]
    seed: Option<String>,
    /// The date of a daily run, as YYYY-MM-DD
    #[arg(long)]
    date: Option<String>,
    /// The side of the board: 4, 5 or 6
    #[arg(long, default_value = "4", value_parser = size)]
    pub size: Size,
    /// The move list, as text or a JSON array; standard input if - or left out
    file: Option<PathBuf>,
}

impl GameArgs {
    pub fn seed(&self) -> Result<Seed> {
        Ok(service::seed_of(self.seed.as_deref(), self.date.as_deref())?)
    }

    pub fn moves(&self) -> Result<MoveList> {
        let text = read_text(self.file.as_deref())?;
        let json = text.trim_start_matches('\u{feff}').trim_start();
        if !json.starts_with(['[', '"']) {
            return Ok(text.parse()?);
        }
        let not_json = |error| ErrorCode::BadMoves.because(format!("the list starts like JSON, but: {error}"));
        Ok(serde_json::from_str::<RawMoves>(json).map_err(not_json)?.parse()?)
    }
}

pub fn size(text: &str) -> Result<Size, &'static str> {
    text.parse::<u64>().ok().and_then(|side| side.try_into().ok()).ok_or("the size is 4, 5 or 6")
}

/// A file, or standard input for `-` and `None`. It is UTF-8, or UTF-16 with a BOM, as PowerShell writes.
pub fn read_text(file: Option<&Path>) -> Result<String> {
    let file = file.filter(|&file| file != "-");
    let name = file.map_or("standard input".into(), |file| file.display().to_string());
    let mut bytes = Vec::new();
    let read = match file {
        Some(file) => File::open(file).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes)),
        None => {
            if io::stdin().is_terminal() {
                eprintln!("Reading standard input; end it with Ctrl+D.");
            }
            io::stdin().take(MOST_BYTES + 1).read_to_end(&mut bytes)
        }
    };
    if read.map_err(|cause| Failure::Other(format!("cannot read {name}: {cause}")))? as u64 > MOST_BYTES {
        return Err(ErrorCode::TooLarge.because(format!("{name} is over 64 MiB")).into());
    }
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        String::from_utf16(&pairs.iter().copied().map(unit).collect::<Vec<_>>()).ok().filter(|_| odd.is_empty())
    };
    match bytes[..] {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes).ok_or_else(|| format!("{name} is broken UTF-16")),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes).ok_or_else(|| format!("{name} is broken UTF-16")),
        _ => String::from_utf8(bytes).map_err(|error| {
            format!("{name} is not UTF-8 at byte {}; save it as UTF-8", error.utf8_error().valid_up_to() + 1)
        }),
    }
    .map_err(Failure::Refused)
}
