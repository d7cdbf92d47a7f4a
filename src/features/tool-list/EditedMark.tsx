import type { ReactNode } from 'react';
import { isLinked, unsavedChanges } from '../../core/sync/edited';
import type { ProjectLink } from '../../core/workspace/project-link';
import type { ToolEntry } from '../../core/workspace/workspace';

interface EditedMarkProps {
  tool: ToolEntry;
  link: ProjectLink;
  className?: string;
}

/** Marks a tool whose edits are not in the project's files yet. */
export function EditedMark({ tool, link, className }: EditedMarkProps): ReactNode {
  const isEdited = isLinked(tool, link) && unsavedChanges(tool).length > 0;
  return isEdited && <span role="img" aria-label="(unsaved)" className={className} />;
}
