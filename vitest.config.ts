import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.js"],
    setupFiles: ["tests/support/check-replies.js"],
    // The browser tests often wait, so even two cores have room for two.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 15_000 } },
    // The package is tested as Node loads it, not as Vite would transform it.
    server: { deps: { external: [/\/dist\//] } },
  },
});
