// A branch that fails is retried alone. Neither its siblings nor the shared reading run again.
using base = await agent('Read this project and learn how it fits together.', { label: 'read', fork: true })

async function documentPart(part) {
  try {
    return await base.fork(`Write a page about the ${part}.`, { label: part, fork: true })
  } catch (error) {
    if (error.result?.verdict !== 'failed') throw error
    return error.handle.retry()
  }
}

const pages = await parallel(['commands', 'settings', 'errors'].map((part) => () => documentPart(part)))
await merge(base, pages)
for (const { number, label } of pages) console.log(number, label)
