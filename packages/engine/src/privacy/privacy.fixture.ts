import { gunzipSync, inflateRawSync } from 'node:zlib'
import { git } from '@anabranch/testkit'
import { onTestFinished, vi } from 'vitest'
import { bubblewrapWithoutOverlays } from '../../../workspace/src/suite/project.fixture.ts'
import { worked } from '../apply/apply.fixture.ts'
import { bytesOf } from '../archive/transfer.fixture.ts'

/** The harness's options for one of the suite's `runners`. */
export function using(runner) {
  if (runner !== 'sandboxed directory') return { runner }
  vi.stubEnv('ANABRANCH_BWRAP', bubblewrapWithoutOverlays())
  onTestFinished(() => void vi.unstubAllEnvs())
  return { runner: null }
}

/** The archive's lines, and the bytes of every object in it. */
export function textOfArchive(archive) {
  const lines = gunzipSync(archive).toString().trim().split('\n')
  const objects = lines.map(JSON.parse).filter(({ type }) => type === 'object')
  const unpack = ({ encoding, base64 }) =>
    (encoding === 'raw' ? Buffer.from : inflateRawSync)(Buffer.from(base64, 'base64'))
  return [...lines, ...objects.map(unpack)].join('\n')
}

/** The archive, the page and the Markdown, as text. */
export async function exportsOf({ engine }, branch, request = {}) {
  return [
    textOfArchive(await bytesOf(engine.exports.exportRun(branch.run, { format: 'archive', ...request }))),
    (await bytesOf(engine.exports.exportRun(branch.run, { format: 'html', ...request }))).toString(),
    (await bytesOf(engine.exports.exportBranch(branch.id, { format: 'markdown', ...request }))).toString(),
  ]
}

/** As `worked`, in a repository that has all but the ignored files committed, and `forced` too. */
export function workedInGit(files, calls, { forced = [], ...options } = {}) {
  const prepare = (folder) => {
    git(folder, 'init', '--quiet', '--initial-branch=main')
    git(folder, 'add', '--all')
    for (const path of forced) git(folder, 'add', '--force', path)
    git(folder, 'commit', '--quiet', '--message', 'Start')
  }
  return worked(files, calls, { prepare, ...options })
}
