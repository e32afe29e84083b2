pig-record 1
rules: classic goal=10
name: Ana
name: Bo
scores: 0,4
first: 2
5 1
3 hold
6 hold
