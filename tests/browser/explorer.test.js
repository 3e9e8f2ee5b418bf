// The explorer, in Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { commandPixels } from "./trace.js";
import { PHONE, Workshop } from "./workshop.js";

const HELLO = "Say héllo 🌍\n++++++++[>+++++++++<-]>.\r\nand then\t+++++++++++++++++++++++++++++++++.\n";
const COMMANDS = HELLO.replace(/[^-+<>.,[\]]/g, "");

const workshop = await Workshop.open();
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

const LONG = `${"+>".repeat(3000)}.`;
const box = (page, selector) => page.tab.locator(selector).first().boundingBox();
const scrolled = (page) => page.tab.locator("#listing").evaluate((listing) => listing.scrollTop);

for (const viewport of [PHONE.viewport, { width: 740, height: 340 }, { width: 667, height: 375 }, { width: 320, height: 568 }]) {
  for (const [name, source] of [["a.bf", HELLO], ["a.maze", "#####\n#...#\n#####\n"]]) {
    test(`the page of ${name} suits a screen of ${viewport.width}x${viewport.height}`, async () => {
      const page = await workshop.page(name, source, [], { ...PHONE, viewport });
      await page.audit();
      const [stage, link] = [await box(page, "#stage"), await box(page, "#rows span")];
      const [listing, slider] = [await box(page, "#listing"), await box(page, "#slider")];
      assert.ok(stage.height >= 150 && link.width >= 24 && link.height >= 24, JSON.stringify({ stage, link }));
      assert.ok(listing.height >= 3 * 26 && slider.width >= 100, JSON.stringify({ listing, slider }));
      assert.ok(await page.tab.locator("#readout").evaluate((it) => it.scrollHeight <= it.clientHeight));

      assert.ok(await page.tab.locator("#legend").isHidden());
      await page.tab.getByText("Legend").tap();
      const [shrunk, legend] = [await box(page, "#stage"), await box(page, "#legend")];
      assert.ok(legend.y >= shrunk.y + shrunk.height);

      await page.links.nth(3).tap();
      assert.deepEqual(await page.litLinks(), [3]);
      assert.ok(await page.tab.locator("#readout").evaluate((it) => it.scrollHeight <= it.clientHeight));
      await page.close();
    });
  }
}

test("every control has a name and is reached by Tab", async () => {
  const page = await workshop.page("a.bf", HELLO);
  await page.audit();
  await page.auditTabOrder();
  await page.close();
});

test("on a turn or a NOP, the source shows the last command that was passed", async () => {
  const page = await workshop.page("a.bf", LONG, ["--size", "100x100"]);
  await page.tabTo("#slider");
  await page.press("End");
  assert.equal(await page.tab.locator("#rows .passed").textContent(), ".");
  await page.assertInView("#rows .passed", "#listing");
  await page.close();
});

test("a held place stays in view until Escape releases it", async () => {
  const page = await workshop.page("a.bf", LONG);
  const stage = await box(page, "#stage");
  const pointLow = () => page.tab.mouse.move(stage.x + stage.width / 2, stage.y + 0.9 * stage.height, { steps: 3 });
  await page.links.nth(5).click();
  await pointLow();
  assert.equal(await scrolled(page), 0);

  await page.press("Enter");
  const light = await page.tab.mouse.move(0, 0).then(() => page.light());
  await page.links.nth(1500).hover();
  await page.tab.mouse.move(0, 0);
  assert.deepEqual(await page.light(), light);

  await page.press("Escape", "0");
  assert.deepEqual(await page.litLinks(), []);
  await pointLow();
  assert.ok((await scrolled(page)) > 0);
  await page.close();
});

test("a page says what it shows, explains its terms and marks the start", async () => {
  const page = await workshop.page("a.bf", HELLO, ["--size", "40x30"]);
  assert.match(await page.tab.locator("#about").textContent(), /picture is a program/);
  await page.press("]");
  const [[x, y], start] = [await page.light(), await box(page, "#start")];
  assert.ok(start.x < x && x < start.x + start.width && start.y < y && y < start.y + 45);
  await page.press("?");
  assert.deepEqual(await page.tab.locator("#terms dt:visible").allTextContents(), ["command", "turn", "nop", "mod 11", "change"]);
  await page.close();

  const maze = await workshop.page("a.maze", "#####\n#...#\n#####\n");
  assert.match(await maze.tab.locator("#about").textContent(), /cut points: the cells that/);
  assert.ok(await maze.tab.locator("#start").isHidden());
  await maze.close();
});

for (const keys of [["+", "+", "+", "+"], ["Enter"]]) {
  test(`with nothing held, ${keys[0]} zooms in on the program`, async () => {
    const { page, pixels } = await hidden("+.", ["--size", "900x600"]);
    await page.press(...keys);
    const start = await page.settle().then(() => box(page, "#start"));
    await page.tab.mouse.move(start.x + 10, start.y + 23);
    assert.match(await page.readout(), at(pixels[0]));
    await page.close();
  });
}

