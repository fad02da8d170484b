//! `daily2048 replay`

use super::{Result, input::GameArgs, print};
use crate::engine;

pub fn run(args: &GameArgs) -> Result {
    print(&engine::replay(&args.seed()?, args.size, &args.moves()?)?)
}
