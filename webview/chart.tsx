import { plot, type PlotOptions } from '@observablehq/plot';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** An element's width in pixels, which is 0 until it has been laid out. */
export function useWidth(element: RefObject<Element | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setWidth(element.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(measure);
    observer.observe(element.current!);
    measure();
    return () => observer.disconnect();
  }, []);
  return width;
}

interface Props {
  options: (width: number) => PlotOptions;
  /** It is drawn again when one of these changes. */
  from: unknown[];
}

/** An Observable Plot as wide as its place. */
export function Chart({ options, from }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const width = useWidth(holder);
  useLayoutEffect(() => {
    if (!width) return;
    const svg = plot({ width, ...options(width) });
    // The content security policy allows no inline style sheet, so style.css stands in for this one.
    svg.querySelector('style')!.remove();
    svg.setAttribute('font-size', '11');
    svg.removeAttribute('font-family');
    holder.current!.replaceChildren(svg);
  }, [width, ...from]);
  return <div class="chart" ref={holder} />;
}
