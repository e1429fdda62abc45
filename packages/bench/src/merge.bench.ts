import { openStore } from '@anabranch/store'
import { removeTempFolders, tempFolder } from '@anabranch/testkit'
import { benchLockFiles } from './merge/lock-files.ts'
import { benchSyntax } from './merge/syntax.ts'
import { benchTrees } from './merge/trees.ts'

const store = openStore(tempFolder())
try {
  await benchTrees(store.objects)
  await benchLockFiles(store.objects)
  await benchSyntax()
} finally {
  store.close()
  removeTempFolders()
}
