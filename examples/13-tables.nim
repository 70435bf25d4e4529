# The catalogue's families need no definition.
show dipper(4, 1)
table wheel(n), score(wheel(n)) for n in 3..6

# A period is reported as apparent: a table cannot prove one.
table strip(n) for n in 1..12

census up to 4 strings
census board(2, 2)
