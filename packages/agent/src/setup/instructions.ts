import { dirname, isAbsolute, join } from 'node:path'
import { splitFrontMatter } from './front-matter.ts'
import type { SetupReader, SetupText } from './reader.ts'

const MAX_IMPORT_HOPS = 5
const MAX_TOTAL_CHARACTERS = 200_000

/** Only the first of these files that is not empty is read, as in Codex. */
export const AGENTS_FILES = ['AGENTS.override.md', 'AGENTS.md']
export const CLAUDE_FILES = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md']

const CODE_OR_COMMENT = /^[ \t]*(`{3,}|~{3,}).*?(?:^[ \t]*\1|(?![\s\S]))|(`+)[^`\n]+\2|<!--.*?-->/gms

/** The paths that follow an `@`, outside code and comments. */
const importsIn = (text: string) =>
  Array.from(text.replace(CODE_OR_COMMENT, ' ').matchAll(/(?<=^|[\s(])@((?:\\ |\S)+)/g), ([, path = '']) =>
    path.replace(/#.*|[.,;:!?)]+$/, '').replaceAll('\\ ', ' '),
  ).filter(Boolean)

/** Gathers instruction files with their imports, each once. `known` are paths that the agent has already. */
export function collectInstructions(reader: SetupReader, home: string, known: Iterable<string> = []) {
  const seen = new Set(known)
  const files: SetupText[] = []
  let characters = 0

  async function add(file: SetupText, hops = 0) {
    const { path } = file
    const text = splitFrontMatter(file.text).body
    if (!text || seen.has(path)) return
    seen.add(path)
    if (characters + text.length > MAX_TOTAL_CHARACTERS)
      return reader.notice(
        'instructions-left-out',
        path,
        `${path} was left out: instructions are limited to 200,000 characters.`,
      )
    characters += text.length
    files.push({ path, text })
    for (const given of importsIn(text)) {
      const target = given.replace(/^~(?=\/)/, () => home)
      const imported = await reader.read(isAbsolute(target) ? target : join(dirname(path), target))
      if (imported && hops < MAX_IMPORT_HOPS) await add(imported, hops + 1)
      // Most words after an @ are names of people or packages.
      else if (imported || (/\.md$/i.test(given) && reader.refused.size === 0)) {
        const why = imported ? `imports nest at most ${MAX_IMPORT_HOPS} deep` : 'there is no such file'
        reader.notice('instructions-left-out', path, `${path} imports ${given}, which was left out: ${why}.`)
      }
    }
  }

  /** Adds the files of these names. With `first`, only the first that says anything. */
  async function addNamed(folder: string, names: readonly string[], { first = false } = {}) {
    for (const name of names) {
      const file = await reader.read(join(folder, name))
      if (!file?.text) continue
      await add(file)
      if (first) return
    }
  }

  async function addFolder(folder: string) {
    await addNamed(folder, AGENTS_FILES, { first: true })
    await addNamed(folder, CLAUDE_FILES)
  }

  return { files, add, addNamed, addFolder }
}

export const quoteInstructions = (files: readonly SetupText[]) =>
  files.map(({ path, text }) => `The project's own instructions, from ${path}:\n\n${text}`)
