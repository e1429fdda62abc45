import { AnabranchError, counted } from '@anabranch/core'
import * as z from 'zod'
import { readableBy } from '../agents/children.ts'
import { scopeOf } from '../branches/state.ts'
import { defineTool, type ToolCall } from './tool.ts'

const MAX_LINES = 2000
const path = z.string().min(1).describe('Relative to the project, or absolute under it.')
const branch = z
  .string()
  .optional()
  .describe('The number of a finished child of yours, to read its files instead of your own.')

function viewOf(call: ToolCall, child?: string) {
  const source = child === undefined ? call : readableBy(call, child)
  return call.engine.workspace.view(scopeOf(call.engine, source.branch), source.files)
}

const readFile = defineTool({
  name: 'read_file',
  description: 'Read a file.',
  input: z.object({ path, offset: z.int().min(1).optional(), limit: z.int().min(1).optional(), branch }),
  readOnly: true,
  title: (input) => `Read ${input.path}`,
  async run(call, { offset = 1, limit = MAX_LINES, ...input }) {
    const file = await viewOf(call, input.branch).read(input.path)
    const lines = Buffer.from(file.bytes).toString().split('\n')
    return {
      content: lines.slice(offset - 1, offset - 1 + limit).join('\n'),
      reads: input.branch ? [] : [file.path],
    }
  },
})

const writeFile = defineTool({
  name: 'write_file',
  description: 'Create a file or replace it.',
  input: z.object({ path, content: z.string() }),
  title: (input) => `Write ${input.path}`,
  async run(call, input) {
    const written = await viewOf(call).write(input.path, Buffer.from(input.content))
    return { content: `Wrote ${written.path}.`, files: written.files }
  },
})

const editFile = defineTool({
  name: 'edit_file',
  description: 'Replace exact text in a file.',
  input: z.object({
    path,
    old_string: z.string().min(1),
    new_string: z.string(),
    replace_all: z.boolean().optional(),
  }),
  title: (input) => `Edit ${input.path}`,
  async run(call, input) {
    const view = viewOf(call)
    const file = await view.read(input.path)
    const pieces = Buffer.from(file.bytes).toString().split(input.old_string)
    if (pieces.length === 1 || (pieces.length > 2 && !input.replace_all)) {
      throw new AnabranchError(
        'edit-mismatch',
        `old_string occurs ${counted(pieces.length - 1, 'time')} in ${file.path}.`,
        {
          hint: 'Read the file, and give text that occurs exactly once.',
        },
      )
    }
    const written = await view.write(input.path, Buffer.from(pieces.join(input.new_string)))
    return { content: `Edited ${written.path}.`, files: written.files, reads: [file.path] }
  },
})

const search = z.object({ pattern: z.string().min(1), path: path.optional(), branch })

const glob = defineTool({
  name: 'glob',
  description: 'List the files that match a glob pattern.',
  input: search,
  readOnly: true,
  title: (input) => `glob ${input.pattern}`,
  async run(call, input) {
    const paths = await viewOf(call, input.branch).glob(input.pattern, input.path)
    return {
      content: paths.join('\n') || 'No files match.',
      detail: { badge: counted(paths.length, 'file') },
    }
  },
})

const grep = defineTool({
  name: 'grep',
  description: 'Search file contents with a JavaScript regular expression.',
  input: search,
  readOnly: true,
  title: (input) => `grep ${input.pattern}`,
  async run(call, input) {
    const { matches } = await viewOf(call, input.branch).grep(input.pattern, input.path, call.signal)
    const lines = matches.map((match) => `${match.path}:${match.line}: ${match.text}`)
    return { content: lines.join('\n') || 'No matches.', detail: { badge: counted(matches.length, 'hit') } }
  },
})

export const fileTools = [readFile, writeFile, editFile, glob, grep]
