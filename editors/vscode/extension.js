const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { existsSync } = require("node:fs");
const { DebugAdapterExecutable, commands, debug, window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { offerMap } = require("./map.js");

/** @type {LanguageClient | undefined} */
let client;

/** @param {import("vscode").ExtensionContext} context */
exports.activate = async (context) => {
  /** @type {string} */
  const command = workspace.getConfiguration("boustro").get("path") || "boustro";
  // The client starts the server in this folder too, so a relative path means the same to both.
  const folder = workspace.workspaceFolders?.[0]?.uri;
  const cwd = folder?.scheme === "file" && existsSync(folder.fsPath) ? folder.fsPath : undefined;
  context.subscriptions.push(
    debug.registerDebugConfigurationProvider("boustro", { resolveDebugConfiguration }),
    debug.registerDebugAdapterDescriptorFactory("boustro", {
      createDebugAdapterDescriptor: () => new DebugAdapterExecutable(command, ["dap"], { cwd }),
    }),
  );
  try {
    // The client would only say that it "couldn't create connection to server".
    await once(spawn(command, ["--version"], { cwd, stdio: "ignore" }), "spawn");
  } catch (error) {
    // Not awaited, since the message stays until the user closes it.
    explain(command, /** @type {NodeJS.ErrnoException} */ (error));
    return;
  }
  /** @type {{ id: string }[]} */
  const languages = context.extension.packageJSON.contributes.languages;
  client = new LanguageClient("boustro", { command, args: ["lsp"] }, {
    documentSelector: languages.map(({ id }) => ({ language: id })),
    synchronize: { configurationSection: "boustro" },
  });
  context.subscriptions.push(...offerMap(client, languages.map(({ id }) => id)));
  await client.start();
};

exports.deactivate = () => client?.stop();

/**
 * With no launch.json, F5 gives an empty configuration. It then debugs the file in the active tab, which may be an image.
 * @param {import("vscode").WorkspaceFolder | undefined} _folder
 * @param {import("vscode").DebugConfiguration} configuration
 * @returns {import("vscode").DebugConfiguration | undefined}
 */
function resolveDebugConfiguration(_folder, configuration) {
  if (configuration.request) return configuration;
  const tab = /** @type {{ uri?: import("vscode").Uri } | undefined} */ (window.tabGroups.activeTabGroup.activeTab?.input);
  if (!tab?.uri || tab.uri.scheme === "untitled") {
    window.showErrorMessage("Open a saved program or an image to debug it.");
    return undefined;
  }
  const launch = { type: "boustro", request: "launch", name: "Debug this file", program: tab.uri.fsPath };
  return { ...configuration, ...launch, internalConsoleOptions: "openOnSessionStart" };
}

/**
 * Says what to do about a binary that does not start.
 * @param {string} command
 * @param {NodeJS.ErrnoException} error
 */
async function explain(command, error) {
  const cause = error.code === "ENOENT" ? "was not found" : `cannot be run (${error.code})`;
  const message =
    `"${command}" ${cause}. Install boustro with "cargo install --locked --path ." in its source folder, ` +
    'or set "boustro.path" to the binary. Then reload the window.';
  if (await window.showErrorMessage(message, "Open Settings")) {
    await commands.executeCommand("workbench.action.openSettings", "boustro.path");
  }
}
