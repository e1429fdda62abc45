import * as z from 'zod'
import { environmentOf, optionsOf, scopeOf } from '../branches/state.ts'
import { defineTool } from './tool.ts'

export const bashTool = defineTool({
  name: 'bash',
  description: "Run a shell command in the project's folder. Each call starts a new shell.",
  input: z.object({
    command: z.string().min(1),
    timeout: z.number().positive().optional().describe('In seconds; 120 by default.'),
  }),
  unrepeatable: true,
  title: (input) => input.command,
  command: (input) => input.command,
  async run({ engine, branch, files, signal }, { command, timeout = 120 }) {
    const outcome = await engine.workspace.run(scopeOf(engine, branch), files, {
      command,
      timeoutMs: timeout * 1000,
      network: optionsOf(engine, branch).network,
      variables: environmentOf(engine, branch).shell,
      signal,
      onOutput: (text) => engine.live.append(branch, text),
    })
    const failed = outcome.ending !== 'exited' || outcome.exitCode !== 0
    const ending = outcome.ending === 'exited' ? `exit ${outcome.exitCode}` : outcome.ending
    return {
      content: [outcome.output.slice(-50_000), ...(failed ? [`[${ending}]`] : []), ...outcome.hints].join(
        '\n',
      ),
      failed,
      files: outcome.files,
      detail: {
        badge: failed ? ending : undefined,
        durationMs: outcome.durationMs,
        output: engine.store.objects.write(Buffer.from(outcome.output)),
        notices: outcome.notices.length > 0 ? [...outcome.notices] : undefined,
      },
    }
  },
})
