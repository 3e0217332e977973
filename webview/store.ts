// The page's link to the editor: the finding, which the extension owns, and the view, which the editor keeps.
import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { Opening } from '../src/core/inspection.js';
import type { Draft, PanelAction, PanelState, PanelUpdate, Request } from '../src/protocol/panel.js';

const editor = acquireVsCodeApi<Record<string, unknown>>();
const post = (action: PanelAction) => editor.postMessage(action);

export interface Store {
  state: PanelState;
  /** Whether queries leave the editor, so that none may be spent unasked. */
  isPaid: boolean;
  send: (request: Request) => void;
  /** Shows a draft at once, and has it scored unless it is to `wait`. */
  revise: (draft: Draft, wait?: boolean) => void;
}

export const StoreContext = createContext<Store | undefined>(undefined);
export const useStore = () => useContext(StoreContext)!;

/** For the parts of the page that are drawn only once the finding has been taken apart. */
export const useOpening = (): Opening => useStore().state.opening!.data!;

export function useConnection(): Store | undefined {
  const [state, setState] = useState<PanelState>();
  const merge = (update: PanelUpdate) =>
    setState((old) => (update.id ? (update as PanelState) : old && { ...old, ...update }));
  useEffect(() => {
    window.addEventListener('message', ({ data }: MessageEvent<PanelUpdate>) => merge(data));
    post({ type: 'ready' });
  }, []);
  if (!state) return undefined;

  const send = (request: Request) => post({ ...request, id: state.id });
  return {
    state,
    isPaid: state.report.device === 'external',
    send,
    revise(draft, wait) {
      merge({ draft });
      if (!wait) send({ type: 'revise', draft });
    },
  };
}

export const kept = (key: string): unknown => editor.getState()?.[key];
export const keep = (key: string, value: unknown) => editor.setState({ ...editor.getState(), [key]: value });

/** State that outlives the page, which is thrown away whenever it is hidden. */
export function useKept<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => (kept(key) ?? initial) as Value);
  return [
    value,
    (next) => {
      keep(key, next);
      setValue(next);
    },
  ];
}
