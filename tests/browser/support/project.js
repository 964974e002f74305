// A scratch copy of the example project with a scratch home folder, and the `obs` binary to run in it.

import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));
export const OBS =
  process.env.OBS_BIN ?? path.resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target", "debug/obs");

export class Project {
  #scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "obs-")));
  #children = [];
  root = path.join(this.#scratch, "shop");
  #options = { cwd: this.root, env: { PATH: process.env.PATH, HOME: path.join(this.#scratch, "home") } };

  constructor() {
    fs.cpSync(path.join(REPOSITORY, "tests/shop"), this.root, { recursive: true });
    fs.mkdirSync(this.#options.env.HOME);
  }

  path(file) {
    return path.join(this.root, file);
  }

  append(file, text) {
    fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
    fs.appendFileSync(this.path(file), text);
  }

  /** The stdout of a run that must succeed. */
  run(...args) {
    return execFileSync(OBS, args, { ...this.#options, encoding: "utf8", stdio: "pipe" });
  }

  /** Starts a command that runs until the project is removed. */
  spawn(...args) {
    const child = spawn(OBS, args, { ...this.#options, stdio: ["pipe", "pipe", "inherit"] });
    this.#children.push({ child, closed: new Promise((resolve) => child.on("close", resolve)) });
    return child;
  }

  /** Starts a server on a free port, and gives its address. */
  async serve(...args) {
    const { stdout } = this.spawn(...args, "--port", "0", "--json");
    for await (const line of readline.createInterface(stdout)) return JSON.parse(line).url;
    throw new Error(`obs ${args.join(" ")} ended without an address`);
  }

  async remove() {
    for (const { child, closed } of this.#children) {
      child.kill();
      await closed;
    }
    fs.rmSync(this.#scratch, { recursive: true });
  }
}
