// Uses the packed extension in real VS Code, which code-server serves on loopback to Chromium.
// `boustro` and `code-server` must be on PATH. BOUSTRO_SCREENSHOTS may name a folder for pictures.
const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { delimiter, dirname, join } = require("node:path");
const { createInterface } = require("node:readline");
const { after, afterEach, before, test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { chromium } = require("playwright-core");

const FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
const root = mkdtempSync(join(tmpdir(), "boustro-"));
const folder = join(root, "project");
let server, browser, page;

function onPath(name) {
  const found = process.env.PATH.split(delimiter).map((place) => join(place, name)).find(existsSync);
  assert.ok(found, `${name} is not on PATH`);
  return found;
}

/** Returns its address. */
async function startServer() {
  const settings = {
    // The server takes its PATH from a login shell.
    "boustro.path": onPath("boustro"),
    "chat.disableAIFeatures": true,
    "extensions.autoCheckUpdates": false,
    "extensions.ignoreRecommendations": true,
    "files.autoSave": "off",
    "workbench.startupEditor": "none",
  };
  for (const scope of ["User", "Machine"]) {
    mkdirSync(join(root, "data", scope), { recursive: true });
    writeFileSync(join(root, "data", scope, "settings.json"), JSON.stringify(settings));
  }
  const places = ["--user-data-dir", join(root, "data"), "--extensions-dir", join(root, "extensions"), "--config", join(root, "config.yaml")];
  // It needs the Node.js that is installed beside it. An empty gallery keeps it off the network.
  const env = { ...process.env, PATH: dirname(onPath("code-server")) + delimiter + process.env.PATH, EXTENSIONS_GALLERY: "{}" };
  execFileSync("code-server", [...places, "--install-extension", join(__dirname, "../vscode/boustro.vsix")], { env });
  const options = ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
  server = spawn("code-server", [...places, ...options], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  for await (const line of createInterface(server.stdout)) {
    const [address] = line.match(/http:\/\/127\.0\.0\.1:\d+\//) ?? [];
    if (address) return server.stdout.resume() && address;
  }
  assert.fail("code-server did not start");
}

before(async () => {
  mkdirSync(folder);
  writeFileSync(join(folder, "broken.bf"), "++++[\n  >++[>+<-\n  <-\n]\n");
  writeFileSync(join(folder, "untidy.bf"), "++[\n>+<-]");
  writeFileSync(join(folder, "letter.bf"), "++++++++[\n  >++++++++<-\n]\n>+\n.\n");
  writeFileSync(join(folder, "count.bf"), "++++++++[\n  >++<\n  -\n]>.\n");
  writeFileSync(join(folder, "mapped.bf"), "++[\n  >+<-\n]>.");
  execFileSync("boustro", ["compile", "-", "-q", "-o", join(folder, "secret.png")], { input: "++++++[>+++++++++++<-]>.,." });
  const address = await startServer();
  browser = await chromium.launch({ executablePath: process.env.BOUSTRO_CHROMIUM ?? onPath("chromium"), args: FLAGS });
  page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
  page.setDefaultTimeout(90_000);
  await page.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
  await page.goto(`${address}?folder=${folder}`);
});

async function screenshot(name) {
  if (process.env.BOUSTRO_SCREENSHOTS) await page.screenshot({ path: join(process.env.BOUSTRO_SCREENSHOTS, `${name}.png`) });
}

afterEach((t) => screenshot(t.name));

after(async () => {
  await browser?.close();
  if (server?.exitCode === null) await Promise.all([once(server, "exit"), process.kill(-server.pid, "SIGKILL")]);
  rmSync(root, { recursive: true, maxRetries: 5 });
});

const see = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

/** VS Code drops a key that comes while it is moving the focus, so this presses again until it has had its effect. */
async function pressUntil(key, selector, hasText) {
  const effect = page.locator(selector, { hasText }).first();
  for (let presses = 0; presses < 10; presses++) {
    await page.keyboard.press(key);
    if (await effect.waitFor({ timeout: 10_000 }).then(() => true, () => false)) return;
  }
  assert.fail(`${key} never shows ${selector}`);
}

/** A stop moves the focus some time after it shows, and so closes a menu or a field. This tries `action` again. */
async function insist(action, tries = 10) {
  await action({ timeout: 10_000 }).catch((error) => (tries > 1 ? insist(action, tries - 1) : Promise.reject(error)));
}

async function open(name) {
  await see(".explorer-folders-view, .debug-viewlet");
  if (await page.locator(".debug-viewlet").isVisible()) await pressUntil("Control+Shift+E", ".explorer-folders-view");
  await page.locator(".explorer-folders-view").getByText(name).dblclick();
  await see(".tab.active", name);
}

test("a diagnostic is shown", async () => {
  await open("broken.bf");
  await see(".squiggly-error");
  await pressUntil("F8", ".marker-widget", "is never closed");
  await see(".statusbar-item", "Ln 2, Col 6");
});

test("a file is formatted", async () => {
  await open("untidy.bf");
  await see(".view-line", /\]\s*cell\s0/);
  await pressUntil("Control+Shift+I", ".tab.active.dirty");
  await pressUntil("Control+S", ".tab.active:not(.dirty)");
  const saved = () => readFileSync(join(folder, "untidy.bf"), "utf8");
  for (let tries = 0; tries < 300 && !saved().endsWith("\n"); tries++) await sleep(100);
  assert.equal(saved(), "++[\n  >+<-\n]\n");
});

test("F5 stops at a breakpoint, and a step is taken back", async () => {
  await open("letter.bf");
  await see(".view-line", /\.\s*cell\s1/);
  await pressUntil("Control+End", ".statusbar-item", "Ln 6,");
  await pressUntil("ArrowUp", ".statusbar-item", "Ln 5,");
  await pressUntil("F9", ".codicon-debug-breakpoint");
  await page.keyboard.press("F5");
  await see(".debug-call-stack .stack-frame", /command \..*5:1/);
  await see(".debug-variables .expression", /\[1\].*65 'A'/);
  await page.locator(".debug-toolbar .codicon-debug-step-back").click();
  await see(".debug-variables .expression", /\[1\].*64 '@'/);
  await screenshot("stopped");
  // Once each, since a second press would hide a stop that should not be there.
  await page.keyboard.press("F5");
  await see(".debug-call-stack .stack-frame", /command \..*5:1/);
  await page.keyboard.press("F5");
  await see(".repl .value", /^A$/);
  await page.locator(".debug-toolbar").waitFor({ state: "hidden" });
});

test("an image is shown as its BF, and takes input from the console", async () => {
  await open("secret.png");
  await pressUntil("F5", ".quick-input-list", "boustro");
  await page.locator(".quick-input-list").getByText("boustro", { exact: true }).click();
  await see(".tab.active", "secret.png.bf");
  await pressUntil("Control+Shift+D", ".debug-call-stack .stack-frame", /command , at pixel/);
  await screenshot("waiting");
  await page.locator(".repl-input-wrapper").click();
  await page.keyboard.type("input ~");
  await page.keyboard.press("Enter");
  await see(".repl .value", /^B?~$/);
});

test("a breakpoint has a condition and a hit count, a cell is set, and a read is watched", async () => {
  const cell = (value) => see(".debug-variables .expression", new RegExp(`\\[1\\]\\D*${value}\\D*$`));
  await open("count.bf");
  await see(".view-line", /\.\s*cell\s1/);
  await pressUntil("Control+Home", ".statusbar-item", "Ln 1,");
  for (const line of [2, 3]) await pressUntil("ArrowDown", ".statusbar-item", `Ln ${line},`);
  await insist(async (briefly) => {
    await page.keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(">Add Conditional Breakpoint", briefly);
    await page.locator(".quick-input-list .monaco-list-row", { hasText: "Add Conditional Breakpoint" }).first().click(briefly);
  });
  await page.locator(".breakpoint-widget .monaco-editor").click();
  await page.keyboard.insertText("[1] > 4");
  await page.getByLabel("Breakpoint Type").selectOption("Hit Count");
  await page.locator(".breakpoint-widget .monaco-editor").click();
  await page.keyboard.insertText("% 2");
  await pressUntil("Enter", ".codicon-debug-breakpoint-conditional");
  await page.keyboard.press("F5");
  await pressUntil("Control+Shift+D", ".debug-variables .expression", "[1]");
  await cell("8");
  await page.locator(".debug-toolbar .codicon-debug-continue").click();
  await cell("12");

  const variable = page.locator(".debug-variables .expression", { hasText: "[1]" });
  await insist(async (briefly) => {
    await variable.dblclick(briefly);
    await page.locator(".debug-variables input").fill("65", briefly);
    await page.locator(".debug-variables input").press("Enter", briefly);
    await variable.getByText("65 'A'").waitFor(briefly);
  });
  await page.locator(".debug-toolbar .codicon-debug-step-back").click();
  await cell("12");
  await page.locator(".debug-toolbar .codicon-debug-continue").click();
  await cell("65 'A'");

  await insist(async (briefly) => {
    await variable.click({ button: "right", ...briefly });
    await page.getByRole("menuitem", { name: "Break on Value Read" }).hover(briefly);
    await page.keyboard.press("Enter");
    await page.locator(".debug-breakpoints .breakpoint", { hasText: "cell 1" }).waitFor(briefly);
  });
  await page.locator(".debug-toolbar .codicon-debug-continue").click();
  await cell("69 'E'");
  await page.locator(".debug-toolbar .codicon-debug-continue").click();
  await see(".pane-header", "Cell 1 is read");
  await screenshot("read");
  await page.locator(".debug-toolbar .codicon-debug-stop").click();
  await page.locator(".debug-toolbar").waitFor({ state: "hidden" });
});

test("the map stands beside the file, and follows the cursor and an edit", async () => {
  await open("mapped.bf");
  await page.getByRole("button", { name: "Show Map" }).click();
  await see(".view-line", /1:1-1:3\s*►\+◄\+\s\[═╗/);
  await page.locator(".view-line", { hasText: "]>." }).click();
  await pressUntil("Control+End", ".view-line", /►\.◄/);
  await page.keyboard.type(",");
  await see(".view-line", /►,◄/);
});
