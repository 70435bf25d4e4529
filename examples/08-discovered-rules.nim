# `discover` groups small pieces that behave alike, and checks each pair. It prints rules that can be pasted.
discover up to 4 strings

# No built-in theorem says any of these. Each is proved by induction, copying moves.
rule short_loops: value({ G.p - o - G.p }) == value({ G.p - o - o - G.p })
rule fork: value({ G.p - o - ground, G.p - o - G.p }) == value({ a - ground, a - G.p, a - G.p })
rule two_loops: value({ G.p - o - G.p - o - G.p }) == value({ a - G.p, a - G.p, a - G.p })
rule dipper: value({ G.p - a - o - o - a }) == value({ G.p - a - o - a })
rule bundle: value({ G.p - a, a - b, a - b, a - b }) == value({ G.p - a - o - a } + *1)
check short_loops must be proved
check fork must be proved
check two_loops must be proved
check dipper must be proved
check bundle must be proved

# A family of rules: a Twopins vine has the value of its mirror image.
rule mirror: every a in [1, 3]: every b in [1, 3]: value(twopins([a, b, 1, 3])) == value(twopins([3, 1, b, a]))
check mirror must be proved
