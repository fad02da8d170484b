//! Spacing out messages of which only the latest matters, so that they take no more than so many bytes a second.

use std::time::Duration;

use tokio::time::Instant;

#[derive(Default)]
pub struct Pace {
    free_at: Option<Instant>,
}

impl Pace {
    /// `None` if a message may go now.
    pub fn held_until(&self) -> Option<Instant> {
        self.free_at.filter(|&free_at| free_at > Instant::now())
    }

    /// Without a rate, the next message need not wait.
    pub fn spend(&mut self, bytes: usize, bytes_a_second: Option<u32>) {
        self.free_at = bytes_a_second.map(|rate| Instant::now() + Duration::from_secs(bytes as u64) / rate);
    }
}
