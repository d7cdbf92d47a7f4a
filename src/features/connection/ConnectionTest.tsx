import { type ReactNode, useState } from 'react';
import { type Failure, failureOf } from '../../core/run/failure';
import type { Connection } from '../../core/run/transport';
import { plural } from '../../core/words';
import { useApp } from '../../store/hooks';
import { fetchModels } from '../../store/models';
import { LinkButton } from '../../ui/Button';
import { Notice, Spinner } from '../../ui/notices';
import { FailureView } from '../../widgets/transcript/FailureView';

type Test =
  { status: 'untested' | 'testing' } | { status: 'passed'; models: number } | { status: 'failed'; failure: Failure };

/** Lists the endpoint's models, which needs a good key and costs nothing. */
export function ConnectionTest({
  connection,
  disabledBecause,
}: {
  connection: Connection;
  disabledBecause?: string;
}): ReactNode {
  const app = useApp();
  const [test, setTest] = useState<Test>({ status: 'untested' });

  function start(): void {
    setTest({ status: 'testing' });
    fetchModels(app, connection).then(
      (models) => setTest({ status: 'passed', models: models.length }),
      (error: unknown) => setTest({ status: 'failed', failure: failureOf(error) }),
    );
  }

  return (
    <>
      <div>
        <LinkButton disabledBecause={disabledBecause} onClick={start}>
          Test the connection
        </LinkButton>
      </div>
      {test.status === 'testing' && <Spinner>Asking for the list of models…</Spinner>}
      {test.status === 'passed' && (
        <Notice tone="ok" role="status">
          The endpoint answered, and lists {plural(test.models, 'model')}.
        </Notice>
      )}
      {test.status === 'failed' && <FailureView failure={test.failure} />}
    </>
  );
}
