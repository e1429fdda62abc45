import { compileSchema, pastedImage, textBlock } from '@anabranch/conversation'
import {
  AnabranchError,
  type BranchOptions,
  formatBytes,
  headline,
  type Instruction,
  type Origin,
  type PastedImage,
  type RunId,
} from '@anabranch/core'
import { checkProjectPath } from '@anabranch/workspace'
import type { Kernel } from '../kernel/kernel.ts'
import { LIMITS } from '../record/limits.ts'
import { runOf } from '../record/resolve.ts'
import { resolveParams } from './params.ts'

export interface Task {
  origin: Origin
  prompt: string
  images?: readonly PastedImage[]
  params?: Record<string, unknown>
  /** Its artifacts and schema are named in the prompt, since the system text and tools must not differ between forks. */
  options?: BranchOptions
  /** A program made this fork, which would otherwise take up its parent's plan. */
  delegated?: boolean
}

const KEEP_TO_YOUR_TASK =
  'You are a fork of the conversation above, with your own copy of the files. Do only the one task that follows, ' +
  'then report. Leave the rest of the plan alone: the parent and other forks take care of it.'

/** Checks a task and words it. Only its images are stored. */
export async function composeInstruction(
  kernel: Kernel,
  run: RunId | null,
  task: Task,
  project = run && runOf(kernel, run).project,
): Promise<Instruction> {
  const { origin, prompt, params, options: { artifacts = [], schema } = {} } = task
  if (!/\S/.test(prompt))
    throw new AnabranchError('empty-prompt', 'The prompt is empty.', {
      hint: 'Say what the agent should do.',
    })
  for (const path of artifacts) checkProjectPath(kernel.store.objects, project, path)
  if (schema) await compileSchema(schema)

  const texts = [
    task.delegated && KEEP_TO_YOUR_TASK,
    prompt,
    params && `<params>\n${JSON.stringify(await resolveParams(kernel, run, params), null, 2)}\n</params>`,
    artifacts.length > 0 && `These files must exist when you finish: ${artifacts.join(', ')}`,
    schema &&
      `End by calling finish, with an \`output\` that fits this JSON Schema: ${JSON.stringify(schema)}`,
  ].filter((text) => typeof text === 'string')
  const text = texts.join('\n\n')
  if (Buffer.byteLength(text) > LIMITS.promptBytes) {
    throw new AnabranchError(
      'prompt-too-large',
      `The prompt is larger than ${formatBytes(LIMITS.promptBytes)}.`,
      {
        hint: 'Make it smaller, or put it in a file of the project for the agent to read.',
        kind: 'too-large',
      },
    )
  }

  const images = (task.images ?? []).map((image) => pastedImage(kernel.store.objects, image))
  if (texts.length === 1 && images.length === 0) return { origin, text: prompt }
  return { origin, text: prompt, blocks: [...images, textBlock(text)] }
}

/** A branch's label, where none was given. */
export const labelFor = (instruction: Instruction | null) =>
  (instruction && headline(instruction.text, 40)) || 'go on'
