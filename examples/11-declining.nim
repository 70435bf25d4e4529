# Two long chains are left, and the opponent has opened the shorter one.
use { ground -[opened]- o -[first]- o -[second]- o -[last]- ground } + chain(6)
cut opened
cut first

# Taking the other two boxes means opening the chain of six. Declining them wins.
scores
line
