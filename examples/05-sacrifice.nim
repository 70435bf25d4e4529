# Sometimes every move that wins control gives a box away.
use board(3, 3, "001000000011000111110001")
show with labels
control

# The sacrifice wins the game as well.
cut b2c2
line
