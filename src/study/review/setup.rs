//! The rules, the seats and the start of a log's games: from the log where it says, and otherwise from the user.

use ludolab_core::game::{Position, Rules, USUAL_ARMS};
use ludolab_core::input::excerpt;
use ludolab_core::{Result, refuse};

use crate::files::LoggedGame;
use crate::wording::{Mention, Setting};

/// What the user says of the games in a log. A log that says otherwise is refused.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReviewOptions {
    /// The whole rule set, if one was named. Otherwise it is the log's, or classic.
    pub rules: Option<Rules>,
    /// Single rules, each written `KEY=VALUE`.
    pub settings: Vec<String>,
    /// The size of the table, which is otherwise that of the first game.
    pub players: Option<usize>,
    /// Where every game begins, in notation.
    pub position: Option<String>,
}

impl ReviewOptions {
    /// The rules by which a log is read if it names none. A bad setting is refused later, once the log's own are known.
    pub(super) fn assumed_rules(&self) -> Rules {
        let base = self.rules.clone().unwrap_or_default();
        base.with_settings(&self.settings).unwrap_or(base)
    }
}

/// What all the games of a log have in common.
#[derive(Clone)]
pub struct LogSetup {
    pub rules: Rules,
    pub seats: usize,
    /// Whether the log itself names the rules.
    pub are_rules_logged: bool,
    /// Where a game begins if its log does not say.
    pub position: Option<String>,
}

fn seats_seen(game: &LoggedGame, rules: &Rules) -> usize {
    let listed = game.throws[0].pieces.as_ref().map(Vec::len);
    let seen = game.throws.iter().map(|throw| throw.seat + 1).max().unwrap_or(0);
    if rules.options().teams {
        USUAL_ARMS
    } else {
        listed.unwrap_or(seen).clamp(2, rules.board().arms.into())
    }
}

impl LogSetup {
    /// The setup of a log's `first` game, which every later one must share.
    pub fn new(first: &LoggedGame, options: &ReviewOptions) -> Result<Self> {
        let header = first.header.as_ref();
        let logged = header.map(|header| &header.rules);
        let base = options.rules.as_ref().or(logged).cloned().unwrap_or_default();
        let rules = base.with_settings(&options.settings)?;
        if let Some(logged) = logged.filter(|&logged| *logged != rules) {
            refuse!("the log is of `{logged}`, not `{rules}`; it says its own rules, so give none");
        }
        let position = options.position.as_ref().or(header.and_then(|header| header.position.as_ref()));
        let seats_of_position =
            position.map(|text| rules.parse_position(text)).transpose()?.map(|start| start.players());
        let arms = rules.board().arms;
        let asked = match options.players {
            Some(players) if !(2..=arms.into()).contains(&players) => {
                refuse!("a game needs 2 to {arms} players, not {players}; correct {}", Setting::Players)
            }
            players => players.map(|players| rules.seats(players)),
        };
        let known = header.and_then(|header| header.seats).or(seats_of_position);
        if let Some((asked, known)) = asked.zip(known).filter(|(asked, known)| asked != known) {
            refuse!("the game is of {known} players, not {asked}; leave out {}", Setting::Players);
        }
        let seats = known.or(asked).unwrap_or_else(|| seats_seen(first, &rules));
        Ok(Self { rules, seats, are_rules_logged: logged.is_some(), position: options.position.clone() })
    }

    /// Refuses a game whose header contradicts this setup.
    pub fn check_header(&self, game: &LoggedGame) -> Result<()> {
        let Some(header) = &game.header else { return Ok(()) };
        let (rules, seats) = (&header.rules, header.seats.unwrap_or(self.seats));
        if (rules, seats) != (&self.rules, self.seats) {
            refuse!(
                "this game is of `{rules}` between {seats}, and those before it of `{}` between {}; review them from \
                 separate files",
                self.rules,
                self.seats
            );
        }
        if let (Some(logged), Some(given)) = (&header.position, &self.position)
            && rules.parse_position(logged)? != rules.parse_position(given)?
        {
            refuse!(
                "the game begins at `{}`, not `{}`; the log says so, so give no position",
                excerpt(logged),
                excerpt(given)
            );
        }
        Ok(())
    }

    /// The position before a game's first throw.
    pub fn start(&self, game: &LoggedGame) -> Result<Position> {
        let Self { rules, seats, .. } = self;
        let logged = game.header.as_ref().and_then(|header| header.position.as_ref());
        let Some(notation) = logged.or(self.position.as_ref()) else {
            if !rules.table_sizes().contains(seats) {
                let most = rules.board().arms.to_string();
                refuse!(
                    "{rules} cannot be played by {seats}; say {}",
                    Mention::Value(Setting::Players, &most)
                );
            }
            return Ok(rules.start(*seats, game.throws[0].seat.min(seats - 1)));
        };
        let start = rules.parse_position(notation)?;
        rules.check_goes_on(&start)?;
        if start.players() != *seats {
            refuse!("the position has {} players, and the table {seats}; correct it", start.players());
        }
        Ok(start)
    }
}
