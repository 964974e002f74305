// `obs wiki serve`: the source one click away, and open pages that follow the project.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { application } from "../support/application.js";
import { launch, visit } from "../support/browser.js";

const HUB = "symbols/shop/orders/cart.py/Cart.total.html";
const project = application();
/** Its server polls, and so is late to see a change. */
const slow = application();
let browser;
let url;

before(async () => {
  url = await project.serve("wiki", "serve", "--lang", "en");
  browser = await launch();
});

after(async () => {
  await browser?.close();
  await project.remove();
  await slow.remove();
});

const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

test("a citation leads to its line, a definition to its callers, and a name to its page", async (t) => {
  const page = await visit(t, browser, url, HUB);
  await page
    .locator("article")
    .getByRole("link", { name: /cart\.py:\d+/ })
    .first()
    .click();
  assert.match(await page.locator(":target code").textContent(), /def total/);
  assert.equal(await page.locator(".tree [aria-current]").textContent(), "cart.py");
  await page.locator(":target summary").click();
  await page
    .locator(":target")
    .getByRole("link", { name: /OrderStore\.save/ })
    .click();
  await heading(page, "store.py");
  await page.locator(":target").getByRole("link", { name: "total" }).click();
  await heading(page, "Cart.total");

  await page.goto(`${url}_obs/source/shop/money.py.html`);
  assert.match(await page.locator(".source").textContent(), /API_SECRET = "•••"/);
});

test("a save reloads only the pages that it changes, and they keep what was open", async (t) => {
  const page = await visit(t, browser, url, HUB, { viewport: { width: 1280, height: 500 } });
  const other = await visit(t, browser, url, "notes/Charts.html");
  await other.evaluate(() => Object.assign(window, { isSameDocument: true }));
  await page.getByText(/^Source, \d+ lines/).click();
  await page.evaluate(() => scrollTo(0, 150));
  project.append(`.obs-code/wiki/${HUB.replace(".html", ".md")}`, "\nTips are not taxed.\n");
  project.append(".obs-code/wiki/notes/Tips.md", "Text.");
  await page.getByText("Tips are not taxed.").waitFor();
  await page.locator("[data-callout=obs-source][open]").waitFor();
  await page.waitForFunction(() => scrollY === 150);
  await other.locator(".tree").getByRole("link", { name: "Tips" }).waitFor();
  assert.equal(await other.evaluate(() => window.isSameDocument), true);
});

test("a page and its source follow a file that moves", async (t) => {
  const page = await visit(t, browser, url, "symbols/stock/shelf.go.html");
  const source = await visit(t, browser, url, "_obs/source/stock/shelf.go.html");
  fs.renameSync(project.path("stock/shelf.go"), project.path("stock/rack.go"));
  await heading(page, "rack.go");
  await heading(source, "rack.go");
  assert.equal(page.url(), `${url}symbols/stock/rack.go.html`);
});

test("a missing page offers a search for its name", async (t) => {
  const page = await browser.newPage();
  t.after(() => page.close());
  assert.equal((await page.goto(`${url}old/place/Cashier.html`)).status(), 404);
  await heading(page, "No such page");
  await page.getByRole("button", { name: "Search for “Cashier”" }).click();
  await page.keyboard.press("Enter");
  await heading(page, "Cashier");
});

test("a build's error shows until it is mended", async (t) => {
  const page = await visit(t, browser, url, "index.html");
  project.append(".obs-code/config.toml", "[wiki]\nhub_treshold = 3\n");
  assert.match(await page.getByRole("alert").textContent(), /The last build failed.*hub_treshold/s);
  fs.rmSync(project.path(".obs-code/config.toml"));
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("a page follows a move that reached the vault before the server saw the code", async (t) => {
  const address = await slow.serve("wiki", "serve", "--poll", "--lang", "en");
  const page = await visit(t, browser, address, "symbols/stock/shelf.go.html");
  for (const [from, to] of [
    ["shelf", "rack"],
    ["rack", "bin"],
    ["bin", "crate"],
  ]) {
    fs.renameSync(slow.path(`stock/${from}.go`), slow.path(`stock/${to}.go`));
    slow.run("wiki", "build");
    await heading(page, `${to}.go`);
  }
});
