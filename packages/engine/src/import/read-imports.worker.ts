import { serveJobs } from '@anabranch/concurrency'
import { findLogs, type InputFile, LIMITS, refusalOf, survey } from '@anabranch/transcripts'
import type { Send } from './messages.ts'
import { sendArchive } from './send-archive.ts'
import { sendLogs } from './send-logs.ts'

// Steps of a few kilobytes would each get an allocation of their own. The setting is this thread's alone.
Buffer.poolSize = 256 * 1024

async function read({
  files,
  project,
  out,
}: {
  files: InputFile[]
  project: string | null
  out: WritableStream
}) {
  const writer = out.getWriter()
  const send: Send = (message) => writer.write(message)
  const { families, archives, refused, bytes } = await survey(files, LIMITS)
  await send({ type: 'flaws', problems: [], refused })
  let done = 0
  let told = -1
  // Every file is gone through twice.
  const advance = (count: number) => {
    done += count / 2
    const percent = Math.min(Math.floor((100 * done) / bytes), 100)
    if (percent > told) send({ type: 'progress', done: percent, total: 100 }).catch(() => {})
    told = percent
  }
  for (const family of families) await sendLogs(family, project, send, advance)
  for (const file of archives) {
    await sendArchive(file, send, advance).catch((error: unknown) =>
      send({ type: 'flaws', problems: [], refused: [refusalOf(file.name, error)] }),
    )
  }
  await writer.close()
}

export const jobs = serveJobs({
  read,
  find: ({ home, project }: { home: string; project: string }) => findLogs(home, project),
})
