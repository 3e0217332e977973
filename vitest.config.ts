import { defineConfig } from 'vitest/config';

/** Apart, because they need the package registries or the model hub, and take minutes. */
const ONLINE = ['test/install.test.ts', 'test/registries.test.ts', 'test/**/*.online.test.ts'];

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'offline',
          include: ['test/**/*.test.ts'],
          exclude: ONLINE,
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
      {
        test: {
          name: 'online',
          include: ONLINE,
          // Packing rebuilds dist/, from which the other file runs.
          fileParallelism: false,
          testTimeout: 600_000,
        },
      },
    ],
  },
});
