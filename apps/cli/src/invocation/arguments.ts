// An argument's name says what it holds, so a command gets ids and whole prompts, whatever was typed.
import { type Argument, type Command, Option } from 'commander'
import { note } from '../terminal/output.ts'
import { currentReader } from './connection.ts'
import { namesIn } from './names.ts'

const NAMES = {
  branch: ['branch', 'branches', 'target', 'others', 'run-or-branch', 'id', 'ids'],
  step: ['step', 'other', 'base'],
  source: ['sources'],
  run: ['run'],
  prompt: ['prompt', 'prompts'],
}

export type Kind = keyof typeof NAMES

/** What `diff --against` takes besides a step. */
export const BASES = ['parent', 'fork', 'start']

const kindNamed = (name = '') => (Object.keys(NAMES) as Kind[]).find((kind) => NAMES[kind].includes(name))

export const kindOfArgument = (argument: Argument) => kindNamed(argument.name())

/** The server looks up a merge's sides, which are options too, among that merge's own. */
export const kindOfOption = ({ flags }: Option) => kindNamed(/<(step|base|run)>/.exec(flags)?.[1])

export const runOption = () =>
  new Option('--run <run>', "the run that is meant; by default, the project's latest")

let input: Promise<string> | undefined

async function readPrompt(): Promise<string> {
  if (process.stdin.isTTY) note('Type the prompt, and end it with Ctrl-D.')
  const { text } = await import('node:stream/consumers')
  return (await text(process.stdin)).replaceAll('\r\n', '\n').trimEnd()
}

const prompt = () => (input ??= readPrompt())

async function expand(command: Command) {
  const chosen: string | undefined = command.getOptionValue('run')
  let names: ReturnType<typeof namesIn> | undefined
  const lookUp = async () => (names ??= namesIn(await currentReader(), chosen))

  async function expanded(kind: Kind, given: string): Promise<string> {
    if (kind === 'prompt') return given === '-' ? prompt() : given
    const { id, runId } = await lookUp()
    if (kind === 'run') return runId(given)
    if (kind !== 'source') return id(given, kind)
    // A source may end in `:PATH`, and a label may hold a colon.
    const whole = await id(given, 'branch')
    const colon = given.indexOf(':')
    return whole !== given || colon < 0
      ? whole
      : (await id(given.slice(0, colon), 'branch')) + given.slice(colon)
  }

  if (chosen !== undefined) await (await lookUp()).run()
  for (const [at, argument] of command.registeredArguments.entries()) {
    const kind = kindOfArgument(argument)
    const given: string | string[] | undefined = command.processedArgs[at]
    if (!kind) continue
    const values = []
    for (const each of [given ?? []].flat()) values.push(await expanded(kind, each))
    const meansRun = given === undefined && argument.name().startsWith('run')
    if (meansRun) values.push((await (await lookUp()).run()).id)
    command.processedArgs[at] = argument.variadic ? values : values[0]
  }
  for (const option of command.options) {
    const kind = kindOfOption(option)
    const given: string | undefined = command.getOptionValue(option.attributeName())
    if (kind && given !== undefined && !BASES.includes(given))
      command.setOptionValue(option.attributeName(), await expanded(kind, given))
  }
}

/** Call it once every command is there. */
export function expandArguments(program: Command) {
  for (const command of program.commands) {
    const takesNames = command.registeredArguments
      .map(kindOfArgument)
      .some((kind) => kind && kind !== 'prompt')
    const addsFlag = takesNames && !command.options.some(({ long }) => long === '--run')
    if (addsFlag) command.addOption(runOption())
    command.hook('preAction', async () => {
      await expand(command)
      // Many commands send their flags on as they are.
      if (addsFlag) delete command.opts().run
    })
  }
}
