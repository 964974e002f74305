// The dashboard as the person beside an agent sees it, while files are saved and a real MCP client works.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { Project, until } from "../mcp/support.js";
import { launch, visit } from "../support/browser.js";
import { REPOSITORY, Project as Served } from "../support/project.js";

const [MONEY, CART, MENU] = ["shop/money.py", "shop/orders/cart.py", "shop/catalog/menu.py"];
const COLOUR = {
  untested: "#e69f00",
  not_run: "#56b4e9",
  passing: "#009e73",
  failing: "#d55e00",
  confident: "#3fcf8e",
  unsure: "#f0e442",
  error: "#ff4d5e",
  stale: "#8d9bb0",
};
const TSC = path.join(REPOSITORY, "tests/browser/node_modules/.bin");
const cleanups = [];
let browser;

before(async () => {
  browser = await launch();
});
after(async () => {
  await browser?.close();
  for (const cleanup of cleanups) await cleanup();
});

const append = (project, name, text) => project.write(name, project.read(name) + text);
const sees = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const gauge = (page, name, value) => sees(page, `[data-gauge=${name}] b`, new RegExp(`^${value}$`));
const locate = (page, id) => page.evaluate(async (id) => (await import("/assets/main.js")).stage.locate(id), id);
const onStage = (page, read) => page.evaluate(`import("/assets/main.js").then(({ stage }) => (${read})(stage))`);
const places = async (page) => new Map(await onStage(page, (it) => it.scene.spots.map(({ id, at }) => [id, at])));

/** Whether the canvas has the colour within `margin` pixels of a node's rim, or with no node anywhere. */
async function isPainted(page, id, colour, margin = 0) {
  const place = id && (await locate(page, id));
  if (id && !place) return false;
  return page.locator("canvas").evaluate(
    (canvas, [place, colour, margin]) => {
      const reach = place && place.size + margin;
      const box = place
        ? [place.x - reach, place.y - reach, 2 * reach, 2 * reach]
        : [0, 0, canvas.width, canvas.height];
      const { data } = canvas.getContext("2d").getImageData(...box);
      const wanted = colour.match(/\w\w/g).map((hex) => Number.parseInt(hex, 16));
      const isIt = (at) => wanted.every((it, channel) => Math.abs(data[at + channel] - it) < (place ? 8 : 45));
      return data.some((_, at) => at % 4 === 0 && isIt(at));
    },
    [place, colour, margin],
  );
}
const painted = (...args) => until(() => isPainted(...args));

async function click(page, id) {
  const { x, y } = await locate(page, id);
  await page.locator("canvas").click({ position: { x, y } });
}

async function open(t, project, flags = [], options = {}) {
  const agent = await project.connect(["--dashboard", "--port", "0", ...flags], options);
  const [url] = (await agent.ok("get_dashboard_info")).match(/http:\S+/);
  const page = await visit(t, browser, url, "");
  await page.locator("#connection.live").waitFor();
  return { agent, page, url };
}

/** A server outlives its page, which would else report the lost connection. */
const scratch = (files) => new Project({ after: (cleanup) => cleanups.push(cleanup) }, files);

