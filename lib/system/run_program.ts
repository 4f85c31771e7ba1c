import { reasonOf } from "./files.ts";

/** How a program ended. After a timeout it has been killed, and the output is what had come by then. */
export interface Outcome {
  code: number;
  timedOut: boolean;
  stdout: string;
  stderr: string;
}

/** Options of {@link runProgram}. */
export interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
  stdin?: string;
  timeoutMs?: number;
}

const MAX_OUTPUT = 16 * 1024 * 1024;
/** How long to wait for the rest of the output once the program itself has ended. */
const DRAIN_MS = 300;

/** Runs a program without a shell. It answers in time even if a grandchild keeps the pipes open. */
export async function runProgram(command: string, args: string[], options: RunOptions = {}): Promise<Outcome> {
  const child = spawn(command, args, options);
  const output = { stdout: "", stderr: "" };
  const readers = { stdout: child.stdout.getReader(), stderr: child.stderr.getReader() };
  const drained = Promise.all((["stdout", "stderr"] as const).map(async (name) => {
    const decoder = new TextDecoder();
    for (let chunk; (chunk = (await readers[name].read()).value);) {
      if (output[name].length < MAX_OUTPUT) output[name] += decoder.decode(chunk, { stream: true });
    }
  }));
  if (options.stdin !== undefined) {
    // A program may end without reading its input; its exit code tells the rest.
    new Blob([options.stdin]).stream().pipeTo(child.stdin).catch(() => {});
  }
  const status = await atMost(options.timeoutMs ?? 20_000, child.status);
  if (!status) {
    // Asked first, so that git can remove its lock.
    kill(child, "SIGTERM");
    if (!await atMost(DRAIN_MS, child.status)) kill(child, "SIGKILL");
  }
  await atMost(DRAIN_MS, Promise.all([drained, child.status]));
  for (const reader of Object.values(readers)) reader.cancel();
  child.unref();
  return { code: status?.code ?? -1, timedOut: !status, ...output };
}

/** Like {@link runProgram}, but gives undefined if the program is not installed. */
export async function runIfInstalled(
  command: string,
  args: string[],
  options: RunOptions = {},
): Promise<Outcome | undefined> {
  try {
    return await runProgram(command, args, options);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || /not found/i.test(reasonOf(error))) return undefined;
    throw error;
  }
}

function spawn(command: string, args: string[], { cwd, env, stdin }: RunOptions): Deno.ChildProcess {
  const start = (cleared: string[]) =>
    new Deno.Command(command, {
      args,
      cwd,
      env: { ...env, ...Object.fromEntries(cleared.map((name) => [name, ""])) },
      stdin: stdin === undefined ? "null" : "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  try {
    return start([]);
  } catch (error) {
    // A scoped grant refuses to spawn while a loader variable is set. Only the refusal says which are.
    const names = reasonOf(error).match(/\b(?:DY)?LD_\w+/g);
    if (!names) throw error;
    return start(names);
  }
}

/** Sends a signal to a child that may have ended this very moment. */
export function kill(child: Deno.ChildProcess, signal: Deno.Signal): void {
  try {
    child.kill(signal);
  } catch {
    // It has.
  }
}

async function atMost<T>(milliseconds: number, work: Promise<T>): Promise<T | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    return await Promise.race([
      work,
      new Promise<undefined>((resolve) => timer = setTimeout(() => resolve(undefined), milliseconds)),
    ]);
  } finally {
    clearTimeout(timer);
  }
}
