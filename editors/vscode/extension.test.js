// Activates the extension with stand-ins for the editor and its language client.
const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { basename, dirname } = require("node:path");
const { test } = require("node:test");
const { compileFunction } = require("node:vm");

/**
 * @param {string} path The setting `boustro.path`.
 * @returns {Promise<string[]>} What the extension did.
 */
async function activate(path) {
  const events = [];
  const standIns = {
    vscode: {
      workspace: {
        getConfiguration: () => ({ get: () => path }),
        workspaceFolders: [{ uri: { scheme: "file", fsPath: dirname(process.execPath) } }],
      },
      window: { showErrorMessage: async (message, button) => events.push(message) && button },
      debug: { registerDebugConfigurationProvider() {}, registerDebugAdapterDescriptorFactory() {} },
      commands: { executeCommand: (...words) => events.push(words.join(" ")) },
    },
    "./map.js": { offerMap: () => [] },
    "vscode-languageclient/node": {
      LanguageClient: function (_, { command, args }) {
        this.start = () => events.push(`start ${command} ${args}`);
      },
    },
  };
  const extension = {};
  const load = compileFunction(readFileSync(require.resolve("./extension.js"), "utf8"), ["exports", "require"]);
  load(extension, (name) => standIns[name] ?? require(name));
  await extension.activate({ subscriptions: [], extension: { packageJSON: require("./package.json") } });
  await new Promise(setImmediate);
  return events;
}

test("a binary that does not start gets advice", async () => {
  for (const [path, cause] of [["no-such-boustro", "was not found"], [__dirname, "cannot be run"]]) {
    const [message, ...rest] = await activate(path);
    assert.ok(message.startsWith(`"${path}" ${cause}`), message);
    assert.match(message, /cargo install.*boustro\.path/);
    assert.deepEqual(rest, ["workbench.action.openSettings boustro.path"]);
  }
});

test("a binary that is there is started, from the workspace's folder", async () => {
  for (const path of [process.execPath, `./${basename(process.execPath)}`]) {
    assert.deepEqual(await activate(path), [`start ${path} lsp`]);
  }
});
