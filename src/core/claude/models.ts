import type { Model, OutputConfig, ThinkingConfigParam } from '@anthropic-ai/sdk/resources/messages';
import { closest } from '../closest';
import { spellingOf } from './model-ids';

/** The literal ids in the SDK's `Model`, without its catch-all string. */
type Literals<T> = T extends string ? (string extends T ? never : string & {} extends T ? never : T) : never;
export type KnownModelId = Literals<Model>;
export type ThinkingMode = ThinkingConfigParam['type'];
export type Effort = NonNullable<OutputConfig['effort']>;

export const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'] as const satisfies readonly Effort[];

export interface ModelFacts {
  /** The generation, such as 5.5. Rules that changed between generations compare it. */
  readonly version: number;
  /** `disputed`: the docs say yes, and a report shows a 400. */
  readonly forcedChoice: 'accepted' | 'refused' | 'disputed';
  readonly thinking: readonly ThinkingMode[];
  /** Modes that are accepted only at effort high or lower. */
  readonly thinkingUpToHigh?: readonly ThinkingMode[];
  /** Whether it thinks when the request does not say. */
  readonly thinksByDefault: boolean;
  /** Forced choice with adaptive thinking is documented as fine, but was recorded as a 400 on this model. */
  readonly adaptiveForcingDisputed?: true;
  readonly efforts: readonly Effort[];
  readonly defaultEffort?: Effort;
  readonly maxOutputTokens: number;
  readonly contextTokens: number;
  /** US dollars per million tokens. */
  readonly price: { readonly input: number; readonly output: number; readonly cacheRead: number };
  /** Every price is multiplied by `factor` for a request whose prompt has more tokens than `above`. */
  readonly longPrompt?: { readonly above: number; readonly factor: number };
  /** Tokens of the tool-use system prompt, for auto or none and for any or tool. Absent where unpublished. */
  readonly overhead?: { readonly auto: number; readonly forced?: number };
  /** The shortest prefix that is cached. Absent where unpublished. */
  readonly cacheMinimum?: number;
  /** Whose figures stand in for the unpublished ones. */
  readonly predecessor?: KnownModelId;
  readonly retiresOn?: string;
}

const price = (input: number, output: number, cacheRead: number): ModelFacts['price'] => ({ input, output, cacheRead });

const LARGE = { efforts: EFFORTS, defaultEffort: 'high', maxOutputTokens: 128_000, contextTokens: 1_000_000 } as const;
const ALWAYS_THINKS = { ...LARGE, forcedChoice: 'refused', thinking: ['adaptive'], thinksByDefault: true } as const;
const MAY_THINK = { ...LARGE, forcedChoice: 'accepted', thinking: ['adaptive', 'disabled'] } as const;

const FABLE_5_2 = {
  ...ALWAYS_THINKS,
  version: 5.2,
  price: price(8, 40, 0.2),
  cacheMinimum: 512,
  predecessor: 'claude-fable-5-1',
} as const;
const FABLE_5_1 = {
  ...ALWAYS_THINKS,
  version: 5.1,
  price: price(10, 50, 0.25),
  cacheMinimum: 512,
  predecessor: 'claude-fable-5',
} as const;
const FABLE_5 = {
  ...ALWAYS_THINKS,
  version: 5,
  forcedChoice: 'disputed',
  price: price(10, 50, 1),
  overhead: { auto: 290 },
  cacheMinimum: 512,
  predecessor: 'claude-opus-4-8',
} as const;
const GENERATION_4_6 = {
  ...MAY_THINK,
  version: 4.6,
  thinking: ['adaptive', 'enabled', 'disabled'],
  thinksByDefault: false,
  efforts: ['low', 'medium', 'high', 'max'],
  overhead: { auto: 497, forced: 589 },
} as const;
const GENERATION_4_5 = {
  version: 4.5,
  forcedChoice: 'accepted',
  thinking: ['enabled', 'disabled'],
  thinksByDefault: false,
  maxOutputTokens: 64_000,
  contextTokens: 200_000,
  overhead: { auto: 496, forced: 588 },
  cacheMinimum: 4096,
} as const;
const HAIKU_4_5 = { ...GENERATION_4_5, efforts: [], price: price(1, 5, 0.1) } as const;
const OPUS_4_5 = {
  ...GENERATION_4_5,
  efforts: ['low', 'medium', 'high'],
  defaultEffort: 'high',
  price: price(5, 25, 0.5),
  retiresOn: '2027-01-22',
} as const;

