import { deflateRawSync } from 'node:zlib'
import {
  EMPTY_TREE,
  editTree,
  hashBytes,
  stageObjects,
  storeFile,
  walkFiles,
  writeListing,
} from '@anabranch/trees'
import { limitsFromEnvironment } from '@anabranch/workspace'
import { expect, test } from 'vitest'
import { Bytes } from '../wire/frames.ts'
import { fileHandlers } from '../worker/files.ts'
import { objectExchange } from './objects.ts'

/** The worker's own handlers, with `tamper` applied to each object that they give. */
function connect(tamper = (object) => object) {
  const [here, there] = [stageObjects(), stageObjects()]
  const handlers = fileHandlers({ objects: there })
  const crossed = []
  async function call(method, request) {
    const reply = await handlers[method](request)
    crossed.push(...(request.objects ?? (method === 'get' ? reply : [])))
    return method === 'get' ? reply.map(tamper) : reply
  }
  const connection = { call, distrust: (reason) => new Error(reason) }
  return { here, there, crossed, ...objectExchange(connection, here, limitsFromEnvironment()) }
}

const fileOf = (objects, text) => storeFile(objects, Buffer.from(text), 'file')
const edited = (objects, tree, files) =>
  editTree(
    objects,
    tree,
    Object.entries(files).map(([path, text]) => [path, fileOf(objects, text)]),
  )

test('an object crosses once, in either direction', async () => {
  const { here, there, crossed, push, pull } = connect()
  const first = edited(here, EMPTY_TREE, { 'a/b/one': '1', 'a/two': '2', 'c/same': '1' })
  await Promise.all([push(first), push(first)])
  expect(crossed.splice(0)).toHaveLength(2 + 4)
  await push(edited(here, first, { 'c/new': '3' }))
  expect(crossed.splice(0)).toHaveLength(1 + 2)
  const built = edited(there, first, { 'a/built': '4', 'a/copy': '3' })
  await pull(built)
  await push(built)
  expect(crossed).toHaveLength(1 + 2)
  expect([...walkFiles(here, built)]).toEqual([...walkFiles(there, built)])
})

const named = (name) => (objects) => writeListing(objects, new Map([[name, fileOf(objects, 'x')]]))

function doubled(objects) {
  let hash = named('a')(objects)
  for (let depth = 0; depth < 40; depth++)
    hash = writeListing(objects, new Map(['a', 'b'].map((name) => [name, { type: 'directory', hash }])))
  return hash
}

const bomb = new Bytes(deflateRawSync(Buffer.alloc(70_000_000), { level: 1 }))

test.each([
  ['a name that climbs', named('..'), undefined, 'not a valid directory listing'],
  ['a name with a slash', named('a/b'), undefined, 'not a valid directory listing'],
  ["git's own files", named('.GIT'), undefined, "git's own files"],
  [
    'a wrong size',
    (objects) => writeListing(objects, new Map([['a', { ...fileOf(objects, 'x'), size: 9 }]])),
    undefined,
    'wrong size',
  ],
  ['endless copies of one directory', doubled, undefined, 'too large'],
  [
    'other bytes',
    named('a'),
    (object) => ({ ...object, data: new Bytes(Buffer.from('y')) }),
    'does not match',
  ],
  ['another object', named('a'), (object) => ({ ...object, hash: hashBytes('y') }), 'more than was asked'],
  [
    'what unpacks without end',
    named('a'),
    (object) => ({ ...object, encoding: 'deflate', data: bomb }),
    'cannot be read',
  ],
])('a tree with %s is refused', async (_, make, tamper, reason) => {
  const { here, there, pull } = connect(tamper)
  await expect(pull(make(there))).rejects.toThrow(reason)
  expect(here.has(hashBytes('x')) || here.has(hashBytes('y'))).toBe(false)
})
