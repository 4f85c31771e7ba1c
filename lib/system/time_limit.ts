/**
 * Runs synchronous work, and gives undefined if it has not ended in time. Nothing but `node:vm` can stop a regular
 * expression. Loading it takes as long as Deno's own start, so that happens only here.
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
