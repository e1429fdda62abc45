import type { MessagePort } from 'node:worker_threads'
import { serveJobs } from '@anabranch/concurrency'
import { findLogs, type InputFile, LIMITS, refusalOf, survey } from '@anabranch/transcripts'
import { sendThrough } from './channel.ts'
import type { ImportMessage } from './messages.ts'
import { sendArchive } from './send-archive.ts'
import { sendLogs } from './send-logs.ts'

// Steps of a few kilobytes would each get an allocation of their own. The setting is this thread's alone.
Buffer.poolSize = 256 * 1024

function read({ files, project, port }: { files: InputFile[]; project: string | null; port: MessagePort }) {
  return sendThrough<ImportMessage>(port, async (outlet) => {
    const { families, archives, refused, bytes } = await survey(files, LIMITS)
    await outlet.send({ type: 'flaws', problems: [], refused })
    let done = 0
    let told = -1
    // Every file is gone through twice.
    const advance = (count: number) => {
      done += count / 2
      const percent = Math.min(Math.floor((100 * done) / bytes), 100)
      if (percent > told) outlet.tell({ type: 'progress', done: percent, total: 100 })
      told = percent
    }
    for (const family of families) await sendLogs(family, project, outlet, advance)
    for (const file of archives) {
      await sendArchive(file, outlet, advance).catch((error: unknown) =>
        outlet.send({ type: 'flaws', problems: [], refused: [refusalOf(file.name, error)] }),
      )
    }
  })
}

export const jobs = serveJobs({
  read,
  find: ({ home, project }: { home: string; project: string }) => findLogs(home, project),
})
