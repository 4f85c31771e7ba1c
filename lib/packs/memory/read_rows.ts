const BATCH = 2 * 1024 * 1024;
/** A longer row is an image or a tool's output, and is passed over. */
const MAX_ROW = 64 * 1024 * 1024;

/** Some rows of a JSON-lines file, each with its position, and the offset at which the next ones start. */
export interface Batch {
  rows: [row: unknown, position: number][];
  next: number;
  /** How many lines were passed over because they are no JSON. */
  damaged: number;
}

/** Reads the next whole rows from an offset on. A row that is still being written is left for later. */
export function readRows(path: string, offset: number): Batch {
  const file = Deno.openSync(path);
  try {
    const left = Math.max(0, file.statSync().size - offset);
    for (let size = BATCH;; size *= 2) {
      const bytes = new Uint8Array(Math.min(size, left));
      file.seekSync(offset, Deno.SeekMode.Start);
      for (let length = 0, count; length < bytes.length && (count = file.readSync(bytes.subarray(length)));) {
        length += count;
      }
      const batch = split(bytes, offset, left <= size);
      if (batch.next > offset || left <= size) return batch;
      if (size >= MAX_ROW) return { rows: [], next: offset + size, damaged: 0 };
    }
  } finally {
    file.close();
  }
}

function split(bytes: Uint8Array, offset: number, isLast: boolean): Batch {
  const batch: Batch = { rows: [], next: offset, damaged: 0 };
  const decoder = new TextDecoder();
  for (let start = 0; start < bytes.length;) {
    const lineEnd = bytes.indexOf(10, start);
    if (lineEnd < 0 && !isLast) break;
    const end = lineEnd < 0 ? bytes.length : lineEnd + 1;
    try {
      batch.rows.push([JSON.parse(decoder.decode(bytes.subarray(start, end))), offset + start]);
    } catch {
      if (lineEnd < 0) break;
      if (end - start > "\r\n".length) batch.damaged++;
    }
    start = end;
    batch.next = offset + end;
  }
  return batch;
}
