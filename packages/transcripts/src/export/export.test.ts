import { marked } from 'marked'
import { expect, test } from 'vitest'
import { text } from '../logs.fixture.ts'
import { htmlSteps } from './html-steps.ts'
import { withoutKeys } from './keys.ts'
import { markdownSteps } from './markdown.ts'

const step = (kind: string, words: string, rest = {}) => ({
  id: 's1',
  kind,
  name: words,
  detail: {},
  blocks: [text(words)],
  unanswered: [],
  files: [],
  ...rest,
})

const MARKUP = [
  '<script>alert(1)</script>',
  'a <img src=x onerror=alert(1)> b',
  '![pixel](https://example.invalid/p.png)',
  '![pixel][p]\n\n[p]: https://example.invalid/p.png',
  '\\\\<img src=x>',
  '```\n</pre><img src=x>\n````\n<iframe src=x>',
  '"><img src=x>',
  '<pre><img/src=x',
  'www.example.invalid/<img src=x>',
  'www.example.invalid/\\<img src=x>',
  '[a](x "`") <img src=x> `',
  'www.example.invalid/` <img src=x>`',
  'a | b\n-|-\n`x | <img src=x>`',
  '- ```\n<img src=x>\n  ```',
]

const everywhere = (words: string) => {
  const call = { type: 'tool_use', id: 't', name: words, input: { [words]: words } }
  const files = [{ path: words, status: 'added', added: 1, removed: 0, lines: [`+${words}`] }]
  return [
    step('prompt', words),
    step('reply', words, { unanswered: [call] }),
    step('tool', words, { call, files }),
  ]
}

test.each(MARKUP)('markup stays text, in a page and in Markdown: %s', (words) => {
  const rendered = marked(markdownSteps(everywhere(words)))
  for (const page of [htmlSteps(everywhere(words)), rendered])
    expect(page).not.toMatch(/<(script|img|iframe)/)
})

test("a page renders a reply's Markdown, but not a link to a script", () => {
  const page = htmlSteps([step('reply', '**bold** [x](javascript:alert(1))\n\n| a |\n| - |\n| b |')])
  expect(page).toContain('<strong>bold</strong> <a href="">x</a>')
  expect(page).toContain('<td>b</td>')
})

test('Markdown keeps code as it is, and a block left open does not swallow what follows', () => {
  const code = 'Use `<b>`:\n\n```html\n<b>x</b>\n```'
  const markdown = markdownSteps([step('reply', code), step('reply', '```js\nopen'), step('prompt', 'Next')])
  expect(markdown).toContain(code)
  expect(marked(markdown)).toContain('<h2>Prompt</h2>')
})

test('an edited result is marked, also where its call changed a file', () => {
  const changes = { files: 1, added: 1, removed: 0 }
  const files = [{ path: 'a', status: 'added', added: 1, removed: 0, lines: ['+a'] }]
  const result = (detail) => [step('tool', 'ok', { name: 'make', files, detail: { changes, ...detail } })]
  expect(markdownSteps(result({ origin: 'person' }))).toContain('### make (edited)')
  expect(htmlSteps(result({ origin: 'person' }))).toContain('>edited</span>')
  expect(markdownSteps(result({})) + htmlSteps(result({}))).not.toContain('edited')
})

test('Markdown keeps code in lists, quotations and tables', () => {
  const blocks = [
    '1. Run `a<b>`, see [docs](https://example.invalid):\n\n   ```html\n   <b>\n   ```\n\n2. Done',
    '> ```\n> <b>\n> ```',
    '| Type |\n| - |\n| `Map<K>` |',
    '* `<a>`\n* `<b>`',
  ]
  expect(markdownSteps([step('reply', blocks.join('\n\n'))])).toContain(blocks.join('\n\n'))
})

test('terminal codes are dropped from output', () => {
  expect(markdownSteps([step('tool', '\x1b[31mred\x1b[0m', { name: 'test' })])).toContain('```text\nred\n```')
})

test('a hyperlink keeps its words, and a carriage return takes no text with it', () => {
  const output = '\x1b]8;;file:///a\x07link\x1b]8;;\x07 50%\r[INFO] done'
  expect(markdownSteps([step('tool', output, { name: 'test' })])).toContain('\nlink 50%[INFO] done\n')
})

test.each(['\x1b[32m', '\x1b[01;31m\x1b[K', '\\n', '\\u001b[32m', 'KEY_', '%3D'])(
  'a key is removed straight after %j',
  (lead) => {
    for (const key of [`sk-ant-${'x'.repeat(30)}`, `ghp_${'y'.repeat(36)}`])
      expect(withoutKeys(`${lead}${key} end`, [])).toBe(`${lead}[key removed] end`)
  },
)

test('known keys and keys of a well-known shape are removed, and nothing else', () => {
  const words = `a local-secret-1 b sk-ant-${'x'.repeat(30)} c ghp_${'y'.repeat(36)} task-ant-colony-simulation-runner`
  expect(withoutKeys(words, ['local-secret-1'])).toBe(
    'a [key removed] b [key removed] c [key removed] task-ant-colony-simulation-runner',
  )
})

test('the start of a key at which a name was cut is removed', () => {
  expect(withoutKeys('Use local-secr… (2)', ['local-secret-1'])).toBe('Use [key removed]… (2)')
})
