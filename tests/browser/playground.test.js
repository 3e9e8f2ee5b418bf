// Does the playground's three jobs in headless Chromium, and reads in Firefox too.
//
//     npm ci && node playground.test.js path/to/boustro

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Playground } from "./playground.js";
import { DESKTOP, PHONE, Workshop } from "./workshop.js";

const NOTE = '<img src=x onerror="document.title=1"></pre><script>alert(1)</script> &amp; café 🌍\nat nine';
const PASSPHRASE = "five pläin words go here";
const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url), "utf8");

async function prepare(browser) {
  const workshop = await Workshop.open(process.argv[2], browser);
  after(() => workshop.close());
  workshop.write("key", PASSPHRASE);
  workshop.write("a.bf", example("hello.bf"));
  workshop.compile("a.bf", "drawing.png", ["--emit", "picture"]);
  workshop.compile(`--message=${NOTE}`, "plain.png", ["--size", "300x200", "--layout", "wander"]);
  workshop.compile(`--message=${NOTE}`, "locked.png", ["--size", "300x200", "--encrypt", "--passphrase-file", "key"]);
  for (const [name, source] of Object.entries({ password: example("password.bf"), endless: `${example("hello.bf")}+[]` })) {
    workshop.write("a.bf", source);
    workshop.compile("a.bf", `${name}.png`);
  }
  // A negative height sets a BMP's rows upside down.
  const bmp = workshop.compile("--message=upside down", "turned.bmp", ["--size", "20x16"]);
  bmp.writeInt32LE(-16, 22);
  workshop.write("turned.bmp", bmp);
  // A BMP starts with its bottom row, and this pixel is among the commands that print.
  const damaged = workshop.compile("--message=the code is 4821", "damaged.bmp", ["--size", "20x16"]);
  damaged[54 + 3 * (20 * 7 + 9)] ^= 1;
  workshop.write("damaged.bmp", damaged);
  // `+.` and a turn out of the top, which is too slight to convince.
  workshop.write("slight.ppm", "P3 3 2 255  0 0 2  0 0 4  0 0 9  0 0 1  0 0 3  0 0 5");
  return workshop;
}

const [chromium, firefox] = [await prepare("chromium"), await prepare("firefox")];
const SCREENS = [["a desktop", chromium, DESKTOP], ["a phone", chromium, PHONE]];

for (const [screen, workshop, device] of [...SCREENS, ["Firefox", firefox, DESKTOP]]) {
  test(`pictures are read on ${screen}`, async () => {
    const page = await Playground.start(workshop, "", device);
    await page.audit();
    await page.pick("Choose a picture", "plain.png");
    await page.says("The picture says");
    assert.equal(await page.output(), NOTE);
    assert.equal(await page.tab.locator("#read .screen *").count(), 0);

    await page.pick("Choose a picture", "locked.png");
    await page.says("This note is locked");
    await page.tab.keyboard.type("wrong\n");
    await page.says("does not open the note");
    assert.equal(await page.output(), "");
    await page.audit();
    await page.tab.locator("#read-passphrase").fill(PASSPHRASE);
    await page.press("Enter");
    await page.says("The note says");
    assert.equal(await page.output(), NOTE);
    await page.audit();

    await page.pick("Choose a picture", "turned.bmp");
    await page.says("The picture says");
    assert.equal(await page.output(), "upside down");
    await page.says("a mirroring from top to bottom");

    await page.pick("Choose a picture", "damaged.bmp");
    await page.says("the note is damaged");
    assert.equal(await page.output(), "");

    await page.pick("Choose a picture", "slight.ppm");
    await page.says("No hidden note or program");
    await page.tab.getByText("Details").click();
    await page.button("Run it as a program anyway").click();
    await page.says("The picture says");
    assert.equal(await page.output(), "\x01");

    await page.pick("Choose a picture", "password.png");
    await page.says("waiting for you to type");
    assert.equal(await page.output(), "Password: ");
    await page.audit();
    await page.tab.keyboard.type("furrow\n");
    await page.says("The picture says");
    assert.equal(await page.output(), "Password: yes\n");
    assert.equal(await page.tab.locator(".echo").getAttribute("data-text"), "furrow\n");

    await page.pick("Choose a picture", "endless.png");
    await page.says("Hello, photo!");
    await page.button("Stop").click();
    await page.says("Stopped");

    await page.pick("Choose a picture", "drawing.png");
    await page.says("No hidden note or program");
    await page.audit();
    await page.pick("Choose a picture", "a.bf");
    await page.says("not a kind of picture");
    await page.close();
  });
}

