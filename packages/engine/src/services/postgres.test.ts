import { spawnSync } from 'node:child_process'
import { call, scripted } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../engine.fixture.ts'

const bash = (command, input) => call('bash', { command, ...input })
const sql = (text) => bash(`psql -h 127.0.0.1 -p 5432 -d postgres -Atqc "${text}"`)
const NAMES = ['one', 'two', 'three']
const ROWS = "select string_agg(name, ',' order by name) from people"

test('three forks of a seeded PostgreSQL each see the seed and only their own rows, at one port', async ({
  skip,
}) => {
  const app = await harness({
    runner: null,
    files: { '.gitignore': 'data\n' },
    respond: scripted({
      Seed: [
        bash('initdb --no-sync --auth=trust --no-locale data'),
        bash('postgres -D data -p 5432 -c shared_buffers=8MB', { background: true }),
        sql("create table people (name text); insert into people values ('a seed')"),
        'Seeded.',
      ],
      Look: [sql(ROWS), 'Seen.'],
      ...Object.fromEntries(
        NAMES.map((name) => [
          `Migrate ${name}`,
          [
            sql(`alter table people add column added text; insert into people values ('${name}')`),
            sql(ROWS),
            'Done.',
          ],
        ]),
      ),
    }),
  })
  const lacks = spawnSync('initdb', ['--version']).error
    ? "PostgreSQL's initdb on PATH"
    : !app.kernel.workspace.can.privateNetwork && 'a sandbox'
  if (process.env.ANABRANCH_REQUIRE_POSTGRES === '1') expect(lacks).toBe(false)
  if (lacks) process.stderr.write(`\nThe PostgreSQL test was LEFT OUT. It needs ${lacks}.\n`)
  skip(Boolean(lacks))

  const outputs = ({ id }) =>
    app
      .log(id)
      .filter(({ detail }) => detail.output)
      .map(({ detail }) => Buffer.from(app.kernel.store.objects.read(detail.output)).toString().trim())
  const seeded = await app.run('Seed.')
  expect(
    app.log(seeded.id).filter(({ detail }) => detail.failed),
    outputs(seeded).join('\n'),
  ).toEqual([])
  const forks = await app.fork(
    seeded.head,
    NAMES.map((name) => `Migrate ${name}.`),
  )
  expect(forks.map((fork) => outputs(fork).slice(-2))).toEqual(NAMES.map((name) => ['', `a seed,${name}`]))
  expect(outputs(await app.send(seeded.id, 'Look.')).at(-1)).toBe('a seed')
  await app.restart()
  expect(outputs(await app.send(forks[1].id, 'Look.')).at(-1)).toBe('a seed,two')
}, 240_000)
