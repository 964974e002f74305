// Times the dashboard in headless Chromium, without a GPU, on a copy of a project:
//   OBS_BIN=target/release/obs node tests/bench/dashboard.mjs PROJECT [ROUNDS]
// It needs `npm ci` in tests/browser.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { launch } from "../browser/support/browser.js";
import { OBS } from "../browser/support/project.js";

const FRAMES = 240;
const [project, rounds = 5] = process.argv.slice(2);
if (!project) throw new Error("name the project to measure: node tests/bench/dashboard.mjs PROJECT [ROUNDS]");

const samples = new Map();
const record = (name, ...values) => samples.set(name, [...(samples.get(name) ?? []), ...values]);

async function timed(name, work) {
  const start = performance.now();
  const value = await work();
  record(name, performance.now() - start);
  return value;
}

/** Runs in the page: drags in a circle, one move for each frame, and gives the times between frames. */
async function drag(frames) {
  const times = [];
  for (let frame = 0; frame <= frames; frame++) {
    const [clientX, clientY] = [800 + 150 * Math.sin(frame / 20), 350 + 150 * Math.cos(frame / 20)];
    document
      .querySelector("canvas")
      .dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, isPrimary: true }));
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, at) => time - times[at]);
}

async function measure(page, url, root) {
  const painted = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  const shown = (selector, text) =>
    page.waitForFunction(
      ([selector, text]) => document.querySelector(selector)?.textContent.includes(text),
      [selector, text],
    );
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  // The page's own thread, which also rasterises the canvas here. Other load on the machine hardly changes this.
  const busy = async () =>
    1000 * (await tools.send("Performance.getMetrics")).metrics.find((it) => it.name === "TaskDuration").value;
  await timed("first visit to graph drawn", async () => {
    await page.goto(url);
    await shown("#connection.live", "");
    await painted();
  });
  await timed("switch to file view", () => page.keyboard.press("f").then(painted));
  for (const [name, presses] of [
    ["all files in view", 0],
    ["zoomed in, with labels", 4],
  ]) {
    for (let press = 0; press < presses; press++) await page.keyboard.press("+");
    await page.mouse.move(290, 120);
    await page.mouse.down();
    const before = await busy();
    record(`frame while panning, ${name}`, ...(await page.evaluate(drag, FRAMES)));
    record(`CPU time for a frame, ${name}`, ((await busy()) - before) / FRAMES);
    await page.mouse.up();
    await page.keyboard.press("0");
  }
  const id = await page.evaluate(async () => (await import("/assets/main.js")).stage.scene.spots[0].id);
  await timed("details of the best linked file", async () => {
    await page.evaluate((id) => location.assign(`#${encodeURIComponent(id)}`), id);
    await shown("#details .line", "");
  });
  const lines = await page.locator(".line").count();
  await timed("save to page", async () => {
    fs.appendFileSync(path.join(root, id), "\n\n");
    await shown(`.line[data-line="${lines + 1}"]`, "");
  });
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "obs-bench-"));
const root = path.join(scratch, "project");
const browser = await launch();
try {
  fs.cpSync(fs.realpathSync(project), root, { recursive: true, filter: (it) => path.basename(it) !== ".obs-code" });
  for (let round = 0; round < Number(rounds); round++) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const options = { env: { PATH: process.env.PATH, HOME: scratch }, stdio: ["ignore", "pipe", "ignore"] };
    const server = spawn(OBS, ["dashboard", root, "--port", "0", "--json"], options);
    try {
      const name = `start to address, ${round ? "indexed" : "no index"}`;
      const [line] = await timed(name, () => once(server.stdout, "data"));
      await measure(page, JSON.parse(line).url, root);
    } finally {
      server.kill();
      await Promise.all([once(server, "close"), page.close()]);
    }
  }
} finally {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
}

console.log("| | Median, ms | 95th percentile | Samples |\n|---|--:|--:|--:|");
for (const [name, values] of samples) {
  const at = (share) => values.toSorted((a, b) => a - b)[Math.floor(share * values.length)].toFixed(1);
  console.log(`| ${name} | ${at(0.5)} | ${at(0.95)} | ${values.length} |`);
}
