// The generated ends of the manual's reference pages. `npm run docs` writes them.
import { readFileSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { routes } from '@anabranch/core/api'
import type { Command, Option } from 'commander'
import { program } from './program.ts'

const MARKER = '<!-- Generated from here by `npm run docs`. -->\n'

const keyOf = ({ flags, description }: Option) => `${flags} ${description}`

function flagLine({ flags, description, argChoices }: Option) {
  const shown = argChoices ? flags.replace(/<.*>/, argChoices.join('|')) : flags
  return `  ${shown.padEnd(25)}  ${description}`
}

const codeBlock = (parts: string[], between = '\n') => ['```', parts.join(between), '```'].join('\n')

function commandReference() {
  const commands = program.commands.filter((command) => command.description())
  const has = (command: Command, option: Option) => command.options.map(keyOf).includes(keyOf(option))
  const starters = commands.filter((command) => command.options.some(({ long }) => long === '--model'))
  const shared = starters[0]?.options.filter((option) => starters.every((each) => has(each, option))) ?? []
  const described = new Set(shared.map(keyOf))

  /** A flag is described once. The page's introduction covers `--run`. */
  function entry(command: Command) {
    const own = command.options.filter(
      (option) =>
        option.long !== '--run' && !(starters.includes(command) && shared.map(keyOf).includes(keyOf(option))),
    )
    const fresh = own.filter((option) => !described.has(keyOf(option)))
    const repeated = own.filter((option) => !fresh.includes(option)).map(({ long }) => `[${long}]`)
    for (const option of fresh) described.add(keyOf(option))
    const usage = [command.name(), command.usage().replace('[options]', '').trim(), ...repeated]
    return [usage.filter(Boolean).join(' '), `  ${command.description()}`, ...fresh.map(flagLine)].join('\n')
  }

  const groups = [...new Set(commands.map((command) => command.helpGroup()))]
  return [
    ...groups.flatMap((group) => [
      `## ${group.replace(/:$/, '')}`,
      codeBlock(commands.filter((command) => command.helpGroup() === group).map(entry), '\n\n'),
    ]),
    '## Flags that start branches',
    `These go with ${starters.map((command) => `\`${command.name()}\``).join(', ')}.`,
    codeBlock(shared.map(flagLine)),
  ]
}

function routeReference() {
  const lines = Object.entries(routes).map(
    ([route, { summary }]) => `${route.padEnd(38)}  ${summary.split('. ')[0]}`,
  )
  return ['## Routes under `/api`', codeBlock(lines)]
}

/** Each page as it should be, by its path. */
export function referencePages() {
  return Object.entries({ commands: commandReference(), 'http-api': routeReference() }).map(
    ([name, parts]) => {
      const path = fileURLToPath(new URL(`../../../docs/${name}.md`, import.meta.url))
      const [introduction] = readFileSync(path, 'utf8').split(MARKER)
      return { path, text: `${introduction}${MARKER}\n${parts.join('\n\n')}\n` }
    },
  )
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  for (const { path, text } of referencePages()) writeFileSync(path, text)
