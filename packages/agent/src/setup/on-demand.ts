// What is loaded after a run has begun: nested instructions, rules for certain paths, skills and commands.
// Each goes into a step, since the system text must stay the same for every fork.

import { type LoadedStep, lineage, textBlock } from '@anabranch/conversation'
import { AnabranchError, type Files, textOf } from '@anabranch/core'
import type { BranchHandle } from '@anabranch/graph'
import picomatch from 'picomatch'
import * as z from 'zod'
import { defineTool, type ToolCall, type ToolOutcome, withRemark } from '../tools/tool.ts'
import { collectInstructions, quoteInstructions } from './instructions.ts'
import { homeOf, type Setups } from './project.ts'
import { expandSkill, skillNamed } from './skills.ts'

type Branch = Pick<BranchHandle, 'history' | 'record' | 'run' | 'view' | 'head' | 'environment'>

const MAX_FOLDERS = 30

const setupOf = (branch: Branch) => branch.history.settings(branch.record().settings).setup ?? []

/** A summary drops what was loaded before it, so that is loaded again when it is next needed. */
function* loadedAt(head: LoadedStep) {
  for (const { record } of lineage(head)) {
    if (record.kind === 'summary') return
    yield* record.detail.loaded ?? []
  }
}

/** Outermost first, without the project's root. A dependency's instructions are not the project's. */
function foldersOf(path: string): string[] {
  const names = path.split('/').slice(0, -1)
  const end = names.findIndex((name) => ['node_modules', '.git', '.claude'].includes(name))
  return names.slice(0, end < 0 ? undefined : end).map((_, index) => names.slice(0, index + 1).join('/'))
}

/** Adds to a call's result the instructions for the `paths` that it worked on, if the agent lacks them. */
export async function withNestedInstructions(
  setups: Setups,
  branch: Branch,
  files: Files,
  paths: readonly string[],
  outcome: ToolOutcome,
): Promise<ToolOutcome> {
  const setup = setupOf(branch)
  const folders = [...new Set(paths.flatMap(foldersOf))].slice(0, MAX_FOLDERS)
  const rules = setup.filter(
    ({ globs }) => globs && paths.some((path) => picomatch.isMatch(path, [...globs], { dot: true })),
  )
  if (folders.length + rules.length === 0) return outcome

  const reader = setups.readerFor(branch.run().project, branch.view(files))
  const inSystem = setup.filter(({ kind }) => kind === 'instructions').map(({ path }) => path)
  const known = new Set([...inSystem, ...loadedAt(branch.head())])
  const found = collectInstructions(reader, homeOf(branch.environment()), known)
  for (const folder of folders) await found.addFolder(folder)
  for (const { path } of rules) await found.addNamed('', [path])

  const shown = new Set(
    [...lineage(branch.head())]
      .flatMap(({ record }) => record.detail.notices ?? [])
      .map(({ message }) => message),
  )
  const notices = [
    ...(outcome.detail?.notices ?? []),
    ...reader.notices.filter(({ message }) => !shown.has(message)),
  ]
  const noted = notices.length > 0 ? { ...outcome, detail: { ...outcome.detail, notices } } : outcome
  if (found.files.length === 0) return noted
  const lead = 'These hold for the files in and below their folders, and win over more general ones.'
  const text = [lead, ...quoteInstructions(found.files)].join('\n\n')
  const detail = { ...noted.detail, loaded: found.files.map(({ path }) => path) }
  return withRemark({ ...noted, detail }, `<instructions>\n${text}\n</instructions>`)
}

const gone = (path: string) => `${path} is no longer there, or may no longer be read.`

export const skillTool = (setups: Setups) =>
  defineTool({
    name: 'skill',
    description:
      "Load one of the project's skills, which the system text lists. Do so before a task that one fits.",
    input: z.object({ name: z.string().min(1), arguments: z.string().optional() }),
    title: ({ name }) => `Skill ${name}`,
    async run({ branch, files }: ToolCall<keyof Branch>, input) {
      const skills = setupOf(branch).filter(({ name, userOnly }) => name && !userOnly)
      const skill = skillNamed(skills, input.name.replace(/^\//, ''))
      const file =
        skill && (await setups.readerFor(branch.run().project, branch.view(files)).read(skill.path))
      if (file) return { content: expandSkill(file, input.arguments ?? ''), detail: { loaded: [file.path] } }
      throw new AnabranchError(
        'unknown-skill',
        skill ? gone(skill.path) : `There is no skill "${input.name}" for you.`,
        {
          hint: `The skills are: ${skills.map(({ name }) => name).join(', ') || 'none'}.`,
        },
      )
    },
  })

/** Follows each unread prompt that starts with `/name` with that command's text. The prompt stays as it was typed. */
export async function expandCommands(setups: Setups, branch: Branch & Pick<BranchHandle, 'append'>) {
  const unread: LoadedStep[] = []
  for (const step of lineage(branch.head())) {
    const { kind, name, detail } = step.record
    if (kind === 'reply' || kind === 'summary' || (kind === 'prompt' && detail.loaded)) break
    if (kind === 'prompt' && name.startsWith('/')) unread.unshift(step)
  }
  for (const step of unread) {
    // A script's fork is told to keep to its task first.
    const [, name = '', given = ''] =
      /^\s*\/([\w:.-]+)(?:\s+(.*)|$)/ms.exec(textOf(step.content().blocks)) ?? []
    const command = skillNamed(setupOf(branch), name)
    if (!command) continue
    const reader = setups.readerFor(branch.run().project, branch.view(branch.head().record))
    const file = await reader.read(command.path)
    const { notices } = reader
    branch.append({
      kind: 'prompt',
      name: `Expand /${name}`,
      content: { blocks: [textBlock(file ? expandSkill(file, given.trim()) : gone(command.path))] },
      detail: { origin: 'engine', loaded: file ? [file.path] : [], ...(notices.length > 0 && { notices }) },
    })
  }
}
