import { equalJson, type Json } from '../document/json';

/** Most of an edited schema is as it was. What a reference leads to may not be. */
export function isUntouched(own: Json | undefined, other: Json | undefined): boolean {
  return equalJson(own, other) && !hasReference(own);
}

export function hasReference(value: Json | undefined): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return '$ref' in value || '$dynamicRef' in value || Object.values(value).some(hasReference);
}
