# The six situations, for every G.
rule one: value({ o - ground } + G) == value(G)
rule two: value({ o - o } + G) == value(G)
rule three: value({ o - o - o } + G) == value(G)
rule four: value({ o - G.p }) == value(G)
rule five: value({ o - o - ground } + G) == loony
check one must be proved
check two must be proved
check three must be proved
check four must be proved
check five must be proved

# Situation 6 needs only one string at the port.
unknown K
assume K.p has 1 string
rule six: value({ o - o - K.p }) == loony
check six must be proved

# What to do about 5 and 6: take both coins if the rest is N, and decline them if it is P.
let Five = { o -[X]- o -[Y]- ground } + G
let Six = { o -[X]- o -[Y]- G.p }
rule decline: every F in [Five, Six]: if outcome(G) == N then wins(F, X) else wins(F, Y)
check decline must be proved

rule sums: value(G + H) == value(G) + value(H)
check sums must be proved

# Long chains: the length does not matter, they can be snapped, and every cut in one is loony.
rule length: every n in 4..6: value({ G.p -(n)- G.q }) == value({ G.p -(3)- G.q })
rule snap: value({ G.p -(3)- G.q }) == value({ G.p -(3)- ground, G.q -(3)- ground })
let Long = { G.p -(3)- G.q }
rule opened: every s in own(Long): value(cut(Long, s)) == loony
check length must be proved
check snap must be proved
check opened must be proved

# Those proofs lean on built-in theorems. A search that knows only the rules agrees.
check four up to 5 strings without shortcuts must be tested
check snap up to 4 strings without shortcuts must be tested
