# Plausible rules that are false. `must be refuted` keeps each one as a test.
rule two_is_long: value({ G.p -(2)- G.q }) == value({ G.p -(3)- G.q })
check two_is_long must be refuted

rule one_is_two: value({ G.p - o - ground }) == value({ G.p - o - o - ground })
check one_is_two must be refuted

rule copies_cancel: value(G + G) == *0
check copies_cancel must be refuted

# Situation 4 needs two strings at the port.
unknown K
assume K.p has 1 string
rule any_leaf_is_free: value({ o - K.p }) == value(K)
check any_leaf_is_free must be refuted

# This one holds for the smallest Gs.
rule star_is_ground: value({ G.p - ground }) == value({ G.p - a, a - ground, a - ground, a - ground })
check star_is_ground up to 4 strings must be tested
check star_is_ground must be refuted

# "n strings to the ground equal n + 2" needs a larger G for each larger n. Tested is not true.
let grounded(n) = { for i in 1..n: G.p - ground }
check value(grounded(1)) == value(grounded(3)) must be refuted
check value(grounded(8)) == value(grounded(10)) up to 5 strings must be tested
