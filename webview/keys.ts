const ARROWS: Record<string, readonly [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The direction of an arrow key, which then does not scroll the page. The editor's own shortcuts pass. */
export function arrowOf(event: KeyboardEvent): readonly [across: number, down: number] | undefined {
  const arrow = event.altKey || event.ctrlKey || event.metaKey ? undefined : ARROWS[event.key];
  if (arrow) event.preventDefault();
  return arrow;
}

/** Moves the focus by arrow keys among an element's stops, which lie in rows of `columns`. Tab passes them as one. */
export function roving(columns = 1) {
  return (event: KeyboardEvent) => {
    const arrow = arrowOf(event);
    if (!arrow) return;
    const stops = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('[tabindex]')];
    stops[stops.indexOf(event.target as HTMLElement) + arrow[0] + arrow[1] * columns]?.focus();
  };
}
