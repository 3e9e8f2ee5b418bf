// Opens pages in headless Chromium and uses them as a person would.
//
//     npm ci && node page.test.js path/to/boustro
//
// Chromium is found on PATH, or at BOUSTRO_CHROMIUM.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { commandPixels } from "./trace.js";
import { Workshop } from "./workshop.js";

const HELLO = "Say héllo 🌍\n++++++++[>+++++++++<-]>.\r\nand then\t+++++++++++++++++++++++++++++++++.\n";
const COMMANDS = HELLO.replace(/[^-+<>.,[\]]/g, "");

const workshop = await Workshop.open(process.argv[2]);
after(() => workshop.close());

/** The page of a program, and the pixels of its commands in the image that the same options write. */
async function hidden(source, options) {
  const page = await workshop.page("a.bf", source, options);
  return { page, pixels: await commandPixels(page.tab, workshop.compile("a.bf", "a.png", options)) };
}

const at = ([x, y]) => new RegExp(`^x ${x}, y ${y}\\b`);

for (const layout of ["serpentine", "compact", "wander"]) {
  test(`a command lights its pixel in the ${layout} layout, and the pixel its command`, async () => {
    const size = [120, 90];
    const { page, pixels } = await hidden(HELLO, ["--size", size.join("x"), "--layout", layout]);
    assert.equal(pixels.length, COMMANDS.length);
    for (const index of [0, 8, 23, COMMANDS.length - 1]) {
      await page.links.nth(index).hover();
      assert.match(await page.readout(), at(pixels[index]));
      const light = await page.light();
      assert.deepEqual(await page.cellUnder(light, size), pixels[index]);

      await page.tab.mouse.move(...light);
      assert.deepEqual(await page.litLinks(), [index]);
    }
    await page.close();
  });
}

test("the readout gives a command's place and its pixel's colours", async () => {
  const { page } = await hidden(HELLO, ["--size", "40x30"]);
  await page.links.nth(COMMANDS.length - 1).hover();
  const readout = await page.readout();
  assert.match(readout, /command \. line 3, column 43 /);
  assert.equal(parseInt(/#(\w{6}) mod 11 = 4/.exec(readout)[1], 16) % 11, 4);
  await page.close();
});

test("markup in a source and in its name stays text", async () => {
  const source = '</script><script>document.title="broken"</script><!--<script><img src=x onerror=alert(1)>§data§&amp;';
  const name = "<img src=x>§script§&amp;.bf";
  const page = await workshop.page(name, source);
  assert.equal(await page.tab.locator("#rows").textContent(), source);
  assert.equal(await page.tab.locator("h1").textContent(), name);
  assert.equal(await page.tab.title(), `${name} · boustro`);
  assert.equal(await page.tab.locator("img, script").count(), 2);
  await page.close();
});

test("the keyboard alone walks the path, the source and the grid", async () => {
  const { page, pixels } = await hidden(HELLO, ["--size", "8x12"]);
  await page.press("]", "]", "]", "[");
  assert.deepEqual(await page.litLinks(), [1]);

  await page.tabTo("#stage");
  await page.press("ArrowDown", "ArrowRight");
  assert.match(await page.readout(), at([2, 1]));
  const index = pixels.findIndex(([x, y]) => x === 2 && y === 1);
  assert.deepEqual(await page.litLinks(), [index]);

  await page.tabTo("#listing");
  await page.press("ArrowRight");
  assert.match(await page.readout(), at(pixels[index + 1]));

  await page.tabTo("#slider");
  await page.press("Home", ...Array(8).fill("ArrowRight"));
  assert.match(await page.readout(), /^x 7, y 1 turn/);
  await page.press("End");
  assert.equal(await page.tab.locator("#progress").textContent(), "step 96 of 96");
  await page.close();
});

test("playing walks to the end and stops", async () => {
  const page = await workshop.page("a.bf", "+-.");
  await page.press(" ");
  await page.tab.getByText("step 6 of 6").waitFor();
  assert.equal(await page.tab.locator("#play").textContent(), "Play");
  await page.close();
});

test("the heat map marks just the pixels that changed", async () => {
  const size = [30, 20];
  const page = await workshop.page("a.bf", HELLO, ["--size", size.join("x"), "--layout", "wander"]);
  await page.press("2", "p");
  const changed = await page.tab.locator("#facts div", { hasText: "pixels changed" }).locator("dd").textContent();
  assert.equal(await page.countBrightCells(size), parseInt(changed));
  assert.ok(parseInt(changed) > 0);
  await page.close();
});

test("a large picture zooms down to single cells and pans, and a long source scrolls", async () => {
  const { page, pixels } = await hidden("+>".repeat(100_000) + ".", ["--size", "1800x1200"]);
  await page.tab.locator("#listing").evaluate((listing) => listing.scrollTo(0, listing.scrollHeight));
  await page.links.filter({ hasText: "." }).click();
  await page.press("Enter");
  assert.ok((await page.links.count()) < 5000);

  const [x, y] = pixels.at(-1);
  const [left, top] = await page.light();
  const pitch = parseInt(await page.tab.locator("#scale").textContent());
  await page.tab.mouse.move(left + pitch, top - 2 * pitch);
  assert.match(await page.readout(), at([x + 1, y - 2]));

  await page.tab.mouse.down();
  await page.tab.mouse.move(left + 4 * pitch, top - 2 * pitch);
  await page.tab.mouse.up();
  await page.tab.mouse.move(left, top);
  assert.match(await page.readout(), at([x - 3, y]));

  await page.tab.mouse.wheel(0, -240);
  await page.tab.getByText(`${2 * pitch}×`).waitFor();
  await page.close();
});

test("an image is shown beside the program that it holds", async () => {
  const { page: first, pixels } = await hidden(HELLO, ["--size", "60x40", "--layout", "wander"]);
  await first.close();
  const page = await workshop.page("a.png");
  assert.equal(await page.tab.locator("#rows").textContent(), COMMANDS);
  await page.links.nth(30).hover();
  assert.match(await page.readout(), at(pixels[30]));
  await page.close();
});

for (const [name, source, index, expected] of [
  ["a.maze", "#####\n#...#\n#####\n", 7, /^x 2, y 1 cut point line 2, column 3/],
  ["a.flex", "abcdefghijklmnopqr ABCDEFGHIJKLMNOPQR RU", 20, /^x 2, y 2 face 5 C line 1, column 22/],
]) {
  test(`the page of ${name} ties its cells to its source`, async () => {
    const page = await workshop.page(name, source);
    await page.links.nth(index).hover();
    assert.match(await page.readout(), expected);
    await page.tab.mouse.move(...(await page.light()));
    assert.deepEqual(await page.litLinks(), [index]);
    await page.close();
  });
}

test("an empty program has a page", async () => {
  const page = await workshop.page("a.bf", "");
  await page.press("]", "ArrowRight", " ");
  assert.match(await page.readout(), /^x 0, y 0 nop/);
  await page.close();
});
