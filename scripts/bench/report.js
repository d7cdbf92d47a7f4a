export function percentile(samples, share) {
  return samples.toSorted((a, b) => a - b)[Math.floor((samples.length - 1) * share)];
}

export const medianOf = (rounds, figure) => percentile(rounds.map(figure), 0.5);

export const ms = (time) => `${time.toFixed(time < 100 ? 1 : 0)} ms`;

export function report(what, value, goal, unit, detail = '') {
  const figure = `${value.toFixed(unit === '×' ? 2 : 0)}${unit}`;
  const verdict = goal === undefined ? '' : `${value <= goal ? 'within' : 'OVER'} ${goal}${unit}`;
  console.log(`${what.padEnd(50)}${figure.padStart(8)}  ${verdict.padEnd(15)}${detail}`);
}
