pig-record 1
rules: safe=1 any1:bust twice6:wipe
first: 1
1 6 hold
6 5 6 hold
6 6
