// Telling the user of an error or a warning.

import { button, html, withCode } from "../parts/dom.js";
import { Refusal } from "./workbench/client.js";

const MOST_SHOWN = 3;

export const notices = html("div", { class: "notices", role: "status" });

/** A notice is about the last thing done, so it goes when the user does another. */
document.addEventListener("pointerdown", ({ target }) => {
  if (target instanceof Node && !notices.contains(target)) notices.replaceChildren();
});

/** @param {string} text */
export function notify(text) {
  const notice = html(
    "div",
    { class: "notice" },
    html("p", {}, ...withCode(text, (words) => words)),
  );
  notice.append(button("×", () => notice.remove(), { class: "dismiss", "aria-label": "Dismiss" }));
  const others = [...notices.children].filter((other) => other.textContent !== notice.textContent);
  notices.replaceChildren(...others.slice(1 - MOST_SHOWN), notice);
}

/** @param {unknown} error */
export function wording(error) {
  const text = error instanceof Error ? error.message : String(error);
  const help = error instanceof Refusal && error.problem.help;
  const whole = help ? `${text}: ${help}` : text;
  return whole.charAt(0).toUpperCase() + whole.slice(1);
}

/** @param {unknown} error */
export const isCancellation = (error) =>
  error instanceof DOMException && error.name === "AbortError";

/** Work that was cancelled is no trouble. @param {unknown} error */
export function report(error) {
  if (!isCancellation(error)) notify(wording(error));
}
