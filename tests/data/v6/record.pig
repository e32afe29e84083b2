pig-record 1
rules: classic rounds=2
name: Bo
name: Cy
scores: 6,0
round: 2
first: 1
3 2
