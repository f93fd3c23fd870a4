// Decodes a replay. The columns of its runs are delta-encoded as text, as `explain/pack.rs`
// describes.
/** @import { Replay } from "#page/replay.js" */

const [LOWERCASE_A, UPPERCASE_A] = ["a".charCodeAt(0), "A".charCodeAt(0)];

/** @param {string} packed */
function unpackColumn(packed) {
  const column = [];
  let [value, delta, weight] = [0, 0, 1];
  for (let index = 0; index < packed.length; index++) {
    const code = packed.charCodeAt(index);
    delta += weight * (code - (code < LOWERCASE_A ? UPPERCASE_A : LOWERCASE_A));
    weight *= 26;
    if (code < LOWERCASE_A) {
      value += delta % 2 ? (1 - delta) / 2 : delta / 2;
      column.push(value);
      [delta, weight] = [0, 1];
    }
  }
  return column;
}

/**
 * @param {any} parsed
 * @returns {Replay}
 */
export function unpackReplay(parsed) {
  for (const run of Object.values(parsed.runs ?? {})) {
    for (const [name, column] of Object.entries(run)) {
      if (typeof column === "string") run[name] = unpackColumn(column);
    }
  }
  return parsed;
}
