// Builds for `npm pack` and for an install from git. pnpm also runs this after each install, where it has nothing to do.
import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'

const { ANABRANCH_SETTING_UP, npm_config_user_agent: agent = '', npm_command: command = '' } = process.env

if (!ANABRANCH_SETTING_UP && (!agent.startsWith('pnpm/') || ['pack', 'publish'].includes(command))) {
  for (const script of ['setup.js', 'build.js']) {
    // Standard output belongs to npm, and CI lets pnpm replace the node_modules that npm made.
    const options = { stdio: ['ignore', 2, 2], env: { ...process.env, CI: 'true' } }
    execFileSync(process.execPath, [fileURLToPath(new URL(script, import.meta.url))], options)
  }
}
