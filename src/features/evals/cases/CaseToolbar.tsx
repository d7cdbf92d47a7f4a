import { Download, Ellipsis, Plus, Sparkles, Trash2, Upload, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { readCases } from '../../../core/evals/case-file';
import { casesAsJson, casesAsYaml } from '../../../core/evals/write-cases';
import { textOfFile } from '../../../core/formats/text/decode';
import { messageOf, plural } from '../../../core/words';
import { useCaseActions, useOfferedTools } from '../../../store/evals/cases';
import { importCases } from '../../../store/evals/import-cases';
import { useScreen, useSetScreen } from '../../../store/evals/screen';
import { useApp, useAppState } from '../../../store/hooks';
import { Button, LinkButton } from '../../../ui/Button';
import { FilterInput } from '../../../ui/controls';
import { download } from '../../../ui/download';
import { FileButton } from '../../../ui/FileButton';
import { Menu, MenuItem, MenuSeparator } from '../../../ui/Menu';
import { Notice } from '../../../ui/notices';
import styles from './cases.module.css';
import type { CaseRow } from './rows';
import { useAddCase } from './use-add-case';

interface CaseToolbarProps {
  shown: readonly CaseRow[];
  faults: ReadonlyMap<string, string>;
}

export function CaseToolbar({ shown, faults }: CaseToolbarProps): ReactNode {
  const app = useApp();
  const { openDialog } = app.actions;
  const { deleteCases } = useCaseActions();
  const addCase = useAddCase();
  const cases = useAppState(({ workspace }) => workspace.cases);
  const filter = useScreen((screen) => screen.filter);
  const search = useScreen((screen) => screen.search);
  const tools = useOfferedTools();
  const ticked = useScreen((screen) => screen.selected);
  const setScreen = useSetScreen();
  const [importFault, setImportFault] = useState<string>();

  // A ticked case that the filter hides is out of sight, so it is left alone.
  const selected = new Set(
    shown.flatMap(({ evalCase: { id }, since }) => (ticked.has(id) && since !== 'deleted' ? id : [])),
  );
  const faulty = cases.filter(({ id, prompt, history }) => faults.has(id) && (prompt.trim() || history));
  const nothingToExport = cases.length === 0 && 'There are no cases yet.';

  function deleteSelected(): void {
    deleteCases(selected);
    const left = new Set([...ticked].filter((id) => !selected.has(id)));
    setScreen({ selected: left, scope: left.size > 0 ? 'selected' : 'all', filter: undefined, openCaseId: undefined });
  }

  async function importFile(file: File): Promise<void> {
    try {
      importCases(app, await readCases(await textOfFile(file), file.name, tools));
      setImportFault(undefined);
    } catch (error) {
      setImportFault(`Nothing was imported from ${file.name}. ${messageOf(error)}`);
    }
  }

  return (
    <div className={styles.toolbar}>
      <Button repeatable icon={Plus} onClick={() => addCase()}>
        Add case
      </Button>
      <Button icon={Sparkles} onClick={() => openDialog({ kind: 'suggest-cases' })}>
        Suggest cases
      </Button>
      <FileButton icon={Upload} picker={{ 'aria-label': 'File of cases' }} onFiles={([file]) => void importFile(file)}>
        Import cases
      </FileButton>
      <Menu variant="quiet" icon={Ellipsis} aria-label="Actions for the cases">
        <MenuItem
          icon={Download}
          disabledBecause={nothingToExport}
          onSelect={() => download('cases.yaml', casesAsYaml(cases))}
        >
          Export cases as YAML
        </MenuItem>
        <MenuItem
          icon={Download}
          disabledBecause={nothingToExport}
          onSelect={() => download('cases.json', casesAsJson(cases))}
        >
          Export cases as JSON
        </MenuItem>
        <MenuSeparator />
        <MenuItem
          icon={Trash2}
          disabledBecause={selected.size === 0 && 'Tick some of the cases shown first.'}
          onSelect={deleteSelected}
        >
          Delete the selected cases
        </MenuItem>
      </Menu>
      <FilterInput
        label="Filter cases"
        className={styles.search}
        value={search}
        onValue={(text) => setScreen({ search: text })}
      />
      {filter && (
        <Notice tone="accent" className={styles.wide}>
          Showing {plural(filter.caseIds.size, 'case')}: {filter.label}.{' '}
          <LinkButton onClick={() => setScreen({ filter: undefined })}>Show all</LinkButton>
        </Notice>
      )}
      {!filter && faulty.length > 0 && (
        <Notice tone="warning" className={styles.wide}>
          {plural(faulty.length, 'case does', 'cases do')} not fit the tools as they are.{' '}
          <LinkButton
            onClick={() =>
              setScreen({
                filter: { label: 'to check', caseIds: new Set(faulty.map(({ id }) => id)) },
                openCaseId: faulty[0]?.id,
              })
            }
          >
            Show why
          </LinkButton>
        </Notice>
      )}
      {importFault && (
        <Notice tone="error" className={styles.wide}>
          {importFault}{' '}
          <LinkButton icon={X} onClick={() => setImportFault(undefined)}>
            Dismiss
          </LinkButton>
        </Notice>
      )}
    </div>
  );
}
