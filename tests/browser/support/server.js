import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const program = fileURLToPath(new URL("../../../build/mazed", import.meta.url));

/** Starts mazed on a free port for the length of a test. */
export async function startServer(t, { flags = [], env = {} } = {}) {
  const child = spawn(program, ["--port", "0", ...flags], { env, stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(child, "exit");
  const stop = () => {
    child.kill("SIGKILL");
    return ended;
  };
  t.after(stop);
  const url = await new Promise((resolve, reject) => {
    let log = "";
    child.stderr.on("data", (chunk) => {
      const [address] = /http:\/\/[\d.]+:\d+(?=\D)/.exec((log += chunk)) ?? [];
      if (address) resolve(address);
    });
    ended.then(() => reject(new Error(`mazed ended: ${log}`)), reject);
  });
  return { url, stop };
}