test("the page follows saves and an agent, with no reload", async (t) => {
  const project = scratch();
  project.write("web/tsconfig.json", JSON.stringify({ compilerOptions: { strict: true, types: [] } }));
  const env = { PATH: [TSC, process.env.PATH].join(path.delimiter) };
  const { agent, page } = await open(t, project, ["--checker", "tsc"], { env });
  let loads = 0;
  page.on("load", () => loads++);

  await t.test("a new file appears, and the others stay where they were", async () => {
    await gauge(page, "files", 22);
    const before = await places(page);
    project.write(
      "shop/tips.py",
      "from shop.money import percent_of\ndef tip(cents):\n    return percent_of(cents, 5)\n",
    );
    await gauge(page, "files", 23);
    await painted(page, "shop/tips.py", COLOUR.untested);
    await sees(page, "#ticker li", /Added\s*tips\.py/);
    const now = await places(page);
    for (const [id, at] of before) assert.deepEqual(now.get(id), at, id);
  });

  await t.test("a new cycle is a red arc", async () => {
    await gauge(page, "cycles", 0);
    assert.ok(!(await isPainted(page, null, "#ce4150")));
    const text = project.read(MONEY);
    append(project, MONEY, "import shop.tips\n");
    await gauge(page, "cycles", 1);
    await painted(page, null, "#ce4150");
    project.write(MONEY, text);
    await gauge(page, "cycles", 0);
  });

  await t.test("a test run turns the covered files red, then green", async () => {
    await painted(page, CART, COLOUR.not_run);
    await agent.ok("report_test_run", { failed: true });
    await painted(page, CART, COLOUR.failing);
    await agent.ok("report_test_run", { failed: false });
    await painted(page, CART, COLOUR.passing);
    assert.ok(await isPainted(page, "shop/tips.py", COLOUR.untested));
  });

  await t.test("a failing test file is named until it passes", async () => {
    const tests = ["tests/test_cart.py"];
    await agent.ok("report_test_run", { failed: true, tests });
    await sees(page, "#banners .error", /Failing test files.*test_cart\.py/);
    const report = await (await fetch(new URL("/api/report", page.url()))).text();
    assert.match(report, /<h2>Failing test files<\/h2>\s*<ul><li><a[^>]*>tests\/test_cart\.py/);
    await agent.ok("report_test_run", { failed: false, tests });
    await page.locator("#banners:empty").waitFor({ state: "attached" });
  });

  await t.test("a type error is a red ring, and is marked at its line", async () => {
    const [id, text] = ["web/src/api.ts", project.read("web/src/api.ts")];
    await gauge(page, "type_errors", 0);
    project.write(id, `const pots: number = "two";\n${text}`);
    await gauge(page, "type_errors", 1);
    await painted(page, id, COLOUR.error, 5);
    assert.match(await agent.ok("get_module_details", { id }), /1: TS2322/);
    await click(page, id);
    await sees(page, '.line.type-error[data-line="1"]', "not assignable to type 'number'");
    project.write(id, text);
    await page.locator(".line.type-error").waitFor({ state: "detached" });
  });

  await t.test("reading pulses, in whichever process and by whichever tool", async () => {
    const other = await project.connect();
    for (const [reader, tool, args, id] of [
      [agent, "get_module_details", { id: MENU }, MENU],
      [other, "obs_impact", { symbol: "Cart.total" }, CART],
      [other, "obs_wiki_read", { page: "shop/payments/cashier.py" }, "shop/payments/cashier.py"],
    ]) {
      await Promise.all([page.locator(`.pulse[data-id="${id}"]`).first().waitFor(), reader.ok(tool, args)]);
    }
    await sees(page, "#ticker li", /Checked impact of\s*cart\.py/);
  });

  await t.test("a review breathes, colours its lines, leaves a ring and goes stale", async () => {
    await click(page, MONEY);
    await agent.ok("begin_review", { id: MONEY });
    await page.locator(`.breath[data-id="${MONEY}"]`).waitFor();
    for (const [line, verdict] of [
      [4, "confident"],
      [6, "unsure"],
      [13, "error"],
    ]) {
      await agent.ok("update_review", { id: MONEY, verdicts: [{ line, verdict, comment: `Seems ${verdict}` }] });
      await sees(page, `.line.${verdict}[data-line="${line}"]`, `Seems ${verdict}`);
      await painted(page, MONEY, COLOUR[verdict], 9);
    }
    await agent.ok("end_review", { id: MONEY, summary: "Rounds badly." });
    await page.locator(".breath").waitFor({ state: "detached" });
    await sees(page, "#details", "Rounds badly.");
    await page.getByLabel("Hide reviewed").check();
    assert.ok(!(await places(page)).has(MONEY));
    append(project, MONEY, "# edited\n");
    await page.locator('.line.stale[data-line="13"]').waitFor();
    await painted(page, MONEY, COLOUR.stale, 9);
    await page.getByLabel("Hide reviewed").uncheck();
    await page.keyboard.press("Escape");
  });

  await t.test("an edit out of scope gets a badge and a banner", async () => {
    await agent.ok("declare_edit_scope", { modules: [CART] });
    append(project, CART, "# in scope\n");
    await sees(page, "#ticker li", /Changed\s*cart\.py/);
    assert.equal(await page.locator("#banners").textContent(), "");
    append(project, MENU, "# out of scope\n");
    await sees(page, "#banners .error", /^1 file edited outside the declared scopeshop\/catalog\/menu\.py$/);
    await painted(page, MENU, COLOUR.error, 12);
    await agent.ok("report_edits", { files: [CART] });
    await sees(page, "#banners .unsure", /did not report.*menu\.py/);
    await agent.ok("declare_edit_scope");
    await page.locator("#banners:empty").waitFor({ state: "attached" });
    const traces = await page.locator("#ticker li:has([data-act=out_of_scope]) a").allTextContents();
    assert.deepEqual(traces, ["menu.py"]);
  });

  await t.test("HTML in source, names, notes and verdicts stays text", async () => {
    const html = "</code></span><img src=x onerror=alert(1)><script>alert(2)</script>";
    const [id, source] = ["shop/<img src=x onerror=alert(3)>&#.py", `"""${html}\n&amp;"""\nX = 1 <b> 2`];
    project.write(id, source);
    await agent.ok("report_note", { id, note: html });
    await agent.ok("begin_review", { id });
    await agent.ok("end_review", { id, summary: html, verdicts: [{ line: 1, verdict: "error", comment: html }] });
    await page.locator("#list").getByTitle(id).click();
    await sees(page, "#details .summary", html);
    assert.equal(await page.locator(".note").textContent(), html);
    assert.equal((await page.locator(".line code").allTextContents()).join("\n"), source);
    assert.equal(await page.locator("body :is(img, script):not(body > header > img)").count(), 0);
    assert.equal(loads, 0);
    await page.locator("#details").getByRole("link", { name: "Health report" }).click();
    await sees(page, "#focus h2", id);
    assert.equal(await page.locator(".note").textContent(), html);
    assert.equal(await page.locator("img, script").count(), 0);
  });
});

