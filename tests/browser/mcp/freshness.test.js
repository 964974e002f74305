// Which project answers, and whether its answers are current.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { test } from "node:test";
import { OBS, Project, until } from "./support.js";

const defining = (name) => `def ${name}():\n    pass\n`;

test("the answer after a save has that save, and the vault follows unasked", async (t) => {
  const project = new Project(t, { "a.py": defining("alpha") });
  const agent = await project.connect();
  await agent.ok("obs_status");
  for (const name of ["beta", "gamma", "delta"]) {
    project.write(`${name}/new.py`, defining(name));
    const { text } = await agent.once("obs_find", { query: name });
    assert.match(text, new RegExp(`function ${name}|may be stale`));
  }
  project.write("a.py", defining("omega"));
  await until(() => project.read(".obs-code/wiki/symbols/a.py.md").includes("omega"));
});

test("a large project learns of saves from events", async (t) => {
  const files = Array.from({ length: 210 }, (_, n) => [`m${n}.py`, defining(`f${n}`)]);
  const project = new Project(t, Object.fromEntries(files));
  const agent = await project.connect(["--read-only"]);
  assert.match(await agent.ok("obs_find", { query: "f209" }), /m209\.py:1/);
  project.write("m0.py", defining("omega"));
  await until(async () => /function omega/.test(await agent.ok("obs_find", { query: "omega" })));
});

test("after a build that failed, replies say that they are stale", async (t) => {
  const project = new Project(t, { "a.py": defining("alpha") });
  const agent = await project.connect();
  await agent.ok("obs_status");
  project.write(".obs-code/config.toml", "[index]\nexclud = []\n");
  assert.match(await agent.ok("obs_find", { query: "alpha" }), /^\[The index is stale.*exclud.*a\.py:1/s);
  assert.match(await agent.fails("obs_impact", { symbol: "qqqq" }), /The index is stale/);
  project.write(".obs-code/config.toml", "");
  assert.match(await agent.ok("obs_find", { query: "alpha" }), /^function alpha/);
});

test("another process that is writing delays neither handshake nor answer", async (t) => {
  const project = new Project(t, { "a.py": defining("alpha"), ".obs-code/lock": "" });
  const holder = spawn("perl", ["-e", 'open F, ">>.obs-code/lock"; flock F, 2; $| = 1; print "held"; <STDIN>'], {
    cwd: project.root,
  });
  t.after(() => holder.kill());
  await once(holder.stdout, "data");
  const agent = await project.connect();
  const waiting = /may be stale.*waiting for another obs process.*function alpha/s;
  await until(async () => waiting.test((await agent.once("obs_find", { query: "alpha" })).text));
  assert.match((await agent.once("obs_index")).text, /^taskId: 1/);
  assert.match((await agent.once("obs_status")).text, /Task 1: running/);
  holder.stdin.end();
  await until(async () => /Task 1: done/.test((await agent.once("obs_status")).text));
});

test("two servers and the command line share a project", async (t) => {
  const project = new Project(t, { "a.py": defining("alpha") });
  const agents = await Promise.all([project.connect(), project.connect()]);
  await Promise.all(agents.map((agent, n) => agent.ok("obs_wiki_append", { page: "alpha", text: `Note ${n}.` })));
  project.write("b.py", defining("beta"));
  project.run(OBS, "wiki", "build");
  for (const agent of agents) {
    assert.match(await agent.ok("obs_find", { query: "beta" }), /b\.py:1/);
    assert.deepEqual((await agent.ok("obs_impact", { symbol: "alpha" })).match(/Note \d/g).sort(), [
      "Note 0",
      "Note 1",
    ]);
  }
});

test("outside a project, replies name the folder, and nothing is written", async (t) => {
  const project = new Project(t, {});
  fs.rmdirSync(project.path(".git"));
  const atHome = await project.connect([], { cwd: project.home });
  assert.ok((await atHome.fails("obs_find", { query: "a" })).includes(`${project.home} is your home folder`));
  assert.match(await atHome.fails("obs_index", { force: true }), /obs mcp DIR/);
  const agent = await project.connect();
  assert.ok((await agent.fails("obs_find", { query: "a" })).includes(`no source files to index in ${project.root}`));
  assert.deepEqual([...fs.readdirSync(project.home), ...fs.readdirSync(project.root)], []);
  project.write("a.py", defining("alpha"));
  assert.match(await agent.ok("obs_find", { query: "alpha" }), /a\.py:1/);
});

test("a client may name the project, and a worktree answers for itself", async (t) => {
  const project = new Project(t, { "a.py": defining("alpha") }).commit();
  project.run("git", "worktree", "add", "trees/next");
  project.run(OBS, "index");
  project.write("trees/next/a.py", defining("beta"));
  const tree = project.path("trees/next");
  for (const [flags, options] of [
    [[], { cwd: tree }],
    [[tree], { cwd: project.home }],
    [[], { cwd: project.home, env: { CLAUDE_PROJECT_DIR: tree } }],
  ]) {
    const agent = await project.connect(flags, options);
    assert.match(await agent.ok("obs_find", { query: "beta" }), /function beta {2}a\.py:1/);
    assert.match(await agent.ok("obs_find", { query: "alpha" }), /No name matches/);
  }
});
