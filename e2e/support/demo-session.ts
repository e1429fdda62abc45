// The project in the README's recording, and what its scripted model has Claude Code do.
import { call, pause, say, scripted } from '@anabranch/testkit'

/** Each module takes this share of an amount. */
const RATES = {
  'tax/standard': 0.2,
  'tax/reduced': 0.055,
  'tax/alcohol': 0.31,
  'tax/importDuty': 0.12,
  'fees/card': 0.029,
  'fees/transfer': 0.008,
  'fees/currency': 0.015,
  'fees/latePayment': 0.04,
  'discounts/coupon': 0.15,
  'discounts/loyalty': 0.03,
  'discounts/staff': 0.25,
  'discounts/volume': 0.075,
  'shipping/express': 0.09,
  'shipping/insurance': 0.012,
  'shipping/restocking': 0.1,
  'payouts/commission': 0.125,
  'payouts/reserve': 0.05,
  'payouts/affiliate': 0.065,
}
const MODULES = Object.keys(RATES)
const nameOf = (path) => path.split('/')[1]
const TEST_IMPORTS = "import assert from 'node:assert/strict'\nimport { test } from 'node:test'\n"

const SPLIT = '  return payments.map((paid) => (cents * paid) / sum(payments))\n'
const REFUNDS_END = 'export const isFull = (cents, payments) => cents === sum(payments)\n'
const LAST_TEST = "test('a full refund', () => assert.ok(refunds.isFull(900, [400, 500])))\n"
const LAST_CHANGE = '- Add partial refunds.\n'

export const files = {
  'package.json': '{ "name": "shop", "type": "module", "scripts": { "test": "node test/all.js" } }\n',
  'CHANGELOG.md': `# Changes\n\n${LAST_CHANGE}`,
  'src/money.js': `export const sum = (amounts) => amounts.reduce((a, b) => a + b, 0)

export const share = (cents, rate) => Math.round(cents * rate)
`,
  'src/refunds.js': `import { sum } from './money.js'

export function split(cents, payments) {
${SPLIT}}

${REFUNDS_END}`,
  'test/refunds.js': `${TEST_IMPORTS}import { sum } from '../src/money.js'
import * as refunds from '../src/refunds.js'

test('a split adds up', () => assert.equal(sum(refunds.split(1000, [700, 700, 700])), 1000))
${LAST_TEST}`,
  'test/all.js': `${TEST_IMPORTS}import './refunds.js'

for (const path of ${JSON.stringify(MODULES)}) {
  const [charge] = Object.values(await import(\`../src/\${path}.js\`))
  test(path, () => assert.ok(Number.isInteger(charge(1999))))
}
`,
  ...Object.fromEntries(MODULES.map((path) => [`src/${path}.js`, roundedByHand(path)])),
}

function roundedByHand(path) {
  return `export function ${nameOf(path)}(cents) {
  const exact = cents * ${RATES[path]}
  return Number(exact.toFixed(0))
}
`
}

export const PROMPTS = [
  'Taxes, fees and discounts each round by hand. Move them all to share() in money.js.',
  'A refund over three payments comes out in fractions of a cent. Fix it.',
]

export const FORKS = ['Give out the odd cents', 'Round each part up', 'Reject an overrefund']

export function demoScript(project) {
  const read = (path) => call('Read', { file_path: `${project}/${path}` })
  const edit = (path, old_string, new_string) =>
    call('Edit', { file_path: `${project}/${path}`, old_string, new_string })
  const bash = (command) => call('Bash', { command })
  const TEST = bash('npm test')
  const convert = (path) =>
    edit(
      `src/${path}.js`,
      roundedByHand(path),
      `import { share } from '../money.js'\n\nexport const ${nameOf(path)} = (cents) => share(cents, ${RATES[path]})\n`,
    )
  const convertAll = (paths) => [...paths.map((path) => read(`src/${path}.js`)), ...paths.map(convert), TEST]
  const rounding = (how) => `  return payments.map((paid) => ${how}((cents * paid) / sum(payments)))\n`
  const attempts = [SPLIT, ...['Math.round', 'Math.floor', 'Math.trunc'].map(rounding)]
  const streamed = (text) => say(...text.split(/(?<= )/).flatMap((word) => [word, pause(120)]))
  const testAndLog = (test, change) => [
    [read('test/refunds.js'), read('CHANGELOG.md')],
    edit('test/refunds.js', LAST_TEST, `${LAST_TEST}${test}\n`),
    edit('CHANGELOG.md', LAST_CHANGE, `${LAST_CHANGE}- ${change}\n`),
    TEST,
  ]

  return scripted(
    {
      [PROMPTS[0]]: [
        bash('grep -rn toFixed src'),
        read('src/money.js'),
        ...[0, 4, 8, 12].flatMap((from) => convertAll(MODULES.slice(from, from === 12 ? 18 : from + 4))),
        'All 18 modules now round through share(), and the tests pass.',
      ],
      [PROMPTS[1]]: [
        read('src/refunds.js'),
        read('test/refunds.js'),
        TEST,
        ...attempts.slice(1).flatMap((next, index) => [edit('src/refunds.js', attempts[index], next), TEST]),
        'However I round the parts, they add up to a cent less than the refund.',
      ],
      [FORKS[0]]: [
        [streamed('I will round each part down, then hand out what is left.'), read('src/refunds.js')],
        edit(
          'src/refunds.js',
          SPLIT,
          `${rounding('Math.floor').replace('return', 'const parts =')}  const odd = cents - sum(parts)
  return parts.map((part, index) => (index < odd ? part + 1 : part))\n`,
        ),
        ...testAndLog(
          "test('whole cents', () => assert.deepEqual(refunds.split(10, [5, 5, 5]), [4, 3, 3]))",
          'Split refunds in whole cents.',
        ),
        streamed('Refunds now split into whole cents, and the parts add up.'),
      ],
      [FORKS[1]]: [
        [streamed('Rounding up means that no payment is refunded too little.'), read('src/refunds.js')],
        edit('src/refunds.js', SPLIT, rounding('Math.ceil')),
        TEST,
        streamed('The parts are whole, but now add up to two cents too many.'),
      ],
      [FORKS[2]]: [
        [streamed('Nothing stops a refund that is larger than the payments.'), read('src/refunds.js')],
        edit(
          'src/refunds.js',
          REFUNDS_END,
          `${REFUNDS_END}\nexport function validate(cents, payments) {
  if (cents > sum(payments)) throw new RangeError('More than was paid')\n}\n`,
        ),
        ...testAndLog(
          "test('too much', () => assert.throws(() => refunds.validate(11, [5, 5])))",
          'Reject a refund of more than was paid.',
        ),
        streamed('validate() rejects a refund of more than was paid.'),
      ],
    },
    'Done.',
  )
}
