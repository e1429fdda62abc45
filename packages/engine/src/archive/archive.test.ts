import { createHash } from 'node:crypto'
import { deflateRawSync, gunzipSync } from 'node:zlib'
import { defaultRunOptions, listPendingMerges } from '@anabranch/graph'
import { hashBytes } from '@anabranch/store/codec'
import { damageObject } from '@anabranch/store/testing'
import { call, seededRandom, think } from '@anabranch/testkit'
import { walkFiles } from '@anabranch/trees'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { harness } from '../engine.fixture.ts'
import { archiveOf, contentsOf, graphOf, importArchive } from './transfer.fixture.ts'

/** A prompt is a path and the text to write there. */
function respond({ prompt, replies }) {
  const [path, ...words] = prompt.split(' ')
  return replies === 0
    ? [think('Hm'), call('write_file', { path, content: `${words.join(' ')}\n` })]
    : 'Written.'
}

const files = {
  'a.txt': 'a\n',
  'deep/é b.bin': seededRandom(1).bytes(3000),
  'run.sh': { content: '#!/bin/sh\n', executable: true },
  link: { symlink: 'a.txt' },
  empty: '',
}

function everythingIn(app, id) {
  const { store } = app.kernel
  const { run, branches, steps } = graphOf(app, id)
  const records = steps.map((step) => store.steps.get(step.id))
  const filesOf = (tree) =>
    [...walkFiles(store.objects, tree)].map(([path, entry]) => [
      path,
      entry.type,
      hashBytes(store.objects.read(entry.hash)),
    ])
  return {
    run: {
      ...run,
      project: null,
      updatedAt: 0,
      options: { ...run.options, autoApprove: false, setup: null },
    },
    branches,
    steps,
    records,
    contents: records.map((step) => store.objects.readJson(step.content)),
    files: records.map((step) => filesOf(step.tree)),
    merges: store.merges.ofRun(id),
    pending: listPendingMerges(app.kernel, id),
  }
}

test('a run that is exported and imported elsewhere is the same run', async () => {
  const [here, there] = [await harness({ respond, files }), await harness({ respond })]
  const action = fc.record({
    kind: fc.constantFrom('fork', 'fork', 'send', 'merge', 'merge', 'mark'),
    at: fc.nat(),
    other: fc.nat(),
    path: fc.constantFrom('a.txt', 'b.txt', 'deep/c.txt'),
    text: fc.string({ unit: 'grapheme', maxLength: 8 }),
  })
  const seen = { landed: 0, pending: 0 }
  const property = fc.asyncProperty(fc.array(action, { minLength: 6, maxLength: 10 }), async (actions) => {
    const { run } = await here.run('a.txt first')
    for (const { kind, at, other, path, text } of actions) {
      const { branches, steps } = graphOf(here, run)
      const [branch, source, step] = [
        branches[at % branches.length],
        branches[other % branches.length],
        steps[at % steps.length],
      ]
      if (kind === 'fork') await here.fork(step.id, [`${path} ${text}`])
      if (kind === 'send') await here.send(branch.id, `${path} ${text}`)
      if (kind === 'mark') here.engine.kernel.store.marks.set(run, step.id, { alias: text, bookmarked: true })
      if (kind === 'merge' && branch !== source) {
        const { state } = await here.engine.merges.start(branch.id, { sources: [source.id] })
        seen[state]++
      }
    }
    const archive = await archiveOf(here, run)
    await importArchive(there, archive)
    expect(everythingIn(there, run)).toEqual(everythingIn(here, run))
    const before = contentsOf(there)
    expect((await importArchive(there, archive)).added).toMatchObject([{ steps: 0, branches: 0 }])
    expect(contentsOf(there)).toEqual(before)
  })
  await fc.assert(property, { seed: 8, numRuns: 6, endOnFailure: true })
  expect(Math.min(seen.landed, seen.pending)).toBeGreaterThan(0)
})

test('a result whose files have changed since still says so, on a new branch and on one that moved', async () => {
  const [here, there] = [await harness({ respond, files }), await harness({ respond })]
  const root = await here.run('a.txt first')
  for (const path of ['b.txt', 'c.txt']) {
    const [fork] = await here.fork(root.id, [`${path} text`])
    await here.engine.merges.start(root.id, { sources: [fork.id] })
    await importArchive(there, await archiveOf(here, root.run))
    expect(graphOf(there, root.run).branches[0].result).toMatchObject({ filesChangedSince: true })
  }
})

