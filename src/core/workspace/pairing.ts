/**
 * Gives each row a column of its own in a square table of costs, as `columns[row]`. It makes as many pairs of cost
 * zero as can be made, which first come, first served does not: a loose expectation would take the one call that a
 * stricter one needs. The rows that remain take the cheapest column left.
 */
export function pairUp(costs: readonly (readonly number[])[]): number[] {
  const rowOfColumn = new Map<number, number>();

  function place(row: number, tried: Set<number>): boolean {
    for (const [column, cost] of (costs[row] ?? []).entries()) {
      if (cost > 0 || tried.has(column)) continue;
      tried.add(column);
      const holder = rowOfColumn.get(column);
      if (holder === undefined || place(holder, tried)) {
        rowOfColumn.set(column, row);
        return true;
      }
    }
    return false;
  }

  const unplaced = [...costs.keys()].filter((row) => !place(row, new Set()));
  for (const row of unplaced) {
    const free = (costs[row] ?? []).map((cost, column) => (rowOfColumn.has(column) ? Infinity : cost));
    rowOfColumn.set(free.indexOf(Math.min(...free)), row);
  }

  const columns: number[] = [];
  for (const [column, row] of rowOfColumn) columns[row] = column;
  return columns;
}
