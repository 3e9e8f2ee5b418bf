// The playground's Read, in Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HEIC, NOTE, PASSPHRASE, SCREENS, example, prepare } from "./fixtures.js";
import { Playground } from "./playground.js";
import { DESKTOP, PHONE } from "./workshop.js";

const workshop = await prepare();

for (const [screen, device] of SCREENS) {
  test(`pictures are read on ${screen}`, async () => {
    const page = await Playground.start(workshop, "", device);
    await page.audit();
    await page.read("plain.png");
    await page.says("The note says");
    assert.equal(await page.output(), NOTE);
    assert.equal(await page.tab.locator("#read .screen *").count(), 0);

    await page.read("locked.png");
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

    await page.read("turned.bmp");
    await page.says("The note says");
    assert.equal(await page.output(), "upside down");
    await page.says("a mirroring from top to bottom");

    await page.read("damaged.bmp");
    await page.says("the note is damaged");
    assert.equal(await page.output(), "");

    await page.read("slight.ppm");
    await page.says("No hidden note");
    await page.tab.click("#read-options summary");
    await page.says("the option “Language” set to braincopter");
    await page.audit();
    await page.tab.selectOption("[name=from]", "braincopter");
    await page.says("The picture says");
    assert.equal(await page.output(), "\x01");

    await page.read("password.png");
    await page.says("waiting for you to type");
    assert.equal(await page.output(), "Password: ");
    await page.audit();
    await page.tab.keyboard.type("furrow\n");
    await page.says("The picture says");
    assert.equal(await page.output(), "Password: yes\n");
    assert.equal(await page.tab.locator(".echo").getAttribute("data-text"), "furrow\n");

    await page.read("endless.png");
    await page.says("Hello, photo!");
    await page.button("Stop").click();
    await page.says("Stopped");

    await page.read("drawing.png");
    await page.says("No hidden note");
    await page.audit();
    await page.close();
  });
}

