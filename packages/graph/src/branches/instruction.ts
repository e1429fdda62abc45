import {
  AnabranchError,
  type BranchOptions,
  formatBytes,
  headline,
  type ImageBlock,
  type Instruction,
  type Origin,
  type PastedImage,
  type RunId,
} from '@anabranch/core'
import { checkProjectPath } from '@anabranch/workspace'
import type { Kernel } from '../kernel/kernel.ts'
import { textBlock } from '../record/drafts.ts'
import { inspectImage, storedImage } from '../record/images.ts'
import { LIMITS } from '../record/limits.ts'
import type { Records } from '../record/records.ts'
import { runOf } from '../record/resolve.ts'
import { compileSchema } from './output-schema.ts'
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

  const images = (task.images ?? []).map((image) => storeImage(kernel, image))
  if (texts.length === 1 && images.length === 0) return { origin, text: prompt }
  return { origin, text: prompt, blocks: [...images, textBlock(text)] }
}

/** A screenshot is often larger than a tool may show, and a request with few images takes this much. */
const PASTED = { side: 8000, bytes: LIMITS.imageBytes }

/** A browser tells the type by the file's name, so it is read from the bytes instead. */
function storeImage(records: Records, { base64 }: PastedImage): ImageBlock {
  const bytes = Buffer.from(base64, 'base64')
  const image = inspectImage(bytes, 'An image', PASTED)
  if (image) return storedImage(records.store.objects, bytes, image.type)
  throw new AnabranchError('invalid-image', 'An image is not PNG, JPEG, GIF or WebP.', {
    hint: 'Save it again as one of those.',
  })
}

/** A branch's label, where none was given. */
export const labelFor = (instruction: Instruction | null) =>
  (instruction && headline(instruction.text, 40)) || 'go on'
