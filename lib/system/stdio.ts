/** An event holds a file's text up to three times, so this is well above the largest note. */
const MAX_EVENT_BYTES = 64 * 1024 * 1024;

/** Reads all of stdin. Streams would cost a third of a hook's whole run to load. */
export function readStdin(): string {
  const buffer = new Uint8Array(64 * 1024);
  const decoder = new TextDecoder();
  let text = "";
  for (let total = 0, count; (count = Deno.stdin.readSync(buffer));) {
    if ((total += count) > MAX_EVENT_BYTES) throw new Error(`the event is larger than ${MAX_EVENT_BYTES >> 20} MB`);
    text += decoder.decode(buffer.subarray(0, count), { stream: true });
  }
  return text;
}

/** Prints a line. `console` takes as long to load as a quick hook takes to run, and reads `%` as a format. */
export function print(text: string, to: { writeSync(bytes: Uint8Array): number } = Deno.stdout): void {
  const bytes = new TextEncoder().encode(`${text}\n`);
  for (let done = 0; done < bytes.length;) done += to.writeSync(bytes.subarray(done));
}

/** The value after `--name` in a script's arguments. */
export function argument(name: string, args: readonly string[] = Deno.args): string | undefined {
  const index = args.indexOf(`--${name}`);
  return index < 0 ? undefined : args[index + 1];
}
