// An agent's whole loop on a git repository: understand, locate, see the impact, change, verify, write down.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Project, until } from "./support.js";

const FILES = {
  ".gitignore": ".obs-code/\n",
  "package.json": JSON.stringify({ name: "till", type: "module", scripts: { test: "node price.test.js" } }),
  "price.js": "/** Adds sales tax to a price. */\nexport function withTax(cents) {\n  return cents + cents / 10;\n}\n",
  "till.js": 'import { withTax } from "./price.js";\n\nexport function charge(cents) {\n  return withTax(cents);\n}\n',
  "price.test.js":
    'import assert from "node:assert";\nimport { charge } from "./till.js";\n\nassert.equal(charge(100), 110);\n',
};
const replacing = (replace) => [{ path: "price.js", find: "cents + cents / 10", replace }];
const checkout = (project) =>
  [
    ["status", "--short"],
    ["stash", "list"],
    ["rev-parse", "HEAD"],
  ].map(git(project));
const git = (project) => (args) => project.run("git", ...args);

async function start(t, files = FILES) {
  const project = new Project(t, files).commit();
  project.write("till.js", `${FILES["till.js"]}// Not committed yet.\n`);
  return { project, agent: await project.connect(["--tools", "core,change"]), before: checkout(project) };
}

test("a change that passes the tests is committed on a branch, and its note comes back", async (t) => {
  const { project, agent, before } = await start(t);
  assert.match(await agent.ok("obs_chat", { question: "how does charge work?" }), /withTax/);
  const request = "round the sales tax to whole cents";
  assert.match(await agent.ok("obs_plan", { request }), /^files_to_read.*\n1\. price\.js/);
  assert.match(await agent.ok("obs_impact", { symbol: "withTax" }), /charge.*price\.test\.js/s);

  const edits = replacing("cents + Math.round(cents / 10)");
  assert.match(await agent.ok("obs_apply_change", { edits }), /^Dry run.*\+ {2}return cents \+ Math\.round.*charge/s);
  assert.equal(project.run("git", "branch", "--list", "obs/*"), "");
  const reply = await agent.ok("obs_apply_change", { edits, apply: true, message: "Round the tax" });
  const [, branch] = reply.match(/^The tests passed.*git merge (\S+)/);
  assert.match(project.run("git", "show", `${branch}:price.js`), /Math\.round/);
  assert.deepEqual(checkout(project), before);

  project.run("git", "merge", branch);
  assert.match(await agent.ok("obs_diff", { revision: "HEAD~" }), /withTax.*price\.test\.js/s);
  await agent.ok("obs_wiki_append", { page: "withTax", text: "Halves round up, as the tax office asks." });
  assert.match(await agent.ok("obs_plan", { request }), /Halves round up/);
  assert.match(await agent.ok("obs_impact", { symbol: "withTax" }), /Halves round up/);
});

test("a change that fails the tests leaves nothing, and their output comes back", async (t) => {
  const { project, agent, before } = await start(t);
  const reply = await agent.ok("obs_apply_change", { edits: replacing("cents * 2"), apply: true });
  assert.match(reply, /^The tests failed.*200 == 110/s);
  assert.equal(project.run("git", "branch", "--list", "obs/*"), "");
  assert.equal(project.run("git", "worktree", "list").trim().split("\n").length, 1);
  assert.deepEqual(checkout(project), before);
  assert.equal(project.read("price.js"), FILES["price.js"]);
});

test("no argument names the test command or a path outside", async (t) => {
  const { agent } = await start(t);
  for (const [args, expected] of [
    [{ edits: replacing("1"), test_command: "true" }, /no argument `test_command`/],
    [{ edits: [{ path: "price.js", find: "cents", replace: "x" }] }, /price\.js/],
    [{ edits: [{ path: "../home/a.js", create: "" }] }, /not a path inside/],
    [{ edits: [{ path: ".git/hooks/pre-commit", create: "" }] }, /\.git/],
    [{ edits: [{ file: "price.js" }] }, /`edits\[0\].*unknown field `file`/],
  ]) {
    assert.match(await agent.fails("obs_apply_change", { ...args, apply: true }), expected);
  }
});

test("when the client goes, running tests are stopped and the worktree is removed", async (t) => {
  const endless =
    'import fs from "node:fs";\nfs.writeFileSync(process.env.HOME + "/began", "");\nsetInterval(Date, 99);';
  const { project, agent } = await start(t, { ...FILES, "price.test.js": endless });
  await agent.ok("obs_status");
  const call = agent.once("obs_apply_change", { edits: replacing("cents"), apply: true }).catch(() => {});
  await until(() => project.exists("../home/began"));
  await agent.client.close();
  await call;
  assert.equal(project.run("git", "worktree", "list").trim().split("\n").length, 1);
});
