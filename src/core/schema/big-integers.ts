import { hasBigInteger, isNumeric, type Json, mapScalars } from '../document/json';
import type { InputCheck, InputViolation } from './check-input';
import { schemaNodes } from './walk';

/**
 * Lets a validator that knows only doubles judge big integers exactly. Each gets a double of its own, in the same
 * order, so that every comparison comes out as it should, and is put back in the messages.
 */
export function checkExactly(schema: Json, input: Json, check: (schema: Json, input: Json) => InputCheck): InputCheck {
  if (!hasBigInteger([schema, input])) return check(schema, input);
  if (hasBigInteger(input) && schemaNodes(schema).some((node) => 'multipleOf' in node.schema)) {
    return { status: 'could-not-check', reason: 'An integer this large cannot be checked against multipleOf.' };
  }
  const standIns = standInsFor([schema, input]);
  const standIn = (value: Json): Json => (isBig(value) ? (standIns.get(BigInt(value)) ?? value) : value);
  const result = check(mapScalars(schema, standIn), mapScalars(input, standIn));
  if (result.status !== 'invalid') return result;

  const digits = new Map(Array.from(standIns, ([exact, double]) => [String(double), String(exact)]));
  const restored = ({ message, ...violation }: InputViolation): InputViolation => ({
    ...violation,
    message: message.replace(/-?\d[\d.]*e\+\d+|-?\d+/g, (number) => digits.get(number) ?? number),
  });
  return { ...result, violations: result.violations.map(restored) };
}

function isBig(value: Json): value is number | bigint {
  return (
    isNumeric(value) && value !== Infinity && value !== -Infinity && Math.abs(Number(value)) > Number.MAX_SAFE_INTEGER
  );
}

function standInsFor(value: Json): Map<bigint, number> {
  const integers = new Set<bigint>();
  mapScalars(value, (scalar) => isBig(scalar) && integers.add(BigInt(scalar)).size);
  const standIns = new Map<bigint, number>();
  // Outwards from zero, so that no stand-in is pushed among the small numbers.
  for (const sign of [1n, -1n]) {
    const sizes = [...integers].map((integer) => integer * sign).filter((size) => size > 0n);
    let last = 0;
    for (const size of sizes.sort((a, b) => Number(a - b))) {
      last = Math.max(Number(size), last * (1 + Number.EPSILON));
      standIns.set(size * sign, last * Number(sign));
    }
  }
  return standIns;
}
