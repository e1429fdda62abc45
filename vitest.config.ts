import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

/** It gives up root for its whole process. */
const UNPRIVILEGED = '**/src/suite/unprivileged.test.ts'

/** They run the real Claude Code and Codex, which `npm run test:agents` installs. */
const AGENTS = '{apps,packages}/*/src/**/*.agents.test.ts'

export default defineConfig({
  test: {
    projects: [
      // Loading the engine again for each file would take longer than most of its tests.
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{apps,packages}/*/src/**/*.test.{ts,tsx}'],
          exclude: [UNPRIVILEGED, AGENTS],
          isolate: false,
        },
      },
      { extends: true, test: { name: 'unprivileged', include: [UNPRIVILEGED] } },
      { extends: true, test: { name: 'agents', include: [AGENTS], isolate: false } },
    ],
    experimental: { fsModuleCache: true },
    unstubEnvs: true,
    unstubGlobals: true,
    // Many tests wait on processes and disks, so they keep more workers busy than there are cores.
    maxWorkers: availableParallelism() + 1,
    // Tests start real servers and processes; the limit only catches a hang.
    testTimeout: 180_000,
    hookTimeout: 60_000,
    // No test may reach a real provider or the user's own data.
    env: {
      ANTHROPIC_API_KEY: '',
      ANTHROPIC_AUTH_TOKEN: '',
      ANTHROPIC_BASE_URL: '',
      OPENAI_API_KEY: '',
      OPENAI_BASE_URL: '',
    },
  },
})
