/** Whether a version such as `2.9.6` comes before another. */
export function isOlder(version: string, than: string): boolean {
  const ours = numbersOf(version);
  const theirs = numbersOf(than);
  const firstDifference = ours.findIndex((number, index) => number !== theirs[index]);
  return firstDifference >= 0 && ours[firstDifference] < theirs[firstDifference];
}

function numbersOf(version: string): number[] {
  return version.split(".", 3).map((part) => parseInt(part));
}
