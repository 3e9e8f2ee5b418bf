// Microsoft's test client, on the real adapter. Every message from the adapter must fit the protocol's schema.
const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const { mkdtempSync, readFileSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { DebugClient } = require("@vscode/debugadapter-testsupport");
const Ajv = require("ajv-draft-04");

assert.ok(process.env.BOUSTRO_DAP_SCHEMA, "BOUSTRO_DAP_SCHEMA must name the protocol's JSON schema");
const schema = JSON.parse(readFileSync(process.env.BOUSTRO_DAP_SCHEMA, "utf8"));
const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema(schema, "dap");

/** What is wrong with a message, if anything is. */
function fault(message) {
  const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
  const response = () => (message.success ? `${capitalised(message.command)}Response` : "ErrorResponse");
  const name = message.type === "event" ? `${capitalised(message.event)}Event` : response();
  const validate = ajv.getSchema(`dap#/definitions/${name}`);
  return validate(message) ? undefined : `${name}: ${ajv.errorsText(validate.errors)}`;
}

class Client extends DebugClient {
  messages = [];

  /** Starts an adapter beside a fresh folder. Both go when the test ends. */
  constructor(test) {
    super("", "", "boustro");
    this.defaultTimeout = 30_000;
    this.folder = mkdtempSync(join(tmpdir(), "boustro-"));
    this.adapter = spawn("boustro", ["dap"], { stdio: ["pipe", "pipe", "inherit"] });
    this.connect(this.adapter.stdout, this.adapter.stdin);
    test.after(async () => {
      const [[status]] = await Promise.all([once(this.adapter, "exit"), this.disconnectRequest()]);
      rmSync(this.folder, { recursive: true });
      assert.equal(status, 0);
      assert.deepEqual(this.messages.map(fault).filter(Boolean), []);
      assert.deepEqual(this.messages.map(({ seq }) => seq), this.messages.map((_, index) => index + 1));
    });
  }

  dispatch(body) {
    this.messages.push(JSON.parse(body));
    super.dispatch(body);
  }

  file(name, text) {
    writeFileSync(join(this.folder, name), text);
    return join(this.folder, name);
  }

  /** Returns the image's path. */
  compile(source, name, ...options) {
    execFileSync("boustro", ["compile", source, "-q", "-o", join(this.folder, name), ...options]);
    return join(this.folder, name);
  }

  /** Launches, with breakpoints that are each `[line, column]`, and says how the program first stops. */
  async debug(options, breakpoints = []) {
    await Promise.all([this.waitForEvent("initialized"), this.initializeRequest()]);
    await this.launchRequest(options);
    this.verified = await this.breakAt({ path: options.program }, breakpoints);
    return this.go("configurationDone");
  }

  /** Returns where each was set. */
  async breakAt(source, places) {
    const breakpoints = places.map(([line, column]) => ({ line, column }));
    const { body } = await this.setBreakpointsRequest({ source, breakpoints });
    return body.breakpoints.map(({ verified, line, column }) => verified && `${line}:${column}`);
  }

  /** Sends a request, and says how the program next stops: `reason line:column`, or `exit status`. */
  async go(command, options = { threadId: 1 }) {
    const next = new Promise((resolve) => this.once("stopped", resolve).once("terminated", resolve));
    await this.send(command, options);
    const { event, body } = await next;
    this.removeAllListeners();
    if (event === "terminated") return `exit ${this.events("exited")[0]?.exitCode}`;
    return `${body.reason} ${(await this.stack())[0]}`;
  }

  async frames(range) {
    return (await this.stackTraceRequest({ threadId: 1, ...range })).body.stackFrames;
  }

  async stack(range) {
    return (await this.frames(range)).map(({ line, column }) => `${line}:${column}`);
  }

  async evaluate(...expressions) {
    const answers = await Promise.all(expressions.map((expression) => this.evaluateRequest({ expression })));
    return answers.map(({ body }) => body.result).join("; ");
  }

  events(name) {
    return this.messages.filter(({ event }) => event === name).map(({ body }) => body);
  }

  printed(category) {
    return this.events("output").filter((body) => body.category === category).map(({ output }) => output).join("");
  }
}

module.exports = { Client, fault };
