//! A training run on disk, from which it goes on exactly as if it had not stopped.
//!
//! Version 2, little-endian: [`MAGIC`]; rounds, moves, stages in use and the number of entries, each a
//! `u64`; then for each weight in use its `u32` index and three `f32`: the weight and its record; then
//! the boards kept for drills, each a `u64`.

use std::{
    fs::{self, File},
    io::{self, BufReader, BufWriter, Read, Write},
    path::Path,
};

use super::Trainer;
use crate::solver::network::features::STAGES;

const MAGIC: &[u8; 16] = b"daily2048 ckpt 2";

impl Trainer {
    /// Writes beside `path` and then renames, so that an interruption leaves the last checkpoint whole.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let in_use = self.model.in_use();
        let partial = path.with_added_extension("partial");
        let mut file = BufWriter::with_capacity(1 << 20, File::create(&partial)?);
        file.write_all(MAGIC)?;
        for number in [self.rounds, self.moves, self.model.stages as u64, in_use.clone().count() as u64] {
            file.write_all(&number.to_le_bytes())?;
        }
        for index in in_use {
            let (weight, [sum, size]) = (self.model.weights[index], self.model.records[index]);
            file.write_all(&(index as u32).to_le_bytes())?;
            file.write_all([weight, sum, size].map(f32::to_le_bytes).as_flattened())?;
        }
        self.drills.0.iter().try_for_each(|board| file.write_all(&board.to_le_bytes()))?;
        file.into_inner()?.sync_all()?;
        fs::rename(partial, path)
    }

    pub fn load(path: &Path) -> io::Result<Self> {
        let damaged = || io::Error::new(io::ErrorKind::InvalidData, "it is not a whole training checkpoint");
        let mut file = BufReader::with_capacity(1 << 20, File::open(path)?);
        let mut read = |bytes: &mut [u8]| match file.read_exact(bytes) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(damaged()),
            other => other,
        };
        let (mut magic, mut header) = ([0; MAGIC.len()], [[0; 8]; 4]);
        read(&mut magic)?;
        if magic != *MAGIC {
            return Err(damaged());
        }
        read(header.as_flattened_mut())?;
        let [rounds, moves, stages, entries] = header.map(u64::from_le_bytes);
        let mut trainer = Self { rounds, moves, ..Self::new()? };
        trainer.model.stages = Some(stages as usize).filter(|n| (1..=STAGES).contains(n)).ok_or_else(damaged)?;
        for _ in 0..entries {
            let mut entry = [[0; 4]; 4];
            read(entry.as_flattened_mut())?;
            let [index, weight, record @ ..] = entry;
            let index = u32::from_le_bytes(index) as usize;
            *trainer.model.weights.get_mut(index).ok_or_else(damaged)? = f32::from_le_bytes(weight);
            trainer.model.records[index] = record.map(f32::from_le_bytes);
        }
        for board in &mut trainer.drills.0 {
            let mut bytes = [0; 8];
            read(&mut bytes)?;
            *board = u64::from_le_bytes(bytes);
        }
        Ok(trainer)
    }
}
