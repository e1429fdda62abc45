import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'

const dist = new URL('../../../dist/', import.meta.url)

function loadedBy(entry) {
  const files = new Set([entry])
  for (const file of files)
    for (const [, next] of readFileSync(new URL(file, dist), 'utf8').matchAll(/^import .*"\.\/(.+)";$/gm))
      files.add(next)
  return [...files]
}

test("the server and its threads do not load the command's code", () => {
  const loadsCommands = (entry) => loadedBy(entry).some((file) => file.startsWith('chunk-commands-'))
  const entries = readdirSync(dist).filter((name) => name === 'owner.js' || name.endsWith('.worker.js'))
  expect(entries).toContain('read-imports.worker.js')
  expect(loadsCommands('cli.js')).toBe(true)
  expect(entries.filter(loadsCommands)).toEqual([])
})
