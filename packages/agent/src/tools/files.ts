import { isUtf8 } from 'node:buffer'
import { inspectImage, storedImage, textBlock } from '@anabranch/conversation'
import { AnabranchError, counted, formatBytes } from '@anabranch/core'
import { decodeText, encodingOfText } from '@anabranch/trees'
import * as z from 'zod'
import { finishedChild } from './children.ts'
import { fitting, MAX_LINES, pageOf } from './excerpts.ts'
import { filesOfOutput, isOutputPath } from './kept-output.ts'
import { replaceInFile } from './replace.ts'
import { defineTool, type ToolCall } from './tool.ts'

const MAX_PATHS = 1000

const path = z
  .string()
  .min(1)
  .describe('Relative to the project, or absolute under it or your temporary or home folder.')
const branch = z
  .string()
  .optional()
  .describe('The number of a finished child of yours, to read its files instead of your own.')

type FileCall = ToolCall<'view' | 'objects' | 'history' | 'head' | 'children'>

function viewOf({ branch, files }: FileCall, input: { branch?: string; path?: string } = {}) {
  const child = input.branch === undefined ? undefined : finishedChild(branch, input.branch)
  const head = () => (child ? branch.history.at(child.head) : branch.head())
  if (input.path && isOutputPath(input.path))
    return branch.view(filesOfOutput(branch.objects, head(), input.path))
  return branch.view(child ? head().record : files, child?.id)
}

function textOfFile(name: string, bytes: Buffer): { text: string; note: string } {
  const text = isOutputPath(name) ? bytes.toString() : decodeText(bytes)
  if (text === null) {
    const what = /\.(png|jpe?g|gif|webp)$/i.test(name) ? 'a damaged image' : 'a binary file'
    throw new AnabranchError('binary-file', `${name} is ${what} of ${formatBytes(bytes.length)}.`, {
      hint: 'Look into it with a shell command.',
    })
  }
  if (encodingOfText(bytes) !== 'utf-8')
    return { text, note: '\n[The file is UTF-16, so edit it with bash.]' }
  const note = isUtf8(bytes)
    ? ''
    : '\n[The file is not UTF-8. Bytes shown as \uFFFD cannot be part of an old_string.]'
  return { text, note }
}

const readFile = defineTool({
  name: 'read_file',
  description: `Read a text file, up to ${MAX_LINES} lines at a time, or see a PNG, JPEG, GIF or WebP image. Ignored files, such as dependencies, can be read too. Each line comes after its number and a tab, which are not part of the file.`,
  input: z.object({
    path,
    offset: z.int().min(0).optional().describe('The first line to read, counted from 1.'),
    limit: z.int().min(1).optional().describe('How many lines to read.'),
    branch,
  }),
  readOnly: true,
  title: (input) => `Read ${input.path}`,
  async run(call: FileCall, { offset = 1, limit = MAX_LINES, ...input }) {
    const file = await viewOf(call, input).read(input.path)
    const bytes = Buffer.from(file.bytes.buffer, file.bytes.byteOffset, file.bytes.length)
    const reads = input.branch || isOutputPath(input.path) ? [] : [file.path]
    const image = inspectImage(bytes, file.path)
    if (image) {
      const size = `${image.width}×${image.height}`
      return {
        content: [textBlock(`${file.path}, ${size}`), storedImage(call.branch.objects, bytes, image.type)],
        reads,
        detail: { badge: size },
      }
    }
    const { text, note } = textOfFile(file.path, bytes)
    return { content: pageOf(text, Math.max(offset, 1), limit) + note, reads }
  },
})

const writeFile = defineTool({
  name: 'write_file',
  description:
    'Create a file, with any missing directories, or replace all of one. To change a part, use edit_file.',
  input: z.object({ path, content: z.string() }),
  edits: true,
  title: (input) => `Write ${input.path}`,
  async run(call: FileCall, input) {
    const view = viewOf(call)
    const { kind } = await view.stat(input.path)
    const written = await view.write(input.path, Buffer.from(input.content))
    const replaced = kind === 'missing' ? '' : ', and replaced the file that was there'
    return { content: `Wrote ${written.path}${replaced}.${ignoredNote(call, written)}`, files: written.files }
  },
})

