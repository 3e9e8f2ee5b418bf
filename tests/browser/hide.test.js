// The playground's Hide, in Chromium.

import assert from "node:assert/strict";
import { mkdirSync, rmSync, statSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { HEIC, NOTE, PASSPHRASE, SCREENS, prepare } from "./fixtures.js";
import { Playground } from "./playground.js";
import { DESKTOP, PHONE } from "./workshop.js";

const workshop = await prepare();

for (const [screen, device] of SCREENS) {
  test(`a note that is hidden on ${screen}, by the keyboard, opens on the command line`, async () => {
    const page = await Playground.start(workshop, "", device);
    await page.tabTo("#to-hide");
    await page.press("Enter");
    await page.tabTo("#note");
    await page.tab.keyboard.insertText(NOTE);
    // Playwright takes a moment to start catching the dialog, so this comes well before the key.
    const chooser = page.tab.waitForEvent("filechooser");
    await page.pick("#photo", "plain.png");
    await page.button("Go without this photo").click();
    await page.says("a drawing of hills");
    await page.press("Enter");
    await (await chooser).setFiles(workshop.path("drawing.png"));
    await page.tabTo("#hide-form .primary");
    await page.press("Enter");
    await page.says("Send it as a file");
    await page.save("saved.png", () => page.press("Enter"));
    const same = workshop.compile(`--message=${NOTE}`, "same.png", ["--carrier", "drawing.png"]);
    assert.ok(same.equals(workshop.read("saved.png")));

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
}

test("hiding in a picture that holds a note erases that, and says so", async () => {
  const page = await Playground.start(workshop, "hide", DESKTOP);
  await page.tab.getByLabel("Your note").fill("hi");
  await page.pick("#photo", "plain.png");
  await page.button("Hide the note").click();
  await page.says("an older note or program, which was erased");
  await page.save("saved.png", () => page.tab.getByText("Save the picture").click());
  const same = workshop.compile("--message=hi", "same.png", ["--carrier", "plain.png"]);
  assert.ok(same.equals(workshop.read("saved.png")));
  await page.close();
});

test("a hosted page gives a friend the address of Read, and the copy that it saves holds no note", async (context) => {
  const address = await Playground.host(context);
  const page = await Playground.start(workshop, "hide", { permissions: ["clipboard-read", "clipboard-write"] }, address);
  await page.tab.getByLabel("Your note").fill("☂");
  await page.button("Hide the note").click();
  await page.save("short.png", () => page.tab.getByText("Save the picture").click());
  await page.button("Copy it").click();
  await page.says("Copied");
  await page.says("it works only on this device");
  assert.deepEqual([await page.tab.evaluate(() => navigator.clipboard.readText()), page.tab.url()], [address, address]);
  await page.tab.getByRole("link", { name: "Read" }).click();
  await page.read("short.png");
  await page.says("☂");
  await page.tab.getByRole("link", { name: "Hide a reply" }).click();
  await page.save("licences.txt", () => page.tab.getByText("Licences").click());
  assert.match(String(workshop.read("licences.txt")), /Bitstream[^]*@codemirror\/view/);
  await page.save("copy.html", () => page.tab.getByText("save the page").click());
  await page.close();
  assert.ok(!String(workshop.read("copy.html")).includes("☂"));

  const copy = await Playground.start(workshop, "", DESKTOP, pathToFileURL(workshop.path("copy.html")).href);
  await copy.read("short.png");
  await copy.says("☂");
  await copy.close();
});

test("what is no photo is refused at once, in view, and by its real cause", async () => {
  const page = await Playground.start(workshop, "hide", { ...PHONE, viewport: { width: 320, height: 330 } });
  workshop.write("IMG_0001.HEIC", HEIC);
  for (const [name, cause] of [["key", "not a kind of picture"], ["IMG_0001.HEIC", "Export it as JPEG"]]) {
    await page.pick("#photo", name);
    await page.says(cause);
    await page.assertInView("#photo-fault");
    await page.says("a drawing of hills");
  }

  mkdirSync(workshop.path("album"));
  const session = await page.tab.context().newCDPSession(page.tab);
  const data = { items: [], files: [workshop.path("album")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 5, y: 200, data });
  await page.says("album cannot be used. This cannot be read: it is a folder");

  workshop.write("gone.png", workshop.read("drawing.png"));
  await page.pick("#photo", "gone.png");
  await page.tab.fill("#note", "hi");
  await page.button("Hide the note").click();
  await page.says("Send it as a file");
  rmSync(workshop.path("gone.png"));
  await page.button("Hide the note").click();
  await page.says("it was moved or changed after it was chosen");
  await page.assertInView("#hide-status");
  await page.close();
});

test("a file is hidden as on the command line, and Read saves it under a name that opens", async () => {
  const page = await Playground.start(workshop, "hide", PHONE);
  const file = Buffer.concat([Buffer.from("%PDF-1.7\r\n"), Buffer.from(Array.from({ length: 3000 }, (_, at) => (at * at) >> 3))]);
  workshop.write("ticket.pdf", file);
  await page.tab.fill("#note", "kept for later");
  await page.send("paste", ["drawing.png"], "#note");
  assert.deepEqual(await page.texts("#note-name, #photo-prompt"), ["", "drawing.png"]);
  await page.send("drop", ["ticket.pdf"], "#note");
  await page.says("ticket.pdf, 3010 bytes");
  await page.audit();
  await page.button("Hide the note").click();
  await page.save("saved.png", () => page.tab.click("#save-picture"));
  assert.ok(workshop.compile("--message-file=ticket.pdf", "same.png", ["--carrier", "drawing.png", "--grow"]).equals(workshop.read("saved.png")));
  await page.button("Hide a text instead").click();
  assert.equal(await page.tab.inputValue("#note"), "kept for later");

  await page.tab.click("#to-read");
  workshop.compile("--message-file=ticket.pdf", "sealed.png", ["--encrypt", "--passphrase-file", "key"]);
  for (const name of ["saved.png", "sealed.png"]) {
    await page.read(name);
    if (name === "sealed.png") await page.says("is locked").then(() => page.tab.keyboard.type(`${PASSPHRASE}\n`));
    await page.says("The note is a file of 3010 bytes");
    assert.ok(await page.tab.locator("#read .screen").isHidden());
    assert.equal(await page.save("back", () => page.button("Save the file").click()), "note.pdf");
    assert.ok(workshop.read("back").equals(file));
  }
  await page.close();
});

test("a long note becomes the same program as on the command line, whose sums are wider", async () => {
  const page = await Playground.start(workshop, "hide", DESKTOP);
  const words = "the ox turns at the end of each furrow and ploughs back across the field until evening".split(" ");
  const prose = Array.from({ length: 240_000 }, (_, at) => words[((at * at) % 1009) % words.length]).join(" ");
  assert.ok(prose.length > 1.1e6);
  workshop.write("prose.txt", prose.repeat(4));
  await page.pick("#note-file", "prose.txt");
  await page.button("Hide the note").click();
  await page.says("The page hides at most 4.0 MB");
  workshop.write("prose.txt", prose);
  await page.pick("#note-file", "prose.txt");
  await page.button("Hide the note").click();
  await page.tab.locator("#save-picture").waitFor({ timeout: 120_000 });
  await page.save("saved.png", () => page.tab.click("#save-picture"));
  assert.ok(workshop.boustro("decompile", "saved.png") === workshop.boustro("compile", "--message-file", "prose.txt", "--emit", "bf"));

  await page.tab.click("#to-read");
  await page.read("saved.png");
  await page.says("The note says");
  assert.equal(await page.save("back", () => page.button("Save it as a file").click()), "note.txt");
  assert.ok(String(workshop.read("back")) === prose);
  await page.close();
});

test("the page is at most 4 MB", () => assert.ok(statSync(Playground.file).size <= 4e6));
