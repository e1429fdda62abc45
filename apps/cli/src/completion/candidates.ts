import { existsSync } from 'node:fs'
import { dataFolder } from '@anabranch/client/node'
import { headline } from '@anabranch/core'
import type { Command, Option } from 'commander'
import { BASES, type Kind, kindOfArgument, kindOfOption } from '../invocation/arguments.ts'
import { currentReader } from '../invocation/connection.ts'
import { namesIn, runsHere } from '../invocation/names.ts'
import { stateOf } from '../terminal/describe.ts'

type Candidate = readonly [word: string, description: string]

const bare = (words: readonly string[]) => words.map((word): Candidate => [word, ''])

async function namesOf(kind: Kind, run: string | undefined, typed: string): Promise<Candidate[]> {
  if (kind === 'prompt' || !existsSync(dataFolder())) return []
  const client = await currentReader()
  const runs = await runsHere(client)
  if (kind === 'run') return runs.map(({ id, title }) => [id, title])
  if (run === undefined && runs.every(({ archived }) => archived)) return []
  const branches = (await namesIn(client, run).branches()).filter(({ archived }) => !archived)
  return [
    ...branches.map((branch): Candidate => [branch.number, `${branch.label} (${stateOf(branch)})`]),
    // With nothing typed, each branch would be offered twice.
    ...(typed
      ? branches.map((branch): Candidate => [branch.label, `${branch.number} (${stateOf(branch)})`])
      : []),
  ]
}

async function candidates(
  program: Command,
  words: readonly string[],
  typed: string,
): Promise<Candidate[] | null> {
  const help = program.createHelp()
  let command = program
  let open: Option | undefined
  let run: string | undefined
  let position = 0
  for (const word of words) {
    if (word === '--') return null
    // Bash makes three words of `--run=ID`.
    if (open && word === '=') continue
    if (open?.long === '--run') run = word
    if (open) open = undefined
    else if (word.startsWith('--run=')) run = word.slice('--run='.length)
    else if (word.startsWith('-'))
      open = command.options.find(({ required, short, long }) => required && [short, long].includes(word))
    else if (command !== program) position++
    else command = program.commands.find((each) => each.name() === word) ?? program
  }

  if (open) {
    if (open.argChoices) return bare(open.argChoices)
    const kind = kindOfOption(open) ?? (open.flags.includes('<branch>') ? 'branch' : undefined)
    const bases = open.flags.includes('<base>') ? bare(BASES) : []
    return kind ? [...bases, ...(await namesOf(kind, run, typed))] : null
  }
  if (typed.startsWith('-')) {
    const options = [...help.visibleOptions(command), ...(command === program ? [] : program.options)]
    return options.flatMap(({ long, description }) => (long ? [[long, description] as const] : []))
  }
  if (command === program)
    return help.visibleCommands(program).map((each) => [each.name(), help.subcommandDescription(each)])
  const last = command.registeredArguments.at(-1)
  const argument = command.registeredArguments[position] ?? (last?.variadic ? last : undefined)
  if (!argument) return []
  if (argument.argChoices) return bare(argument.argChoices)
  const kind = kindOfArgument(argument)
  return kind ? namesOf(kind, run, typed) : null
}

/** Lines of a word, a tab and its description, for the last of `words`. Null where a file may be meant. */
export async function completionsFor(program: Command, words: readonly string[]): Promise<string[] | null> {
  const unquoted = words.map((word) => word.replace(/^["']|["']$/g, '').replace(/\\(.)/g, '$1'))
  const typed = unquoted.pop() ?? ''
  const found = await candidates(program, unquoted, typed)
  const fitting = found?.filter(([word]) => word.startsWith(typed) && !/\p{Cc}/u.test(word))
  return fitting?.map(([word, description]) => `${word}\t${headline(description, 70)}`.trimEnd()) ?? null
}
