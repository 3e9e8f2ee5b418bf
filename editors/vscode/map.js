// The map of the active file, in a read-only editor beside it.
const { EventEmitter, Range, ThemeColor, Uri, ViewColumn, commands, window, workspace } = require("vscode");

/** @typedef {import("vscode-languageclient/node").LanguageClient} LanguageClient */
/** @typedef {{ text: string, mark: import("vscode-languageclient/node").Range | null }} Page */

const URI = Uri.parse("boustro:Map");
const PAUSE_MS = 30;

/**
 * @param {LanguageClient} client
 * @param {string[]} languages The ids of the languages that have a map.
 * @returns {import("vscode").Disposable[]}
 */
exports.offerMap = (client, languages) => {
  /** @type {Page} */
  let page = { text: "Open a program to see its map.\n", mark: null };
  /** @type {NodeJS.Timeout | undefined} */
  let timer;
  /** @type {EventEmitter<Uri>} */
  const changed = new EventEmitter();
  const decoration = window.createTextEditorDecorationType({
    backgroundColor: new ThemeColor("editor.findMatchBackground"),
    outline: "1px solid",
  });
  const panes = () => window.visibleTextEditors.filter(({ document }) => document.uri.scheme === URI.scheme);

  const mark = () => {
    const { start, end } = page.mark ?? {};
    const ranges = start && end ? [new Range(start.line, start.character, end.line, end.character)] : [];
    for (const pane of panes()) {
      pane.setDecorations(decoration, ranges);
      ranges.forEach((range) => pane.revealRange(range));
    }
  };

  const update = async () => {
    const editor = window.activeTextEditor;
    if (!editor || !languages.includes(editor.document.languageId) || panes().length === 0) return;
    const params = client.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active);
    page = (await client.sendRequest("workspace/executeCommand", { command: "boustro.map", arguments: [params] })) ?? page;
    changed.fire(URI);
    mark();
  };

  const updateSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(update, PAUSE_MS);
  };

  return [
    changed,
    decoration,
    workspace.registerTextDocumentContentProvider(URI.scheme, { onDidChange: changed.event, provideTextDocumentContent: () => page.text }),
    commands.registerCommand("boustro.showMap", async () => {
      await window.showTextDocument(URI, { viewColumn: ViewColumn.Beside, preserveFocus: true, preview: false });
      updateSoon();
    }),
    // New text in the pane moves its decoration.
    workspace.onDidChangeTextDocument(({ document }) => (document.uri.scheme === URI.scheme ? mark() : updateSoon())),
    workspace.onDidChangeConfiguration(updateSoon),
    window.onDidChangeTextEditorSelection(updateSoon),
    window.onDidChangeVisibleTextEditors(updateSoon),
    window.onDidChangeActiveTextEditor(updateSoon),
  ];
};