test("End, Home and the page keys move the place in the source, and Space plays after a click", async () => {
  const page = await workshop.page("a.bf", LONG);
  await page.tabTo("#listing");
  await page.press("End");
  assert.match(await page.readout(), /line 1, column 6001/);
  await page.assertInView("#rows .lit", "#listing");
  await page.press("Home");
  assert.match(await page.readout(), /line 1, column 1 /);
  await page.press("PageDown");
  assert.match(await page.readout(), /line 1, column \d{4} /);

  for (const [control, label] of [["#zoom-in", "Pause"], ["#path-switch", "Play"]]) {
    await page.tab.locator(control).click();
    await page.tab.locator("#stage:focus").waitFor();
    await page.press(" ");
    assert.equal(await page.tab.locator("#play").textContent(), label);
  }
  await page.close();
});

test("the page of an image shows its colours, and gives its program", async () => {
  workshop.write("a.bf", HELLO);
  workshop.compile("a.bf", "big.png", ["--emit", "brainloller", "--scale", "5"]);
  const enlarged = await workshop.page("big.png");
  await enlarged.links.nth(8).hover();
  assert.match(await enlarged.readout(), /command \[ .*#ffff00$/);
  await enlarged.close();

  workshop.compile("a.bf", "a.png", ["--size", "60x40"]);
  const page = await workshop.page("a.png", undefined, [], { permissions: ["clipboard-read", "clipboard-write"] });
  await page.links.nth(8).hover();
  assert.equal(parseInt(/#(\w{6}) mod 11 = 6/.exec(await page.readout())[1], 16) % 11, 6);
  assert.ok(await page.tab.getByRole("radio", { name: "Picture" }).isChecked());
  await page.tab.getByText("Copy").click();
  await page.tab.getByText("Copied").waitFor();
  assert.equal(await page.tab.evaluate(() => navigator.clipboard.readText()), COMMANDS);
  const [saved] = await Promise.all([page.tab.waitForEvent("download"), page.tab.getByText("Save").click()]);
  assert.equal(readFileSync(await saved.path(), "utf8"), COMMANDS);
  await page.close();
});

test("the page of a maze's picture shows its colours", async () => {
  const row = (cells) => `${[...cells].map((cell) => (cell === "#" ? "0 0 64 " : "255 255 0 ").repeat(4)).join("")}\n`.repeat(4);
  workshop.write("a.ppm", `P3 20 12 255\n${["#####", "#...#", "#####"].map(row).join("")}`);
  const page = await workshop.page("a.ppm", undefined, ["--cell-size", "4"]);
  assert.deepEqual(await page.texts("#legend li"), ["cut point", "floor", "wall"]);
  await page.press("1", "ArrowDown");
  assert.ok(await page.tab.locator("#key").isHidden());
  assert.match(await page.readout(), /wall #000040$/);
  await page.press("ArrowDown", "ArrowRight");
  assert.match(await page.readout(), /floor #ffff00$/);
  await page.close();
});

test("wide symbols push no command out of the source pane", async () => {
  const page = await workshop.page("a.bf", ["⟹", "⚙️", "﷽", "𒐫", "\t", "語"].map((symbol) => `${symbol}+`.repeat(70)).join("\n"));
  const { x, width } = await box(page, "#listing");
  const rights = await page.links.evaluateAll((links) => links.map((link) => link.getBoundingClientRect().right));
  assert.ok(rights.length > 200 && Math.max(...rights) <= x + width);
  await page.close();
});

test("a wide maze scrolls sideways, and does not wrap", async () => {
  const page = await workshop.page("a.maze", ["#", ".", "#"].map((cell) => `${cell.repeat(5000)}\n`).join(""));
  assert.equal(await page.tab.locator("#rows > div").count(), 3);
  await page.tabTo("#listing");
  await page.press("End");
  assert.match(await page.readout(), /line 3, column 5000/);
  await page.assertInView("#rows .lit", "#listing");
  assert.ok((await page.links.count()) < 1000);
  await page.close();
});

test("where a path crosses itself, both of its commands light", async () => {
  workshop.write("a.arrows", "N + v\n_ ^ {\n");
  workshop.compile("a.arrows", "a.png");
  const page = await workshop.page("a.png");
  for (const index of [0, 1]) {
    await page.links.nth(index).hover();
    assert.deepEqual(await page.litLinks(), [0, 1]);
  }
  await page.close();
});

test("what is pinched stays between the fingers", async () => {
  const page = await workshop.page("a.bf", HELLO, ["--size", "900x600", "--layout", "wander"], { ...PHONE, viewport: { width: 390, height: 664 } });
  await page.links.nth(20).tap();
  const [[x, y], session] = [await page.light(), await page.tab.context().newCDPSession(page.tab)];
  const touch = (type, reach, shift) => {
    const touchPoints = type === "touchEnd" ? [] : [-1, 1].map((side, id) => ({ x: x + shift, y: y + shift + side * reach, id }));
    return session.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  await touch("touchStart", 10, 0);
  for (let step = 1; step <= 20; step++) await touch("touchMove", 10 + 4 * step, 2 * step);
  await touch("touchEnd");
  const [left, top] = await page.light();
  assert.ok(Math.hypot(left - x - 40, top - y - 40) < 10, `from ${[x, y]} to ${[left, top]}`);
  assert.ok(parseInt(await page.tab.textContent("#scale")) > 300);
  await page.close();
});
