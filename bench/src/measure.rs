//! Clocks, and timing that withstands a busy machine.

use std::time::Instant;

#[derive(Clone, Copy)]
pub enum Clock {
    /// This thread's processor time, which stops while another process runs.
    Thread,
    /// For work on several threads, and for spans too short to ask the kernel about.
    Wall,
}

impl Clock {
    /// The seconds that some work takes.
    pub fn time(self, work: impl FnOnce()) -> f64 {
        match self {
            Self::Thread => {
                let start = thread_seconds();
                work();
                thread_seconds() - start
            }
            Self::Wall => {
                let start = Instant::now();
                work();
                start.elapsed().as_secs_f64()
            }
        }
    }
}

fn thread_seconds() -> f64 {
    let mut now = libc::timespec::default();
    // SAFETY: it writes only to `now`.
    let status = unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut now) };
    assert_eq!(status, 0, "this system has no clock for a thread");
    now.tv_sec as f64 + 1e-9 * now.tv_nsec as f64
}

/// The bytes that Rust and C together hold on the heap, where the allocator tells.
pub fn heap_bytes() -> Option<usize> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: it only reads the allocator's counts.
        let counts = unsafe { libc::mallinfo2() };
        Some(counts.uordblks + counts.hblkhd)
    }
    #[cfg(not(all(target_os = "linux", target_env = "gnu")))]
    None
}

/// The bytes of memory that the process really has, after it has given back all that it can.
pub fn resident_bytes() -> Option<usize> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it frees only what is not in use.
    unsafe {
        libc::malloc_trim(0);
    }
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(1024 * line.trim().strip_suffix(" kB")?.parse::<usize>().ok()?)
}

/// One contender's times, by turn and then by round. A turn is the same work in every round, so
/// whatever it takes above its fastest time is noise.
#[derive(Default)]
pub struct Laps(Vec<Vec<f64>>);

impl Laps {
    pub fn record(&mut self, turn: usize, seconds: f64) {
        self.0.resize(self.0.len().max(turn + 1), Vec::new());
        let times = &mut self.0[turn];
        times.insert(times.partition_point(|&time| time < seconds), seconds);
    }

    /// The mean over the turns of each one's fastest time.
    pub fn seconds(&self) -> f64 {
        self.mean(|times| times[0])
    }

    /// How far the median times lie above the fastest, as a fraction of those.
    pub fn spread(&self) -> f64 {
        self.mean(|times| times[times.len() / 2]) / self.seconds() - 1.0
    }

    fn mean(&self, pick: impl Fn(&[f64]) -> f64) -> f64 {
        self.0.iter().map(|times| pick(times)).sum::<f64>() / self.0.len() as f64
    }
}

/// Contenders that take short turns, so that all of them meet the same noise.
#[derive(Default)]
pub struct Race {
    /// In the order of the contenders.
    pub laps: Vec<Laps>,
    rounds: usize,
}

impl Race {
    /// Runs one round. `play` takes a contender through a turn, and gives the seconds that count.
    pub fn round<C>(
        &mut self,
        contenders: &mut [C],
        turns: usize,
        mut play: impl FnMut(&mut C, usize) -> f64,
    ) {
        let count = contenders.len();
        self.laps.resize_with(count, Laps::default);
        for turn in 0..turns {
            // Who goes first changes from round to round.
            for place in (0..count).map(|place| (place + self.rounds) % count) {
                self.laps[place].record(turn, play(&mut contenders[place], turn));
            }
        }
        self.rounds += 1;
    }

    /// A contender's time, if it took part.
    pub fn seconds(&self, place: usize) -> Option<f64> {
        self.laps.get(place).map(Laps::seconds)
    }

    /// The widest spread of any contender.
    pub fn spread(&self) -> f64 {
        self.laps.iter().map(Laps::spread).fold(0.0, f64::max)
    }
}