test("a reader can search, filter, jump along edges, and move by mouse and keyboard", async (t) => {
  const { page } = await open(t, scratch());
  const title = (text) => sees(page, "#details h2", text);
  const camera = () => onStage(page, (it) => it.camera);
  // Asked of the page itself: `page.url()` learns of a new hash only later.
  const selected = () => page.evaluate(() => decodeURIComponent(location.hash.slice(1)));
  await page.keyboard.press("/");
  await page.keyboard.type("CART");
  assert.deepEqual(await page.locator("#list b").allTextContents(), ["cart.py"]);
  await page.keyboard.press("Enter");
  await sees(page, "#details", "What a table has chosen so far.");
  await sees(page, "[aria-label='Covering tests']", "test_cart.py");
  await sees(page, ".line .keyword", "class");
  assert.match(await page.getByText("Open in Obsidian").getAttribute("href"), /^obsidian:.*orders\/cart\.py\.md$/);
  await page.getByLabel("Depends on").getByText("money.py").click();
  await title("money.py");
  await page.goBack();
  await title("cart.py");
  await page.getByText(/^Part of/).click();
  await sees(page, "[aria-label=Files]", "store.py");
  assert.ok(await onStage(page, (it) => it.scene.isModules && it.scene.links.length > 0));
  await page.getByRole("searchbox").fill("");
  await page.getByRole("button", { name: "Files" }).click();
  const lit = await onStage(page, (it) => it.scene.spots.filter((spot) => spot.isMatch).map((spot) => spot.id));
  assert.ok(lit.includes(CART) && lit.every((id) => id.startsWith("shop/orders/")));
  await page.keyboard.press("m");

  await page.getByRole("searchbox").press("Escape");
  await page.keyboard.press("Escape");
  await page.locator("#details").waitFor({ state: "hidden" });
  await page.keyboard.press("f");
  await page.keyboard.press("ArrowRight");
  await title(/\.py$/);
  const first = await selected();
  await page.keyboard.press("ArrowDown");
  const second = await selected();
  assert.notEqual(second, first);
  // A selection, and the room that its panel takes, each move the camera a little later.
  await title(path.posix.basename(second));
  await until(async () => Math.abs((await camera()).width - (await page.locator("#stage").boundingBox()).width) < 3);
  const start = await camera();
  for (const key of ["Shift+ArrowRight", "+"]) await page.keyboard.press(key);
  await page.mouse.move(500, 500);
  await page.mouse.down();
  await page.mouse.move(500, 400);
  await page.mouse.up();
  const moved = await camera();
  assert.ok(moved.x > start.x && moved.y > start.y && moved.zoom > start.zoom);
  await page.mouse.wheel(0, 300);
  await until(async () => (await camera()).zoom < moved.zoom);

  const byCalls = await places(page);
  await page.getByRole("button", { name: "By folder" }).click();
  assert.notDeepEqual(await places(page), byCalls);
  await page.getByLabel("Untested only").check();
  const shown = await places(page);
  assert.ok(shown.has("shop/app.py") && !shown.has(CART));
});

