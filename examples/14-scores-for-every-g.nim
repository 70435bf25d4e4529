# Rules about scores are proved for every G by copying moves, with a bound on the coins gained or lost.
rule free_coin: score({ o - ground } + G) == 1 + score(G)
rule self_loop: score({ G.p - G.p }) == score({ G.p - ground })
check free_coin must be proved
check self_loop must be proved

# Two equal parts that leave no handout cancel.
let Short = [chain(0), chain(1), chain(2), loop(2), loop(3)]
rule pairs: every F in Short: score(G + F + F) == score(G)
check pairs must be proved

# The hard-hearted handout: open a chain of two in the middle, so that it cannot be declined.
let Two = { ground -[end]- o -[middle]- o - ground } + G
rule hard_hearted: score(Two, middle) >= score(Two, end)
check hard_hearted must be proved

# One more coin in a long chain or loop moves the score by at most one.
rule one_more: every n in 3..: abs(score(G + chain(n)) - score(G + chain(n + 1))) <= 1
rule one_more_loop: every n in 4..: abs(score(G + loop(n)) - score(G + loop(n + 1))) <= 1
check one_more must be proved
check one_more_loop must be proved

# So of two long chains, the shorter is the one to open. The same goes for long loops.
let chains(n, m) = { ground -[short]- o -(n - 1)- ground, ground -[long]- o -(m - 1)- ground } + G
let loops(n, m) = { a -[short]- o -(n - 2)- a, b -[long]- o -(m - 2)- b } + G
rule shorter: every n in 3..: every m in n..: score(chains(n, m), short) >= score(chains(n, m), long)
rule shorter_loop: every n in 4..: every m in n..: score(loops(n, m), short) >= score(loops(n, m), long)
check shorter must be proved
check shorter_loop must be proved

rule loony_pays: value(G) == loony implies score(G) >= 0
rule parity: (score(G) + coins(G)) % 2 == 0
check loony_pays must be proved
check parity must be proved

# `explain` writes a proof out, or works a score.
explain free_coin
explain score chain(3) + chain(4) + loop(4)
