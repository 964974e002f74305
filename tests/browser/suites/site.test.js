// The site as a reader meets it: from file://, under a URL prefix, and from `obs wiki serve`.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { find, launch, visit } from "../support/browser.js";
import { Project } from "../support/project.js";

const HUB = "symbols/shop/orders/cart.py/Cart.total.html";
const project = new Project();
const files = `${pathToFileURL(project.path(".obs-code/site"))}/`;
let browser;

before(async () => {
  project.append(
    ".obs-code/wiki/notes/退款 #1.md",
    "# 退款规则\n\n顾客申请之后，店长审核通过才能退钱。Ask the managers first.\n",
  );
  project.append(
    ".obs-code/wiki/notes/Unsafe.md",
    "<script>alert(1)</script>\n\n<img src=x onerror=alert(1)>\n\n[press](javascript:alert(1)) ![far](https://example.com/a.png)\n",
  );
  project.run("wiki", "html", "--lang", "en");
  browser = await launch();
});

after(async () => {
  await browser?.close();
  await project.remove();
});

const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

async function walk(page) {
  await page.locator("article").getByRole("link", { name: "Orders", exact: true }).first().click();
  await heading(page, "Orders");
  await page.locator("article").getByRole("link", { name: "Cart", exact: true }).first().click();
  await page.locator("article").getByRole("link", { name: "Cart.total" }).first().click();
  await page.locator(".diagram a", { hasText: "Cashier.pay" }).click();
  await heading(page, "Cashier");
  assert.equal(await page.locator(":target").textContent(), "pay");
  await page.locator(".backlinks").getByRole("link", { name: "Cart.total" }).click();
  await page.getByRole("link", { name: "#hub" }).click();
  await heading(page, "#hub");
  await page.locator(".tree").getByRole("link", { name: "退款规则" }).click();
  await heading(page, "退款规则");
  // A heading shows before the deferred script that hears the key has run.
  await page.waitForLoadState();
  await page.keyboard.press("/");
  assert.equal((await find(page, "Cashier"))[0], "Cashier");
}

test("links, diagram nodes, backlinks, tags and the tree lead on from file://", async (t) => {
  await walk(await visit(t, browser, files, "index.html"));
});

test("and under a URL prefix", async (t) => {
  const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };
  const server = http.createServer((request, response) => {
    const file = project.path(decodeURIComponent(request.url).replace("/team/wiki/", ".obs-code/site/"));
    if (!fs.existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": types[path.extname(file)] }).end(fs.readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  await walk(await visit(t, browser, `http://127.0.0.1:${server.address().port}/team/wiki/`, "index.html"));
});

test("search finds names, symbols and prose in English and Chinese", async (t) => {
  const page = await visit(t, browser, files, HUB);
  await page.keyboard.press("Control+k");
  for (const [query, first] of [
    ["order store", "OrderStore"],
    ["ORDERSTORE", "OrderStore"],
    ["Cart.tot", "Cart.total"],
    ["markPaid", "Order.mark_paid"],
    ["asking manager", "退款规则"],
    ["审核", "退款规则"],
    ["店", "退款规则"],
    ["店长退钱", "退款规则"],
    ["顾客 managers", "退款规则"],
    ["审核天气", undefined],
    ["(*[", undefined],
  ]) {
    assert.equal((await find(page, query))[0], first, query);
  }
  await page.getByRole("combobox").fill("mark_refunded");
  await page.keyboard.press("Enter");
  await page.waitForURL(/Order\.html#mark-refunded$/);
});

test("the tree is walked by keys, and the theme is kept", async (t) => {
  const page = await visit(t, browser, files, HUB, { colorScheme: "dark" });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.notEqual(await background(), "rgb(255, 255, 255)");
  await page.locator(".theme").press("Enter");
  await page.locator(".tree [aria-current]").focus();
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"])
    await page.keyboard.press(key);
  await heading(page, "Order");
  assert.equal(await background(), "rgb(255, 255, 255)");
});

test("a phone gets a menu, and no page is wider than it", async (t) => {
  const page = await visit(t, browser, files, HUB, { viewport: { width: 375, height: 700 } });
  for (const name of ["Orders", "Architecture", "Home"]) {
    assert.equal(await page.locator(".tree").isVisible(), false);
    await page.getByRole("button", { name: "All pages" }).click();
    await Promise.all([
      page.waitForEvent("load"),
      page.locator(".tree").getByRole("link", { name, exact: true }).click(),
    ]);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 375, name);
    const scrolling = (tables) => tables.filter((table) => table.scrollWidth > table.clientWidth).length;
    assert.equal(await page.locator(".table").evaluateAll(scrolling), 0, name);
    assert.equal(await page.locator("th").first().isVisible(), false, "rows are cards");
  }
});

test("a note's scripts stay text, and its remote picture is not fetched", async (t) => {
  const page = await visit(t, browser, files, "notes/Unsafe.html");
  assert.match(await page.locator("article").textContent(), /<script>alert\(1\)<\/script>/);
  assert.deepEqual(await page.locator("article a").allTextContents(), ["far"]);
});

test("an open page reloads when a source file or a note is saved", async (t) => {
  const served = new Project();
  const url = await served.serve("wiki", "serve", "--lang", "zh");
  const page = await visit(t, browser, url, "symbols/shop/money.py.html").finally(() => t.after(() => served.remove()));
  await heading(page, "大白话");
  served.append("shop/money.py", "\n\ndef add_tip(cents):\n    return cents + 100\n");
  await heading(page, "add_tip");
  served.append(".obs-code/wiki/symbols/shop/money.py.md", "\n小费不开发票。\n");
  await page.getByText("小费不开发票。").waitFor();
  await page.waitForLoadState();
  await page.getByRole("button", { name: "搜索" }).click();
  assert.deepEqual(await find(page, "发票"), [await page.locator("h1").textContent()]);
});
