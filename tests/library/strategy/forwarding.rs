//! Boxes, `Arc`s and names, passed as they are wherever their trait is wanted.

use std::sync::Arc;

use pig_engine::Heuristic::{HoldAt, KeepPace};
use pig_engine::{
    AnalysisError, Bot, BotName, Game, Heuristic, PlayError, Rules, SeededDice, Simulation, Solver,
    Strategy,
};

use crate::support::bots::named;
use crate::support::figures::{BOUND, assert_near};
use crate::support::generate::rules;
use crate::support::simulations::draws_whole_turns;

/// The hidden methods of `Strategy` and `Bot` are in scope here, and must not clash with these.
trait Priced: Strategy {
    fn cost(&self) -> u32;
    fn scope(&self) -> u32;
    fn sight(&self) -> u32;
}

impl Priced for Heuristic {
    fn cost(&self) -> u32 {
        1
    }

    fn scope(&self) -> u32 {
        2
    }

    fn sight(&self) -> u32 {
        3
    }
}

#[test]
fn a_boxed_or_shared_player_is_graded_as_the_player_inside() {
    let (rules, solver) = (Rules::CLASSIC, Solver::new(Rules::CLASSIC));
    let strategy: Box<dyn Strategy + Send> = Box::new(solver.solve().unwrap());
    let bot: Box<dyn Bot + Send> = named("rolls:4", rules);
    let expert = Arc::new(solver.estimator().unwrap());
    assert_near(solver.matchup(&strategy, &HoldAt(20)).unwrap(), 0.571498430277, BOUND);
    assert_near(solver.matchup(&expert, &strategy).unwrap(), 0.530592725274, BOUND);
    assert_near(solver.matchup(&bot, &HoldAt(20)).unwrap(), 0.461507233711, BOUND);
    let shared: Arc<dyn Bot + Send> = bot.into();
    assert_near(solver.matchup(&shared, &HoldAt(20)).unwrap(), 0.461507233711, BOUND);
}

#[test]
fn a_pointer_keeps_the_rules_that_its_player_was_made_for() {
    let strategy: Box<dyn Strategy> = Box::new(Solver::new(Rules::PIGLET).solve().unwrap());
    let expert = Arc::new(Solver::new(Rules::PIGLET).estimator().unwrap());
    let played =
        Game::new(Rules::CLASSIC).play(&[&strategy, &expert], &mut SeededDice::new(0), drop);
    assert_eq!(played, Err(PlayError::OtherRules(Rules::PIGLET)));
    let graded = Solver::new(Rules::CLASSIC).matchup(&named("expert", Rules::PIGLET), &KeepPace);
    assert_eq!(graded, Err(AnalysisError::OtherRules(Rules::PIGLET)));
}

#[test]
fn boxed_strategies_and_bots_share_a_table() {
    let rules = rules("goal=30 players=3");
    let strategy: Box<dyn Strategy> = Box::new(KeepPace);
    let seats: [&dyn Bot; 3] = [&named("rolls:3", rules), &named("random:25", rules), &strategy];
    let lineup = Solver::new(rules).lineup(&seats).unwrap();
    assert_near(lineup.seat_chances(&Game::new(rules)).unwrap()[2], 0.511000670798, BOUND);
    assert!(draws_whole_turns(&Simulation::at(&Game::new(rules), &seats, 100_000).unwrap()));
}

#[test]
fn a_heuristic_is_a_bots_name() {
    assert_eq!(Ok(BotName::from(HoldAt(20))), "hold-at:20".parse());
}

#[test]
fn a_users_trait_can_have_methods_with_everyday_names() {
    fn ask(strategy: &(impl Priced + ?Sized)) -> [u32; 3] {
        [strategy.cost(), strategy.scope(), strategy.sight()]
    }
    assert_eq!(ask(&Heuristic::KeepPace as &dyn Priced), [1, 2, 3]);
}
