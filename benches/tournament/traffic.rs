//! What a device is sent: the bytes of its messages and answers, without the headers of frames, HTTP and TCP.

use std::{ops::Range, time::Duration};

use tokio::time::Instant;

/// In time order.
#[derive(Default)]
pub struct Traffic(Vec<(Instant, usize)>);

impl Traffic {
    pub fn add(&mut self, bytes: usize) {
        self.0.push((Instant::now(), bytes));
    }

    fn during(&self, time: Range<Instant>) -> &[(Instant, usize)] {
        let [first, end] = [time.start, time.end].map(|limit| self.0.partition_point(|&(at, _)| at < limit));
        &self.0[first..end]
    }

    /// Kilobytes a second.
    fn rate(&self, time: Range<Instant>) -> f64 {
        let seconds = (time.end - time.start).as_secs_f64();
        self.during(time).iter().map(|&(_, bytes)| bytes).sum::<usize>() as f64 / 1000.0 / seconds
    }

    /// The highest rate over any stretch of this length that begins in the phase.
    fn peak(&self, phase: Range<Instant>, length: Duration) -> f64 {
        self.during(phase).iter().map(|&(at, _)| self.rate(at..at + length)).fold(0.0, f64::max)
    }
}

/// Each figure is that of the device which was sent the most.
pub fn report(whom: &str, devices: &[&Traffic], phases: &[(&str, Range<Instant>)]) {
    println!("the most KB a second to {whom}:");
    for (name, phase) in phases {
        let most = |rate: &dyn Fn(&Traffic) -> f64| devices.iter().map(|&device| rate(device)).fold(0.0, f64::max);
        let [one, five] = [1, 5].map(|length| most(&|device| device.peak(phase.clone(), Duration::from_secs(length))));
        let whole = most(&|device| device.rate(phase.clone()));
        println!("  {name:<22} in one second {one:>6.1}   over five {five:>6.1}   over all of it {whole:>6.1}");
    }
}
