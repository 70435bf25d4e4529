// The game's words and symbols, each with what it means.

/** @type {{name: string, pattern: string, meaning: string}[]} */
export const GLOSSARY = [
  {
    name: "Exact",
    pattern: "\\bexact\\b",
    meaning: "Proved by searching every line that matters, with both sides playing their best.",
  },
  {
    name: "Estimate",
    pattern: "\\bestimated?\\b",
    meaning:
      "The engine's opinion of the chance of winning with best play, a tie counting half. It is not proved, and can be wrong.",
  },
  {
    name: "Blunder",
    pattern: "\\bblunders?\\b",
    meaning: "A move that is proved to turn a win into a tie or a loss, or a tie into a loss.",
  },
  {
    name: "Refutation",
    pattern: "\\brefutation\\b",
    meaning: "The play that shows why a move was bad.",
  },
  {
    name: "Control",
    pattern: "\\bcontrol\\b",
    meaning:
      "You have control if you can make the other player open the first long chain. You keep it by declining the last two boxes of each chain. It is the same as winning Nimstring.",
  },
  {
    name: "Long Chain Rule",
    pattern: "\\blong chain rule\\b",
    meaning:
      "Whether the number of long chains ends up odd or even decides who gets control. Loops do not count.",
  },
  {
    name: "Long chain",
    pattern: "\\blong chains?\\b",
    meaning:
      "Three or more boxes in a row, each with two sides undrawn. Whoever opens it lets the other player take it all, or decline two and keep control.",
  },
  {
    name: "Loop",
    pattern: "\\bloops?\\b",
    meaning: "A chain that closes on itself. To keep control there costs four boxes, not two.",
  },
  {
    name: "Region",
    pattern: "\\bregions?\\b",
    meaning:
      "A piece of the position between its long chains. The nimbers of the regions add up to that of the whole.",
  },
  {
    name: "Decline",
    pattern: "\\bdeclin(?:es?|ing)\\b",
    meaning:
      "To leave the last two boxes of a chain, or four of a loop, so that the other player must open the next one.",
  },
  {
    name: "Sacrifice",
    pattern: "\\bsacrifices?\\b",
    meaning: "To give boxes away while a safe move is left, usually to get control.",
  },
  {
    name: "Coins and strings",
    pattern: "\\bcoins and strings\\b",
    meaning:
      "The same game, seen another way: a box is a coin, and an undrawn line is a string. Cut a coin's last string to capture it and move again.",
  },
  {
    name: "Ground",
    pattern: "\\bground\\b",
    meaning: "The edge of the board. It is never captured. A string to it ends in an arrow.",
  },
  {
    name: "Joint",
    pattern: "\\bjoints?\\b",
    meaning: "A coin with three or more strings.",
  },
  {
    name: "Nimstring",
    pattern: "\\bnimstring\\b",
    meaning:
      "The game in which nobody counts coins: who cannot complete a turn loses. So whoever captures the last coin loses. Its winner has control in Dots-and-Boxes.",
  },
  {
    name: "Nimber: *0, *1, *2 …",
    pattern: "\\*\\d+|\\bnimbers?\\b|\\bnim heap\\b",
    meaning:
      "A position of value *n plays in Nimstring like a heap of n counters in Nim. The player to move loses from *0, and wins from any other by leaving *0.",
  },
  {
    name: "Loony: ☽",
    pattern: "☽|\\bloony\\b",
    meaning:
      "The player to move can take two coins or decline them, and so wins Nimstring whatever else is left. A cut that leaves ☽ loses, unless it captures.",
  },
  {
    name: "mex",
    pattern: "\\bmex\\b",
    meaning:
      "The least nimber that is missing from a list. A position's value is the mex of what its cuts leave.",
  },
  {
    name: "XOR",
    pattern: "\\bXOR\\b",
    meaning: "Adding in binary without carrying: *1 + *2 = *3, and *3 + *3 = *0.",
  },
  {
    name: "N and P",
    pattern: "\\b[NP]-position\\b|(?<=\\bis )[NP]\\b",
    meaning:
      "In an N-position the Next player wins Nimstring. In a P-position, which is *0, the Previous one does.",
  },
  {
    name: "The six situations",
    pattern: "\\bsituations?\\b",
    meaning:
      "The ways that a coin can hang by one string. 1: from the ground. 2: from a coin with no other string. 3: as one of three in a row. 4: from a joint. Take those. 5 and 6: as one of two that hang from the ground or from another coin. Those are loony.",
  },
  {
    name: "G, an unknown",
    pattern: "\\bunknowns?\\b|\\bevery G\\b",
    meaning: "G stands for any field at all, and is drawn as a cloud. G.p is one of its coins.",
  },
  {
    name: "Counterexample",
    pattern: "\\bcounterexample\\b",
    meaning: "A field that makes a rule false when it stands in place of G.",
  },
];
