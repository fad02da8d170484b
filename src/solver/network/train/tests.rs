use super::*;
use crate::solver::network::{
    features::features,
    packing::{UNIT, unpack},
};

const TOTAL: u64 = 1_000_000;

#[test]
fn training_learns_resumes_exactly_and_exports_what_it_learnt() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let mut trainer = Trainer::new().unwrap();
    // The guidance would hide a network that learns nothing, so the test looks at its values, not its scores.
    trainer.learn_round(TOTAL);
    trainer.save(&path).unwrap();
    let mut resumed = Trainer::load(&path).unwrap();
    assert_eq!((resumed.learn_round(TOTAL), resumed.moves()), (trainer.learn_round(TOTAL), trainer.moves()));

    let weights = unpack(&trainer.export(9_000_000).unwrap(), 0).unwrap();
    let [open, stuck] = [Nibbles(0x0000_0000_0001_0123), Nibbles(0x2143_3212_4525_5657)].map(|board| {
        let mut selection = Selection::default();
        trainer.model.select(board, &mut selection);
        let packed: f32 = features(board).iter().map(|&index| f32::from(weights[index as usize]) * UNIT).sum();
        (trainer.model.value(&selection), packed)
    });
    assert!(open.0 > 2.0 * stuck.0.max(100.0) && (open.1 / open.0 - 1.0).abs() < 0.25, "{open:?} {stuck:?}");

    let whole = std::fs::read(&path).unwrap();
    std::fs::write(&path, &whole[..whole.len() - 1]).unwrap();
    assert_eq!(Trainer::load(&path).err().unwrap().kind(), io::ErrorKind::InvalidData);
}

#[test]
fn drills_start_from_boards_that_games_passed_through() {
    let (mut drills, mut dice) = (Drills::new(), Dice(1));
    assert_eq!(drills.draw(&mut dice), None);
    let (early, late) = (Nibbles(0x12), Nibbles(0x0012_00bc));
    (0..5000).for_each(|_| drills.collect(&[[(early, 0); 32], [(late, 0); 32]].concat(), &mut dice));
    let drawn: Vec<_> = (0..100).filter_map(|_| drills.draw(&mut dice)).collect();
    assert!(drawn.len() > 80 && drawn.iter().all(|&board| board == late));
}
