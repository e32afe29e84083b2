//! Whole games, against small models and against another program.

use pig_engine::{Game, Rules, Step};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::generate::{cases, played, rules, throw};

#[derive(Default)]
struct Model {
    scores: [u32; 2],
    seat: usize,
    total: u32,
    winner: Option<usize>,
}

/// Two faces, of which a game with one die uses the first; or a hold.
type Move = Option<[u8; 2]>;

impl Model {
    fn bank(&mut self) {
        self.scores[self.seat] += self.total;
    }

    fn hand_over(&mut self) {
        (self.seat, self.total) = (1 - self.seat, 0);
    }

    fn classic(&mut self, faces: Move) {
        match faces {
            Some([1, _]) => self.hand_over(),
            Some([face, _]) => self.total += u32::from(face),
            None => {
                self.bank();
                self.winner = (self.scores[self.seat] >= 100).then_some(self.seat);
                self.hand_over();
            }
        }
    }

    fn two_dice(&mut self, faces: Move) {
        match faces {
            Some([1, 1]) => self.scores[self.seat] = 0,
            Some([1, _] | [_, 1]) => {}
            Some([a, b]) => return self.add(a + b, 100),
            None => self.bank(),
        }
        self.hand_over();
    }

    fn duel(&mut self, faces: Move) {
        match faces.map(|[a, b]| a + b) {
            Some(2 | 7 | 12) => self.winner = Some(1 - self.seat),
            Some(sum) => self.add(sum, [u32::MAX, self.scores[0] + 1][self.seat]),
            None => {
                self.bank();
                self.winner = (self.seat == 1).then_some(0);
                self.hand_over();
            }
        }
    }

    fn add(&mut self, points: u8, to_win: u32) {
        self.total += u32::from(points);
        if self.scores[self.seat] + self.total >= to_win {
            self.bank();
            self.winner = Some(self.seat);
        }
    }
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    vec(proptest::option::weighted(0.75, [1..=6_u8, 1..=6_u8]), 300)
}

fn assert_agrees(rules: Rules, advance: fn(&mut Model, Move), moves: Vec<Move>) {
    let (mut game, mut model) = (Game::new(rules), Model::default());
    for faces in moves {
        let step = faces.map_or(Step::Hold, |faces| throw(&faces[..rules.dice().into()]));
        let legal = model.winner.is_none() && (faces.is_some() || model.total > 0);
        assert_eq!(game.apply(step).is_ok(), legal);
        if legal {
            advance(&mut model, faces);
        }
        assert_eq!((game.scores(), game.winner()), (&model.scores[..], model.winner));
        if model.winner.is_none() {
            assert_eq!((game.turn().seat(), game.turn().total()), (model.seat, model.total));
        }
    }
}

proptest! {
    #![proptest_config(cases(128))]

    #[test]
    fn classic_agrees_with_its_model(moves in moves()) {
        assert_agrees(Rules::CLASSIC, Model::classic, moves);
    }

    #[test]
    fn two_dice_agrees_with_its_model(moves in moves()) {
        assert_agrees(Rules::TWO_DICE, Model::two_dice, moves);
    }

    #[test]
    fn the_duel_agrees_with_its_model(moves in moves()) {
        assert_agrees(Rules::PRESS_YOUR_LUCK, Model::duel, moves);
    }
}

/// The games were played by OpenSpiel 2.0.2, which reported the scores and the winner.
#[test]
fn openspiel_games_replay_to_the_same_result() {
    let games: Vec<_> = include_str!("../../data/openspiel.jsonl").lines().collect();
    assert_eq!(games.len(), 12);
    for line in games {
        let known: serde_json::Value = serde_json::from_str(line).unwrap();
        let game =
            played(rules(known["rules"].as_str().unwrap()), known["steps"].as_str().unwrap());
        assert_eq!(known["scores"], serde_json::json!(game.scores()));
        assert_eq!(known["winner"], game.winner().unwrap() + 1);
    }
}