test("a large project opens grouped, in the vault's language, with its nodes apart", async (t) => {
  const file = (n) => [
    `${["payment", "order"][n % 2]}/m${n}.py`,
    `import payment.m${n - (n % 10)}\ndef f():\n    pass\n`,
  ];
  const project = scratch(Object.fromEntries(Array.from({ length: 160 }, (_, n) => file(n))));
  project.write(".obs-code/config.toml", '[wiki]\nlang = "zh"\n');
  const { page, url } = await open(t, project);
  await page.getByRole("button", { name: "模块", pressed: true }).waitFor();
  assert.ok((await onStage(page, (it) => it.scene.spots.map((spot) => spot.label))).includes("支付模块（Payment）"));
  await page.getByRole("button", { name: "文件" }).click();
  for (const name of ["按目录", "按调用"]) {
    await page.getByRole("button", { name }).click();
    const all = [...(await places(page)).values()];
    assert.equal(all.length, 160);
    assert.ok(all.every((a) => all.every((b) => a === b || Math.hypot(a[0] - b[0], a[1] - b[1]) >= 32)));
  }
  await page.goto(`${url}api/report`);
  await sees(page, "h1", "健康报告");
});

test("the page reconnects by itself", async (t) => {
  const [project, page] = [new Served(), await browser.newPage()];
  t.after(() => project.remove());
  const first = project.spawn("dashboard", "--port", "0", "--json");
  const { url } = JSON.parse(await new Promise((resolve) => first.stdout.once("data", resolve)));
  await page.goto(url);
  await gauge(page, "files", 22);
  const before = await places(page);
  first.kill();
  await sees(page, "#connection", "Reconnecting");
  project.spawn("dashboard", "--port", new URL(url).port);
  await sees(page, "#connection", "Live");
  assert.deepEqual(await places(page), before);
  project.append("shop/tips.py", "TIP = 1\n");
  await gauge(page, "files", 23);
});

