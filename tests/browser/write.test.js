// The playground's Write, in Chromium.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { after, test } from "node:test";
import { SCREENS, example } from "./fixtures.js";
import { Playground } from "./playground.js";
import { DESKTOP, PHONE, Workshop } from "./workshop.js";

/** As release 2d3cf19 made it. */
const RELEASED_LINK = "write/eJyrVspJzEsvTUxPVbJSSkpT0gHyK_NLS4C85PzcgsTkEqBQcmpOjm5SZkkxUNQCyE_NTwOyqlKL8oGcktQKkOrs1IISBR1tPaVaAGM-GdM";

const workshop = await Workshop.open();
after(() => workshop.close());

for (const [screen, device] of SCREENS) {
  test(`a program is mended, run and stepped through on ${screen}`, async () => {
    const page = await Playground.start(workshop, "write", device);
    await page.type("é🌍 ++[>+++<-]]>.");
    await page.says("has no [ to go back to");
    workshop.write("a.bf", "é🌍 ++[>+++<-]]>.");
    const { start, code } = JSON.parse(workshop.attempt("check", "a.bf", "--format", "json"));
    assert.match(await page.tab.locator("#problems li").textContent(), new RegExp(`^${start.line}:${start.column}error\\[${code}\\]`));
    assert.equal(await page.tab.locator(".cm-lintRange-error").textContent(), "]");
    await page.audit();
    await page.auditTabOrder();
    await page.button("Remove this ]").click();
    await page.tab.locator("#problems li").waitFor({ state: "detached" });
    await page.tab.locator("#stage-html:not([inert])").waitFor();

    const assertAt = async (steps, command, cells, pixel) => {
      await page.says(`After ${steps} steps`);
      assert.equal(await page.tab.locator("#editor .next").textContent(), command);
      assert.deepEqual((await page.texts("#tape b")).slice(0, 2), cells);
      assert.ok((await page.readout()).startsWith(`${pixel} command ${command}`), await page.readout());
    };
    await page.button("Step").focus();
    await page.press(...Array(8).fill("Enter"));
    await assertAt(7, "<", ["2", "3"], "x 1, y 2");
    await page.button("Back").click();
    await assertAt(6, "+", ["2", "2"], "x 1, y 1");
    await page.audit();
    await page.auditTabOrder();
    await page.button("End").click();
    await page.says("Finished after 19 steps");
    assert.equal(await page.output(), "\x06");
    await page.button("Back").click();
    await page.says("After 18 steps");
    assert.equal(await page.output(), "");

    await page.tab.getByRole("radio", { name: "IR" }).check();
    await page.tab.locator("#editor .lit").waitFor({ state: "detached" });
    await page.type(example("reverse.bf"));
    workshop.write("playground.bf", example("reverse.bf"));
    await page.tab.locator("#stage-ir", { hasText: "while" }).waitFor();
    assert.equal(await page.tab.locator("#stage-ir").textContent(), workshop.boustro("compile", "playground.bf", "--emit", "ir"));
    await page.button("Run").click();
    await page.says("waiting for you to type");
    await page.tab.keyboard.type("abc\n");
    await page.button("End the input").click();
    await page.says("Finished.");
    assert.equal(await page.output(), "\ncba");
    await page.close();
  });

  test(`examples run as on the command line, and are drawn, on ${screen}`, async () => {
    const page = await Playground.start(workshop, "write", device);
    await page.tab.getByRole("radio", { name: "Drawing" }).check();
    const files = { 1: "hello.bf", 2: "furrows.bf", 5: "birthday.flex", 6: "riddle.flex", 7: "keep.maze", 8: "rooms.maze", 9: "triangle.bfs" };
    for (const [index, file] of Object.entries(files).reverse()) {
      const drawn = await page.tab.locator("#drawing").getAttribute("src");
      await page.tab.getByLabel("Example").selectOption({ index: Number(index) });
      await page.tab.locator(`#drawing[src]:not([src="${drawn}"])`).waitFor();
      await page.tab.locator("#drawing").evaluate((image) => image.decode());
      await page.button("Run").click();
      await page.says("Finished.");
      workshop.write(file, example(file));
      assert.equal(await page.output(), workshop.boustro("run", file));
      await page.audit();
    }
    await page.close();
  });
}

