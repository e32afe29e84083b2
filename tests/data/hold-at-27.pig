name: Mary
name: Tom
5 5 5 6 hold
6 6 6 6 hold
5 5 5 5 hold
5 5 5 5 5 hold
# at 41 against 49, Mary should roll on with 27 at stake
6 6 6 3 6 hold
pass
