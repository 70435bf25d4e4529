// Finding the move: in a puzzle, or where a game went wrong.

import { button, html, Slot } from "../../parts/dom.js";
import { eachMove } from "../../parts/picture.js";
import { paragraph } from "../../parts/terms.js";
import { fate, shortened } from "../../parts/words.js";
import { report } from "../notice.js";
import { outlookOf } from "../state/analyst.js";
import { ask } from "../workbench/client.js";
import { hint, howToMove } from "./figures.js";

/** @import { PuzzleView, SequelView } from "../../protocol" */
/** @import { Activity, Desk } from "../state/desk.js" */
/** @import { Position } from "../state/study.js" */
/**
 * @typedef {object} Riddle
 * @property {string} title
 * @property {"win" | "tie"} goal the best that the mover can reach
 * @property {string[]} answers moves that are proved to reach it, though perhaps not all
 * @property {string} [played] what was played in the game
 * @property {(quiz: Quiz) => Promise<unknown>} pose sets the position up, and begins the quiz
 */
/** @typedef {{name: string, sequel: SequelView, isRight: boolean}} Attempt */

const JUDGING_SECONDS = 8;
const MOST_IN_REFUTATION = 6;

/** @type {(desk: Desk, riddles: Riddle[]) => void} */
function pose(desk, riddles) {
  riddles[0].pose(new Quiz(desk, riddles)).catch(report);
}

/** @type {(desk: Desk, blunders: Position[]) => void} */
export function retry(desk, blunders) {
  /** @type {(blunder: Position) => Riddle} */
  const riddleOf = (blunder) => {
    const before = blunder.parent ?? blunder;
    const outlook = outlookOf(before);
    return {
      title: `Move ${blunder.number} again`,
      goal: outlook?.kind === "exact" && outlook.result === "tie" ? "tie" : "win",
      answers: blunder.judgement?.better ?? [],
      played: blunder.name,
      pose: (quiz) => desk.goTo(before).then(() => desk.begin(quiz)),
    };
  };
  pose(desk, blunders.map(riddleOf));
}

/** @type {(desk: Desk, puzzles: PuzzleView[]) => void} */
export function solve(desk, puzzles) {
  /** @type {(puzzle: PuzzleView, place: number) => Riddle} */
  const riddleOf = ({ record, grade, winning }, place) => ({
    title: `Puzzle ${place + 1} of ${puzzles.length}, ${grade}`,
    goal: "win",
    answers: winning,
    pose: (quiz) => desk.open(record, { activity: quiz }),
  });
  pose(desk, puzzles.map(riddleOf));
}

/** @implements {Activity} */
export class Quiz {
  #card = new Slot({ role: "status" });
  above = [this.#card.element];
  /** @type {?Attempt} */
  #attempt = null;
  /** The move that is being judged. @type {?string} */
  #tried = null;
  #showsAnswer = false;
  #signal = AbortSignal.abort();
  #desk;
  #riddles;

  /**
   * @param {Desk} desk
   * @param {Riddle[]} riddles this one, and those to come
   */
  constructor(desk, riddles) {
    this.#desk = desk;
    this.#riddles = riddles;
  }

  /** Once it is solved, a reload has nothing to hide. @returns {Activity["saved"]} */
  get saved() {
    return this.#attempt?.isRight
      ? { kind: "analysis" }
      : { kind: "quiz", goal: this.#riddles[0].goal };
  }

  /** @param {AbortSignal} signal */
  async work(signal) {
    [this.#signal, this.#tried] = [signal, null];
  }

  /** @param {string} name */
  async #judge(name) {
    const desk = this.#desk;
    const { goal, answers } = this.#riddles[0];
    [this.#tried, this.#attempt] = [name, null];
    desk.onChange();
    try {
      const question = { record: desk.study.record(), first: name, seconds: JUDGING_SECONDS };
      const sequel = await ask("sequel", question, this.#signal);
      const { outlook } = sequel;
      const reaches = outlook.kind === "exact" && [goal, "win"].includes(outlook.result);
      this.#attempt = { name, sequel, isRight: reaches || answers.includes(name) };
      if (this.#attempt.isRight) await desk.play([name]);
    } finally {
      this.#tried = null;
      desk.onChange();
    }
  }

  show() {
    const { goal, answers } = this.#riddles[0];
    const isSolved = this.#attempt?.isRight;
    const tried = this.#tried ?? this.#attempt?.name;
    this.#card.show([this.#attempt, this.#tried, this.#showsAnswer], () => [this.#build()]);
    return {
      scene: { next: tried, stressed: this.#showsAnswer && !isSolved ? answers : [] },
      offer: isSolved
        ? undefined
        : eachMove((name) => this.#tried ?? this.#judge(name).catch(report)),
      note: isSolved ? "Solved" : `${shortened(this.#desk.moverName)} to move and ${goal}`,
      legend: hint(isSolved ? "" : howToMove(this.#desk)),
    };
  }

  #feedback() {
    const { goal, played } = this.#riddles[0];
    if (this.#tried) return [paragraph(`Checking ${this.#tried}…`)];
    if (!this.#attempt) {
      const past = played ? `In the game, ${played} was played. ` : "";
      return [paragraph(`${past}Find a move that ${goal}s for ${this.#desk.moverName}.`)];
    }
    const { name, isRight, sequel } = this.#attempt;
    const { outlook, moves, story } = sequel;
    if (isRight) {
      const result = outlook.kind === "exact" ? fate(outlook) : `${goal}s`;
      return [paragraph(`Right: ${name} ${result}.`, "right"), story && paragraph(story, "aside")];
    }
    if (outlook.kind === "estimate") {
      return [
        paragraph(`${name} could not be solved in time. It ${fate(outlook)}. Try another move.`),
      ];
    }
    const reply = moves.slice(1, 1 + MOST_IN_REFUTATION).join(" ");
    return [
      paragraph(`No: ${name} ${fate(outlook)}. Try another move.`, "wrong"),
      story && reply && paragraph(`The refutation starts ${reply}.`, "aside"),
    ];
  }

  #build() {
    const desk = this.#desk;
    const [{ title, answers }, ...later] = this.#riddles;
    const attempt = this.#attempt;
    const reveal = () => {
      this.#showsAnswer = true;
      desk.onChange();
    };
    const analyse = () => {
      desk.display = { ...desk.display, rules: "boxes", showsFigures: true };
      desk.begin({ kind: "analysis" });
    };
    const stepThrough = () => {
      analyse();
      const from = attempt?.isRight ? desk.current.parent : desk.current;
      if (attempt && from) desk.play(attempt.sequel.moves, { from, stopAfter: 1 }).catch(report);
    };
    const canReveal = answers.length > 0 && !attempt?.isRight;
    return html(
      "section",
      { class: "card quiz" },
      html("h2", {}, title),
      ...this.#feedback(),
      canReveal && this.#showsAnswer && paragraph(`The answer: ${answers.join(" or ")}.`),
      html(
        "div",
        { class: "actions" },
        later.length > 0 &&
          button("Next", () => pose(desk, later), { class: attempt?.isRight && "primary" }),
        canReveal && !this.#showsAnswer && button("Show the answer", reveal),
        attempt?.sequel.story && button("Step through it", stepThrough),
        button("Analyse", analyse),
      ),
    );
  }
}