for (const [screen, workshop, device] of SCREENS) {
  test(`a note that is hidden on ${screen}, by the keyboard, opens on the command line`, async () => {
    const page = await Playground.start(workshop, "", device);
    await page.tabTo("#to-hide");
    await page.press("Enter");
    await page.tabTo("#note");
    await page.tab.keyboard.insertText(NOTE);
    // Playwright takes a moment to start catching the dialog, so this comes well before the key.
    const chooser = page.tab.waitForEvent("filechooser");
    await page.pick("Choose a photo", "key");
    await page.button("Hide the note").click();
    await page.says("not a kind of picture");
    await page.button("Go without this photo").click();
    await page.says("a drawing of hills");
    await page.press("Enter");
    await (await chooser).setFiles(workshop.path("drawing.png"));
    await page.tabTo("#hide-form .primary");
    await page.press("Enter");
    await page.says("Send it as a file");
    await page.save("saved.png", () => page.press("Enter"));
    const same = workshop.compile(`--message=${NOTE}`, "same.png", ["--carrier", "drawing.png"]);
    assert.ok(same.equals(readFileSync(workshop.path("saved.png"))));

    await page.tabTo("#hide-passphrase");
    await page.tab.keyboard.insertText(PASSPHRASE);
    assert.ok(await page.tab.locator("#save-picture").isHidden());
    await page.press("Tab", "x", "Enter");
    assert.equal(await page.tab.locator("#hide-again").evaluate((it) => it.validationMessage), "The two passphrases differ.");
    await page.press("Backspace");
    await page.tab.keyboard.insertText(PASSPHRASE);
    await page.press("Enter");
    await page.says("Tell them the passphrase");
    await page.save("saved.png", () => page.press("Enter"));
    assert.equal(workshop.boustro("run", "saved.png", "--decrypt", "--passphrase-file", "key"), NOTE);
    await page.audit();
    await page.auditTabOrder();
    await page.close();
  });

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
  const page = await Playground.start(chromium, "write", DESKTOP);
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

test("stepping asks for input, and keeps it on the way back", async () => {
  const page = await Playground.start(chromium, "write", DESKTOP);
  await page.type(",+.");
  await page.button("Step").dblclick();
  await page.says("waiting for you to type");
  await page.tab.keyboard.type("H\n");
  await page.says("After 1 step.");
  await page.button("Rewind").click();
  await page.says("After 0 steps");
  await page.button("End").click();
  await page.says("Finished after 3 steps");
  assert.equal(await page.output(), "I");
  await page.close();
});

test("a script is checked as it is typed, and steps by statements with its variables", async () => {
  const page = await Playground.start(chromium, "write", DESKTOP);
  await page.tab.getByLabel("Language").selectOption("script");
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
  const page = await Playground.start(chromium, "write", DESKTOP);
  await page.type("é🌍 </script> ,.");
  await page.tab.getByText("Options").click();
  await page.tab.getByLabel("Bits in a cell").selectOption("16");
  await page.button("Copy a link").click();
  await page.says("holds the source");
  const fragment = page.tab.url().split("#")[1];
  await page.save("program.png", () => page.button("Hide in a picture").click());
  assert.equal(chromium.boustro("decompile", "program.png").trim(), "<>,.");
  await page.close();

  const opened = await Playground.start(chromium, fragment, DESKTOP);
  await opened.says("é🌍 </script> ,.");
  assert.equal(await opened.tab.getByLabel("Bits in a cell").inputValue(), "16");
  assert.ok(opened.tab.url().endsWith(fragment));
  await opened.type("+");
  await opened.tab.waitForURL(/#write$/);
  await opened.close();
  const cut = await Playground.start(chromium, fragment.slice(0, -4), DESKTOP);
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
  const page = await Playground.start(chromium, "write", DESKTOP);
  await page.type("++");
  chromium.write("a.bf", "++");
  await page.tab.getByText("Options").click();
  for (const layout of ["serpentine", "compact", "wander"]) {
    await page.tab.locator("#layout").selectOption(layout);
    await page.save("program.png", () => page.button("Hide in a picture").click());
    const same = chromium.compile("a.bf", "same.png", ["--layout", layout, "--size", "720x450"]);
    assert.ok(same.equals(readFileSync(chromium.path("program.png"))), layout);
    assert.equal(chromium.boustro("decompile", "program.png").trim(), "++", layout);
  }
  await page.close();
});

test("a language's own options come from the registry, and a link keeps them", async () => {
  const page = await Playground.start(chromium, "write", DESKTOP);
  const printed = (text) => page.tab.locator("#write-terminal .screen", { hasText: text }).waitFor();
  await page.tab.getByText("Options").click();
  await page.type(",+.,+.!HAL");
  await page.tab.getByLabel("Bang").check();
  await page.button("Run").click();
  await printed("IB");

  await page.tab.locator("#language").selectOption("maze");
  await page.type("SxxE");
  await page.tab.locator("#problems li", { hasText: "with the option “Walls”" }).waitFor();
  assert.doesNotMatch(await page.tab.locator("#problems").textContent(), /--/);
  await page.tab.getByLabel("Walls").fill("y");
  await page.tab.locator("select[name=show]").selectOption("route");
  assert.ok(await page.tab.getByLabel("Bang").isHidden());
  await page.button("Copy a link").click();
  await page.tab.waitForURL(/#write\/./);
  await page.tab.reload();
  await page.tab.getByText("SxxE").waitFor();
  await page.button("Run").click();
  await printed("1111");
  await page.close();
});

test("hiding in a picture that holds a note erases that, and says so", async () => {
  const page = await Playground.start(chromium, "hide", DESKTOP);
  await page.tab.getByLabel("Your note").fill("hi");
  await page.pick("Choose a photo", "plain.png");
  await page.button("Hide the note").click();
  await page.says("an older note or program, which was erased");
  await page.save("saved.png", () => page.tab.getByText("Save the picture").click());
  const same = chromium.compile("--message=hi", "same.png", ["--carrier", "plain.png"]);
  assert.ok(same.equals(readFileSync(chromium.path("saved.png"))));
  await page.close();
});

test("a changed pixel in a locked note with no check shows no part of it, and asks for no input", async () => {
  const page = await Playground.start(chromium, "", DESKTOP);
  // Without the marks, the check is the first loop.
  const program = chromium.boustro("decompile", "locked.png").replaceAll("[[+-[><[-+]<]>]-]", "").replace(/^\[.*?\]/, "");
  const changed = (at, command) => {
    chromium.write("a.bf", program.slice(0, at) + command + program.slice(at + 1));
    chromium.compile("a.bf", "changed.png");
    return page.pick("Choose a picture", "changed.png");
  };
  await changed(program.indexOf(".", 600), ",");
  await page.says("the note is damaged");
  assert.equal(await page.output(), "");

  await changed(program.indexOf(".", program.length - 500), ",");
  await page.says("This note is locked");
  await page.tab.keyboard.type(`${PASSPHRASE}\n`);
  await page.says("the note is damaged");
  assert.equal(await page.output(), "");

  // With its first line garbled, it is like any other program.
  await changed(0, ">");
  await page.says("The picture says");
  await page.says("If this is nonsense");
  assert.doesNotMatch(await page.output(), /at nine|BEGIN AGE/);
  await page.close();
});

test("a note that is encrypted to a key stays on show", async () => {
  const note = "age-encryption.org/v1\n-> X25519 @\n@\n--- @\n@".replaceAll("@", "A".repeat(43));
  chromium.compile(`--message=${note}`, "keyed.png");
  const page = await Playground.start(chromium, "", DESKTOP);
  await page.pick("Choose a picture", "keyed.png");
  await page.says("encrypted to a key");
  assert.equal(await page.output(), note);
  await page.close();
});

test("a picture can be dropped or pasted", async () => {
  const page = await Playground.start(chromium, "", DESKTOP);
  for (const [type, name, expected] of [["drop", "plain.png", "café"], ["paste", "turned.bmp", "upside down"]]) {
    const send = ([type, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], "a"));
      const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      document.body.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, init));
    };
    await page.tab.evaluate(send, [type, [...readFileSync(chromium.path(name))]]);
    await page.says(expected);
  }
  await page.auditTabOrder();
  await page.button("Show the program behind it").click();
  await page.tab.locator("#write").waitFor();
  await page.button("Run").click();
  await page.says("upside down");
  await page.close();
});

