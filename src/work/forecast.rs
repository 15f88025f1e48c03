//! Saying soon how long slow work will take.

use std::any::Any;
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use super::listener::Listener;
use crate::engine::{Meter, Setup, may_never_end};
use crate::report::text::{counted, thousands};
use crate::run::{Status, Work};
use crate::study::Comparison;
use crate::wording::Setting;

/// No forecast is made for work that has fewer seconds left than this.
const LONG: f64 = 60.0;

/// A comparison is expected to play this many pairs of games, or `LIKELY_GROWTH` times as many as it has so far.
const LIKELY_PAIRS: f64 = 10_000.0;
const LIKELY_GROWTH: f64 = 20.0;

/// How often the counts are read.
const GLANCE: Duration = Duration::from_millis(50);
/// The pace is first measured over the shorter of these. The span then doubles each time, up to the longer.
const SPANS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(16)];
/// If the pace is still unknown after this long, the forecast uses an upper bound on it.
const IMPATIENCE: Duration = Duration::from_secs(3);
/// After this many steps, the work's own count gives its pace better than the meter's estimate of games does.
const ENOUGH_STEPS: u32 = 4;

/// A forecast is made again if it proves wrong by this factor, up to `MOST_FORECASTS` times in all.
const SURPRISE: f64 = 3.0;
const MOST_FORECASTS: u32 = 3;

/// How fast the work goes, in the units of its [`Status`] each second.
#[derive(Clone, Copy, Debug)]
enum Speed {
    About(f64),
    AtMost(f64),
}

/// Says how long the work will take: once if that is long, and again if the pace changes greatly.
#[derive(Clone, Debug)]
pub struct Forecaster {
    /// It is a comparison, which counts pairs of games and may end before it has played them all.
    is_comparison: bool,
    setup: Option<Setup>,
    /// When the last forecast was made, and its seconds.
    last: Option<(Instant, f64)>,
    forecasts: u32,
}

impl Forecaster {
    /// For one piece of work.
    pub fn of(work: &dyn Work) -> Self {
        Self {
            is_comparison: (work as &dyn Any).is::<Comparison>(),
            setup: work.game_setup().cloned(),
            last: None,
            forecasts: 0,
        }
    }

    /// What to tell the user, if anything, now that the work does so much each second.
    pub fn at_pace(&mut self, status: &Status, per_second: f64) -> Option<String> {
        self.forecast(status, Speed::About(per_second))
    }

    fn forecast(&mut self, status: &Status, pace: Speed) -> Option<String> {
        let (Speed::About(per_second) | Speed::AtMost(per_second)) = pace;
        let seconds = status.total.saturating_sub(status.done) as f64 / per_second;
        let is_news = self.last.is_none_or(|(then, said)| {
            let is_far_less = seconds * SURPRISE < said - then.elapsed().as_secs_f64();
            seconds > said * SURPRISE || is_far_less && matches!(pace, Speed::About(_))
        });
        // Most comparisons end early, so one counts as long only if the games that it is likely to play are.
        let likely = (LIKELY_GROWTH * status.done as f64).max(LIKELY_PAIRS) / per_second;
        let is_long = (LONG..f64::INFINITY).contains(&seconds) && (!self.is_comparison || likely >= LONG);
        if !is_long || !is_news || self.forecasts == MOST_FORECASTS {
            return None;
        }
        self.last = Some((Instant::now(), seconds));
        self.forecasts += 1;
        Some(self.sentence(status, pace, &in_words(seconds)))
    }

    fn sentence(&self, status: &Status, pace: Speed, time: &str) -> String {
        let (roughly, each_minute) = match pace {
            Speed::About(per_second) => ("about", 60.0 * per_second),
            Speed::AtMost(_) => ("more than", 0.0),
        };
        if status.stage.is_some() {
            return format!(
                "At this pace, solving will take {roughly} {time}. For less, press Ctrl-C and solve a game with fewer pieces."
            );
        }
        let unless = if self.is_comparison { ", unless the verdict comes sooner" } else { "" };
        let (noun, verb) = match status.unit {
            Setting::Positions => ("more position", "covers"),
            _ => ("more game", "plays"),
        };
        let scale = match two_digits(each_minute) {
            0 => String::new(),
            count => format!(": a minute {verb} about {}", thousands(count)),
        };
        let fix = match self.setup.as_ref().is_some_and(may_never_end) {
            true => format!(
                "These games may never end, so press Ctrl-C and change the rules, or lower {}",
                Setting::MaxThrows
            ),
            false => format!("For less, press Ctrl-C and lower {}{scale}", status.unit),
        };
        let left = counted(status.total.saturating_sub(status.done), noun);
        format!("At this pace, {left} will take {roughly} {time}{unless}. {fix}.")
    }
}

