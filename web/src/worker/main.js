// The worker. Its first message is the compiler's module, and each later one is a call.

import { initSync } from "../../dist/compiler.js";
import { api } from "./api.js";

/** @param {MessageEvent<{name: keyof typeof api, args: unknown[]}>} event */
function answer({ data: { name, args } }) {
  try {
    const result = Reflect.apply(api[name], api, args);
    // A file is handed over, which spares a copy.
    postMessage({ result }, { transfer: result?.file ? [result.file.buffer] : [] });
  } catch (error) {
    postMessage(typeof error === "string" ? { findings: JSON.parse(error) } : { crash: String(error) });
  }
}

onmessage = ({ data: module }) => {
  initSync({ module });
  onmessage = answer;
};
