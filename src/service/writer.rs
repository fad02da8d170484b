//! Group commit: the runs that arrive while one transaction is written share the next.

use std::{
    collections::{HashSet, VecDeque},
    sync::Arc,
};

use tokio::sync::{Mutex, mpsc, oneshot};

use super::{App, Error, ErrorCode, Result, within};
use crate::store::{Recorded, Submission};

const MOST_WAITING: usize = 1024;

struct Waiting {
    submission: Arc<Submission>,
    answer: oneshot::Sender<Result<Recorded>>,
}

pub struct Queue {
    sender: mpsc::Sender<Waiting>,
    receiver: Mutex<mpsc::Receiver<Waiting>>,
}

impl Queue {
    pub fn new() -> Self {
        let (sender, receiver) = mpsc::channel(MOST_WAITING);
        Self { sender, receiver: Mutex::new(receiver) }
    }
}

impl App {
    /// Answers once the transaction is on disk.
    pub(super) async fn record(&self, submission: Arc<Submission>) -> Result<Recorded> {
        let (answer, answered) = oneshot::channel();
        if self.queue.sender.try_send(Waiting { submission, answer }).is_err() {
            return Err(ErrorCode::Busy.because("too many runs are waiting to be stored; try again shortly"));
        }
        answered.await.map_err(|_| Error::internal("the writer dropped a run"))?
    }

    pub(super) async fn write_submissions(&self) {
        let mut receiver = self.queue.receiver.lock().await;
        let mut waiting = VecDeque::new();
        loop {
            if waiting.is_empty() {
                waiting.extend(receiver.recv().await);
            }
            let room = MOST_WAITING - waiting.len();
            waiting.extend(std::iter::from_fn(|| receiver.try_recv().ok()).take(room));
            let batch = take_batch(&mut waiting, self.config.group_commit);
            // On a task of its own, so that a panic costs one batch and not the writer.
            let _ = tokio::spawn(self.clone().write_batch(batch)).await;
        }
    }

    async fn write_batch(self, batch: Vec<Waiting>) {
        let submissions: Vec<&Submission> = batch.iter().map(|waiting| &*waiting.submission).collect();
        let answers: Vec<_> = match within(30, self.store.record(&submissions, self.now())).await {
            Ok((recorded, change)) => {
                self.snapshots.apply(&change);
                metrics::counter!("daily2048_run_transactions_total").increment(1);
                recorded.into_iter().map(Ok).collect()
            }
            Err(error) => batch.iter().map(|_| Err(error.clone())).collect(),
        };
        for (waiting, answer) in batch.into_iter().zip(answers) {
            let _ = waiting.answer.send(answer);
        }
    }
}

/// Takes the oldest runs that can be judged side by side. One that shares its player or a fingerprint with an earlier
/// one depends on how that turns out, and stays for a later batch.
fn take_batch(waiting: &mut VecDeque<Waiting>, most: usize) -> Vec<Waiting> {
    let (mut players, mut fingerprints) = (HashSet::new(), HashSet::new());
    let (mut batch, mut held) = (Vec::new(), Vec::new());
    while batch.len() < most
        && let Some(next) = waiting.pop_front()
    {
        let run = &next.submission;
        let independent =
            players.insert(run.player.serial) && !run.fingerprints.iter().any(|f| fingerprints.contains(f));
        if independent {
            fingerprints.extend(run.fingerprints.iter().copied());
            batch.push(next);
        } else {
            held.push(next);
        }
    }
    held.into_iter().rev().for_each(|next| waiting.push_front(next));
    batch
}
