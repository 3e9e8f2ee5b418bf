// Runs each grammar that the extension names through the tokenizer that VS Code uses.
const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { basename } = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");
const { grammars } = require("./package.json").contributes;

const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => oniguruma),
  loadGrammar: async (scope) => {
    const { path } = grammars.find(({ scopeName }) => scopeName === scope);
    return JSON.parse(readFileSync(`../../grammar/${basename(path)}`, "utf8"));
  },
});

/** Each coloured token as the first word of its scope, then its text. */
async function tokens(language, text) {
  const grammar = await registry.loadGrammar(grammars.find((it) => it.language === language).scopeName);
  let state = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    return result.tokens
      .map(({ scopes, startIndex, endIndex }) => `${scopes.at(-1).split(".")[0]} ${line.slice(startIndex, endIndex)}`)
      .filter((token) => !/^(source|meta) /.test(token));
  });
}

for (const [language, text, expected] of [
  ["brainfuck", "#!a -b\nadd+>[.]", ["comment #!a -b", "comment add", "keyword +>", "keyword [", "support .", "keyword ]"]],
  ["bfs", 'if f(0x1F) { x1 = "//\\n"; } // if', ["keyword if", "entity f", "constant 0x1F", "keyword =", 'string "', "string //", "constant \\n", 'string "', "comment // if"]],
  ["flex", "up(1) a#b RRL # note", ["string up(1)", "string a#b", "support RRL", "comment # note"]],
  ["flex", 'flex "#" [\nUp Down*2]', ["keyword flex", 'string "', "string #", 'string "', "support Up", "support Down", "keyword *", "constant 2"]],
  ["maze", "map\n#.S\n0.0,1.0", ["keyword map", "comment #", "string S", "comment 0.0", "constant 1.0"]],
  ["ook", "ook.? # Ook!\nbook. #1 Ook!", ["keyword ook.", "keyword ?", "comment # Ook!", "comment book", "comment . #1 ", "keyword Ook!"]],
  ["arrows", "+ ↲ N x", ["support +", "keyword ↲", "comment N", "invalid x"]],
]) {
  test(`${language}: ${JSON.stringify(text)}`, async () => assert.deepEqual(await tokens(language, text), expected));
}