fn two_digits(number: f64) -> u64 {
    let whole = number.round() as u64;
    let unit = 10u64.pow(whole.checked_ilog10().unwrap_or(0).saturating_sub(1));
    whole.saturating_add(unit / 2) / unit * unit
}

fn in_words(seconds: f64) -> String {
    let larger = [("year", 365.0 * 86_400.0), ("day", 86_400.0), ("hour", 3600.0)];
    let (unit, length) = larger.into_iter().find(|unit| seconds >= 2.0 * unit.1).unwrap_or(("minute", 60.0));
    counted(two_digits(seconds / length), unit)
}

/// A count that grows in steps. Its pace is taken between steps, so that a slow start is no part of it.
struct Trend {
    /// What it was when watching began.
    base: f64,
    /// When it was first seen to step, and to what.
    first: Option<(Instant, f64)>,
    last: (Instant, f64),
    steps: u32,
}

impl Trend {
    fn from(base: f64) -> Self {
        Self { base, first: None, last: (Instant::now(), base), steps: 0 }
    }

    fn see(&mut self, count: f64) {
        if count > self.last.1 {
            self.last = (Instant::now(), count);
            self.first.get_or_insert(self.last);
            self.steps += 1;
        }
    }

    fn pace_over(&self, span: Duration) -> Option<f64> {
        let (then, before) = self.first?;
        let time = self.last.0 - then;
        (time >= span).then(|| (self.last.1 - before) / time.as_secs_f64())
    }

    fn pace_so_far(&self) -> Option<f64> {
        let time = self.first?.0.elapsed();
        (time >= IMPATIENCE).then(|| (self.last.1 - self.base) / time.as_secs_f64())
    }
}

/// A listener that passes everything on to another, and adds the pace and the forecasts.
pub(super) struct Forecasting<'a> {
    listener: &'a dyn Listener,
    latest: Mutex<Status>,
    forecaster: Forecaster,
}

impl<'a> Forecasting<'a> {
    pub fn new(work: &dyn Work, listener: &'a dyn Listener) -> Self {
        Self { listener, latest: Mutex::new(work.status()), forecaster: Forecaster::of(work) }
    }

    /// Calls `work` while another thread measures its pace, so that a long step delays no forecast.
    pub fn during<T>(&self, meter: &Meter, work: impl FnOnce() -> T) -> T {
        // Nothing is sent: the channel closes when the work ends, however it ends.
        let (working, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let _working = working;
            // If the thread cannot be started, the work is still done, without forecasts.
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || self.measure(meter, &ended));
            work()
        })
    }

    fn measure(&self, meter: &Meter, ended: &mpsc::Receiver<()>) {
        // Solving a table and playing the games are forecast apart.
        let mut forecasters = [self.forecaster.clone(), self.forecaster.clone()];
        let mut announce = |status: &Status, pace| {
            let (Speed::About(per_second) | Speed::AtMost(per_second)) = pace;
            self.listener.pace(per_second);
            if let Some(forecast) = forecasters[usize::from(status.stage.is_some())].forecast(status, pace) {
                self.listener.tell(&forecast);
            }
        };
        // A comparison's status counts pairs of games, and the meter counts games.
        let games_each = if self.forecaster.is_comparison { 2.0 } else { 1.0 };
        let look = || {
            let status = self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone();
            let reading = meter.read();
            let counts = [status.done as f64, reading.played / games_each, reading.asked / games_each];
            ((reading.pauses, status.stage.is_some()), counts, status)
        };
        let (mut stretch, counts, _) = look();
        let mut trends = counts.map(Trend::from);
        let mut span = SPANS[0];
        let mut is_bounded = false;
        while ended.recv_timeout(GLANCE) == Err(mpsc::RecvTimeoutError::Timeout) {
            let (now, counts, status) = look();
            // After a pause, or a change between solving and playing, the pace is measured afresh.
            if std::mem::replace(&mut stretch, now) != now {
                (trends, span) = (counts.map(Trend::from), SPANS[0]);
            }
            trends.iter_mut().zip(counts).for_each(|(trend, count)| trend.see(count));
            let [done, played, asked] = &trends;
            let is_exact = done.steps >= ENOUGH_STEPS || played.steps == 0;
            if let Some(pace) = if is_exact { done } else { played }.pace_over(span) {
                announce(&status, Speed::About(pace));
                (trends, span, is_bounded) = (counts.map(Trend::from), SPANS[1].min(2 * span), true);
            } else if let Some(most) = asked.pace_so_far().filter(|_| !is_bounded) {
                announce(&status, Speed::AtMost(most));
                is_bounded = true;
            }
        }
    }
}

impl Listener for Forecasting<'_> {
    fn tell(&self, note: &str) {
        self.listener.tell(note);
    }

    fn progress(&self, status: &Status) {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone_from(status);
        self.listener.progress(status);
    }
}
