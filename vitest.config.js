import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.{ts,tsx}', 'test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    // Many tests start real programs. These catch a hang; speed belongs in bench/.
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
