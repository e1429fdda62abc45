import { basename, dirname, join, relative } from 'node:path'
import { headline, type SetupFile } from '@anabranch/core'
import { parseArgsStringToArgv } from 'string-argv'
import { splitFrontMatter } from './front-matter.ts'
import type { SetupReader, SetupText } from './reader.ts'

const SKILL_FOLDERS = ['.claude/skills', '.agents/skills']
const COMMAND_FOLDER = '.claude/commands'
const MAX_DESCRIPTION = 1024

/** A skill or a slash command. Either can be loaded by the model, or by `/name` in a prompt. */
export interface Skill extends SetupFile {
  name: string
  /** Left out where only the user may load it. */
  description?: string
}

function skillFrom({ path, text }: SetupText, kind: Skill['kind'], usualName: string): Skill {
  const { fields, body } = splitFrontMatter(text)
  const name =
    kind === 'skill' && /^[\w:.-]+$/.test(String(fields.name ?? '')) ? String(fields.name) : usualName
  if (String(fields['disable-model-invocation']) === 'true') return { path, kind, name }
  const about = [fields.description ?? headline(body, 200), fields.when_to_use].filter(Boolean).join(' ')
  return { path, kind, name, description: headline(about.replace(/\s+/g, ' '), MAX_DESCRIPTION) }
}

/** Of two with one name, the one in the earlier folder wins, and a skill wins over a command. */
export async function findSkills(reader: SetupReader, folders: readonly string[]): Promise<Skill[]> {
  const found = new Map<string, Skill>()
  async function add(path: string, kind: Skill['kind'], name: string) {
    const file = await reader.read(path)
    if (!file?.text) return
    const skill = skillFrom(file, kind, name)
    const winner = found.get(skill.name) ?? skill
    found.set(skill.name, winner)
    if (winner.path !== skill.path)
      reader.notice('instructions-left-out', path, `${path} was left out: ${winner.path} has the same name.`)
  }
  for (const folder of folders) {
    for (const skills of SKILL_FOLDERS.map((each) => join(folder, each)))
      for (const name of await reader.namesIn(skills))
        await add(join(skills, name, 'SKILL.md'), 'skill', name)
    const commands = join(folder, COMMAND_FOLDER)
    for (const path of await reader.markdownIn(commands))
      await add(path, 'command', relative(commands, path).slice(0, -'.md'.length).replaceAll('/', ':'))
  }
  return [...found.values()]
}

/** A command in a subfolder, `git:commit`, also answers to `commit`. */
export const skillNamed = <File extends Readonly<Pick<SetupFile, 'name' | 'kind' | 'path'>>>(
  files: readonly File[],
  name: string,
) =>
  files.find((file) => file.name === name) ??
  files.find((file) => file.kind === 'command' && basename(file.path, '.md') === name)

/** A skill's body with its arguments filled in. */
export function expandSkill({ path, text }: SetupText, given: string): string {
  const { body } = splitFrontMatter(text)
  const words = parseArgsStringToArgv(given)
  // `$0` is the first argument today. Commands that were written before it count from `$1`.
  const first = /\$0\b/.test(body) || basename(path) === 'SKILL.md' ? 0 : 1
  const filled = body.replace(
    /\$ARGUMENTS\[(\d+)\]|\$ARGUMENTS\b|\$(\d)(?!\w|[.,]\d)/g,
    (whole, index, position) => {
      if (index !== undefined) return words[Number(index)] ?? ''
      return position === undefined ? given : (words[Number(position) - first] ?? whole)
    },
  )
  return [
    `From ${path}. Paths in it are relative to ${dirname(path)}, or to the project.`,
    filled.replace(/\$\{CLAUDE_SKILL_DIR\}/g, () => dirname(path)).replace(/\$\{CLAUDE_PROJECT_DIR\}/g, '.'),
    filled === body && given && `ARGUMENTS: ${given}`,
    /!`[^`\n]+`/.test(body) && 'Each !`command` above stands for its output: run it with bash first.',
  ]
    .filter(Boolean)
    .join('\n\n')
}
