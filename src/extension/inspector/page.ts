/** An empty shell: everything that comes from the user's code arrives by message, and is inserted as text. */
export function page(cspSource: string, asset: (name: string) => string): string {
  // The toolkit reads this from the `csp-nonce` tag, for a style element that it uses to test the browser.
  const nonce = crypto.randomUUID();
  // Only the picture export loads images, and it makes them itself.
  const policy = `default-src 'none'; img-src data:; style-src ${cspSource} 'nonce-${nonce}'; script-src 'nonce-${nonce}'`;
  return `<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta property="csp-nonce" content="${nonce}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="stylesheet" href="${asset('webview.css')}" />
        <title>Misnomer</title>
      </head>
      <body><script nonce="${nonce}" src="${asset('webview.js')}"></script></body>
    </html>`;
}
