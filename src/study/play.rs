//! A person against strategies.

use ludolab_core::family::{AnyDecision, Offer};
use ludolab_core::game::{MAX_PLAYERS, Move};
use ludolab_core::play::{Playthrough, Reply, Schedule, Seating, Step};
use ludolab_core::{Error, Result, Stop, refuse};

use super::advice::Advice;
use super::review::Review;
use crate::engine::{AnyGame, Setup};
use crate::files::{LoggedGame, LoggedThrow};
use crate::player::Player;
use crate::report::text::{percent, piece};
use crate::report::{Colour, Commentary, LETTERS, draw_board, offer_text};
use crate::strategy::{Decision, Feature};
use crate::wording::Setting;

const KEY: &str = "Each player counts squares from their own start, which is an arrow. _ is the yard, o is home, + is safe and * a star.\n\
    Answer with a move's number, h for a hint, or q to stop. A move that is forced is made for you.";

/// Whoever is at the keyboard.
pub trait Person {
    /// Shows them some lines.
    fn tell(&mut self, text: &str) -> Result<()>;

    /// Shows them a prompt, and gives the line that they type, or `None` if they have left.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>>;
}

/// One game of a person against strategies.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Play {
    /// Whether each move's chance is shown without being asked for.
    pub hints: bool,
    /// How the board is drawn.
    pub colour: Colour,
    pub(crate) setup: Setup,
    /// By seat. The person's has a stand-in, which lends its name.
    pub(crate) table: Vec<Player>,
    pub(crate) judge: Player,
    seat: usize,
}

impl Play {
    /// The `opponents` take the other seats in order, and the last takes all that are left. Without any, `champion` does.
    pub fn new(
        mut setup: Setup,
        opponents: &[Player],
        players: Option<usize>,
        seat: usize,
        judge: Player,
    ) -> Result<Self> {
        let rules = &setup.rules;
        rules.require_ludo("`play` is")?;
        let given = setup.position.map(|position| position.players()).or(players);
        let seats =
            given.unwrap_or(if rules.options().teams { MAX_PLAYERS } else { opponents.len().max(1) + 1 });
        let seats = rules.seats(seats);
        if !(2..=MAX_PLAYERS).contains(&seats) {
            refuse!(
                "a game needs 2 to 4 players with you, not {seats}; name up to 3 opponents, or correct {}",
                Setting::Players
            );
        }
        setup.seating = Seating::Fixed;
        setup.check(seats)?;
        if opponents.len() >= seats {
            refuse!(
                "a table of {seats} has no room for you and {} opponents; name fewer, or raise {}",
                opponents.len(),
                Setting::Players
            );
        }
        if seat >= seats {
            refuse!("a table of {seats} has no seat {seat}; choose from 0 to {}", seats - 1);
        }
        let last = opponents.last().cloned().map_or_else(|| Player::load("champion"), Ok)?;
        let mut table = opponents.to_vec();
        table.resize(seats - 1, last);
        table.insert(seat, Player::load("random")?.named("you", ""));
        judge.evaluator(&setup.rules, seats, &Stop::default())?;
        Ok(Self { hints: false, colour: Colour::Never, setup, table, judge, seat })
    }

