// The markup for options, most of which the compiler's registry declares.

/** @param {string} text */
const escape = (text) => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @param {string[]} words */
export const choices = (words) => words.map((word) => `<option>${escape(word)}`).join("");

/** The options of a run of BF. */
export const MACHINE = `
<label data-only="bf">Bits in a cell <select name="cell-bits"><option value="">8<option>16<option>32</select></label>
<label data-only="bf">At the end of input <select name="eof"><option value="">keep the cell<option value="zero">store 0<option value="max">store −1</select></label>`;

/** @param {{language: string, name: string, valueName: string | null, help: string, choices: string[]}} option */
export function control({ language, name, valueName, help, choices: words }) {
  let field = `<input type="checkbox" name="${name}" value="true">`;
  if (words.length > 0) field = `<select name="${name}"><option value="">default${choices(words)}</select>`;
  else if (valueName) field = `<input type="text" name="${name}" placeholder="${escape(valueName)}" autocapitalize="off" spellcheck="false">`;
  return `<label data-only="${language}" title="${escape(help.replaceAll("`", ""))}">${name[0].toUpperCase()}${name.slice(1).replaceAll("-", " ")} ${field}</label>`;
}
