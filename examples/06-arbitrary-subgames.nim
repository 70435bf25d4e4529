# G is any field at all, even a loony one. G.p is any coin with two or more strings in G.
value G + { ground - o - ground }
value { o - G.p }
value { o - o - G.p }
outcome G + *2

# Two copies cancel only if G is not loony.
value G + G
unknown K is not loony
value K + K

# A string from G to the ground does something that the value of G does not tell.
value { G.p - ground }

let F = { o -[X]- o -[Y]- G.p }
show F
moves F
explain F
moves F where G = { p - ground, p - ground }
