pig-record 1
rules: rounds=2 any1:bust:+1
first: 1
5 hold
4 1
1
6 hold
