import { AnabranchError, type Branch, formatBytes } from '@anabranch/core'
import { base64Of } from '../data/base64.ts'
import { client } from '../data/client.ts'
import { selectBranch } from '../state/view.ts'
import { attempt, hasCode } from '../ui/action.ts'
import type { NamedFile } from '../ui/dropped-files.ts'
import { showToast } from '../ui/toasts.ts'

/** As base64 they must fit one request. */
const MOST_BYTES = 40_000_000
const MOST_FILES = 1000

export async function addFiles(branch: Branch, given: readonly NamedFile[]): Promise<void> {
  if (given.length === 0) return void showToast('There are no files to add.')
  if (given.length > MOST_FILES || given.reduce((sum, { file }) => sum + file.size, 0) > MOST_BYTES) {
    throw new AnabranchError(
      'too-large',
      `At most ${MOST_FILES} files and ${formatBytes(MOST_BYTES)} can be added at once.`,
      {
        hint: 'Add fewer, or open the branch in your editor and copy them into its folder.',
      },
    )
  }
  const files = await Promise.all(
    given.map(async ({ name, file }) => ({ path: name, base64: await base64Of(file) })),
  )
  async function upload(replace: boolean) {
    const params = { branch: branch.id }
    const step = await client.call('POST /branches/:branch/files', { params, body: { files, replace } })
    selectBranch(branch.id)
    showToast(`${step.name}.`, { hint: 'The agent is told with its next request.' })
  }
  await upload(false).catch((error) => {
    if (!hasCode(error, 'file-exists')) throw error
    const action = { label: 'Replace', run: () => attempt(() => upload(true)) }
    showToast(error.message, { hint: 'Nothing was added.', failed: true, action })
  })
}

export function chooseFiles(branch: Branch): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true })
  input.onchange = () =>
    attempt(() =>
      addFiles(
        branch,
        Array.from(input.files ?? [], (file) => ({ name: file.name, file })),
      ),
    )
  input.click()
}
