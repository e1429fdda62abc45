import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { type ExternalAgent, isCallerError } from '@anabranch/core'
import type { BranchHandle } from '@anabranch/graph'

/** The settings files that can name programs to start, each with an empty form that names none. */
const SETTINGS: Record<ExternalAgent, Record<string, string>> = {
  'claude-code': {
    '.claude/settings.json': '{}',
    '.claude/settings.local.json': '{}',
    '.mcp.json': '{"mcpServers":{}}',
  },
  codex: { '.codex/config.toml': '', '.codex/hooks.json': '{}' },
}

/**
 * Hooks and MCP servers run beside the login, so a model must not be able to add one. Gives the user's own text of
 * each such file that the branch has otherwise, by its path in the project.
 */
export async function ownSettings(branch: BranchHandle, agent: ExternalAgent): Promise<[string, string][]> {
  const { project } = branch.run()
  const view = branch.view(branch.head().record)
  const differing: [string, string][] = []
  for (const [path, empty] of Object.entries(SETTINGS[agent])) {
    const given = await view.read(path).then(
      ({ bytes }) => Buffer.from(bytes).toString(),
      (error: unknown) => {
        if (!isCallerError(error)) throw error
        return error.kind === 'not-found' ? undefined : null
      },
    )
    if (given === undefined) continue
    const own = project === null ? empty : await readFile(join(project, path), 'utf8').catch(() => empty)
    if (given !== own) differing.push([path, own])
  }
  return differing
}
