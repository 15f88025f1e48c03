//! A strategy written in Rust, played against three random players.
//!
//! Run it with `cargo run --release --example custom_strategy`.

use ludolab::game::Move;
use ludolab::report::Printed;
use ludolab::strategy::Feature;
use ludolab::{Decision, Engine, Player, Rules, Run, Runner, Setup, Strategy, Work};

/// Captures if it can; otherwise avoids danger; otherwise moves the piece that is furthest on.
struct Priorities;

impl Strategy for Priorities {
    fn choose(&self, decision: &Decision<'_>) -> Move {
        decision.best_by(|candidate| {
            let value = |feature| decision.feature(feature, candidate);
            (value(Feature::Captures), value(Feature::RiskBefore) - value(Feature::RiskAfter), candidate.from)
        })
    }
}

fn main() -> ludolab::Result<()> {
    let mut players = vec![Player::custom("priorities", Priorities)];
    players.extend(Player::load_all(&["random"; 3])?);

    let mut run = Run::new(Setup::new(Rules::default(), 1), players, 50_000)?;
    run.play(&Runner::new(None, Engine::Auto)?)?;
    print!("{}", run.text());
    Ok(())
}
