//! Telling whether a player that a record cannot hold, a bot or a function, is still the one that played.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ludolab_core::game::{Decision, Rules};
use ludolab_core::{Error, Result, Stop};
use serde::{Deserialize, Serialize};

use super::answers::Answers;
use super::{Live, Player};
use crate::engine::{ChoiceMeter, Meter, SampleChoices, Setup, ask_batch};
use crate::strategy::{NamedFiles, Policy};

/// The sample choices are asked in batches of these sizes, until [`ENOUGH_TIME`] has passed.
const BATCHES: [usize; 5] = [1, 4, 16, 64, 256];
const ENOUGH_TIME: Duration = Duration::from_millis(200);

/// In work of so many games, a slow player is asked so many choices however long that takes. It is about 2% more.
const MANY_GAMES: u64 = 200;
const LEAST_CHOICES: usize = 21;

/// What a record keeps of a player's code.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Fingerprint {
    files: NamedFiles,
    answers: Answers,
}

/// How a player is seen not to be the one that it was.
#[derive(Debug, thiserror::Error)]
pub enum Change {
    #[error("{0} has other contents")]
    File(String),
    #[error("it chooses other moves in the same positions")]
    Answers,
}

/// The choices that each player of one piece of work is asked.
pub struct Interview<'a> {
    rules: &'a Rules,
    seats: usize,
    sample: SampleChoices,
    least: usize,
    meter: ChoiceMeter,
    stop: &'a Stop,
}

type Asker<'a> = Box<dyn Fn(&[Decision<'_>]) -> Result<Vec<u8>> + 'a>;

impl<'a> Interview<'a> {
    /// For work of so many `games`, whose pace on its `threads` is shown on `meter`.
    pub fn new(
        (rules, players): (&'a Rules, usize),
        games: u64,
        (meter, threads): (&Arc<Meter>, usize),
        stop: &'a Stop,
    ) -> Result<Self> {
        let sample = SampleChoices::new(&Setup::new(rules.clone(), 0), players)?;
        let meter = ChoiceMeter::new(meter, sample.each_per_game() / threads as f64);
        let least = if games >= MANY_GAMES { LEAST_CHOICES } else { 0 };
        Ok(Self { rules, seats: rules.seats(players), sample, least, meter, stop })
    }

    /// A bot is asked in a copy that plays no games, so that nothing it remembers can change them.
    fn begin(&self, player: &Player) -> Result<Asker<'a>> {
        let stop = self.stop;
        self.meter.meter.note_pause();
        if let Some(bot) = player.bot() {
            let seated = bot.afresh().seat(self.rules, self.seats, stop)?;
            return Ok(Box::new(move |decisions| seated.answer(decisions, stop)));
        }
        let policy = player.policy(self.rules, self.seats, stop)?;
        Ok(Box::new(move |decisions| match &policy {
            Policy::Batch(strategy) => ask_batch(strategy, decisions, stop),
            _ => decisions.iter().map(|decision| Ok(policy.choose(decision, stop)?.action)).collect(),
        }))
    }

    /// Adds to `actions` until there `are_enough`.
    fn ask(
        &self,
        asker: &Asker<'_>,
        actions: &mut Vec<u8>,
        are_enough: impl Fn(usize) -> bool,
    ) -> Result<()> {
        let mut decisions = self.sample.games.iter().filter_map(|game| game.decision(self.rules));
        for size in BATCHES {
            let batch: Vec<_> = decisions.by_ref().take(size).collect();
            if batch.is_empty() || are_enough(actions.len()) {
                break;
            }
            actions.extend(self.meter.count(batch.len(), || asker(&batch))?);
        }
        Ok(())
    }

    /// It asks two copies twice each.
    fn answers_of(&self, player: &Player) -> Result<Answers> {
        let mut times: Vec<Vec<u8>> = Vec::new();
        for _ in 0..2 {
            let asker = self.begin(player)?;
            for _ in 0..2 {
                let clock = Instant::now();
                let before = times.last().map(Vec::len);
                let is_late = |count: usize| count >= self.least && clock.elapsed() > ENOUGH_TIME;
                let mut actions = Vec::new();
                let are_enough = |count| before.map_or_else(|| is_late(count), |before| count >= before);
                // Any other failure is reported if it happens in a game.
                if let Err(Error::Interrupted) = self.ask(&asker, &mut actions, are_enough) {
                    return Err(Error::Interrupted);
                }
                times.push(actions);
            }
        }
        Ok(Answers::agreed(&times))
    }

    fn has_other_answers(&self, player: &Player, stored: &Answers) -> Result<bool> {
        stored.are_gone(|| {
            let mut actions = Vec::new();
            self.ask(&self.begin(player)?, &mut actions, |count| count >= stored.count()).map(|()| actions)
        })
    }
}

impl Player {
    /// Whether it is code of this program's own that can have a fingerprint, as a Python function is.
    pub(crate) fn is_function(&self) -> bool {
        matches!(self.live, Live::Code(Policy::Batch(_)))
    }

    pub(crate) fn has_fingerprint(&self) -> bool {
        self.fingerprint.is_some()
    }

    pub(crate) fn forget_fingerprint(&mut self) {
        self.fingerprint = None;
    }

    /// Takes on the fingerprint of the same player in another record, if that has one.
    pub(crate) fn adopt_fingerprint(&mut self, other: &Self) {
        self.fingerprint = other.fingerprint.clone().or(self.fingerprint.take());
    }

    /// How the same player in another record is seen to be another program. Nothing is started.
    pub(crate) fn change_from(&self, other: &Self) -> Option<Change> {
        let (mine, theirs) = self.fingerprint.as_ref().zip(other.fingerprint.as_ref())?;
        let file = mine.files.difference(&theirs.files).map(|file| Change::File(file.into()));
        file.or_else(|| mine.answers.differ_from(&theirs.answers).then_some(Change::Answers))
    }

    /// Compares it with its fingerprint, and takes a new one. It is asked as `playing`, which is itself unless its
    /// command has blanks. A bot is then held to its scripts as they are now.
    pub(crate) fn recognise(
        &mut self,
        playing: &Self,
        interview: &Interview<'_>,
        allows_edits: bool,
    ) -> Result<Option<Change>> {
        let files = playing.bot().map(|bot| bot.files_now()).unwrap_or_default();
        let stored = self.fingerprint.clone().unwrap_or_default();
        let answers = match stored.answers.count() {
            0 => interview.answers_of(playing)?,
            _ if interview.has_other_answers(playing, &stored.answers)? => return Ok(Some(Change::Answers)),
            _ => stored.answers,
        };
        // Only now is it known which of the files the bot writes.
        Ok(self.renew_fingerprint(Fingerprint { files, answers }, allows_edits))
    }

    /// The same without asking it anything. Any file but its code may then be its own output, and is not compared.
    pub(crate) fn recognise_by_code(&mut self, allows_edits: bool) -> Option<Change> {
        let files = self.bot()?.files_now().only_code();
        self.renew_fingerprint(Fingerprint { files, answers: Answers::default() }, allows_edits)
    }

    fn renew_fingerprint(&mut self, new: Fingerprint, allows_edits: bool) -> Option<Change> {
        let edited = self.fingerprint.as_ref().and_then(|stored| stored.files.difference(&new.files));
        if let Some(file) = edited.filter(|_| !allows_edits) {
            return Some(Change::File(file.into()));
        }
        if let Some(bot) = self.bot() {
            self.live = Live::Bot(bot.held_to(new.files.clone()));
        }
        self.fingerprint = Some(Box::new(new));
        None
    }
}