test('the same holds for an archive that does not say which step a result is for', async () => {
  const [here, there] = [await harness({ respond, files }), await harness({ respond })]
  const root = await here.run('a.txt first')
  const [fork] = await here.fork(root.id, ['b.txt text'])
  await here.engine.merges.start(root.id, { sources: [fork.id], newBranch: true })
  await here.engine.merges.start(root.id, { sources: [fork.id] })
  const text = String(gunzipSync(await archiveOf(here, root.run)))
  expect(text).toContain('"resultStep"')
  const older = text.replace(/,"resultStep":"\w+"/g, '').replace(/\{"type":"end".*\n$/, '')
  await importArchive(
    there,
    Buffer.from(`${older}${JSON.stringify({ type: 'end', sha256: hashBytes(older) })}\n`),
  )
  const outdated = graphOf(there, root.run).branches.map(({ result }) => result.filesChangedSince)
  expect(outdated).toEqual([true, undefined, undefined])
})

test('a file of several pieces arrives whole', async () => {
  const large = seededRandom(2).bytes(3_300_000)
  const [here, there] = [await harness({ respond, files: { large } }), await harness({ respond })]
  const { run } = await here.run('a.txt first')
  await importArchive(there, await archiveOf(here, run))
  expect(there.engine.kernel.store.objects.read(hashBytes(large)).length).toBe(large.length)
})

test('both sides can go on, and a later archive adds only what is new', async () => {
  const [here, there] = [await harness({ respond, files }), await harness({ respond, files: {} })]
  const root = await here.run('a.txt first')
  const send = async () => (await importArchive(there, await archiveOf(here, root.run))).added[0]
  const shape = () =>
    graphOf(there, root.run).branches.map(({ number, id }) =>
      `${number} ${there.filesAt(id)['a.txt']}`.trim(),
    )
  await send()
  await here.send(root.id, 'a.txt second')
  expect(await send()).toMatchObject({ isNew: false, steps: 4, branches: 0 })
  expect(shape()).toEqual(['1 second'])

  await there.fork(root.id, ['a.txt their fork'])
  await there.send(root.id, 'a.txt theirs')
  await here.fork(root.id, ['a.txt our fork'])
  await here.send(root.id, 'a.txt ours')
  await send()
  await here.send(root.id, 'a.txt ours again')
  await send()
  expect(shape()).toEqual(['1 theirs', '1.1 their fork', '1.2 ours again', '1.3 our fork'])
  expect(graphOf(there, root.run).run.project).toBe(there.project)
})

test('of a deleted branch, only what its forks rest on is exported', async () => {
  const [here, there] = [await harness({ respond }), await harness({ respond })]
  const root = await here.run('a.txt first')
  const [deleted] = await here.fork(root.id, ['a.txt shared'])
  const [kept] = await here.fork(deleted.id, ['b.txt kept'])
  await here.send(deleted.id, 'a.txt private')
  await here.engine.kernel.control.deleteBranch(deleted.id)
  await importArchive(there, await archiveOf(here, root.run))
  expect(there.filesAt(kept.id)).toEqual({ 'a.txt': 'shared\n', 'b.txt': 'kept\n' })
  expect(there.engine.kernel.store.objects.has(hashBytes('private\n'))).toBe(false)
  expect(graphOf(there, root.run).run.usage).toEqual(graphOf(here, root.run).run.usage)
})

test('an archive brings no permission to run commands', async () => {
  const [here, there] = [await harness({ respond }), await harness({ respond })]
  const options = {
    check: 'true',
    setup: 'true',
    network: true,
    autoApprove: true,
    allowHosts: ['a.test'],
    allowRegistries: true,
    env: ['PATH'],
  }
  const root = await here.run('a.txt first', { options })
  await here.fork(root.id, ['a.txt second'], { options })
  const { problems } = await importArchive(there, await archiveOf(here, root.run))
  const { run, branches } = graphOf(there, root.run)
  expect(run.options).toEqual({ ...defaultRunOptions(), setup: null })
  expect(branches.map((branch) => branch.options)).toEqual([{}, {}])
  expect(there.engine.kernel.store.objects.has(branches[0].result.check.output)).toBe(true)
  expect(problems).toMatchObject([{ code: 'check-not-imported' }, { code: 'setup-not-imported' }])
})

test('a damaged object fails the export', async () => {
  const here = await harness({ respond, files })
  const { run } = await here.run('b.txt first')
  damageObject(here.home, hashBytes('a\n'))
  await expect(archiveOf(here, run)).rejects.toMatchObject({ code: 'damaged-object' })
})

describe('a bad archive is refused, and leaves nothing', () => {
  /** With a true last checksum, as one that was made on purpose would have. */
  function sealed(entries) {
    const text = entries.map((entry) => `${JSON.stringify(entry)}\n`).join('')
    return `${text}${JSON.stringify({ type: 'end', sha256: createHash('sha256').update(text).digest('hex') })}\n`
  }
  const object = (role, bytes) => ({
    type: 'object',
    role,
    hash: hashBytes(bytes),
    size: bytes.length,
    encoding: 'raw',
    base64: bytes.toString('base64'),
  })
  const entry = (type, hash, name) =>
    Buffer.concat([Buffer.of(type), Buffer.from(hash, 'hex'), Buffer.alloc(4), Buffer.from(`${name}\0`)])
  const nothing = object('data', Buffer.alloc(0))
  const named = (name) => [nothing, object('listing', entry(0, nothing.hash, name))]
  const withObjects = ([header, ...rest], objects) => sealed([header, ...objects, ...rest])
  const changed = (lines, type, change) =>
    sealed(
      lines.map((line) => (line.type === type ? { ...line, value: { ...line.value, ...change } } : line)),
    )

  function endlessTree() {
    const objects = named('file')
    for (let i = 0; i < 30; i++) {
      const { hash } = objects.at(-1)
      objects.push(object('listing', Buffer.concat([entry(3, hash, 'a'), entry(3, hash, 'b')])))
    }
    return objects
  }

  test('whatever is wrong with it', async () => {
    const [here, there] = [await harness({ respond, files }), await harness({ respond })]
    const root = await here.run('a.txt first')
    const archive = await archiveOf(here, root.run)
    const text = gunzipSync(archive).toString()
    const lines = text.trim().split('\n').map(JSON.parse).slice(0, -1)
    const bomb = {
      ...nothing,
      size: 10,
      encoding: 'deflate',
      base64: deflateRawSync(Buffer.alloc(1e7)).toString('base64'),
    }
    const before = contentsOf(there)
    for (const [bad, message] of [
      [archive.subarray(0, -40), /cut short/],
      [text.slice(0, text.lastIndexOf('{"type":"end"')), /cut short/],
      [text.replace('"title":"a', '"title":"b'), /checksum does not match/],
      [text.replace('"version":1', '"version":2'), /archive of format 2/],
      [changed(lines, 'step', { name: 'Other' }), /does not match its checksum/],
      [changed(lines, 'run', { id: '../../outside' }), /"id" is not valid/],
      [changed(lines, 'step', { layers: '../outside' }), /"layers" is not valid/],
      [changed(lines, 'branch', { parent: root.id }), /out of order/],
      [changed(lines, 'branch', { head: 'smissing0000' }), /step smissing0000 is missing/],
      [sealed(lines.filter((line) => line.hash !== hashBytes('a\n'))), /object \w+ is missing/],
      [withObjects(lines, named('..')), /not a plain name/],
      [withObjects(lines, named('a/b')), /not a plain name/],
      [withObjects(lines, named('.GIT')), /git's own files/],
      [withObjects(lines, endlessTree()), /too large or too deep/],
      [withObjects(lines, [bomb]), /is not whole/],
      [withObjects(lines, [{ ...nothing, size: 2e9 }]), /limit of 1.0 GB/],
      [
        withObjects(lines, [object('content', Buffer.from('{"blocks":[{"type":"text"}]}'))]),
        /not valid content/,
      ],
    ]) {
      await expect(importArchive(there, bad)).rejects.toThrow(message)
      expect(contentsOf(there)).toEqual(before)
    }
    await importArchive(there, `\ufeff${text.replaceAll('\n', '\r\n\r\n')}`)
    expect(there.filesAt(root.id)['a.txt']).toBe('first\n')
  })
})
