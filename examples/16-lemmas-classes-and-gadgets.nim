# A Twopins vine between two arbitrary fields. A column of 1 is a short tendril, and one of 3 a long one.
let V(t) = {
  G.p - o - j[1]
  for i in 1..len(t): j[i] -(t[i])- ground
  for i in 2..len(t): j[i - 1] - o - j[i]
  j[len(t)] - o - H.p
}
let Left = { G.p - o - j, j - o - ground, j - o - ground }
let Right = { H.p - o - j, j - o - ground, j - o - ground }
rule shrink: value(V([1, 3, 3, 1])) == value(V([1, 1, 1]))
rule decomposition: value(V([1, 3, 1])) == value(Left + Right)
check shrink must be proved
check decomposition must be proved

# A proved rule can be a lemma in another.
rule longer: value(V([3, 1, 3, 3, 1, 3])) == value(V([3, 1, 1, 1, 3]))
check longer with shrink must be proved

# A test can keep to a class of fields. On a forest with no ground, the mover takes every coin.
unknown Forest
assume Forest is forest and groundless
check score(Forest) == coins(Forest) must be tested

# Two reductions, after Demaine and Diomidov (arXiv 2101.06361). A large loop turns Nimstring into Strings-and-Coins.
check outcome(G) == N iff score(G + loop(coins(G) + 4)) > 0 up to 5 strings must be tested

# In Coins-are-Lava nobody may capture. A long chain at every coin turns that into Nimstring.
let lava(F) = some s in F: captures(F, s) == 0 and not lava(cut(F, s))
check lava(G) iff outcome(attach(G, { p -(4)- ground }, p)) == N up to 5 strings must be tested
