import { createContext, use } from 'react';
import { useStore } from 'zustand';
import type { Problem } from '../core/lint/report';
import type { ToolEntry } from '../core/workspace/workspace';
import type { Actions, App } from './app';
import type { Part } from './parts';
import type { AppState } from './state';

export const AppContext = createContext<App | undefined>(undefined);

export function useApp(): App {
  const app = use(AppContext);
  if (!app) throw new Error('There is no AppContext above this component.');
  return app;
}

/** Renders again only when the selected value changes, so select as little as will do. */
export function useAppState<Value>(selector: (state: AppState) => Value): Value {
  return useStore(useApp().store, selector);
}

export function useActions(): Actions {
  return useApp().actions;
}

export function usePart<Value>(part: Part<Value>): Value {
  const app = useApp();
  return useAppState(() => app.part(part));
}

export function useTool(id: string | undefined): ToolEntry | undefined {
  return useAppState(({ workspace }) => workspace.tools.find((tool) => tool.id === id));
}

export function useIsDryRun(): boolean {
  return useAppState(({ connection }) => connection.kind === 'dry-run');
}

const NO_PROBLEMS: readonly Problem[] = [];

export function useProblems(toolId: string): readonly Problem[] {
  return useAppState(({ report }) => report?.byTool.get(toolId) ?? NO_PROBLEMS);
}