test("the filters hold after Back, and a search says what they hide, at any width", async (t) => {
  const { page } = await open(t, scratch());
  await page.getByLabel("Untested only").check();
  await page.getByRole("link", { name: "Health report" }).click();
  await sees(page, "h1", "Health report");
  await page.goBack();
  await page.locator("#connection.live").waitFor();
  await until(async () => (await page.getByLabel("Untested only").isChecked()) && !(await places(page)).has(CART));

  await page.getByRole("searchbox").fill("cart.py");
  await page.getByRole("button", { name: "Show 1 match that the filters hide" }).click();
  await page.locator("#list").getByTitle(CART).click();
  await sees(page, "#details h2", "cart.py");
  for (const width of [1000, 700, 390]) {
    await page.setViewportSize({ width, height: 800 });
    await page.getByRole("searchbox").click();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    assert.ok((await page.locator("canvas").boundingBox()).height > 200, `the graph at ${width}`);
  }
});

test("as many files are named as fit, a flagged one whatever its place", async (t) => {
  const file = (n) => [
    `part${n % 7}/${["invoice", "cart", "customer_address"][n % 3]}_${n}.py`,
    `import part${n % 7}.${["invoice", "cart", "customer_address"][(n % 7) % 3]}_${n % 7}\ndef f():\n    pass\n`,
  ];
  const project = scratch(Object.fromEntries(Array.from({ length: 98 }, (_, n) => file(n))));
  const { agent, page } = await open(t, project);
  await page.setViewportSize({ width: 1280, height: 800 });
  await until(async () => (await onStage(page, (it) => it.camera.width)) === 1000);
  const labels = await onStage(page, (it) => it.labels);
  const named = labels.flatMap((it) => it.id ?? []);
  assert.ok(named.length >= 49, `${named.length} named`);
  for (let hub = 0; hub < 7; hub++) assert.ok(named.includes(file(hub)[0]), file(hub)[0]);
  const overlap = (a, b) => a[0] < b[2] && a[2] > b[0] && a[1] < b[3] && a[3] > b[1];
  assert.ok(labels.every((a) => labels.every((b) => a === b || !overlap(a.box, b.box))));

  const unnamed = [...(await places(page)).keys()].find((id) => !named.includes(id));
  await agent.ok("begin_review", { id: unnamed });
  await until(async () => (await onStage(page, (it) => it.labels)).some((it) => it.id === unnamed));
});

test("namesakes are told apart by a folder of their own", async (t) => {
  const names = ["core/src/index.js", "math/src/index.js", "math/src/point.js"];
  const { page } = await open(t, scratch(Object.fromEntries(names.map((it) => [it, "export function f() {}\n"]))));
  const labels = await onStage(page, (it) => it.scene.spots.map((spot) => spot.label));
  assert.deepEqual(labels.sort(), ["core/index", "math/index", "point"]);
});

test("routes, tables and events lead from one module to another", async (t) => {
  const project = scratch({
    ".obs-code/config.toml": '[features]\nWeb = ["web/**"]\nOrders = ["orders/**"]\nMail = ["mail/**"]\n',
    "schema.sql": "CREATE TABLE orders (id INTEGER PRIMARY KEY);\n",
    "web/checkout.js": 'export function pay() { return fetch("/orders", { method: "POST" }); }\n',
    "orders/api.py": `from fastapi import FastAPI
from mail.tasks import confirm
app = FastAPI()
@app.post("/orders")
def place(db):
    db.execute("INSERT INTO orders (id) VALUES (1)")
    confirm.delay()
`,
    "mail/tasks.py": `from celery import shared_task
@shared_task
def confirm(db):
    db.execute("SELECT id FROM orders")
`,
    "migrations/0001_initial.py": "from django.db import migrations\nclass Migration(migrations.Migration): ...\n",
  });
  const { page } = await open(t, project);
  await page.keyboard.press("m");
  const bridges = await onStage(page, (it) =>
    it.scene.links.filter((it) => it.bridge).map((it) => `${it.from.label} ${it.bridge.kind} ${it.to.label}`),
  );
  assert.deepEqual(bridges.sort(), ["Mail tables Orders", "Orders events Mail", "Web routes Orders"]);
  await until(async () => (await onStage(page, (it) => it.labels)).some((it) => it.text === "POST /orders"));
  assert.ok((await onStage(page, (it) => it.scene.spots.map((it) => it.label))).includes("Supporting files"));
  await click(page, "/module/Orders");
  await sees(page, "[aria-label=Routes]", /POST \/orders\s*used by Web/);
  await sees(page, "[aria-label=Tables]", /orders\s*used by Mail/);
  await sees(page, "[aria-label='Events and jobs']", /confirm\s*of Mail/);
  await page.getByRole("searchbox").fill("post /ord");
  await sees(page, "#list li", /api\.py.*POST \/orders/);
});