const ignoredNote = (call: FileCall, { files }: Pick<ToolCall, 'files'>) =>
  files.layers === call.files.layers
    ? ''
    : ' It is an ignored file, so the change will not be merged or applied.'

const editFile = defineTool({
  name: 'edit_file',
  description: 'Replace exact text in a file. old_string must occur once, unless replace_all is set.',
  input: z.object({
    path,
    old_string: z.string().min(1),
    new_string: z.string(),
    replace_all: z.boolean().optional(),
  }),
  edits: true,
  title: (input) => `Edit ${input.path}`,
  async run(call: FileCall, input) {
    const view = viewOf(call)
    const file = await view.read(input.path)
    const { bytes, count } = replaceInFile(file.path, file.bytes, input)
    const written = await view.write(input.path, bytes)
    const places = count > 1 ? ` in ${count} places` : ''
    return {
      content: `Edited ${written.path}${places}.${ignoredNote(call, written)}`,
      files: written.files,
      reads: [file.path],
    }
  },
})

const search = z.object({
  pattern: z.string().min(1),
  path: z.string().optional().describe('Where to search; by default the whole project.'),
  branch,
})

function listed(lines: readonly string[], more: boolean): string {
  const shown = fitting(lines, MAX_PATHS)
  const cut = more || shown.length < lines.length
  return [
    ...shown,
    ...(cut ? [`[Only the first ${shown.length} are shown. Narrow the pattern or the path.]`] : []),
  ].join('\n')
}

const glob = defineTool({
  name: 'glob',
  description:
    'List the files that match a glob pattern, such as src/**/*.ts. ** does not enter an ignored directory unless the search starts in it.',
  input: search,
  readOnly: true,
  title: (input) => `glob ${input.pattern}`,
  async run(call: FileCall, input) {
    const paths = await viewOf(call, input).glob(input.pattern, input.path)
    const advice = /^\*[^/]*$/.test(input.pattern)
      ? ` To search subdirectories too, use **/${input.pattern}`
      : ''
    return {
      content: listed(paths, false) || `No files match.${advice}`,
      detail: { badge: counted(paths.length, 'file') },
    }
  },
})

const grep = defineTool({
  name: 'grep',
  description:
    'Search files line by line with a JavaScript regular expression. Ignored files are searched only when path names them.',
  input: search.extend({
    glob: z.string().min(1).optional().describe('Only files that match, such as *.ts or src/**/*.{js,css}.'),
    ignore_case: z.boolean().optional(),
    context: z
      .int()
      .min(0)
      .max(100)
      .optional()
      .describe('How many lines to show before and after each match.'),
    files_only: z.boolean().optional().describe('List the files that match, and no lines.'),
  }),
  readOnly: true,
  title: (input) => `grep ${input.pattern}`,
  async run(call: FileCall, input) {
    const { glob, context, ignore_case: ignoreCase, files_only: filesOnly } = input
    const options = { glob, context, ignoreCase, filesOnly }
    const { matches, truncated } = await viewOf(call, input).grep(
      input.pattern,
      input.path,
      call.signal,
      options,
    )
    const lines = matches.map(({ path, line, text, isContext }) => {
      if (filesOnly) return path
      return isContext ? `${path}-${line}- ${text}` : `${path}:${line}: ${text}`
    })
    const count = matches.filter(({ isContext }) => !isContext).length
    const unit = filesOnly ? 'file' : 'hit'
    const badge = truncated ? `${count}+ ${unit}s` : counted(count, unit)
    return { content: listed(lines, truncated) || 'No matches.', detail: { badge } }
  },
})

export const fileTools = [readFile, writeFile, editFile, glob, grep]
