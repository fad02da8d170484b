//! What only the pages read.

use super::App;

impl App {
    /// Whatever is read from now on holds every change up to this version.
    pub fn version(&self) -> i64 {
        self.snapshots.version()
    }
}
