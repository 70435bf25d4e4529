# A range with no end is proved, tested as far as the verdict says, or refuted.
rule length: every n in 3..: value({ G.p -(n)- G.q }) == value({ G.p -(3)- G.q })
rule two_chains: every n in 3..: every m in 3..: score(chain(n) + chain(m)) == 4 - n - m
check length must be proved
check two_chains must be proved

# Each cut in these vines leaves shorter ones, so a table that repeats for long enough repeats for ever.
rule kayles_period: every n in 71..: value(kayles(n)) == value(kayles(n + 12))
rule dawson_period: every n in 53..: value(dawson(n)) == value(dawson(n + 34))
check kayles_period must be proved
check dawson_period must be proved

# Nothing about those two is built in. This vine has long chains between its joints.
let fence(n) = { ground - j[1], for i in 1..n: j[i] - ground, for i in 2..n: j[i - 1] -(3)- j[i], j[n] - ground }
rule fence_period: every n in 2..: value(fence(n)) == value(fence(n + 2))
check fence_period must be proved

# This one holds for every board of up to 15 boxes.
check every n in 1..: score(icelandic(1, n)) == score(icelandic(1, n + 2)) must be refuted
