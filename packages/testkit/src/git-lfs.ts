import { spawnSync } from 'node:child_process'

/** What `git lfs install` would set, for a test's own configuration file. */
export const LFS_CONFIG =
  '[filter "lfs"]\nclean = git-lfs clean -- %f\nsmudge = git-lfs smudge -- %f\nprocess = git-lfs filter-process\nrequired = true\n'

/** Whether Git LFS can be tested here. With `ANABRANCH_REQUIRE_LFS=1`, its absence is an error. */
export function hasGitLfs(): boolean {
  if (spawnSync('git-lfs', ['version']).status === 0) return true
  if (process.env.ANABRANCH_REQUIRE_LFS === '1') throw new Error('git-lfs is required, and is not on PATH.')
  process.stderr.write('\nThe Git LFS tests were LEFT OUT, since git-lfs is not installed.\n')
  return false
}
