pig-record 1
rules: classic rounds=2
name: Ana
name: Bo
scores: 9,11
round: 2
winner: 2