test("the page works from a static host, and the copy that it saves holds no note", async (context) => {
  const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(readFileSync(Playground.file)));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  context.after(() => server.close());
  const open = async (url) => Object.assign(await Playground.open(await chromium.browser.newPage(), url), { workshop: chromium });

  const page = await open(`http://127.0.0.1:${server.address().port}/#hide`);
  await page.tab.getByLabel("Your note").fill("☂");
  await page.button("Hide the note").click();
  await page.save("short.png", () => page.tab.getByText("Save the picture").click());
  await page.tab.getByRole("link", { name: "Read" }).click();
  await page.pick("Choose a picture", "short.png");
  await page.says("☂");
  await page.tab.getByRole("link", { name: "Hide" }).click();
  await page.save("licences.txt", () => page.tab.getByText("Licences").click());
  assert.match(readFileSync(chromium.path("licences.txt"), "utf8"), /Bitstream[^]*@codemirror\/view/);
  await page.save("copy.html", () => page.tab.getByText("save the page").click());
  await page.close();
  assert.ok(!readFileSync(chromium.path("copy.html"), "utf8").includes("☂"));

  const copy = await open(pathToFileURL(chromium.path("copy.html")).href);
  await copy.pick("Choose a picture", "short.png");
  await copy.says("☂");
  await copy.close();
});

test("the page is at most 4 MB", () => assert.ok(statSync(Playground.file).size <= 4e6));
