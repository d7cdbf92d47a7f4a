import { EFFORTS, type Effort, modelFacts, type ThinkingMode } from '../claude/models';
import { forcesCall, THINKING_MODES } from '../claude/request-options';
import { sentChoice } from '../workspace/request';
import type { RequestSettings } from '../workspace/workspace';
import type { ListedModel } from './transport';

export interface ModelOptions {
  readonly thinking: readonly ThinkingMode[];
  readonly efforts: readonly Effort[];
}

export function refusesChoice(settings: RequestSettings): boolean {
  return forcesCall(sentChoice(settings)) && modelFacts(settings.model)?.forcedChoice === 'refused';
}

/** Whether a finished reply's calls are ones that the choice allows. Not every server enforces it. */
export function obeysChoice(settings: RequestSettings, called: readonly string[]): boolean {
  switch (sentChoice(settings)) {
    case 'auto':
      return true;
    case 'any':
      return called.length > 0;
    case 'tool':
      return called.includes(settings.forcedTool);
    case 'none':
      return called.length === 0;
  }
}

/** What a model takes: the endpoint's word first, then our data. For a model known to neither, everything. */
export function optionsOf(model: string, listed: readonly ListedModel[] = []): ModelOptions {
  const said = listed.find(({ id }) => id === model);
  const facts = modelFacts(model);
  return {
    thinking: said?.thinking ?? facts?.thinking ?? THINKING_MODES,
    efforts: said?.efforts ?? facts?.efforts ?? EFFORTS,
  };
}

/** The settings for another model, without the thinking mode or effort that it would refuse. */
export function withModel(settings: RequestSettings, model: string, listed?: readonly ListedModel[]): RequestSettings {
  const { thinking, efforts } = optionsOf(model, listed);
  return {
    ...settings,
    model,
    thinking: thinking.find((mode) => mode === settings.thinking),
    effort: efforts.find((level) => level === settings.effort),
  };
}

/** For a turn that only sends results. A choice that stayed forced would make the model call tools for ever. */
export function unforced(settings: RequestSettings): RequestSettings {
  return forcesCall(settings.toolChoice) ? { ...settings, toolChoice: 'auto' } : settings;
}
