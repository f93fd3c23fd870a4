// The WebAssembly library. The main thread runs only quick tasks; `search.js` uses workers.
/** @import { TaskResponse, Task, Tasks } from "./messages.js" */
import { queryElement } from "#page/dom.js";
import { answer, initSync } from "wayfront-web";
import { fromBase64, gunzip } from "./bytes.js";

const compressedWasm = fromBase64(queryElement("#wasm").textContent);
export const wasmModule = await WebAssembly.compile(await gunzip(compressedWasm).arrayBuffer());
initSync({ module: wasmModule });

/**
 * @template {Task} T
 * @param {T} task
 * @param {Tasks[T][0]} request
 * @returns {TaskResponse<T>}
 */
export function runTask(task, request) {
  return JSON.parse(answer(serializeRequest({ task, ...request })));
}

/**
 * Serializes `request`, replacing lone surrogates: pasted text may have them, and Rust rejects
 * them.
 * @param {object} request
 */
export function serializeRequest(request) {
  return JSON.stringify(request, (_, value) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
}
