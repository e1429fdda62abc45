// What a tool call did, in the same terms for every agent's tools.
import { textOf } from './blocks.ts'
import type { Frozen } from './frozen.ts'
import type { Block, ToolUseBlock } from './schemas/blocks.ts'
import type { StepDetail, StepWork } from './schemas/step.ts'
import { countTests } from './test-counts.ts'
import { counted, firstWords } from './text.ts'

const TOOLS: Record<StepWork['kind'], RegExp> = {
  read: /^(read|read_file|view_image|notebookread)$/i,
  search: /^(grep|glob|find|ls|grep_files|list_dir)$/i,
  write: /^(write|write_file)$/i,
  edit: /^(edit|edit_file|multiedit|notebookedit|apply_patch)$/i,
  command: /^(bash|shell|shell_command|exec_command|local_shell)$/i,
}

export const kindOfTool = (name: string) =>
  (Object.keys(TOOLS) as StepWork['kind'][]).find((kind) => TOOLS[kind].test(name))

type Call = Frozen<ToolUseBlock>
type Fields = Readonly<Record<string, unknown>>

const MOST_PATHS = 20
const LONGEST_PATH = 500

const textIn = (input: Fields, ...fields: string[]) =>
  fields.map((field) => input[field]).find((value) => typeof value === 'string')

const linesOf = (text = '') => (text === '' ? [] : text.replace(/\n$/, '').split('\n'))

/** Codex gives a command as words, often with a shell in front. */
function commandOf({ command, cmd }: Fields): string {
  const given = command ?? cmd
  if (!Array.isArray(given)) return typeof given === 'string' ? given : ''
  const words = given.filter((word) => typeof word === 'string')
  return (/^-l?c$/.test(words[1] ?? '') ? words.slice(2) : words).join(' ')
}

const patchOf = (input: Fields) => textIn(input, 'input', 'patch') ?? ''

/** What a call that edits or writes asked for: a patch, or texts to put in place of others. */
export const editsAskedFor = (input: Fields) => ({
  patch: patchOf(input),
  replacements: (Array.isArray(input.edits) ? input.edits : [input]).map((edit) => ({
    before: textIn(Object(edit), 'old_string', 'oldText') ?? '',
    after: textIn(Object(edit), 'new_string', 'newText', 'new_source', 'content') ?? '',
  })),
})

/** The lines that a call asked to add and to remove. A line on both sides of a replacement is neither. */
function linesAskedFor(input: Fields): StepWork['lines'] {
  const asked = editsAskedFor(input)
  const patch = linesOf(asked.patch)
  let added = patch.filter((line) => line.startsWith('+')).length
  let removed = patch.filter((line) => line.startsWith('-')).length
  for (const { before, after } of asked.replacements) {
    const old = new Map<string, number>()
    for (const line of linesOf(before)) old.set(line, (old.get(line) ?? 0) + 1)
    for (const line of linesOf(after)) {
      const left = old.get(line) ?? 0
      if (left > 0) old.set(line, left - 1)
      else added++
    }
    for (const left of old.values()) removed += left
  }
  return { added, removed }
}

/** `output` is the call's result. Paths under `project` are made relative. */
export function workOfCall(
  { name, input }: Call,
  output: string,
  project: string | null,
): StepWork | undefined {
  const kind = kindOfTool(name)
  if (!kind) return undefined
  const relative = (text: string) => (project ? text.replaceAll(`${project}/`, '') : text)
  if (kind === 'command') {
    const command = relative(commandOf(input)).replace(`cd ${project} && `, '')
    const tests = countTests(output)
    return { kind, subject: firstWords(command), ...(tests && { tests }) }
  }
  if (kind === 'search') {
    const subject = relative(textIn(input, 'pattern', 'path', 'dir_path') ?? '')
    return { kind, subject: firstWords(`${name.toLowerCase()} ${subject}`) }
  }
  const patched = patchOf(input).matchAll(/^\*\*\* (?:Add|Update|Delete) File: (.+)/gm)
  const named = [
    textIn(input, 'path', 'file_path', 'notebook_path'),
    ...Array.from(patched, ([, path]) => path),
  ]
  const paths = named
    .flatMap((path) => (path && path.length <= LONGEST_PATH ? relative(path).replace(/^\.\//, '') : []))
    .slice(0, MOST_PATHS)
  return paths.length > 0 ? { kind, paths } : undefined
}

const EXIT_CODE = /(?:^Exit code:?|exited with code|"exit_code":) ?(\d{1,3})\b/m

/** For another agent's call: its work, and the outcome that the built-in tools report by themselves. */
export function detailOfLoggedCall(call: Call, result: Frozen<Block[]>, project: string | null): StepDetail {
  const output = textOf(result)
  const work = workOfCall(call, output, project)
  const detail = { tool: call.name, ...(work && { work }) }
  if (result.some((block) => block.type === 'tool_result' && block.is_error)) {
    const code = EXIT_CODE.exec(`${output.slice(0, 200)}\n${output.slice(-200)}`)?.[1]
    return work?.kind === 'command' && code ? { ...detail, badge: `exit ${code}` } : detail
  }
  if (work?.kind === 'edit' || work?.kind === 'write') work.lines = linesAskedFor(call.input)
  if (work?.kind !== 'search') return detail
  const hits = /^(No (files|matches)|\(no output\))/.test(output) ? [] : linesOf(output)
  return { ...detail, badge: counted(hits.filter((line) => !/^(Found \d+ |$)/.test(line)).length, 'result') }
}
