// A phone's photo of 48 megapixels, in a Chromium whose WebAssembly has as little memory as a phone's tab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NOTE, PASSPHRASE } from "./fixtures.js";
import { Playground } from "./playground.js";
import { PHONE, Workshop } from "./workshop.js";

/** The EXIF segment by which a phone that was held upright has its photo turned. */
const PORTRAIT = Buffer.from("ffe10022" + "457869660000" + "4d4d002a00000008" + "0001" + "011200030000000100060000" + "00000000", "hex");

/** Runs in the browser. Enlarged noise compresses about as a photo does. Returns the JPEG in Base64. */
async function takePhoto() {
  const [context, noise] = [new OffscreenCanvas(8064, 6048).getContext("2d"), new ImageData(2016, 1512)];
  for (let at = 0, seed = 1; at < noise.data.length; at++) noise.data[at] = at % 4 === 3 ? 255 : 100 + ((seed = (seed * 48271) % 2147483647) % 40);
  context.drawImage(await createImageBitmap(noise), 0, 0, 8064, 6048);
  const jpeg = await context.canvas.convertToBlob({ type: "image/jpeg", quality: 0.9 });
  const reader = new FileReader();
  await new Promise((onload) => Object.assign(reader, { onload }).readAsDataURL(jpeg));
  return reader.result.split(",")[1];
}

let photo;

async function start(context, mebibytes) {
  const workshop = await Workshop.open({ flags: [`--js-flags=--wasm-max-mem-pages=${16 * mebibytes}`] });
  context.after(() => workshop.close());
  const page = await Playground.start(workshop, "hide", PHONE);
  page.tab.setDefaultTimeout(120_000);
  photo ??= Buffer.from(await page.tab.evaluate(takePhoto), "base64");
  workshop.write("wide.jpg", photo);
  workshop.write("tall.jpg", Buffer.concat([photo.subarray(0, 2), PORTRAIT, photo.subarray(2)]));
  await page.tab.fill("#note", NOTE);
  return page;
}

async function hideAndOpen(page, name) {
  await page.pick("#photo", name);
  await page.button("Hide the note").click();
  await page.says("Send it as a file");
  assert.equal(await page.tab.getAttribute("#hidden-picture", "src"), null);
  await page.save("saved.png", () => page.tab.click("#save-picture"));
  await page.tab.click("#to-read");
  await page.read("saved.png");
}

test("a job past the memory says so, and one that is streamed then fits in 256 MiB", async (context) => {
  const page = await start(context, 256);
  await page.pick("#photo", "tall.jpg");
  await page.button("Hide the note").click();
  await page.says("too large for its memory");

  await hideAndOpen(page, "wide.jpg");
  await page.says("The note says");
  assert.equal(await page.output(), NOTE);
  await page.close();
});

test("a photo that must be turned, with a passphrase, fits in 640 MiB", async (context) => {
  const page = await start(context, 640);
  for (const field of ["#hide-passphrase", "#hide-again"]) await page.tab.fill(field, PASSPHRASE);
  await hideAndOpen(page, "tall.jpg");
  await page.says("This note is locked");
  await page.tab.keyboard.type(`${PASSPHRASE}\n`);
  await page.says("The note says");
  assert.equal(await page.output(), NOTE);
  await page.close();
});
