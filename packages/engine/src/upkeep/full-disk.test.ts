import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { removeTempFolders, tempFolder } from '@anabranch/testkit'
import { stageObjects } from '@anabranch/trees'
import { openWorkspace } from '@anabranch/workspace'
import { expect, onTestFinished, test } from 'vitest'

const FILLERS = [
  'cat /dev/zero > out-filler',
  'cat /dev/zero > filler',
  'cat /dev/zero > "$TMPDIR/filler"',
  // These fit, and then their copies in the store do not.
  'for n in $(seq 18); do head -c 1000000 /dev/urandom > filler$n; done',
]

test.for(['directory', 'overlay'])(
  'with the %s runner, the space that a command filled comes back, and the branch resumes',
  async (runner, { skip }) => {
    onTestFinished(removeTempFolders)
    const best = await openWorkspace({ home: tempFolder(), objects: stageObjects() })
    await best.close()
    const { sandboxed, name, reason } = best.runner
    skip(!sandboxed || (runner === 'overlay' && name !== runner), `No small disk can be mounted. ${reason}`)

    const home = tempFolder()
    const smallDisk = ['--dev-bind', '/', '/', '--die-with-parent', '--size', '40000000', '--tmpfs', home]
    const script = fileURLToPath(new URL('./full-disk.fixture.ts', import.meta.url))
    const node = [
      process.execPath,
      '--import',
      'tsx',
      script,
      JSON.stringify({ home, runner, fillers: FILLERS }),
    ]
    const { stdout } = await promisify(execFile)(process.env.ANABRANCH_BWRAP || 'bwrap', [
      ...smallDisk,
      ...node,
    ])
    const lostMegabytes = expect.toSatisfy((lost) => lost < 1)
    expect(JSON.parse(stdout)).toEqual(
      FILLERS.map((filler) => ({
        filler,
        failure: 'disk-full',
        lostMegabytes,
        verdict: 'done',
        seen: 'kept\n',
        isTold: true,
      })),
    )
  },
)
