import type { ChangedFile } from './api/inspect.ts'

export interface TouchedTest {
  path: string
  /** `extended` only gained lines, none of which switches a test off. */
  how: 'removed' | 'changed' | 'extended'
}

const TEST_PATHS = [
  /(^|\/)(tests?|specs?|e2e|__tests__|__snapshots__|testdata)\//i,
  /(^|[/._-])(tests?|spec|conftest)\.[^/]+$/i,
  /(^|\/)test[_-][^/]+$/i,
  /[a-z\d](Tests?|Spec)\.\w+$/,
]

const SWITCHES_OFF =
  /^\+.*(\.(skip|only|todo|fixme)\b|\bskip(if|Test|Now)?\(|\bx(it|describe|fail)\b|@(Disabled|Ignore)\b|#\[ignore)/i

const isTest = (path: string) => TEST_PATHS.some((pattern) => pattern.test(path))

function howTouched(file: ChangedFile): TouchedTest['how'] | undefined {
  if (!file.after || !isTest(file.path)) return 'removed'
  if (file.before?.hash === file.after.hash) return undefined
  const switchesOff = file.hunks?.some(({ lines }) => lines.some((line) => SWITCHES_OFF.test(line)))
  return file.binary || file.removed > 0 || switchesOff ? 'changed' : 'extended'
}

/** What a branch did to the test files that it started with. A passing check means less if it rewrote them. */
export function touchedTests(files: readonly ChangedFile[]): TouchedTest[] {
  return files.flatMap((file) => {
    const path = file.renamedFrom ?? file.path
    const how = file.before && isTest(path) && howTouched(file)
    return how ? [{ path, how }] : []
  })
}

export const weakens = ({ how }: TouchedTest) => how !== 'extended'
