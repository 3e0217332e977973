import { toPng } from 'html-to-image';

/** The page as it stands, without its buttons, as a PNG in base 64. */
export async function pictureOf(page: HTMLElement): Promise<string> {
  const style = getComputedStyle(page);
  // Charts name their colours by variables, which are not among the computed properties.
  const colours = [...document.documentElement.style].filter((name) =>
    /^--vscode-(charts|terminal-ansi)/.test(name),
  );
  // Only attributes are copied.
  for (const input of page.querySelectorAll('input')) input.defaultChecked = input.checked;

  const focused = document.activeElement as HTMLElement;
  page.classList.add('pictured');
  try {
    const url = await toPng(page, {
      pixelRatio: 2,
      skipFonts: true,
      backgroundColor: style.getPropertyValue('--vscode-editor-background'),
      style: { margin: '0' },
      includeStyleProperties: [...style, ...colours, '--plot-background'],
      filter: (node) => !(node instanceof Element && node.matches('.control')),
    });
    return url.slice(url.indexOf(',') + 1);
  } finally {
    page.classList.remove('pictured');
    focused.focus();
  }
}
