/**
 * Runs synchronous work, and returns undefined if it does not finish in time. Only `node:vm` can interrupt a regular
 * expression. That module takes as long to load as Deno takes to start, so it is loaded on demand.
 */
export function withTimeLimit<T>(milliseconds: number, work: () => T): { result: T } | undefined {
  const vm = process.getBuiltinModule("node:vm");
  try {
    return { result: vm.runInNewContext("work()", { work }, { timeout: milliseconds }) };
  } catch (error) {
    if (Reflect.get(Object(error), "code") === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  }
}
