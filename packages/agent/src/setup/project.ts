import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import type { Environment, Notice, ProjectInstructions, SetupFile } from '@anabranch/core'
import type { Store } from '@anabranch/store'
import type { FileView } from '@anabranch/workspace'
import { splitFrontMatter } from './front-matter.ts'
import { AGENTS_FILES, CLAUDE_FILES, collectInstructions } from './instructions.ts'
import { createReader, type SetupText } from './reader.ts'
import { findSkills, type Skill } from './skills.ts'

/** What a run reads of its project as it starts. */
export interface ProjectSetup {
  readonly instructions: readonly SetupText[]
  readonly skills: readonly Skill[]
  /** All of it by path, with the rules that wait for a file to match. */
  readonly files: SetupFile[]
  readonly notices: readonly Notice[]
  /** Files outside the project that wait for the user's consent. */
  readonly refused: readonly string[]
}

/** The folders above the project, outermost first: those in its repository, and those beyond. */
function foldersAbove(project: string | null) {
  const all: string[] = []
  for (let folder = project; folder && folder !== dirname(folder); folder = dirname(folder))
    all.unshift(dirname(folder))
  const top = [...all, ...(project ? [project] : [])].findLastIndex((folder) =>
    existsSync(join(folder, '.git')),
  )
  return { beyond: top < 0 ? all : all.slice(0, top), within: top < 0 ? [] : all.slice(top) }
}

const BEYOND_REPOSITORY = ['CLAUDE.md', 'CLAUDE.local.md']

/** A rule's `paths`: a list, or text with commas outside braces. */
const globsIn = (paths: unknown) =>
  [paths ?? []]
    .flat()
    .flatMap((each) => String(each).split(/,(?![^{]*\})/))
    .map((glob) => glob.trim())
    .filter(Boolean)

export const homeOf = ({ shell }: Environment) => shell.HOME ?? homedir()

export type Setups = ReturnType<typeof createSetups>

/** Reads projects' instructions, and keeps the user's consent to files outside them. */
export function createSetups({ preferences }: Pick<Store, 'preferences'>) {
  const keyOf = (project: string | null) => `instructions-allowed:${project}`
  const consented = (project: string | null) => preferences.get<string[]>(keyOf(project)) ?? []

  async function read(
    project: string | null,
    environment: Environment,
    view?: FileView,
  ): Promise<ProjectSetup> {
    const { beyond, within } = foldersAbove(project)
    // These need no consent: their names are fixed, so no file of the project can point them elsewhere.
    const above = [
      ...beyond.flatMap((folder) => BEYOND_REPOSITORY.map((name) => join(folder, name))),
      ...within.flatMap((folder) => [...AGENTS_FILES, ...CLAUDE_FILES].map((name) => join(folder, name))),
    ]
    const reader = createReader({ project, view, allowed: [...above, ...consented(project)] })
    const instructions = collectInstructions(reader, homeOf(environment))
    const rules: SetupFile[] = []
    for (const folder of beyond) await instructions.addNamed(folder, BEYOND_REPOSITORY)
    for (const folder of [...within, '']) await instructions.addFolder(folder)
    for (const path of await reader.markdownIn('.claude/rules')) {
      const rule = await reader.read(path)
      if (!rule) continue
      const globs = globsIn(splitFrontMatter(rule.text).fields.paths)
      if (globs.length > 0) rules.push({ path: rule.path, kind: 'rule', globs })
      else await instructions.add(rule)
    }
    const skills = await findSkills(reader, ['', ...within.toReversed()])
    for (const folder of [...within, ''].map((each) => join(each, '.claude/agents'))) {
      if ((await reader.markdownIn(folder)).length === 0) continue
      const message = `${folder} was left out: the built-in agent does not use the subagents defined there.`
      reader.notice('instructions-left-out', folder, message)
    }
    const files: SetupFile[] = [
      ...instructions.files.map(({ path }) => ({ path, kind: 'instructions' as const })),
      ...rules,
      ...skills.map(({ path, kind, name, description }) => ({
        path,
        kind,
        name,
        ...(description === undefined && { userOnly: true }),
      })),
    ]
    return {
      instructions: instructions.files,
      skills,
      files,
      notices: reader.notices,
      refused: [...reader.refused],
    }
  }

  async function describe(project: string, environment: Environment): Promise<ProjectInstructions> {
    const { files, notices, refused } = await read(project, environment)
    const others = notices.filter(({ code }) => code !== 'instructions-need-consent')
    return { project, files, waiting: [...refused], allowed: consented(project), notices: others }
  }

  return {
    read,
    describe,
    readerFor: (project: string | null, view: FileView) =>
      createReader({ project, view, allowed: consented(project) }),
    allow: (project: string, paths: readonly string[]) =>
      preferences.set(keyOf(project), [...new Set([...consented(project), ...paths])]),
    revoke: (project: string) => preferences.set(keyOf(project), []),
  }
}
