type Tag = keyof HTMLElementTagNameMap;

/** Builds `element('p.note.muted', 'text')`. Strings become text nodes, so they can never be markup. */
export function element<T extends Tag>(
  selector: T | `${T}.${string}`,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[T] {
  const [tag, ...classes] = selector.split('.');
  const node = document.createElement(tag as T);
  node.classList.add(...classes);
  node.append(...children);
  return node;
}
