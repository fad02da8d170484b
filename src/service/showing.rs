//! What only the pages need.

use resvg::{tiny_skia::Pixmap, usvg};

use super::{App, Error, Lane, Result};
use crate::store::{DailyBest, Player};

impl App {
    /// Whatever is read from now on holds every change up to this version.
    pub fn version(&self) -> i64 {
        self.snapshots.version()
    }

    /// One run for each date played, oldest first.
    pub async fn daily_bests(&self, player: &Player) -> Result<Vec<DailyBest>> {
        Ok(self.store.daily_bests(player).await?)
    }

    /// Turns one of the server's own drawings into a PNG of the size that it states.
    pub async fn png_of(&self, svg: String) -> Result<Vec<u8>> {
        self.compute(Lane::Analysis, move |_| {
            let tree = usvg::Tree::from_str(&svg, &usvg::Options::default(), &usvg::Resolvers::default())
                .map_err(Error::internal)?;
            let size = tree.size().to_int_size();
            let mut pixels =
                Pixmap::new(size.width(), size.height()).ok_or_else(|| Error::internal("a vast drawing"))?;
            resvg::render(&tree, usvg::Transform::identity(), &mut pixels.as_mut());
            pixels.encode_png().map_err(Error::internal)
        })
        .await
    }
}
