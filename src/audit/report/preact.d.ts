// Preact's own types would declare the browser's globals throughout the engine.

export interface Markup {
  readonly type: string;
}
export type Children = Markup | string | readonly Children[];
type Attributes = Record<string, string | number | boolean>;

export function h(tag: string, attributes: Attributes | null, ...children: Children[]): Markup;
export function render(markup: Markup): string;
