use std::sync::atomic::AtomicBool;

use super::analysis::{Reviewer, Totals, turns};
use crate::engine::Size;

#[test]
fn tools_are_not_moves_and_a_page_is_a_slice_of_the_whole() {
    let (seed, list) = ("tools".parse().unwrap(), "LDRULDRULDRU clear(2) LDRU".parse().unwrap());
    let review = |range| {
        let (total, turns) = turns(&seed, Size::Five, &list, range).unwrap();
        (total, Reviewer::new(Size::Five, None).unwrap().steps(&turns, &AtomicBool::new(false)).unwrap())
    };
    let (total, whole) = review(0..100);
    assert_eq!((total, whole.len()), (16, 16));
    assert_eq!(review(10..14), (16, whole[10..14].to_vec()));
    assert!(whole.iter().all(|step| step.loss >= 0.0 && (step.played != step.best || step.loss == 0.0)));
    assert_eq!((Totals::of(&[]).accuracy(), Totals::of(&[]).luck()), (100.0, 0.0));
}

#[test]
fn a_cancelled_review_stops() {
    let (_, turns) = turns(&"a".parse().unwrap(), Size::Five, &"LDRU".parse().unwrap(), 0..4).unwrap();
    assert_eq!(Reviewer::new(Size::Five, None).unwrap().steps(&turns, &AtomicBool::new(true)), None);
}
