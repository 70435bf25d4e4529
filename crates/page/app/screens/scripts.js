// Scripts and lessons: the text on one side, and its answers on the other.

import { button, html, setChildren } from "../../parts/dom.js";
import { CodeBox } from "../code-box.js";
import { isCancellation, report, wording } from "../notice.js";
import { ask } from "../workbench/client.js";
import { drawCell, problemsIn } from "./notebook.js";

/** @import { FigureView } from "../../protocol" */

/** Each in seconds, with its label. @type {[number, string][]} */
const TIME_LIMITS = [
  [10, "10 seconds"],
  [60, "1 minute"],
  [600, "10 minutes"],
];

/** `01-first-fields.nim` is "1. First fields". @param {string} file */
function titleOf(file) {
  const [number, ...words] = file.replace(/\.nim$/, "").split("-");
  const title = words.join(" ").replace("berlekamp", "Berlekamp");
  return `${Number(number)}. ${title.charAt(0).toUpperCase()}${title.slice(1)}`;
}

export class ScriptScreen {
  #lessons = html(
    "select",
    { "aria-label": "Lesson" },
    html("option", { value: "" }, "Choose a lesson…"),
  );
  #limit = html(
    "select",
    { "aria-label": "Time limit" },
    ...TIME_LIMITS.map(([value, label]) => html("option", { value }, label)),
  );
  #runButton = button("Run", () => (this.#running ? this.#running.abort() : this.run()), {
    class: "primary",
    title: "Ctrl+Enter",
  });
  #status = html("span", { class: "aside", role: "status" });
  #answers = html("section", { class: "answers", tabindex: 0, "aria-label": "Answers" });
  /** @type {?AbortController} */
  #running = null;
  /** @type {string[]} */
  #texts = [];
  #box;
  #events;

  /** @param {{onChange: () => void, onReplace: () => void, onFigure: (figure: FigureView) => unknown}} events */
  constructor(events) {
    this.#events = events;
    this.#box = new CodeBox("Script", () => {
      this.#lessons.value = "";
      events.onChange();
    });
    this.#box.element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.run();
    });
    this.#lessons.addEventListener("change", () =>
      this.#openLesson(Number(this.#lessons.value || -1)),
    );

    const tools = html(
      "div",
      { class: "actions" },
      this.#lessons,
      this.#limit,
      this.#runButton,
      this.#status,
    );
    const source = html("div", { class: "source" }, this.#box.element);
    this.element = html("main", { class: "scripts" }, tools, source, this.#answers);
    this.loaded = this.#loadLessons().catch(report);
  }

  async #loadLessons() {
    /** @type {[string, string][]} */
    const lessons = await (await fetch("lessons.json")).json();
    this.#texts = lessons.map(([, text]) => text);
    this.#lessons.append(
      ...lessons.map(([file], value) => html("option", { value }, titleOf(file))),
    );
  }

  get isRunning() {
    return this.#running !== null;
  }

  get text() {
    return this.#box.text;
  }

  /** A script from elsewhere waits until the user runs it. A lesson is ours, and runs at once. @param {string} text */
  async open(text) {
    if (text === this.text) return;
    this.#running?.abort();
    this.#box.text = text;
    setChildren(this.#answers, [html("p", { class: "aside" }, "Press Run to see the answers.")]);
    this.#events.onChange();

    await this.loaded;
    const lesson = this.#texts.indexOf(text);
    this.#lessons.value = lesson < 0 ? "" : String(lesson);
    if (lesson >= 0) await this.run();
  }

  /** With nothing written, it shows the first lesson. */
  async enter() {
    await this.loaded;
    if (!this.text) await this.open(this.#texts[0] ?? "");
  }

  /** @param {number} lesson */
  #openLesson(lesson) {
    if (lesson < 0) return;
    this.#events.onReplace();
    this.open(this.#texts[lesson]);
  }

  async run() {
    this.#running?.abort();
    const running = new AbortController();
    this.#setRunning(running, "Running…");
    const script = this.text;
    let outcome = "";
    try {
      const cells = await ask(
        "run",
        { script, seconds: Number(this.#limit.value) },
        running.signal,
      );
      setChildren(
        this.#answers,
        cells.map((cell) => drawCell(cell, this.#events.onFigure)),
      );
      const error = problemsIn(cells).find(({ isWarning }) => !isWarning);
      if (script === this.text) this.#box.mark(error ?? null);
      this.#answers.scrollTop = error ? this.#answers.scrollHeight : 0;
      outcome = error ? wording(error.message) : "Done";
    } catch (error) {
      outcome = isCancellation(error) ? "Stopped" : wording(error);
    }
    if (this.#running === running) this.#setRunning(null, outcome);
  }

  /** @type {(running: ?AbortController, status: string) => void} */
  #setRunning(running, status) {
    this.#running = running;
    this.#runButton.textContent = running ? "Stop" : "Run";
    this.#status.textContent = status;
  }
}