test("Stop ends an endless program, whether it is silent, prints or is stepped", async () => {
  const page = await Playground.start(workshop, "write", DESKTOP);
  await page.type("++++++++[>++++++++<-]>+.+.+.[]");
  await page.button("Run").click();
  await page.says("Running");
  await page.button("Stop").click();
  await page.says("Stopped");
  await page.says("ABC");

  await page.button("End").click();
  await page.says("so far");
  await page.button("Stop").click();
  await page.says("The lit command is next");
  await page.button("Rewind").click();
  await page.says("After 0 steps");

  await page.type(">++++++++++[.[>]++++++++++[<]>]");
  await page.button("Run").click();
  await page.tab.locator("#write .screen:not(:empty)").waitFor();
  await page.button("Stop").click();
  await page.says("Stopped.");

  await page.type("++++++++++[.]");
  await page.button("Run").click();
  await page.says("stopped after printing 16 MiB");
  await page.close();
});

test("stepping asks for input, keeps it on the way back, and asks anew after Rewind", async () => {
  const page = await Playground.start(workshop, "write", DESKTOP);
  await page.type(",+.");
  await page.button("Step").dblclick();
  await page.says("waiting for you to type");
  await page.tab.keyboard.type("H\n");
  await page.says("After 1 step.");
  await page.button("Back").click();
  await page.says("After 0 steps");
  await page.button("End").click();
  await page.says("Finished after 3 steps");
  assert.equal(await page.output(), "I");

  await page.button("Rewind").click();
  await page.says("After 0 steps");
  await page.button("End").click();
  await page.says("waiting for you to type");
  await page.tab.keyboard.type("a");
  await page.button("End the input").click();
  await page.says("Finished after 3 steps");
  assert.equal(await page.output(), "b");
  await page.close();
});

test("Back goes on from where Run came to rest, with its input and output", async () => {
  const page = await Playground.start(workshop, "write", DESKTOP);
  await page.type(",.,.,,+");
  for (const [steps, isEnded] of [[6, true], [4, false]]) {
    await page.button("Run").click();
    await page.says("waiting for you to type");
    await page.tab.keyboard.type("ab\n");
    await page.tab.locator("#write .screen", { hasText: "ab" }).waitFor();
    await page.says("waiting for you to type");
    if (isEnded) await page.button("End the input").click().then(() => page.says("Finished."));
    await page.button("Back").click();
    await page.says(`After ${steps} steps. The lit command is next`);
    assert.equal(await page.output(), "ab");
    assert.equal(await page.tab.getAttribute(".echo", "data-text"), "ab\n");
  }
  await page.close();
});

test("Back keeps the input and the output of a run that was stopped, and gives way while it retraces a long one", async () => {
  const page = await Playground.start(workshop, "write", DESKTOP);
  await page.type(",.>++++++++++.[]");
  await page.button("Run").click();
  await page.says("waiting for you to type");
  await page.tab.keyboard.type("q\n");
  await page.tab.locator("#write .screen", { hasText: "q" }).waitFor();
  await page.button("Stop").click();
  await page.button("Back").click();
  await page.tab.locator("#write-status", { hasText: /After [1-9].* steps. The lit/ }).waitFor();
  assert.equal(await page.output(), "q\n");

  await page.type("-[>-[>-[>-[>-[>+<-]<-]<-]<-]<-]>+.");
  await page.button("Run").click();
  await page.says("Finished.");
  await page.button("Back").click();
  await page.says("so far");
  await page.button("Rewind").click();
  await page.says("After 0 steps");
  await page.close();
});

