import * as v from 'valibot';
import { HOST_IDS } from '../claude/hosts';
import { EFFORTS } from '../claude/models';
import { THINKING_MODES } from '../claude/request-options';
import type { CaseDraft, CaseMock, EvalCase, ExpectedCall } from './cases';
import { LEVELS } from './levels';
import type { Mock } from './mocks';
import type { CaseLink, ProjectLink } from './project-link';
import { ORIGIN_FIELDS, savedCatalogue, savedUnread } from './tool-origin';

import { absentOr, anyJson, type Fields, jsonObject, objectOf } from './validate';
import {
  DEFAULT_SETTINGS,
  type Deleted,
  type RequestSettings,
  TOOL_CHOICES,
  type ToolEntry,
  type Workspace,
} from './workspace';

// What browser storage, saved history and the workspace file have in common.

export type WorkspaceDetails = Omit<Workspace, 'id' | 'tools' | 'cases' | 'deleted' | 'project'>;
export type ToolOptions = Omit<ToolEntry, 'id' | 'text'>;

const texts = v.nullish(v.array(v.string()), []);

const levels = v.nullish(v.record(v.string(), v.picklist(LEVELS)), {});

const settings = objectOf<RequestSettings>({
  model: v.nullish(v.string(), DEFAULT_SETTINGS.model),
  host: absentOr(v.picklist(HOST_IDS)),
  system: v.nullish(v.string(), DEFAULT_SETTINGS.system),
  maxTokens: v.nullish(v.number(), DEFAULT_SETTINGS.maxTokens),
  toolChoice: v.nullish(v.picklist(TOOL_CHOICES), DEFAULT_SETTINGS.toolChoice),
  forcedTool: v.nullish(v.string(), DEFAULT_SETTINGS.forcedTool),
  asksInstead: absentOr(v.boolean()),
  disableParallel: v.nullish(v.boolean(), DEFAULT_SETTINGS.disableParallel),
  thinking: absentOr(v.picklist(THINKING_MODES)),
  thinkingBudget: absentOr(v.number()),
  effort: absentOr(v.picklist(EFFORTS)),
});

export const DETAIL_FIELDS: Fields<WorkspaceDetails> = {
  name: v.string(),
  settings: v.nullish(settings, DEFAULT_SETTINGS),
  prompt: v.nullish(v.string(), ''),
  suggestedPrompts: texts,
  levels,
  tokenCeiling: absentOr(v.number()),
  catalogues: absentOr(v.array(savedCatalogue)),
};

export const RESULT_FIELDS: Fields<Omit<Mock, 'when'>> = {
  content: v.lazy((content) => (Array.isArray(content) ? v.array(jsonObject) : v.string())),
  isError: v.nullish(v.boolean(), false),
};

const MOCK_FIELDS: Fields<Mock> = { when: absentOr(jsonObject), ...RESULT_FIELDS };

export const TOOL_OPTION_FIELDS: Fields<ToolOptions> = {
  enabled: v.nullish(v.boolean(), true),
  levels,
  mocks: absentOr(v.array(objectOf(MOCK_FIELDS))),
  extras: absentOr(jsonObject),
  origin: absentOr(objectOf(ORIGIN_FIELDS)),
  unread: absentOr(v.array(savedUnread)),
};

const calls = absentOr(v.array(objectOf<ExpectedCall>({ tool: v.string(), input: absentOr(jsonObject) })));

export const CASE_FIELDS: Fields<CaseDraft> = {
  name: absentOr(v.string()),
  history: absentOr(v.array(jsonObject)),
  prompt: v.string(),
  mocks: absentOr(v.array(objectOf<CaseMock>({ tool: v.string(), ...MOCK_FIELDS }))),
  expect: calls,
  eventually: calls,
  never: absentOr(v.array(v.string())),
  reply: anyJson,
  maxTurns: absentOr(v.number()),
  modelWritten: absentOr(v.boolean()),
};

const caseDraft = objectOf(CASE_FIELDS);
const projectLink = objectOf<ProjectLink>({
  id: v.string(),
  name: v.string(),
  revision: v.string(),
  toolKeys: texts,
  config: absentOr(jsonObject),
  cases: v.array(
    objectOf<CaseLink>({ id: v.string(), file: v.string(), base: caseDraft, agreed: absentOr(caseDraft) }),
  ),
});

export const savedDetails = objectOf<WorkspaceDetails & Pick<Workspace, 'project'>>({
  ...DETAIL_FIELDS,
  project: absentOr(projectLink),
});
export const savedTool = objectOf<ToolEntry>({ id: v.string(), text: v.string(), ...TOOL_OPTION_FIELDS });
export const savedCase = objectOf<EvalCase>({ id: v.string(), ...CASE_FIELDS });
export const savedDeleted = objectOf<Deleted>({
  id: v.string(),
  deletedAt: v.number(),
  index: v.number(),
  tool: absentOr(savedTool),
  evalCase: absentOr(savedCase),
});
