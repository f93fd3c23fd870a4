// The search worker. Its first message is the compiled module, and the rest are requests.
import { answer, initSync } from "wayfront-web";

/** @param {MessageEvent<WebAssembly.Module | string>} message */
onmessage = ({ data }) => {
  if (typeof data === "string") postMessage(answer(data));
  else initSync({ module: data });
};
