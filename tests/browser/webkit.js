// WebKitGTK through WebDriver, behind the few calls of Playwright that engines.test.js makes.
// Playwright drives only a WebKit of its own making.
// @ts-nocheck: the benchmark, which is checked, imports it.

import { spawn } from "node:child_process";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE = 30_000;
// By default X resets when a browser has left, and drops the next one, for which the driver then waits for ever.
const SCREEN = "-screen 0 1280x1024x24 -noreset";
const KEYS = { Backspace: "\ue003", Control: "\ue009", Enter: "\ue007", "\n": "\ue007" };

/** Tries until `attempt` gives something. */
async function until(attempt) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(50)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error(`nothing came of ${attempt}`);
}

async function freePort() {
  const server = createServer();
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

async function request(method, url, body) {
  const { value } = await (await fetch(url, { method, body: body && JSON.stringify(body) })).json();
  if (value?.error) throw new Error(`${value.error}: ${value.message} (${url})`);
  return value;
}

/** Runs in the page, since WebDriver reports no errors. */
function keepErrors() {
  window.errors = [];
  addEventListener("error", ({ message }) => window.errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => window.errors.push(String(reason)));
}

class Tab {
  #onError = () => {};

  constructor(session) {
    this.session = session;
  }

  #post(path, body = {}) {
    return request("POST", `${this.session}/${path}`, body);
  }

  async #element(selector) {
    await this.waitForFunction((it) => !!document.querySelector(it), selector);
    return `element/${Object.values(await this.#post("element", { using: "css selector", value: selector }))[0]}`;
  }

  /** Each chord is a list of keys that are held together. */
  #keys(chords) {
    const strokes = (keys, type) => keys.map((key) => ({ type, value: KEYS[key] ?? key }));
    const actions = chords.flatMap((keys) => [...strokes(keys, "keyDown"), ...strokes(keys.toReversed(), "keyUp")]);
    return this.#post("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  keyboard = {
    press: (chord) => this.#keys([chord.split("+")]),
    type: (text) => this.#keys([...text].map((key) => [key])),
    insertText: (text) => this.evaluate((text) => document.execCommand("insertText", false, text), text),
  };

  on(event, listener) {
    if (event === "pageerror") this.#onError = listener;
  }

  context() {
    return this;
  }

  async goto(url) {
    await this.#post("url", { url });
    await this.evaluate(keepErrors);
  }

  evaluate(script, argument = null) {
    return this.#post("execute/sync", { script: `return (${script})(arguments[0])`, args: [argument] });
  }

  waitForFunction(script, argument) {
    return until(() => this.evaluate(script, argument));
  }

  async click(selector) {
    await this.waitForFunction((it) => document.querySelector(it)?.checkVisibility(), selector);
    await this.#post(`${await this.#element(selector)}/click`);
  }

  async setInputFiles(selector, path) {
    await this.#post(`${await this.#element(selector)}/value`, { text: path });
  }

  async close() {
    for (const message of await this.evaluate(() => window.errors)) this.#onError({ message });
    await request("DELETE", this.session);
  }
}

export class WebKit {
  /** It has no headless mode, so it gets a screen that nobody sees. */
  static async launch(driver) {
    const port = await freePort();
    const child = spawn("xvfb-run", ["--auto-servernum", `--server-args=${SCREEN}`, driver, `--port=${port}`, "--replace-on-new-session"], { detached: true, stdio: "ignore" });
    const url = `http://127.0.0.1:${port}`;
    await until(() => request("GET", `${url}/status`).catch(() => null));
    return Object.assign(new WebKit(), { child, url });
  }

  async newPage() {
    const { sessionId } = await request("POST", `${this.url}/session`, { capabilities: {} });
    return new Tab(`${this.url}/session/${sessionId}`);
  }

  close() {
    process.kill(-this.child.pid);
  }
}
