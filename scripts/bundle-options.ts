import type { BuildOptions } from 'esbuild';

/** How Misnomer's engine is bundled for Node.js. */
export const NODE_BUNDLE = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
  format: 'esm',
  // Chunks load on first use, so `--help` and `sites` never pay for the runtime.
  splitting: true,
  // BullMQ names clients for other databases, and loads one only if it is asked to use it.
  external: ['*.node', 'pg', '@valkey/valkey-glide'],
  // Bundled CommonJS libraries expect a `require`.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
} satisfies BuildOptions;
