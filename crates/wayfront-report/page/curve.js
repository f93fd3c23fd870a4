// A step chart of the answer against the amount of budget used.
/** @import { Curve } from "#page/replay.js" */
import { queryElementAs } from "#page/dom.js";
import { formatNumber, getReplayText } from "#page/language.js";
import { getExtent } from "#page/run.js";
import { getTickStep } from "#page/scene.js";

const PLOT = { left: 52, right: 312, top: 40, bottom: 180 };
/** With more points than this, their value labels would overlap. */
const MAX_LABELED_POINTS = 12;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function createSvgElement(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return element;
}

/**
 * Creates a linear scale from the range of `values` to the pixels `from` to `to`, with round ticks.
 * @param {number[]} values
 * @param {number} from
 * @param {number} to
 */
function createAxis(values, from, to) {
  const [low, high] = getExtent(values);
  // Center a single value.
  const [min, max] = low === high ? [Math.max(0, low - 1), high + 1] : [low, high];
  const step = getTickStep((max - min) / 5);
  const first = Math.floor(min / step) * step;
  const stepCount = Math.max(1, Math.ceil((max - first) / step));
  return {
    ticks: Array.from({ length: stepCount + 1 }, (_, index) => first + index * step),
    /** @param {number} value */
    toPixel: (value) => from + ((value - first) / (stepCount * step)) * (to - from),
  };
}

/** @param {Curve} curve */
export function renderCurve({ points, usedName, answerName }) {
  const { left, right, top, bottom } = PLOT;
  const xAxis = createAxis(
    points.map(([used]) => used),
    left + 10,
    right,
  );
  const yAxis = createAxis(
    points.map(([, answer]) => answer),
    bottom,
    top,
  );
  const segments = points.map(([used, answer], index) =>
    index === 0
      ? `M${xAxis.toPixel(used)} ${yAxis.toPixel(answer)}`
      : `H${xAxis.toPixel(used)}V${yAxis.toPixel(answer)}`,
  );
  const svg = queryElementAs("#curve", SVGElement);
  svg.replaceChildren(
    createSvgElement("text", { x: 0, y: 14 }, getReplayText(answerName)),
    createSvgElement("text", { x: right, y: 216, "text-anchor": "end" }, getReplayText(usedName)),
    ...yAxis.ticks.flatMap((tick) => [
      createSvgElement("path", { d: `M${left} ${yAxis.toPixel(tick)}H${right}` }),
      createSvgElement(
        "text",
        { x: left - 6, y: yAxis.toPixel(tick) + 4, "text-anchor": "end" },
        formatNumber(tick),
      ),
    ]),
    ...xAxis.ticks.map((tick) =>
      createSvgElement(
        "text",
        { x: xAxis.toPixel(tick), y: bottom + 18, "text-anchor": "middle" },
        formatNumber(tick),
      ),
    ),
    createSvgElement("path", { class: "steps", d: segments.join("") }),
  );
  for (const [used, answer] of points) {
    const [x, y] = [xAxis.toPixel(used), yAxis.toPixel(answer)];
    const hasLabels = points.length <= MAX_LABELED_POINTS;
    const dot = createSvgElement("circle", { cx: x, cy: y, r: hasLabels ? 4 : 2 });
    dot.append(createSvgElement("title", {}, `${used}: ${formatNumber(answer)}`));
    svg.append(dot);
    if (hasLabels) {
      svg.append(
        createSvgElement("text", { class: "value", x: x + 4, y: y - 7 }, formatNumber(answer)),
      );
    }
  }
  const pairs = points.map(([used, answer]) => `${used}: ${formatNumber(answer)}`).join(", ");
  svg.setAttribute(
    "aria-label",
    `${getReplayText(usedName)}: ${getReplayText(answerName)}. ${pairs}`,
  );
}
