import type { SearchResult } from '@anabranch/core'
import type { Command } from 'commander'
import { currentConnection } from '../invocation/connection.ts'
import { wholeNumber } from '../invocation/options.ts'
import { printResult, table } from '../terminal/output.ts'

function describeHits({ hits, truncated }: SearchResult): string {
  const rows = hits.map(({ step, branch, excerpt }) => [
    step.id,
    branch?.label ?? '',
    step.kind,
    `${excerpt.before}${excerpt.match}${excerpt.after}`,
  ])
  return `${table(rows) || 'No step has all of those words.'}${truncated ? '\nThere are more: raise --limit.' : ''}`
}

export function addSearchCommand(program: Command) {
  program
    .command('search')
    .description('find steps by their prompts, replies, commands, outputs and file names')
    .argument('<words...>')
    .option('--run <run>', 'only in this run')
    .option('--limit <n>', 'the most hits to show', wholeNumber(1))
    .action(async (words: string[], flags: { run?: string; limit?: number }) => {
      const { client } = await currentConnection()
      const ask = () => client.call('GET /search', { query: { q: words.join(' '), ...flags } })
      let result = await ask()
      while (result.indexing) result = await ask()
      printResult(result, describeHits)
    })
}
