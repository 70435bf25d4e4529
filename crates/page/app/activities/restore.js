// From what a link says that the user was doing, to the activity.

import { Analysis } from "./analysis.js";
import { Editing } from "./editing.js";
import { Match } from "./match.js";
import { Quiz } from "./quiz.js";

/** @import { Activity, Desk, SavedActivity } from "../state/desk.js" */

/** @type {(desk: Desk, saved: SavedActivity) => Activity} */
export function restoreActivity(desk, saved) {
  switch (saved.kind) {
    case "analysis":
      return new Analysis(desk);
    case "editing":
      return new Editing(desk);
    case "match":
      return new Match(desk, saved);
    case "quiz":
      return new Quiz(desk, [
        { title: "A puzzle", goal: saved.goal, answers: [], pose: async () => {} },
      ]);
  }
}
