import type { Rule } from '../rule';
import { CONVERSATION_RULES } from './conversation';
import { hostRequest } from './host/host-request';
import { hostTool } from './host/host-tool';
import { booleanProperty } from './mcp/boolean-property';
import { claudeCodeName } from './mcp/claude-code-name';
import { descriptionCut } from './mcp/description-cut';
import { outputSchema } from './mcp/output-schema';
import { builtinSetup } from './request/builtin-setup';
import { cacheBreakpoints } from './request/cache-breakpoints';
import { codeCallerSetup } from './request/code-caller-setup';
import { contextOverflow } from './request/context-overflow';
import { deferredTools } from './request/deferred-tools';
import { deferredWithoutSearch } from './request/deferred-without-search';
import { duplicateName } from './request/duplicate-name';
import { effort } from './request/effort';
import { forcedChoice } from './request/forced-choice';
import { maxTokens } from './request/max-tokens';
import { mcpUnused } from './request/mcp-unused';
import { modelId } from './request/model-id';
import { outputFormat } from './request/output-format';
import { requestShape } from './request/request-shape';
import { sampling } from './request/sampling';
import { strictLimits } from './request/strict-limits';
import { thinking } from './request/thinking';
import { toolChoice } from './request/tool-choice';
import { badPattern } from './schema/bad-pattern';
import { danglingRef } from './schema/dangling-ref';
import { impossibleValue } from './schema/impossible-value';
import { int64Maximum } from './schema/int64-maximum';
import { invalidDefault } from './schema/invalid-default';
import { invalidSchema } from './schema/invalid-schema';
import { misplacedKeyword } from './schema/misplaced-keyword';
import { misspeltKeyword } from './schema/misspelt-keyword';
import { oldDraft } from './schema/old-draft';
import { propertyKey } from './schema/property-key';
import { requiredDefault } from './schema/required-default';
import { requiredMissing } from './schema/required-missing';
import { rootCombinator } from './schema/root-combinator';
import { schemaDialect } from './schema/schema-dialect';
import { schemaRoot } from './schema/schema-root';
import { schemaType } from './schema/schema-type';
import { strayParameter } from './schema/stray-parameter';
import { untypedParameter } from './schema/untyped-parameter';
import { unusedDefinition } from './schema/unused-definition';
import { STRICT_RULES } from './strict';
import { strictSize } from './strict/strict-size';
import { descriptionMissing } from './team/description-missing';
import { tokenCeiling } from './team/token-ceiling';
import { advisorPair } from './tool/advisor-pair';
import { builtinModel } from './tool/builtin-model';
import { codeCallable } from './tool/code-callable';
import { deferredCache } from './tool/deferred-cache';
import { fieldValue } from './tool/field-value';
import { inputExamples } from './tool/input-examples';
import { namePortability } from './tool/name-portability';
import { toolName } from './tool/tool-name';
import { toolType } from './tool/tool-type';
import { toolsetConfigs } from './tool/toolset-configs';
import { unknownField } from './tool/unknown-field';
import { webDomains } from './tool/web-domains';
import { WORDING_RULES } from './wording';

export const RULE_GROUPS: readonly { readonly title: string; readonly rules: readonly Rule[] }[] = [
  {
    title: 'The tool',
    rules: [
      toolType,
      toolName,
      namePortability,
      unknownField,
      fieldValue,
      inputExamples,
      deferredCache,
      codeCallable,
      builtinModel,
      advisorPair,
      webDomains,
      toolsetConfigs,
    ],
  },
  {
    title: 'The schema',
    rules: [
      schemaRoot,
      oldDraft,
      schemaType,
      invalidSchema,
      rootCombinator,
      propertyKey,
      schemaDialect,
      badPattern,
      danglingRef,
      requiredMissing,
      misspeltKeyword,
      misplacedKeyword,
      strayParameter,
      invalidDefault,
      impossibleValue,
      int64Maximum,
      untypedParameter,
      requiredDefault,
      unusedDefinition,
    ],
  },
  { title: 'Strict', rules: [...STRICT_RULES, strictSize] },
  {
    title: 'The request',
    rules: [
      requestShape,
      duplicateName,
      cacheBreakpoints,
      deferredTools,
      deferredWithoutSearch,
      codeCallerSetup,
      builtinSetup,
      mcpUnused,
      strictLimits,
      outputFormat,
      toolChoice,
      forcedChoice,
      thinking,
      effort,
      sampling,
      maxTokens,
      contextOverflow,
      modelId,
    ],
  },
  { title: 'The conversation', rules: CONVERSATION_RULES },
  { title: 'Hosts', rules: [hostTool, hostRequest] },
  { title: 'MCP clients', rules: [booleanProperty, descriptionCut, outputSchema, claudeCodeName] },
  { title: 'Wording', rules: WORDING_RULES },
  { title: "A team's own limits", rules: [descriptionMissing, tokenCeiling] },
];

export const RULES: readonly Rule[] = RULE_GROUPS.flatMap((group) => group.rules);