/** The state of the first-party API on 2026-12-25. An SDK that knows another model fails the type check here. */
export const MODELS: Readonly<Record<KnownModelId, ModelFacts>> = {
  'claude-opus-5-6': {
    ...ALWAYS_THINKS,
    version: 5.6,
    defaultEffort: 'medium',
    price: price(4, 20, 0.2),
    predecessor: 'claude-opus-5-5',
  },
  'claude-sonnet-5-6': {
    ...ALWAYS_THINKS,
    version: 5.6,
    defaultEffort: 'medium',
    price: price(2, 10, 0.1),
    predecessor: 'claude-sonnet-5-5',
  },
  'claude-haiku-5-5': {
    ...MAY_THINK,
    version: 5.5,
    thinkingUpToHigh: ['disabled'],
    thinksByDefault: true,
    defaultEffort: 'medium',
    price: price(0.1, 0.5, 0.01),
    longPrompt: { above: 100_000, factor: 5 },
    overhead: { auto: 286, forced: 406 },
    cacheMinimum: 512,
  },
  'claude-fable-5-2': FABLE_5_2,
  'claude-mythos-5-2': FABLE_5_2,
  'claude-opus-5-5': {
    ...ALWAYS_THINKS,
    version: 5.5,
    defaultEffort: 'medium',
    price: price(4, 20, 0.2),
    overhead: { auto: 286 },
    cacheMinimum: 512,
  },
  'claude-sonnet-5-5': {
    ...ALWAYS_THINKS,
    version: 5.5,
    thinking: ['adaptive', 'between_tools'],
    thinkingUpToHigh: ['between_tools'],
    price: price(2, 10, 0.1),
    overhead: { auto: 286 },
    cacheMinimum: 512,
  },
  'claude-fable-5-1': FABLE_5_1,
  'claude-mythos-5-1': FABLE_5_1,
  'claude-fable-5': FABLE_5,
  'claude-mythos-5': FABLE_5,
  'claude-opus-5': {
    ...MAY_THINK,
    version: 5,
    thinkingUpToHigh: ['disabled'],
    thinksByDefault: true,
    price: price(5, 25, 0.5),
    overhead: { auto: 286, forced: 406 },
    cacheMinimum: 512,
  },
  'claude-sonnet-5': {
    ...MAY_THINK,
    version: 5,
    thinksByDefault: true,
    price: price(2, 10, 0.2),
    overhead: { auto: 354, forced: 474 },
    cacheMinimum: 1024,
  },
  'claude-opus-4-8': {
    ...MAY_THINK,
    version: 4.8,
    thinksByDefault: false,
    adaptiveForcingDisputed: true,
    price: price(5, 25, 0.5),
    overhead: { auto: 290, forced: 410 },
    cacheMinimum: 1024,
  },
  'claude-opus-4-7': {
    ...MAY_THINK,
    version: 4.7,
    thinksByDefault: false,
    price: price(5, 25, 0.5),
    overhead: { auto: 675, forced: 804 },
    cacheMinimum: 2048,
  },
  'claude-opus-4-6': { ...GENERATION_4_6, price: price(5, 25, 0.5), cacheMinimum: 4096 },
  'claude-sonnet-4-6': {
    ...GENERATION_4_6,
    adaptiveForcingDisputed: true,
    price: price(3, 15, 0.3),
    cacheMinimum: 1024,
  },
  'claude-haiku-4-5': HAIKU_4_5,
  'claude-haiku-4-5-20251001': HAIKU_4_5,
  'claude-opus-4-5': OPUS_4_5,
  'claude-opus-4-5-20251101': OPUS_4_5,
};

export const DEFAULT_MODEL: KnownModelId = 'claude-sonnet-5-6';
/** The newest model that accepts `tool_choice` any and tool. */
export const FORCED_CHOICE_MODEL: KnownModelId = 'claude-haiku-5-5';

const RETIRED_MODELS = [
  /^claude-(instant|[123])\b/,
  /^claude-(opus|sonnet)-4(-0)?(-\d{8})?$/,
  /^claude-opus-4-1(-\d{8})?$/,
  /^claude-sonnet-4-5(-\d{8})?$/,
  /^claude-mythos-preview$/,
];

const isListed = (id: string): id is KnownModelId => Object.hasOwn(MODELS, id);

/** The model that an id means: as the Claude API or a cloud writes it, or nearly so. */
export function modelMeantBy(id: string): KnownModelId | undefined {
  if (isListed(id)) return id;
  const { plain } = spellingOf(id);
  const undated = plain.replace(/(-0)?(-latest|-\d{8})?$/, '');
  // A slip in the letters is a misspelling. Another number is another model.
  const numberOf = (name: string): string => name.replace(/^\D+/, '');
  const sameNumber = Object.keys(MODELS).filter((listed) => numberOf(listed) === numberOf(undated));
  return [plain, undated, closest(undated, sameNumber) ?? ''].find(isListed);
}

/** Nothing is known about an id that means no listed model, and it stays usable. */
export function modelFacts(id: string): ModelFacts | undefined {
  const meant = modelMeantBy(id);
  return meant && MODELS[meant];
}

export function isRetired(id: string): boolean {
  const { plain } = spellingOf(id);
  return RETIRED_MODELS.some((pattern) => pattern.test(plain));
}
