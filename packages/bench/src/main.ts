// Runs each `*.bench.ts` beside this file in a process of its own, or only those named: `npm run bench -- merge`.
import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { cpus, totalmem } from 'node:os'
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

const folder = fileURLToPath(new URL('.', import.meta.url))
const known = readdirSync(folder).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? [])
// What follows `history` is the repositories that it replays.
const wanted = process.argv.slice(2)
const folders = wanted.includes('history') ? wanted.splice(wanted.indexOf('history') + 1) : []
const repositories = folders.map((path) => resolve(process.env.INIT_CWD ?? '', path))
const unknown = wanted.filter((name) => !known.includes(name))
if (unknown.length > 0) {
  console.error(`There is no benchmark ${unknown.join(', ')}. Choose from: ${known.join(', ')}.`)
  process.exit(2)
}

const memory = Math.round(totalmem() / 2 ** 30)
console.log(
  `${cpus().length} × ${cpus()[0]?.model}, ${memory} GiB, ${process.platform}, Node ${process.version}`,
)
for (const name of wanted.length > 0 ? wanted : known) {
  console.log(`\n## ${name}\n`)
  const { status } = spawnSync(
    process.execPath,
    ['--import', 'tsx', `${folder}${name}.bench.ts`, ...(name === 'history' ? repositories : [])],
    {
      stdio: 'inherit',
    },
  )
  if (status !== 0) process.exitCode = 1
}
