import { anyOf, oneOf, r } from './patterns';

/** Markers that count only in capitals or as a whole text, since "todo" is also a thing that tools manage. */
const MARKER =
  /(?:^|[.!?:(\n[]\s{0,4})(?:TODO|FIXME|TBD|XXX|WIP)(?=\s*(?:[:.,!)\]-]|$)| (?:add|write|describe|fill|doc))|\b(?:TODO|FIXME):/;
const STAND_IN = oneOf(r`
  todo, tbd, fixme, xxx+, n/a, none, null, undefined, test(?:ing)?, foo(?: ?bar)?, asdf\w*, blah(?: blah)*,
  placeholder, desc, string, (?:tool |parameter |a )?description, no description(?: \w+)?,
  (?:my|a|new|test|sample|example) (?:new )?tool`);
const WHOLE_TEXT = new RegExp(r`^\W*${STAND_IN}\W*$`, 'i');
const PHRASE = anyOf(
  [
    'lorem ipsum|description (?:goes )?here|describe (?:what )?(?:your|this|the) tool|fill (?:this|me) in',
    r`^\W*(?:todo|tbd|fixme):`,
    r`(?:insert|add|enter|write) (?:a |your )?description[\]>.]*$`,
    r`to be (?:written|documented|filled in)\W*$`,
    // A template that was never filled in.
    r`^\s*(?:\{\{[^{}]*\}\}|[$]\{[^{}]*\}|<[\w ]+>|\.{3}|…)\s*$|\[object object\]`,
  ],
  'i',
);
/** A placeholder is short, or starts or ends a real text. */
const EDGE = 160;
const LONGEST_STAND_IN = 40;
/** Every marker and phrase has one of these, and few real texts do. */
const SIGN = /todo|fi(?:xme|ll)|tbd|xxx|wip|lorem|descri|to be [wd]|[{<…]|\.\.\.|\[obj/i;

/** The text that someone meant to replace, if there is any. */
export function placeholderIn(text: string): string | undefined {
  const edges = text.length > 2 * EDGE ? `${text.slice(0, EDGE)}\n${text.slice(-EDGE)}` : text;
  if (text.length >= LONGEST_STAND_IN && !SIGN.test(edges)) return undefined;
  const match =
    MARKER.exec(edges) ?? PHRASE.exec(edges) ?? (text.length < LONGEST_STAND_IN ? WHOLE_TEXT.exec(text) : null);
  return match?.[0].replace(/^[.!?:(\n]\s*(?=\w)/, '').trim();
}
