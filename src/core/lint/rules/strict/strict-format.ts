import { STRICT_FORMATS } from '../../../claude/limits';
import { SOURCES } from '../../../claude/sources';
import { isSameWord } from '../../../closest';
import { set } from '../../../document/operations';
import { quote } from '../../../schema/describe';
import { typesOf } from '../../../schema/walk';
import { listOf } from '../../../words';
import { sayInDescription, suggestion } from '../../fixes';
import type { Remark, ToolRule } from '../../rule';
import { strictNodes } from '../../strict/nodes';
import { sentenceFor } from '../../strict/sentences';
import { strictToolTaking } from '../examples';

export const strictFormat: ToolRule = {
  id: 'strict-format',
  scope: 'tool',
  severity: 'error',
  title: 'A strict tool has a format that strict refuses',
  reason: `Strict takes ten formats: ${listOf(STRICT_FORMATS)}. What it does with a format on anything but a string, such as int32, is unpublished.`,
  source: SOURCES.schemaRules,
  examples: {
    bad: strictToolTaking({ link: { type: 'string', format: 'uri-reference' } }),
    good: strictToolTaking({ link: { type: 'string', format: 'uri' } }),
  },
  check: (context) =>
    strictNodes(context).flatMap((node): Remark[] => {
      const { format, type } = node.schema;
      if (typeof format !== 'string' || STRICT_FORMATS.includes(format)) return [];
      const path = [...node.path, 'format'];
      const fixes = [sayInDescription(node, ['format'], sentenceFor(node.schema, ['format']))];
      const meant = format === 'url' ? 'uri' : STRICT_FORMATS.find((known) => isSameWord(known, format));
      if (meant) fixes.unshift(suggestion(`Use ${meant}`, set(path, meant)));
      return type === undefined || typesOf(node.schema).includes('string')
        ? [{ path, message: `Strict tools cannot use the format ${quote(format)}.`, fixes }]
        : [{ path, message: `Strict may refuse the format ${quote(format)}.`, severity: 'warning', fixes }];
    }),
};
