# Problem 3.1 of Berlekamp's The Dots and Boxes Game, as given in the tests of amdw/dotsandboxes.
use board(3, 3, "110011000010100011000101")
show
show as coins

# One line wins Nimstring here, and the same line wins the game.
show with labels
moves leaving *0
winning
cut c2d2
assert value(cut(board(3, 3, "110011000010100011000101"), c2d2)) == *0
line
