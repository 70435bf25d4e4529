# The catalogue's families need no definition.
show dipper(4, 1)
table wheel(n), score(wheel(n)) for n in 3..6

# A period is reported as apparent, unless the prover can show it. This score's period ends at n = 16.
table strip(n), score(icelandic(1, n)) for n in 1..12

census up to 4 strings
census board(2, 2)
