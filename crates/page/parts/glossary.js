// Written from the workbench's `glossary.txt` by `NIMSTRING_BLESS=1 cargo test`.

export const GLOSSARY = [
  {
    "name": "Exact",
    "words": [
      "exact"
    ],
    "meaning": "Proved by searching every line that matters, with both sides playing their best."
  },
  {
    "name": "Estimate",
    "words": [
      "estimate",
      "estimated"
    ],
    "meaning": "The engine's opinion of the chance of winning with best play, and of a tie if there can be one. It is not proved, and can be wrong."
  },
  {
    "name": "Blunder",
    "words": [
      "blunder"
    ],
    "meaning": "A move that is proved to turn a win into a tie or a loss, or a tie into a loss."
  },
  {
    "name": "Refutation",
    "words": [
      "refutation"
    ],
    "meaning": "The play that shows why a move was bad."
  },
  {
    "name": "Margin",
    "words": [
      "margin"
    ],
    "meaning": "How many more boxes one player ends with than the other. Each box that changes hands moves it by 2."
  },
  {
    "name": "Safe move",
    "words": [
      "safe move",
      "safe cut"
    ],
    "meaning": "A move that gives nothing away: it draws the third side of no box."
  },
  {
    "name": "Control",
    "words": [
      "control"
    ],
    "meaning": "You have control if you can win Nimstring, and so make the other player open the first long chain. You keep it by declining the last two boxes of each chain. That has a price, so control does not always win the game."
  },
  {
    "name": "Long Chain Rule",
    "words": [
      "long chain rule"
    ],
    "meaning": "Whether the number of long chains ends up odd or even decides who gets control. Loops do not count. On an empty board, the first player wants dots plus long chains to be even."
  },
  {
    "name": "Long chain",
    "words": [
      "long chain"
    ],
    "meaning": "Three or more boxes in a row, each with two sides undrawn. Whoever opens it lets the other player take it all, or decline two and keep control."
  },
  {
    "name": "Short chain",
    "words": [
      "short chain"
    ],
    "meaning": "One or two such boxes. It can be given away so that it cannot be declined."
  },
  {
    "name": "Loop",
    "words": [
      "loop"
    ],
    "meaning": "A chain that closes on itself. To keep control there costs four boxes, not two. It does not count as a long chain."
  },
  {
    "name": "Quad",
    "words": [
      "quad"
    ],
    "meaning": "A loop of four boxes. To decline it gives away all four, so quads are the best weapon against control."
  },
  {
    "name": "Region",
    "words": [
      "region"
    ],
    "meaning": "A piece of the position between its long chains. It is still open while one of its boxes has three or four sides undrawn."
  },
  {
    "name": "Double-deal",
    "words": [
      "double-deal",
      "double-dealing",
      "decline",
      "declined",
      "declining"
    ],
    "meaning": "To leave the last two boxes of a chain, or the last four of a loop, by a move that takes nothing. The other player takes them, and must then open the next chain."
  },
  {
    "name": "Double-cross",
    "words": [
      "double-cross"
    ],
    "meaning": "One line that completes two boxes. It follows a double-deal, and each changes who has the last turn."
  },
  {
    "name": "Hard-hearted handout",
    "words": [
      "hard-hearted handout",
      "hard-hearted",
      "handout"
    ],
    "meaning": "Opening a chain of two by the line between its boxes. The other player cannot decline them, and must move next."
  },
  {
    "name": "Half-hearted handout",
    "words": [
      "half-hearted handout",
      "half-hearted"
    ],
    "meaning": "Opening a chain of two at one end. The other player can take the two or decline them, and so gets control. It is never better than the hard-hearted handout."
  },
  {
    "name": "Sacrifice",
    "words": [
      "sacrifice"
    ],
    "meaning": "To give boxes away while a safe move is left. It can change the number of long chains, or make them worth less."
  },
  {
    "name": "Coins and strings",
    "words": [
      "coins and strings"
    ],
    "meaning": "The same game, seen another way: a box is a coin, and an undrawn line is a string. Cut a coin's last string to capture it and move again."
  },
  {
    "name": "Ground",
    "words": [
      "ground"
    ],
    "meaning": "The edge of the board. It is never captured. A string to it ends in an arrow."
  },
  {
    "name": "Joint",
    "words": [
      "joint"
    ],
    "meaning": "A coin with three or more strings."
  },
  {
    "name": "Nimstring",
    "words": [
      "nimstring"
    ],
    "meaning": "The game in which nobody counts coins: who cannot complete a turn loses. So whoever captures the last coin loses. Its winner has control in Dots-and-Boxes."
  },
  {
    "name": "Nimber",
    "words": [
      "nimber",
      "nim heap"
    ],
    "meaning": "A position of value *n plays in Nimstring like a heap of n counters in Nim. The player to move loses from *0, and wins from any other by leaving *0."
  },
  {
    "name": "Loony",
    "words": [
      "loony"
    ],
    "meaning": "Written ☽. The player to move can take two coins or decline them, and so wins Nimstring whatever else is left. A cut that leaves ☽ loses, unless it captures."
  },
  {
    "name": "mex",
    "words": [
      "mex"
    ],
    "meaning": "The least nimber that is missing from a list. A position's value is the mex of what its cuts leave."
  },
  {
    "name": "XOR",
    "words": [
      "xor"
    ],
    "meaning": "Adding in binary without carrying: *1 + *2 = *3, and *3 + *3 = *0."
  },
  {
    "name": "N and P",
    "words": [
      "n-position",
      "p-position"
    ],
    "meaning": "In an N-position the Next player wins Nimstring. In a P-position, which is *0, the Previous one does."
  },
  {
    "name": "The six situations",
    "words": [
      "situation",
      "six situations"
    ],
    "meaning": "The ways that a coin can hang by one string. 1: from the ground. 2: from a coin with no other string. 3: as one of three in a row. 4: from a joint. Take those. 5 and 6: as one of two that hang from the ground or from another coin. Those are loony."
  },
  {
    "name": "G, an unknown",
    "words": [
      "unknown",
      "every g"
    ],
    "meaning": "G stands for any field at all, and is drawn as a cloud. G.p is one of its coins."
  },
  {
    "name": "Counterexample",
    "words": [
      "counterexample"
    ],
    "meaning": "A field that makes a rule false when it stands in place of G."
  }
];
