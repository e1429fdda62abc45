import type { SetupFile } from './schemas/settings.ts'

/** What a file of a project's set-up is, and when the agent gets it. */
export function describeSetupFile({ kind, name, globs, userOnly }: SetupFile): string {
  if (kind === 'instructions') return 'in the system text'
  if (kind === 'rule') return `loaded for ${globs?.join(', ')}`
  return `${kind} /${name}, loaded ${userOnly ? 'when you name it' : 'on demand'}`
}
