import { posix } from 'node:path'
import { AnabranchError, type Hash, type ObjectStore } from '@anabranch/core'
import { ancestorsOf, changedFiles, entryAt, findRenames, withChanges } from '@anabranch/trees'

/** The base with only the source's changes at or below these paths. Either name of a renamed file picks both. */
export async function pickChanges(
  objects: ObjectStore,
  base: Hash,
  source: Hash,
  given: readonly string[],
): Promise<Hash> {
  const paths = given.map((path) => posix.normalize(path).replace(/\/$/, ''))
  for (const path of paths) {
    if (path !== '' && (entryAt(objects, source, path) || entryAt(objects, base, path))) continue
    throw new AnabranchError('unknown-path', `The branch has no file ${JSON.stringify(path)} to pick.`, {
      hint: 'Give a path relative to the project, as the branch’s changes list it.',
      kind: 'not-found',
    })
  }
  const picked = new Set(paths)
  const isPicked = (path: string) =>
    picked.has(path) || ancestorsOf(path).some((folder) => picked.has(folder))
  const changes = await changedFiles(objects, base, source)
  const mayHaveMoved = changes.some(({ path, before, after }) => !(before && after) && isPicked(path))
  const renames = mayHaveMoved ? await findRenames(objects, changes) : []
  const moved = new Set(
    renames.filter(({ from, to }) => isPicked(from) || isPicked(to)).flatMap(({ from, to }) => [from, to]),
  )
  const chosen = changes.filter(({ path }) => isPicked(path) || moved.has(path))
  return withChanges(objects, base, chosen)
}
