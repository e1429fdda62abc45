// Try a fix four times, and merge the cheapest attempt whose check passes.
const check = process.argv[2] ?? 'npm test'

using base = await agent(`Find out why \`${check}\` fails. Do not fix it yet.`, {
  label: 'diagnose',
  fork: true,
})

const attempts = await Promise.allSettled(
  [1, 2, 3, 4].map((n) => base.fork('Now fix it.', { label: `attempt ${n}`, check, fork: true })),
)
const passed = attempts.flatMap((attempt) => (attempt.status === 'fulfilled' ? [attempt.value] : []))
const [winner] = passed.toSorted((a, b) => a.costUsd - b.costUsd)
if (!winner) throw new Error('No attempt passed the check.')

await merge(base, [winner])
console.log(`${passed.length} of 4 passed. Take the winner with: anabranch apply ${base.id}`)
