import { AnabranchError } from '@anabranch/core'

const KEEP_TO_YOUR_TASK =
  'You are a fork of the conversation above, with your own copy of the files. Do only the one task that follows, ' +
  'then report. Leave the rest of the plan alone: the parent and other forks take care of it.'

interface TaskParts {
  prompt: string
  params: unknown
  artifacts: readonly string[]
  schema: object | undefined
  delegated: boolean | undefined
}

export const wordTask = ({ prompt, params, artifacts, schema, delegated }: TaskParts) =>
  [
    delegated && KEEP_TO_YOUR_TASK,
    prompt,
    params && `<params>\n${JSON.stringify(params, null, 2)}\n</params>`,
    artifacts.length > 0 && `These files must exist when you finish: ${artifacts.join(', ')}`,
    schema &&
      `End by calling finish, with an \`output\` that fits this JSON Schema: ${JSON.stringify(schema)}`,
  ]
    .filter((text) => typeof text === 'string')
    .join('\n\n')

export const missingArtifacts = (paths: readonly string[]) =>
  new AnabranchError('missing-artifact', `A declared artifact is missing: ${paths.join(', ')}.`, {
    hint: 'Write it and call finish, or call finish with the verdict "failed" and say why.',
  })
