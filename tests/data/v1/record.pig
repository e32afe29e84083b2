pig-record 1
rules: two-dice goal=30
name: Zoë 山田
name: " \"Rex\"\n"
first: 2
5+6 hold
1+3
pass
6+6 hold
1+2
6+6 3+3
