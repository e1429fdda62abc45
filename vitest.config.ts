import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{apps,packages}/*/src/**/*.test.{ts,tsx}'],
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
