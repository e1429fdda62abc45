import { stripVTControlCharacters } from 'node:util'
import type { CommandOutcome } from '@anabranch/workspace'
import * as z from 'zod'
import { keepOutput } from './kept-output.ts'
import { startService } from './services.ts'
import { defineTool, type ToolCall } from './tool.ts'

const DEFAULT_SECONDS = 120
const MAX_SECONDS = 3600

/** Null for a command that succeeded. */
function failureOf(
  { ending, exitCode }: CommandOutcome,
  seconds: number,
): { badge: string; text: string } | null {
  if (ending === 'stopped') return { badge: 'stopped', text: 'stopped before it finished' }
  if (ending === 'timed-out') {
    const text = `timed out after ${seconds} s. Give a longer timeout, or put what never exits in the background`
    return { badge: 'timed out', text }
  }
  return exitCode === 0 ? null : { badge: `exit ${exitCode}`, text: `exit ${exitCode}` }
}

export const bashTool = defineTool({
  name: 'bash',
  description:
    "Run a shell command in the project's folder. Each call starts a new shell, with no terminal and no input. " +
    'Whatever it leaves running is ended. For a server, database or watcher use `background`, and $PORT if that is set. ' +
    '$TMPDIR lasts between calls, and file tools reach it. ' +
    'Of a long output you get both ends, and a path to the whole.',
  input: z.object({
    command: z.string().min(1),
    timeout: z
      .number()
      .positive()
      .optional()
      .describe(`In seconds: ${DEFAULT_SECONDS} by default, ${MAX_SECONDS} at most.`),
    background: z
      .boolean()
      .optional()
      .describe(
        'Keep it running as a service. It must stay in the foreground, without `&`. Forks run the same command again on their own files, so do one-time setup in an earlier call.',
      ),
    name: z.string().optional().describe('With background: a short name for the service.'),
    ready: z
      .string()
      .min(1)
      .optional()
      .describe('With background: text that it prints once it is ready, to wait for.'),
  }),
  unrepeatable: true,
  title: (input) => input.command,
  command: (input) => input.command,
  async run(call: ToolCall<'exec' | 'objects' | 'checkout' | 'record'>, input) {
    if (input.background) return startService(call, input)
    const { branch, files, signal } = call
    const { command, timeout = DEFAULT_SECONDS } = input
    const seconds = Math.min(timeout, MAX_SECONDS)
    const outcome = await branch.exec(files, { command, timeoutMs: seconds * 1000, signal })
    const { output, shown } = keepOutput(branch.objects, outcome.output)
    const failure = failureOf(outcome, seconds)
    const remarks = [
      ...(failure ? [failure.text] : []),
      ...outcome.hints,
      ...outcome.notices.map(({ message }) => message),
    ]
    const notices = [
      ...outcome.notices,
      ...outcome.hints.map((message) => ({ code: 'command-hint', message })),
    ]
    return {
      content: [stripVTControlCharacters(shown), ...remarks.map((remark) => `[${remark}]`)]
        .filter((part) => part !== '')
        .join('\n'),
      failed: failure !== null,
      files: outcome.files,
      detail: {
        badge: failure?.badge,
        durationMs: outcome.durationMs,
        output,
        notices: notices.length > 0 ? notices : undefined,
      },
    }
  },
})
