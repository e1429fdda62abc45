import { execSync } from 'node:child_process'
import { tempFolder } from '@anabranch/testkit'
import { EMPTY_TREE } from '@anabranch/trees'
import { expect, it, onTestFinished } from 'vitest'
import { openSite } from '../suite/project.fixture.ts'

const COMMANDS = [
  'echo 2 >> src/deep/a.txt',
  'mkdir -p new/inner && echo n > new/inner/n.txt',
  'echo again >> new/inner/n.txt',
  'mv src lib && echo moved > lib/deep/m.txt',
  'echo after >> lib/deep/a.txt',
  'rm -r lib && mkdir -p lib/deep && echo b > lib/deep/b.txt',
  'echo more >> lib/deep/b.txt && chmod +x top.txt',
  'mkdir empty out && echo x > out/x',
  'echo e > empty/e.txt && ln -s top.txt link',
  'rm -r new && echo file > new',
  ': > .gitignore',
  'echo y >> out/x',
  'mkdir many && cd many && touch f && cd .. && seq 5000 | sed s,^,lib/, | xargs touch',
  'rm lib/7 && echo f > many/f',
  'true',
]

it('sees after each command what a look at every file sees', async () => {
  const { workspace } = await openSite('directory')
  const cwd = tempFolder({ '.gitignore': 'out\n', 'top.txt': 't', 'src/deep/a.txt': '1', 'other/o.txt': 'o' })
  const tracker = workspace.track(cwd)
  onTestFinished(tracker.close)
  await tracker.snapshot()
  for (const command of COMMANDS) {
    execSync(command, { cwd })
    const { tree } = await tracker.snapshot()
    expect(tree, command).toBe((await workspace.snapshotFolder(cwd, EMPTY_TREE)).tree)
  }
})