test("what was typed is replaced only after a question", async () => {
  const page = await Playground.start(workshop, "write", DESKTOP);
  const source = () => page.tab.textContent(".cm-content");
  const answer = (word, action) => Promise.all([page.tab.waitForEvent("dialog").then((dialog) => dialog[word]()), action()]);
  await page.tab.selectOption("#example", { index: 7 });
  await page.tab.selectOption("#example", { index: 1 });
  await page.type("my own +");
  await answer("dismiss", () => page.tab.selectOption("#example", { index: 7 }));
  await answer("dismiss", () => page.tab.evaluate((link) => (location.hash = link), RELEASED_LINK));
  await page.tab.waitForURL(/#write$/);
  assert.deepEqual([await source(), await page.tab.inputValue("#language"), await page.tab.inputValue("#example")], ["my own +", "bf", "Examples…"]);

  await answer("accept", () => page.tab.evaluate((link) => (location.hash = link), RELEASED_LINK));
  await page.says("kept ,+.");
  const chosen = await page.tab.locator("#options select:not([name=show])").evaluateAll((all) => all.map((it) => it.selectedOptions[0].text));
  assert.deepEqual(chosen, ["compact", "8", "store 0"]);
  await page.close();
});

test("a source whose link some browser would refuse gets none", async () => {
  const page = await Playground.start(workshop, "write", DESKTOP);
  await page.type(randomBytes(800_000).toString("base64url").replaceAll("-", "\n"));
  await page.button("Copy a link").click();
  await page.says("too long for a link");
  assert.match(page.tab.url(), /#write$/);
  await page.close();
});

test("a very long line keeps the lit command in view, and is selected without an element for each command", async () => {
  const page = await Playground.start(workshop, "write", DESKTOP);
  await page.type("+>".repeat(15_000));
  await page.button("Step").click();
  await page.says("After 0 steps");
  await page.assertInView("#editor .next", "#editor");
  await page.button("End").click();
  await page.says("Finished after");
  await page.button("Back").click();
  await page.says("After 29,999 steps");
  await page.assertInView("#editor .next", "#editor");
  await page.tab.focus(".cm-content");
  await page.press("Control+a");
  await page.settle();
  assert.ok((await page.tab.locator(".cm-content *").count()) < 100);
  await page.close();
});

test("while stepping, one command and its pixel stay lit, and the layout keeps its zoom behind the IR", async () => {
  const page = await Playground.start(workshop, "write", DESKTOP);
  await page.tab.locator("#stage-html:not([inert]) #legend li").first().waitFor({ state: "attached" });
  await page.button("Step").click();
  await page.says("After 0 steps");
  const light = await page.light();
  await page.tab.click("#stage");
  assert.deepEqual([(await page.texts("#editor :is(.lit, .next)")).length, await page.light()], [1, light]);

  await page.tab.click("#zoom-in");
  const zoomed = [await page.light(), await page.texts("#scale")];
  await page.tab.getByRole("radio", { name: "IR" }).check();
  await page.tab.locator("#stage-ir:not(:empty)").waitFor();
  await page.tab.getByRole("radio", { name: "Layout" }).check();
  await page.tab.locator("#save-stage[download$=html]").waitFor();
  assert.deepEqual([await page.light(), await page.texts("#scale")], zoomed);
  await page.close();
});

for (const viewport of [{ width: 320, height: 568 }, { width: 667, height: 375 }, { width: 390, height: 330 }]) {
  test(`Write opens at its top and can be used at ${viewport.width}x${viewport.height}`, async () => {
    const page = await Playground.start(workshop, "write", { ...PHONE, viewport });
    await page.tab.locator("#legend li").first().waitFor({ state: "attached" });
    await page.assertInView("#to-write");
    await page.tab.click("#options summary");
    await page.audit();
    assert.ok((await page.tab.locator("#editor").boundingBox()).height >= 5 * 22);
    await page.type(",.");
    await page.button("Run").tap();
    await page.says("waiting for you to type");
    await page.assertInView("#write .prompt");
    await page.close();
  });
}

test("a script is checked as it is typed, and steps by statements with its variables", async () => {
  const page = await Playground.start(workshop, "write", DESKTOP);
  await page.tab.locator("#language").selectOption("script");
  await page.type("let a = [4, 5]; let count = a[1]; print_number(cuont);");
  await page.says("did you mean");
  await page.type("let a = [4, 5]; let count = a[1]; print_number(count);");
  for (let press = 0; press < 3; press++) await page.button("Step").click();
  await page.says("The lit statement is next. a = [4, 5]; count = 5");
  assert.equal((await page.texts("#editor .next")).join(""), "print_number(count);");
  await page.button("End").click();
  await page.says("Finished after");
  assert.equal(await page.output(), "5");
  await page.close();
});

test("a link holds the source and its options, and a broken one says so", async () => {
  const page = await Playground.start(workshop, "write", DESKTOP);
  await page.type("é🌍 </script> ,.");
  await page.tab.click("#options summary");
  await page.tab.locator("#write [name=cell-bits]").selectOption("16");
  await page.button("Copy a link").click();
  await page.says("holds the source");
  const fragment = page.tab.url().split("#")[1];
  await page.save("program.png", () => page.button("Hide in a picture").click());
  assert.equal(workshop.boustro("decompile", "program.png").trim(), "<>,.");
  await page.close();

  const opened = await Playground.start(workshop, fragment, DESKTOP);
  await opened.says("é🌍 </script> ,.");
  assert.equal(await opened.tab.locator("#write [name=cell-bits]").inputValue(), "16");
  assert.ok(opened.tab.url().endsWith(fragment));
  await opened.type("+");
  await opened.tab.waitForURL(/#write$/);
  await opened.close();
  const cut = await Playground.start(workshop, fragment.slice(0, -4), DESKTOP);
  await cut.says("damaged or cut short");
  await cut.type("my own +");
  for (const name of ["Read", "Write"]) {
    await cut.tab.getByRole("link", { name }).click();
    await cut.tab.locator(`#${name.toLowerCase()}`).waitFor();
  }
  assert.equal(await cut.tab.getByRole("textbox", { name: "Source" }).textContent(), "my own +");
  await cut.close();
});

test("each layout is saved as on the command line, and can be read however slight", async () => {
  const page = await Playground.start(workshop, "write", DESKTOP);
  await page.type("++");
  workshop.write("a.bf", "++");
  await page.tab.click("#options summary");
  for (const layout of ["serpentine", "compact", "wander"]) {
    await page.tab.locator("#layout").selectOption(layout);
    await page.save("program.png", () => page.button("Hide in a picture").click());
    const same = workshop.compile("a.bf", "same.png", ["--layout", layout, "--size", "720x450"]);
    assert.ok(same.equals(workshop.read("program.png")), layout);
    assert.equal(workshop.boustro("decompile", "program.png").trim(), "++", layout);
  }
  await page.close();
});

test("a language's own options come from the registry, and a link keeps them", async () => {
  const page = await Playground.start(workshop, "write", DESKTOP);
  const printed = (text) => page.tab.locator("#write-terminal .screen", { hasText: text }).waitFor();
  await page.tab.click("#options summary");
  await page.type(",+.,+.!HAL");
  await page.tab.locator("#write [name=bang]").check();
  await page.button("Run").click();
  await printed("IB");

  await page.tab.locator("#language").selectOption("maze");
  await page.type("SxxE");
  await page.tab.locator("#problems li", { hasText: "with the option “Walls”" }).waitFor();
  assert.doesNotMatch(await page.tab.locator("#problems").textContent(), /--/);
  await page.tab.locator("#write [name=walls]").fill("y");
  await page.tab.locator("#write [name=show]").selectOption("route");
  assert.ok(await page.tab.locator("#write [name=bang]").isHidden());
  await page.button("Copy a link").click();
  await page.tab.waitForURL(/#write\/./);
  await page.tab.reload();
  await page.tab.getByText("SxxE").waitFor();
  await page.button("Run").click();
  await printed("1111");
  await page.close();
});
