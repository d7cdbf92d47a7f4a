import { isDeprecated } from '../../../wording/deprecation';
import { type Wording, wordingOf } from '../../../wording/description';
import type { ToolContext } from '../../rule';

/** The wording that hints may judge: that of a custom tool, written in English, which is not on its way out. */
export function judgedWording({ tool, isCustom }: ToolContext): Wording | undefined {
  const wording = isCustom ? wordingOf(tool) : undefined;
  return wording?.isEnglish && !isDeprecated(tool) ? wording : undefined;
}
