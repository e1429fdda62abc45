// The store beside this file was written by the first release. It is never made again: every version must open it.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { listPendingMerges, viewGraph } from '@anabranch/graph'
import { STORE_FILE } from '@anabranch/store'
import { schemaOf } from '@anabranch/store/testing'
import { tempFolder } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../engine.fixture.ts'

const stored = gunzipSync(readFileSync(new URL('./format-1.sqlite.gz', import.meta.url)))

test('a store of format 1 opens whole, and its work goes on', async () => {
  const h = await harness({ home: tempFolder({ [STORE_FILE]: stored }), respond: () => 'Still here.' })
  const [record] = h.kernel.store.runs.list()
  const { run, branches, steps } = viewGraph(h.kernel, record)
  const [root] = branches
  expect((await h.engine.upkeep.collect()).objects).toBe(0)
  expect(await h.engine.upkeep.verify()).toMatchObject({ ok: true, steps: 20 })
  expect(run).toMatchObject({ title: 'Write a menu', options: { check: 'test -f menu.txt' } })
  expect(run.costUsd).toBeGreaterThan(0)
  expect(branches.map(({ number, result }) => `${number} ${result.summary}`)).toEqual([
    '1 The menu has three courses.',
    '1.1 Salad first.',
    '1.2 Tart last.',
    '1.3 Curry first.',
  ])
  expect(h.filesAt(root.id)).toEqual({
    'menu.txt': 'salad\n\nbread\n\ntart\n',
    show: '#!/bin/sh\ncat menu.txt\n',
    today: 'menu.txt',
  })
  expect(h.log(root.id).slice(-2)).toMatchObject([
    { alias: 'Plain menu', bookmarked: true },
    { kind: 'merge', check: { passes: 1 } },
  ])
  expect((await h.engine.search.find({ q: 'courses', limit: 5 })).hits).toMatchObject([
    { step: { alias: 'Plain menu' } },
  ])
  const [pending] = listPendingMerges(h.kernel, run.id)
  expect((await h.engine.merges.get(pending.id)).conflicts).toMatchObject([{ path: 'menu.txt' }])

  await h.kernel.operations.undoOperation({ run: run.id })
  expect(h.filesAt(root.id)['menu.txt']).toBe('soup\n\nbread\n\ncake\n')
  // The strict server also checks that the stored thinking and image still make a valid request.
  const forks = await Promise.all(steps.map(({ id }) => h.fork(id, ['Go on'], { options: { check: null } })))
  expect(forks.flat().map(({ result }) => result.summary)).toEqual(steps.map(() => 'Still here.'))
})

test('a new store has the same tables as one of format 1 that was upgraded', async () => {
  const [old, fresh] = [await harness({ home: tempFolder({ [STORE_FILE]: stored }) }), await harness({})]
  expect(schemaOf(join(old.home, STORE_FILE))).toEqual(schemaOf(join(fresh.home, STORE_FILE)))
})
