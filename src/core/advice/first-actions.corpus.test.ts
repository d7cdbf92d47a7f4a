import { expect, test } from 'vitest';
import { actionsIn, taking, workspaceOf } from '../../testing/advice';
import { corpusTools } from '../../testing/corpus';
import { diffTools } from '../diff/diff';
import { groupBy } from '../group-by';
import { subjectOf } from '../lint/target';
import { SAVINGS } from './savings';

test('on real catalogues, each stated size is the drop, and a saving without a review changes no meaning', () => {
  const taken = new Set();
  for (const [catalogue, tools] of groupBy(corpusTools(), (each) => each.catalogue)) {
    const workspace = workspaceOf(tools.map(({ tool }) => tool));
    for (const action of actionsIn(workspace).filter(({ size }) => size.endsWith('tokens a request'))) {
      const after = taking(action, workspace);
      expect(action.size, `${catalogue} ${action.id}`).toBe(after.size);
      taken.add(action.id);
      if (action.needsReview) continue;
      const changes = diffTools(workspace.tools.map(subjectOf), after.tools.map(subjectOf), true).flatMap(
        (diff) => diff.changes,
      );
      expect(
        changes.filter(({ kind }) => kind !== 'wording'),
        `${catalogue} ${action.id}`,
      ).toEqual([]);
    }
  }
  expect([...taken]).toEqual(expect.arrayContaining([...SAVINGS.map(({ id }) => id), 'defer', 'deprecated-tool']));
});
