const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = (context) => {
  const server = { command: workspace.getConfiguration("boustro").get("path"), args: ["lsp"] };
  const languages = context.extension.packageJSON.contributes.languages;
  client = new LanguageClient("boustro", server, {
    documentSelector: languages.map(({ id }) => ({ language: id })),
    synchronize: { configurationSection: "boustro" },
  });
  return client.start();
};

exports.deactivate = () => client?.stop();
