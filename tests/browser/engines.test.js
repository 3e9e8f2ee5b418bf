// Each job in each browser engine, from disk and from a host.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NOTE, PASSPHRASE, example, prepare } from "./fixtures.js";
import { Playground } from "./playground.js";
import { DESKTOP } from "./workshop.js";

const workshops = {};
for (const engine of ["chromium", "firefox", "webkit"]) workshops[engine] = await prepare({ engine });

async function fill(page, selector, text) {
  await page.tab.click(selector);
  await page.tab.keyboard.insertText(text);
}

for (const [engine, workshop] of Object.entries(workshops)) {
  for (const place of ["disk", "a host"]) {
    const start = async (context, fragment) => Playground.start(workshop, fragment, DESKTOP, place === "disk" ? undefined : await Playground.host(context));

    test(`${engine} reads from ${place}`, async (context) => {
      const page = await start(context, "");
      await page.read("plain.png");
      await page.says("The note says");
      assert.equal(await page.output(), NOTE);

      await page.read("password.png");
      await page.says("waiting for you to type");
      await page.tab.keyboard.type("furrow\n");
      await page.says("The picture says");
      assert.equal(await page.output(), "Password: yes\n");

      await page.read("endless.png");
      await page.says("Hello, photo!");
      await page.tab.click("#read-stop");
      await page.says("Stopped");

      await page.read("damaged.bmp");
      await page.says("the note is damaged");

      workshop.write("keep.maze", example("keep.maze"));
      await page.read("keep.maze");
      await page.tab.waitForFunction(() => document.querySelector("#read-drawing").naturalWidth > 0);
      await page.close();
    });

    test(`${engine} hides from ${place}, and reads that back`, async (context) => {
      const page = await start(context, "hide");
      await fill(page, "#note", NOTE);
      await page.pick("#photo", "drawing.png");
      await page.tab.click("#hide-form .primary");
      await page.says("Send it as a file");
      await page.save("saved.png", () => page.tab.click("#save-picture"));
      assert.ok(workshop.compile(`--message=${NOTE}`, "same.png", ["--carrier", "drawing.png"]).equals(workshop.read("saved.png")));

      await page.pick("#note-file", "turned.bmp");
      for (const field of ["#hide-passphrase", "#hide-again"]) await fill(page, field, PASSPHRASE);
      await page.tab.click("#hide-form .primary");
      await page.says("Tell them the passphrase");
      await page.save("saved.png", () => page.tab.click("#save-picture"));

      await page.tab.click("#to-read");
      await page.says("Read a picture");
      await page.read("saved.png");
      await page.says("This note is locked");
      await fill(page, "#read-passphrase", PASSPHRASE);
      await page.press("Enter");
      await page.says("The note is a file");
      await page.save("back", () => page.tab.click("#save-file"));
      assert.ok(workshop.read("back").equals(workshop.read("turned.bmp")));
      await page.close();
    });

    test(`${engine} writes from ${place}, and copies a link`, async (context) => {
      const page = await start(context, "write");
      await page.says("Point at or tap");
      await page.tab.click(".cm-line");
      await page.press("Control+a", "Backspace");
      await page.tab.keyboard.type("a ++++++++[>++++++++<-]>+.");
      await page.tab.click("#run");
      await page.says("Finished.");
      assert.equal(await page.output(), "A");
      await page.tab.click("#step-back");
      await page.says("After 107 steps");
      await page.says("line 1, column 26");

      await page.tab.click("#share");
      await page.says("The link is copied");
      const link = await page.tab.evaluate(() => location.href);
      assert.match(link, /#write\/./);
      await page.tab.click("#to-hide");
      await page.tab.click("#note");
      await page.press("Control+v");
      await page.tab.waitForFunction((link) => document.querySelector("#note").value === link, link);
      await page.close();
    });
  }

  // No browser has a canvas of the first size, and older iPhones have none of the second.
  for (const size of ["70000x2", "4200x4200"]) {
    test(`${engine} explores a picture of ${size}`, async () => {
      const page = await workshop.page("a.bf", "+[-].", ["--size", size, "--layout", "wander"]);
      await page.press("]", "]");
      await page.says("line 1, column 2");
      assert.equal(parseInt(/#(\w{6}) mod 11 = 6/.exec(await page.readout())[1], 16) % 11, 6);
      await page.press("Enter");
      await page.settle();
      const isPainted = () => {
        const canvas = document.querySelector("#scene");
        return canvas.getContext("2d").getImageData(canvas.width - 1, canvas.height >> 1, 1, 1).data[3] > 0;
      };
      assert.ok(await page.tab.evaluate(isPainted));
      await page.close();
    });
  }
}