test("a file's link opens its page in the browser, with no build before", async (t) => {
  const [project, page] = [new Served(), await browser.newPage()];
  t.after(() => project.remove());
  await page.goto(`${await project.serve("dashboard")}#${CART}`);
  const [wiki] = await Promise.all([
    page.context().waitForEvent("page", { timeout: 120_000 }),
    page.getByRole("link", { name: "Wiki page" }).click(),
  ]);
  await sees(wiki, "main h1", "cart.py");
});

test("with .obs-code deleted the page says that it has stopped, and it goes on when that is back", async (t) => {
  const project = scratch();
  const { agent, page } = await open(t, project);
  await agent.ok("obs_wiki_read", { page: "project" });
  fs.rmSync(project.path(".obs-code"), { recursive: true, maxRetries: 5 });
  await sees(page, "#connection", "Stopped");
  await sees(page, "#banners", ".obs-code was deleted");
  await agent.ok("obs_index");
  await page.locator("#connection.live").waitFor();
  await agent.ok("report_note", { id: CART, note: "Heard." });
  await sees(page, "#ticker li", /Noted\s*cart\.py/);
});

test("tsc checks projects that refer to others, unbuilt, and leaves no file", async (t) => {
  const options = { composite: true, strict: true, outDir: "dist", rootDir: "src", lib: ["es5"], types: [] };
  // biome-ignore lint/suspicious/noTemplateCurlyInString: tsc fills it in.
  const own = { types: ["env", "bundler/client"], paths: { "@/*": ["${configDir}/src/*"] } };
  const files = {
    "tsconfig.json": JSON.stringify({ files: [], references: [{ path: "./app/tsconfig.app.json" }] }),
    "core/tsconfig.json": JSON.stringify({ compilerOptions: options }),
    "app/tsconfig.app.json": JSON.stringify({
      compilerOptions: { ...options, ...own },
      references: [{ path: "../core" }],
    }),
    "node_modules/@types/env/index.d.ts": "declare const ENV: number;\n",
    "node_modules/bundler/client.d.ts": "declare const MODE: number;\n",
    "core/src/price.ts": "export const price = 1;\nexport const wrong: string = 2;\n",
    "app/src/tax.ts": "export const tax = 1;\n",
    "app/src/main.ts": `import { price } from "../../core/src/price";
import { tax } from "@/tax";
export const total: string = price + tax + ENV + MODE;
`,
  };
  const project = scratch(files);
  const env = { PATH: [TSC, process.env.PATH].join(path.delimiter) };
  const { agent, page } = await open(t, project, ["--checker", "tsc"], { env });
  await sees(page, "[data-gauge=type_errors] b", /\d/);
  assert.match(await agent.ok("get_module_details", { id: "app/src/main.ts" }), /Type errors \(1\)\n {2}3: TS2322/);
  assert.match(await agent.ok("get_module_details", { id: "core/src/price.ts" }), /Type errors \(1\)\n {2}2: TS2322/);
  assert.equal(await page.locator("#banners").textContent(), "");
  const isFile = (name) => !name.startsWith(".") && fs.statSync(project.path(name)).isFile();
  assert.deepEqual(fs.readdirSync(project.root, { recursive: true }).filter(isFile).sort(), Object.keys(files).sort());
});
