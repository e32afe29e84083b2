pig-record 1
rules: classic
name: Ana
name: Bo
first: 1
5 hold
4 resign1
