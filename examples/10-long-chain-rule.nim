# On an empty board, the first player wants dots plus long chains to be even.
# This 3x3 board has 16 dots, so First wants an even number of long chains, and Second an odd one.
use board(3, 3)
cut a3b3, b3c3, a4b4, b4c4, c4d4, c3d3, b1b2, c1c2
show
control
