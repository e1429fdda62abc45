// A run with three forks to compare: one is sound, one fails its check, and one rewrites a test.
import { call, scripted } from '@anabranch/testkit'

export const CHECK = 'sh check.sh'

export const write = (path, content) => call('write_file', { path, content })

const total = (...lines) =>
  `export async function total(cart) {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`
const summing = (price) => ['let sum = 0', `for (const item of cart.items) sum += ${price}`, 'return sum']
const bench = write('bench.js', 'console.time()\n')

const FILES = {
  'total.js': total(...summing('await priceOf(item)')),
  'test/total.test.js': 'assert.equal(await total(cart), 30)\n',
  'check.sh': '! grep remembered total.js\n',
}

const ranking = {
  1.1: { rank: 2, reason: 'It is sound, and a little slower.' },
  1.2: { rank: 3, reason: 'It serves stale prices.' },
  1.3: { rank: 1, reason: 'It is the fastest, though it loosens a test.' },
}

const SCRIPTS = {
  'Review the checkout': [call('read_file', { path: 'total.js' }), 'It makes a query for every item.'],
  'Batch the queries': [
    write('total.js', total('const prices = await pricesOf(cart)', ...summing('prices.get(item)'))),
    bench,
    'One query loads every price, in 9 ms.',
  ],
  'Cache the prices': [
    bench,
    write('total.js', total(...summing('await remembered(item)'))),
    write('NOTES.md', '# Expiry\n\nA price may be a minute old.\n'),
    'Prices are kept for **60 s**.',
  ],
  'Sum in SQL': [
    write('total.js', total('return db.cartTotal(cart.id)')),
    write('test/total.test.js', 'assert.ok(await total(cart))\n'),
    'One join loads every price, in 6 ms.',
  ],
}

const judging = call('finish', { verdict: 'done', summary: 'The join wins on speed.', output: { ranking } })

// These two prompts quote the others, so they are told apart first.
function respond(request) {
  if (request.prompt.includes('<candidate')) return judging
  return request.prompt.includes('<draft') ? 'One version of all three.' : scripted(SCRIPTS, 'Done.')(request)
}

export async function shop(serve) {
  const app = await serve({ files: FILES, respond })
  const root = await app.run('Review the checkout', { options: { check: CHECK } })
  const forks = await app.fork(root.id, [
    { label: 'batch', prompt: 'Batch the queries' },
    { label: 'cache', prompt: 'Cache the prices' },
    { label: 'join', prompt: 'Sum in SQL' },
  ])
  return { app, root, forks }
}
