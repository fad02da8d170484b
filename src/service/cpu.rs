//! The bounded pool for work that would hold up the async threads.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use tokio::sync::{Semaphore, oneshot};

use super::{App, Error, ErrorCode, Result};

/// Each lane has its own threads and queue, so that a crowd of solvers cannot delay a submission.
#[derive(Clone, Copy, Debug)]
pub enum Lane {
    Submissions,
    /// Solving, reviewing and long replays.
    Analysis,
    /// The moves of the solvers that sit in races, which must not wait for a long review.
    Opponents,
}

pub struct Pool([Workers; 3]);

struct Workers {
    name: &'static str,
    threads: rayon::ThreadPool,
    /// Jobs running or waiting.
    places: Arc<Semaphore>,
}

impl Workers {
    fn new(name: &'static str, threads: usize, places_each: usize) -> Self {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads).thread_name(move |_| name.to_owned());
        // Without a handler a job's panic would end the process. The caller learns of it from the dropped channel.
        let pool = builder.panic_handler(drop).build().expect("the system can start a few threads");
        Self { name, threads: pool, places: Arc::new(Semaphore::new(threads * places_each)) }
    }
}

impl Pool {
    pub fn new() -> Self {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        // Analysis leaves a core for everything else.
        Self([
            Workers::new("submissions", cores, 128),
            Workers::new("analysis", (cores - 1).max(1), 32),
            Workers::new("opponents", 1, 2),
        ])
    }
}

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl App {
    /// Runs a job, or answers `busy` if the lane's queue is full. The job's flag is set once nobody awaits its result.
    pub(super) async fn compute<T: Send + 'static>(
        &self,
        lane: Lane,
        job: impl FnOnce(&AtomicBool) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let workers = &self.cpu.0[lane as usize];
        let Ok(place) = workers.places.clone().try_acquire_owned() else {
            metrics::counter!("daily2048_jobs_refused_total", "lane" => workers.name).increment(1);
            return Err(ErrorCode::Busy.because(format!("the queue for {} is full; try again shortly", workers.name)));
        };
        let cancelled = CancelOnDrop(Arc::default());
        let (flag, (done, result)) = (cancelled.0.clone(), oneshot::channel());
        workers.threads.spawn_fifo(move || {
            if !flag.load(Ordering::Relaxed) {
                let outcome = job(&flag);
                drop(place);
                let _ = done.send(outcome);
            }
        });
        result.await.map_err(|_| Error::internal(format!("a job panicked in the {} lane", workers.name)))?
    }
}
