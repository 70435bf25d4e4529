# Three small fields. `o` is a coin, `-` is a string, and who cannot complete a turn loses.

# A's only cut captures the coin. The same player must cut again, and cannot.
let A = { o - ground }
show A
moves A
explain A

# Either cut of B leaves a field like A, which is *0. The mex of *0 and *0 is *1.
let B = { ground - o - ground }
moves B
assert value(B) == *1

# Cutting an end of C leaves two coins hanging from the ground, which is loony. Cut the middle.
let C = { ground - o -[middle]- o - ground }
show C with labels
explain C
assert mex(loony, 0, loony) == value(C)

use C
cut middle
cut s1
undo
outcome
