import type { Rule } from '../../rule';
import { boastfulWording } from './boastful-wording';
import { choicesInProse } from './choices-in-prose';
import { deprecatedTool } from './deprecated-tool';
import { descriptionIndented } from './description-indented';
import { descriptionRepeatsName } from './description-repeats-name';
import { descriptionShort } from './description-short';
import { formatUnstated } from './format-unstated';
import { hiddenCharacters } from './hidden-characters';
import { lookAlike } from './look-alike';
import { manyLoadedTools } from './many-loaded-tools';
import { mixedNaming } from './mixed-naming';
import { modesUnexplained } from './modes-unexplained';
import { nameWithoutVerb } from './name-without-verb';
import { parameterUndescribed } from './parameter-undescribed';
import { parameterVagueName } from './parameter-vague-name';
import { placeholderText } from './placeholder-text';
import { unknownParameterMentioned } from './unknown-parameter-mentioned';

export const WORDING_RULES: readonly Rule[] = [
  descriptionShort,
  descriptionRepeatsName,
  placeholderText,
  nameWithoutVerb,
  parameterUndescribed,
  parameterVagueName,
  choicesInProse,
  formatUnstated,
  modesUnexplained,
  unknownParameterMentioned,
  boastfulWording,
  hiddenCharacters,
  descriptionIndented,
  deprecatedTool,
  lookAlike,
  mixedNaming,
  manyLoadedTools,
];
