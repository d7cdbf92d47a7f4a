import { asObject, asString, type JsonObject, type Path, toPointer } from '../document/json';
import type { Declaration } from './language';
import type { Files, Place } from './project';
import { doubtsIn, jsonOf, type TracedObject, trailTo } from './traced';

/** Something in the source that could not be read. */
export interface Gap {
  readonly place: Place;
  readonly reason: string;
  /** The file cannot be read, or does not parse. */
  readonly isBroken?: boolean;
}

export interface Unread extends Gap {
  /** Into the definition, or into the MCP fields as if they stood in it. `""` puts all of the tool in doubt. */
  readonly pointer: string;
}

/** A tool as read from source code. */
export interface SourceTool {
  readonly name: string;
  /** In Claude's shape. What is unread is left out, or has a stand-in. */
  readonly definition: JsonObject;
  readonly extras?: JsonObject;
  readonly framework: string;
  readonly place: Place;
  /** Empty only when the tool is known in whole. */
  readonly unread: readonly Unread[];
  /** Where a path is written, which may be in another file. One that is not there falls back to its nearest ancestor. */
  placeOf(path: Path): Place;
  /** The definition and the MCP fields in one, for writing back. */
  readonly traced: TracedObject;
}

export function toSourceTool({ framework, span, definition, extras }: Declaration, files: Files): SourceTool {
  const traced = { ...definition, members: new Map([...definition.members, ...(extras?.members ?? [])]) };
  const name = definition.members.get('name');
  let json: JsonObject | undefined;
  return {
    name: asString(name && jsonOf(name)) ?? '',
    // A file that is read as data never asks for it.
    get definition() {
      json ??= asObject(jsonOf(definition)) ?? {};
      return json;
    },
    ...(extras && { extras: asObject(jsonOf(extras)) }),
    framework,
    place: files.placeOf(span),
    unread: doubtsIn(traced).map((doubt) => ({
      pointer: toPointer(doubt.path),
      place: files.placeOf(doubt.span),
      reason: doubt.reason,
    })),
    placeOf: (path) => files.placeOf(trailTo(traced, path).slice(1).at(-1)?.span ?? span),
    traced,
  };
}
