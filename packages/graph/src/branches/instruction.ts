import { compileSchema, pastedImage, textBlock, wordTask } from '@anabranch/conversation'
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

/** Checks a task and has it worded. Only its images are stored. */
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

  const resolved = params && (await resolveParams(kernel, run, params))
  const text = wordTask({ prompt, artifacts, schema, params: resolved, delegated: task.delegated })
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
  if (text === prompt && images.length === 0) return { origin, text: prompt }
  return { origin, text: prompt, blocks: [...images, textBlock(text)] }
}

/** A branch's label, where none was given. */
export const labelFor = (instruction: Instruction | null) =>
  (instruction && headline(instruction.text, 40)) || 'go on'