test("a changed pixel in a locked note with no check shows no part of it, and asks for no input", async () => {
  const page = await Playground.start(workshop, "", DESKTOP);
  // Without the marks, the check is the first loop.
  const program = workshop.boustro("decompile", "locked.png").replaceAll("[[+-[><[-+]<]>]-]", "").replace(/^\[.*?\]/, "");
  const changed = (at, command) => {
    workshop.write("a.bf", program.slice(0, at) + command + program.slice(at + 1));
    workshop.compile("a.bf", "changed.png");
    return page.read("changed.png");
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
  workshop.compile(`--message=${note}`, "keyed.png");
  const page = await Playground.start(workshop, "", DESKTOP);
  await page.read("keyed.png");
  await page.says("encrypted to a key");
  assert.equal(await page.output(), note);
  await page.close();
});

test("a picture can be dropped or pasted", async () => {
  const page = await Playground.start(workshop, "", DESKTOP);
  await page.send("drop", ["plain.png", "locked.png"]);
  await page.says("café");
  await page.says("Only plain.png was taken, of 2 files");
  await page.send("paste", ["turned.bmp"]);
  await page.says("upside down");
  assert.deepEqual(await page.texts("#read-several"), [""]);
  await page.auditTabOrder();
  await page.button("Show the program behind it").click();
  await page.tab.locator("#write").waitFor();
  await page.button("Run").click();
  await page.says("upside down");
  await page.close();
});

test("programs in every language print what they print on the command line", async () => {
  const page = await Playground.start(workshop, "", DESKTOP);
  const hello = workshop.boustro("decompile", "plain.png");
  const words = { "+": "up", "-": "down", "<": "back", ">": "on", "[": "while", "]": "again", ".": "say" };
  workshop.write("a.bf", example("hello.bf"));
  const files = {
    "note.b": hello,
    dialect: workshop.boustro("decompile", "a.bf").replace(/[^\n]/g, (command) => `${words[command]} `),
    "ook.txt": workshop.boustro("compile", "a.bf", "--emit", "ook"),
    "map.txt": workshop.boustro("compile", "a.bf", "--emit", "ascii"),
    "triangle.bfs": example("triangle.bfs"),
    "loller.png": workshop.compile("a.bf", "loller.png", ["--emit", "brainloller"]),
  };
  for (const [name, content] of Object.entries(files)) {
    workshop.write(name, content);
    await page.read(name);
    await page.says(" says:");
    assert.equal(await page.output(), workshop.boustro("run", name), name);
  }

  workshop.write("broken.bf", "+++\n.]");
  await page.read("broken.bf");
  await page.says("has no [ to go back to");
  await page.says("At 2:2.");
  await page.close();
});

test("mazes and flexagons are drawn as on the command line", async () => {
  const page = await Playground.start(workshop, "", PHONE);
  for (const name of ["round.png", "keep.maze", "riddle.flex"]) {
    workshop.write(name, example(name, null));
    await page.read(name);
    await page.says("This is read as");
    await page.save("drawn.png", () => page.tab.click("#save-drawing"));
    assert.ok(workshop.compile(name, "same.png").equals(workshop.read("drawn.png")), name);
    await page.button("Show what it prints").click();
    await page.tab.locator("#read .screen:focus").waitFor();
    assert.ok(workshop.boustro("run", name).startsWith(await page.output()), name);
    await page.audit();
  }
  await page.close();
});

test("advice names the page's options, which then settle the doubt", async () => {
  const page = await Playground.start(workshop, "", PHONE);
  // The first is refused, and the second is drawn with a warning.
  for (const [maze, walls] of [["SxxE", "y"], ["11111\n00001\n11101\n10001\n10111\n", "1"]]) {
    workshop.write("a.maze", maze);
    await page.read("a.maze");
    await page.says("the option “Walls”");
    assert.doesNotMatch(await page.tab.innerText("#read"), /--/);
    await page.tab.fill("#read [name=walls]", walls);
    await page.press("Enter");
    await page.says("This is read as maze");
    assert.deepEqual(await page.texts("#read-notices li"), []);
    assert.ok(await page.tab.locator("#read [name=bang]").isHidden());
  }
  await page.audit();
  await page.auditTabOrder();

  await page.read("plain.png");
  await page.says("The note says");
  await page.close();
});

test("a picture that a phone's picker has converted is named as the cause", async () => {
  const page = await Playground.start(workshop, "", PHONE);
  // An iPhone converts to a type that the field accepts, so it must name none.
  assert.equal(await page.tab.getAttribute("#read-file", "accept"), null);
  const convert = async (png) => {
    const bitmap = await createImageBitmap(new Blob([new Uint8Array(png)]));
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
    return [...new Uint8Array(await (await canvas.convertToBlob({ type: "image/jpeg", quality: 1 })).arrayBuffer())];
  };
  const jpeg = Buffer.from(await page.tab.evaluate(convert, [...workshop.read("plain.png")]));
  for (const [name, bytes] of [["image.jpg", jpeg], ["plain 2.png", jpeg], ["IMG_0001.HEIC", HEIC]]) {
    workshop.write(name, bytes);
    await page.read(name);
    await page.says("has converted it");
    assert.equal(await page.output(), "");
  }
  await page.close();
});

test("input that is typed before the end counts, and unsent input does not outlive its run", async () => {
  const page = await Playground.start(workshop, "", DESKTOP);
  await page.read("password.png");
  for (const [typed, verdict] of [["furrow", "yes"], ["plough", "no"]]) {
    await page.says("waiting for you to type");
    await page.tab.keyboard.type("unsent");
    await page.button("Stop").click();
    await page.button("Run again").click();
    await page.says("waiting for you to type");
    await page.tab.keyboard.type(typed);
    await page.button("End the input").click();
    await page.says("The picture says");
    assert.equal(await page.output(), `Password: ${verdict}\n`);
    await page.button("Run again").click();
  }
  await page.close();
});

test("a script may read past the end of its input as often as it likes", async () => {
  const page = await Playground.start(workshop, "", DESKTOP);
  workshop.write("reads.bfs", 'for a in 0..200 { for b in 0..200 { let c = read(); if c != 0 { print("?"); } } } print("done");');
  await page.read("reads.bfs");
  await page.says("waiting for you to type");
  await page.button("End the input").click();
  await page.says("The file says");
  assert.equal(await page.output(), "done");
  await page.close();
});

test("a program that reads on for ever is stopped, and the option that it needs goes with it to Write", async () => {
  const page = await Playground.start(workshop, "", DESKTOP);
  const answer = async () => {
    await page.says("waiting for you to type");
    await page.tab.keyboard.type("hi");
    await page.button("End the input").click();
  };
  workshop.write("cat.bf", ",[.,]");
  await page.read("cat.bf");
  await answer();
  await page.says("keeps reading after its input has ended");
  await page.tab.click("#read-options summary");
  await page.tab.selectOption("#read [name=eof]", "store 0");
  await answer();
  await page.says("The file says");
  assert.equal(await page.output(), "hi");
  await page.button("Show the program behind it").click();
  await page.tab.locator("#write").waitFor();
  assert.equal(await page.tab.inputValue("#write [name=eof]"), "zero");
  await page.close();
});

test("a text in another encoding is shown, and only a picture is said to have been changed", async () => {
  const page = await Playground.start(workshop, "", DESKTOP);
  workshop.write("latin.txt", Buffer.from("caf\xe9 at nine", "latin1"));
  workshop.compile("--message-file=latin.txt", "latin.png");
  await page.read("latin.png");
  await page.says("caf\ufffd at nine");
  for (const [name, content] of [["letter", "aПривет, это просто письмо"], ["a.pdf", "%PDF-1.7\n\0"]]) {
    workshop.write(name, content);
    await page.read(name);
    await page.says("No hidden note");
    assert.ok(await page.tab.locator("#changed").isHidden());
  }
  await page.close();
});

test("a damaged opening loop is refused, and with no check, stopped at a tape that a phone can hold", async () => {
  const page = await Playground.start(workshop, "", PHONE);
  const note = "--message=the code is 4821, and the door is the green one";
  const bmp = workshop.compile(note, "a.bmp", ["--size", "1000x1"]);
  // The loop's first `<` becomes `>`, whose number is one less, so the loop walks away for ever.
  const { 0: start, index } = /\+\[>[+>]*\+(?=<)/.exec(workshop.boustro("decompile", "a.bmp").replace(/\s/g, ""));
  const at = 54 + 3 * (index + start.length);
  bmp.writeUIntLE(bmp.readUIntLE(at, 3) - 1, at, 3);
  workshop.write("changed.bmp", bmp);
  await page.read("changed.bmp");
  await page.says("the note is damaged");

  workshop.write("a.bf", "++++++++[>+++++++++>++++>-]>.");
  workshop.compile("a.bf", "unchecked.png");
  await page.read("unchecked.png");
  await page.says("the tape reached its limit of 64 MiB");
  await page.close();
});

test("a keyboard that shrinks the screen leaves the field and its button in view", async () => {
  const page = await Playground.start(workshop, "", { ...PHONE, viewport: { width: 390, height: 330 } });
  for (const [name, words, form] of [["locked.png", "is locked", "#unlock"], ["password.png", "waiting for you", "#read .prompt"]]) {
    await page.read(name);
    await page.says(words);
    await page.assertInView(`${form} input:focus`);
    await page.assertInView(`${form} .primary`);
  }
  await page.assertInView("#read .screen");
  await page.close();
});
