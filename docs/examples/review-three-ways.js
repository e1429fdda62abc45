// Read the code once, then review it three ways from the same context.
import * as z from 'zod'

const Review = z.object({ findings: z.array(z.object({ file: z.string(), problem: z.string() })) })

using base = await agent('Read this project and learn how it fits together.', { label: 'read', fork: true })

const topics = ['security', 'performance', 'naming']
const reviews = await parallel(
  topics.map(
    (topic) => () => base.fork(`Review it for ${topic}. Change nothing.`, { label: topic, schema: Review }),
  ),
)

for (const [index, { findings }] of reviews.entries()) {
  for (const { file, problem } of findings) console.log(`${topics[index]}: ${file}: ${problem}`)
}
