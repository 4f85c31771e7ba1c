const COLUMN_GAP = "  ";

/** Rows as lines with their columns aligned. Each row has as many cells as the first. */
export function table(rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const widths = rows[0].map((_, column) => columnWidth(rows, column));

  return rows.map((row) => {
    const cells = row.map((cell, column) => cell.padEnd(widths[column]));
    return cells.join(COLUMN_GAP).trimEnd();
  });
}

function columnWidth(rows: string[][], column: number): number {
  let width = 0;
  for (const row of rows) width = Math.max(width, row[column].length);
  return width;
}
