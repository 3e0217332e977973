// What the extension and its webview say to each other.
import type { AttackResult, Landscape } from '../core/results.js';

export interface Report extends Omit<AttackResult, 'source'> {
  file: string;
}

/** How the document compares with the text that was attacked. */
export type DocumentState = 'original' | 'applied' | 'changed';

export interface LandscapeState {
  status: 'running' | 'done' | 'stopped' | 'failed';
  /** The latest grid, once there is one. */
  grid?: Landscape;
  failure?: string;
}

export interface PanelState {
  report: Report;
  document: DocumentState;
  landscape: LandscapeState;
}

/** Extension to webview: the parts of the state that changed. */
export type PanelUpdate = Partial<PanelState>;

/** Webview to extension. A page that has just loaded says `ready`, and is sent the whole state. */
export type PanelAction = 'ready' | 'apply' | 'stop';
