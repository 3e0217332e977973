import { defineConfig } from 'vitest/config';

const INSTALL = 'test/install.test.ts';

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'quick',
          include: ['test/**/*.test.ts'],
          exclude: [INSTALL],
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
      // Apart, because it needs the registry and takes minutes.
      { test: { name: 'install', include: [INSTALL], testTimeout: 600_000 } },
    ],
  },
});
