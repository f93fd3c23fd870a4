// The parts that do not depend on the replay time: question, answer, proof and state counts.
/** @import { RuleCount, Finding } from "#page/replay.js" */
import { renderCurve } from "#page/curve.js";
import { createElement, queryElement } from "#page/dom.js";
import { createParagraphs, formatNumber, getReplayText, localize } from "#page/language.js";
import { replay } from "#page/state.js";

const RULE_MESSAGES = {
  naive: { name: "page-naive", description: "page-naive-description" },
  full: { name: "page-full", description: "page-full-description" },
  pruned: { name: "page-pruned", description: "page-pruned-description" },
};

/** @param {RuleCount} count */
function createCountRow({ rule, states, complete, answer, wrong }) {
  const { name, description } = RULE_MESSAGES[rule];
  return createElement(
    "tr",
    {},
    createElement(
      "th",
      { scope: "row" },
      localize(name),
      createElement("small", {}, localize(description)),
    ),
    createElement("td", {}, `${complete ? "" : "≥\u00a0"}${formatNumber(states)}`),
    wrong
      ? createElement(
          "td",
          { class: "wrong" },
          getReplayText(answer),
          createElement("small", {}, localize("page-wrong")),
        )
      : createElement("td", {}, getReplayText(answer)),
  );
}

/** @param {Finding} finding */
function createFindingRow({ label, text }) {
  const prefix = getReplayText(label)
    ? [createElement("b", {}, `${getReplayText(label)}:`), " "]
    : [];
  return createElement("p", {}, ...prefix, getReplayText(text));
}

export function renderOverview() {
  queryElement("#mistake-card").hidden = !replay.mistake?.length;
  queryElement("#mistake").replaceChildren(...(replay.mistake ?? []).map(createFindingRow));
  queryElement("#question").textContent = getReplayText(replay.question);
  queryElement("#answer").textContent = getReplayText(replay.answer);
  queryElement("#why").replaceChildren(...createParagraphs(replay.why));
  queryElement("#counts").replaceChildren(...replay.counts.map(createCountRow));
  queryElement(replay.heat ? "#summary-notes" : "#notes").replaceChildren(
    ...createParagraphs(replay.notes),
  );
  if (replay.heat) {
    queryElement("#summary-contrast").replaceChildren(...createParagraphs(replay.contrast.texts));
  }
  queryElement("#curve-card").hidden = !replay.curve;
  if (replay.curve) renderCurve(replay.curve);
}
