/** The cmdlets that are known here, each with its aliases and with other cmdlets that count as the same. */
const OTHER_NAMES = {
  "remove-item": ["ri", "rm", "rmdir", "rd", "del", "erase"],
  "move-item": ["mi", "mv", "move"],
  "rename-item": ["rni", "ren"],
  "copy-item": ["cpi", "cp", "copy"],
  "new-item": ["ni"],
  "mkdir": ["md"],
  "set-content": ["sc"],
  "out-file": [],
  "add-content": ["ac"],
  "tee-object": ["tee"],
  "clear-content": ["clc"],
  "get-childitem": ["gci", "ls", "dir"],
  "get-item": ["gi", "resolve-path", "rvpa", "convert-path"],
  "set-location": ["cd", "sl", "chdir", "push-location", "pushd"],
  "pop-location": ["popd"],
  "get-location": ["pwd", "gl"],
  "join-path": [],
  "write-output": ["echo", "write"],
  "where-object": ["where", "?"],
  "select-object": ["select"],
  "sort-object": ["sort"],
  "foreach-object": ["foreach", "%"],
  "invoke-expression": ["iex"],
  "start-process": ["saps", "start"],
  "format-volume": ["clear-disk", "remove-partition"],
  "new-temporaryfile": [],
};

/** The full name of a cmdlet that is known here, in lower case. */
export type Cmdlet = keyof typeof OTHER_NAMES;

const CMDLET_BY_NAME = new Map<string, Cmdlet>();
for (const cmdlet of Object.keys(OTHER_NAMES) as Cmdlet[]) {
  for (const name of [cmdlet, ...OTHER_NAMES[cmdlet]]) CMDLET_BY_NAME.set(name, cmdlet);
}

/** As in `Microsoft.PowerShell.Management\Remove-Item`. */
const MODULE_PREFIX = /^microsoft\.powershell\.\w+\\/;

/** The cmdlet that a word names, if it is known here. */
export function cmdletOf(word: string): Cmdlet | undefined {
  return CMDLET_BY_NAME.get(word.toLowerCase().replace(MODULE_PREFIX, ""));
}