    /// Plays until the game is over, the person leaves or `stop` is requested, and reviews it if a throw was played.
    /// `keep` is shown each throw, and gives its line in the log; and it is shown `None` whenever play pauses or ends.
    pub(crate) fn go(
        &self,
        person: &mut dyn Person,
        stop: &Stop,
        keep: &mut dyn FnMut(Option<&Step<'_>>) -> Result<u64>,
    ) -> Result<Option<Review>> {
        let rules = &self.setup.rules;
        let seats = self.table.len();
        let policies =
            self.table.iter().map(|player| player.policy(rules, seats, stop)).collect::<Result<Vec<_>>>()?;
        let schedule = Schedule::new(self.setup.clone(), seats)?;
        let AnyGame::Ludo(mut game) = schedule.begin(0) else { refuse!("a person can play only Ludo") };
        let commentary = Commentary::new(rules, &self.table, &schedule.opening(0));
        person.tell(&format!(
            "{}\n{KEY}\n",
            commentary.seating(&format!("{rules}, seed {}", self.setup.seed))
        ))?;
        let mut log = LoggedGame::default();
        let mut play_throw = |game: &mut Playthrough| -> Result<()> {
            stop.check()?;
            let chosen = match game.decision(rules) {
                Some(decision) if game.position().mover() == self.seat && decision.moves().len() > 1 => {
                    keep(None)?;
                    Some(self.ask(person, &decision, stop)?.ok_or(Error::Interrupted)?)
                }
                _ => policies[game.position().mover()].move_in(game, rules, stop)?,
            };
            let mut once = Some(Reply::Play(chosen));
            let mut told = Ok(());
            game.play_on(
                rules,
                |_| Ok(once.take().unwrap_or(Reply::Pause)),
                |step| {
                    told = keep(Some(step)).and_then(|line| {
                        let from = chosen.map(|chosen| chosen.from);
                        log.throws.push(LoggedThrow {
                            line,
                            seat: step.before.mover(),
                            player: None,
                            die: step.die,
                            from,
                            to: None,
                            pieces: None,
                        });
                        person.tell(&commentary.step(step))
                    });
                },
            )?;
            told
        };
        let mut played = Ok(());
        while played.is_ok() && !game.is_over() {
            played = play_throw(&mut game);
        }
        keep(None)?;
        match played {
            Ok(()) => {
                let board = draw_board(rules, game.position(), self.colour);
                person.tell(&format!(
                    "\n{board}\n{}\n",
                    commentary.conclusion(&game.outcome()).replace("(you) wins", "(you) win")
                ))?;
            }
            Err(Error::Interrupted) => person.tell("\nThe game stops here.\n")?,
            Err(error) => return Err(error),
        }
        (!log.throws.is_empty()).then(|| Review::of_game(log, &self.setup, seats, &self.judge)).transpose()
    }

    /// The person's move, or `None` if they leave.
    fn ask(&self, person: &mut dyn Person, decision: &Decision<'_>, stop: &Stop) -> Result<Option<Move>> {
        let position = decision.position();
        let mut pieces = position.pieces(position.owner()).to_vec();
        pieces.sort_unstable();
        let pieces: Vec<_> = pieces.into_iter().map(piece).collect();
        let asked = AnyDecision::Ludo(*decision);
        let mut offers: Vec<_> = asked.offers().collect();
        offers.sort_by_key(|offer| offer.from);
        person.tell(&format!(
            "\n{}\nYou throw {}. {}'s pieces are at {}, and the end is {}.\n{}",
            draw_board(decision.rules(), position, self.colour),
            decision.die(),
            LETTERS[position.owner()],
            pieces.join(", "),
            decision.rules().board().end,
            self.menu(decision, &offers, self.hints, stop)?
        ))?;
        while let Some(typed) = person.ask(&format!("Your move (1-{}, h, q): ", offers.len()))? {
            let typed = typed.trim().trim_end_matches(['.', ')']).to_lowercase();
            match typed.parse::<usize>().ok().and_then(|number| offers.get(number.checked_sub(1)?)) {
                Some(offer) => {
                    return Ok(decision.moves().iter().copied().find(|legal| legal.from == offer.from));
                }
                None if ["q", "quit", "exit", "stop"].contains(&typed.as_str()) => break,
                None if ["h", "hint", "hints", "?"].contains(&typed.as_str()) => {
                    person.tell(&self.menu(decision, &offers, true, stop)?)?
                }
                None => person.tell(&format!(
                    "That is not a move. Type a number from 1 to {}, h for a hint, or q to stop.",
                    offers.len()
                ))?,
            }
        }
        Ok(None)
    }

    fn menu(
        &self,
        decision: &Decision<'_>,
        offers: &[Offer],
        has_hints: bool,
        stop: &Stop,
    ) -> Result<String> {
        let advise =
            || Advice::new(decision.rules(), *decision.position(), decision.die(), &self.judge, stop);
        let advice = has_hints.then(advise).transpose()?;
        let asked = AnyDecision::Ludo(*decision);
        let line = |(number, &offer): (usize, &Offer)| {
            let captures = if asked.feature(Feature::Captures, offer) > 0 { ", capturing" } else { "" };
            let ranked =
                advice.iter().flat_map(|advice| &advice.moves).find(|ranked| ranked.from == offer.from);
            let chance = ranked.map_or(String::new(), |ranked| format!(" (wins {})", percent(ranked.chance)));
            format!("  {number}. {}{captures}{chance}", offer_text(&asked, offer))
        };
        let mut lines: Vec<_> = (1..).zip(offers).map(line).collect();
        lines.extend(advice.iter().map(|advice| {
            format!(
                "{} would play {}. {}",
                advice.judge,
                advice.moves[0].text,
                advice.reason.as_deref().unwrap_or_default()
            )
        }));
        Ok(lines.join("\n"))
    }
}
