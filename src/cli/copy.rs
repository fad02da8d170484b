//! `daily2048 copy`

use serde_json::json;

use super::{Failure, Result, print};
use crate::store::{Access, Store};

#[derive(clap::Args)]
pub struct Args {
    /// The database to read. Stop its servers first: what they write after the copy begins is not in it
    #[arg(long, value_name = "DATABASE")]
    from: String,
    /// The database to fill. It is created as needed, and must have no players
    #[arg(long, value_name = "DATABASE")]
    to: String,
}

pub async fn run(args: Args) -> Result {
    let source = Store::open(&args.from, Access::Existing).await.map_err(Failure::other)?;
    let target = Store::open(&args.to, Access::Prepare).await.map_err(Failure::other)?;
    let copied = source.copy_into(&target, |table| eprintln!("copying {table}")).await;
    source.close().await;
    target.close().await;
    print(
        &json!({"verified": true, "rows": copied.map_err(|cause| Failure::Other(format!("nothing was copied: {cause}")))?}),
    )
}
