# Keeping control costs two boxes of every chain. With five chains of three still closed, that is too much.
let Rest = sum([chain(3) for i in 1..5])
use { o -[take]- o -[decline]- ground } + Rest
moves leaving *0
control
assert wins({ o -[take]- o -[decline]- ground } + Rest, decline)

# With loops it is worse, since each costs four.
control { o - o - o - o } + loop(4) + loop(4) + loop(4) + loop(4)
