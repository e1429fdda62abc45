import { describe, expect, test } from 'vitest'
import { filesOf, mergeEdits } from '../history.fixture.ts'

/** `«base¦a¦b¦merged»` marks where the versions differ. Without a fourth part, a conflict is expected. */
function versionsOf(template) {
  const version = (index) => template.replace(/«(.*?)»/gs, (_, parts) => parts.split('¦')[index])
  return [0, 1, 2, 3].map((index) => Buffer.from(version(index)).toString('latin1'))
}

async function merge(path, template, options) {
  const [base, a, b, expected] = versionsOf(template)
  return { expected, merged: await mergeEdits({ [path]: base }, [{ [path]: a }, { [path]: b }], options) }
}

/** Each side adds its own text here, and both stay. */
const adds = (a, b) => `«¦${a}¦${b}¦${a}${b}»`

describe('merges', () => {
  test.each([
    ['imports', 'a.js', `import x from 'x'\n${adds("import a from 'a'\n", "import b from 'b'\n")}\nx()\n`],
    [
      'first imports below a licence',
      'a.js',
      `// MIT\n${adds("import a from 'a'\n", "import b from 'b'\n")}import x from 'x'\n`,
    ],
    ['imported names', 'a.ts', "import { «x¦x, a¦x, b¦x, a, b» } from 'x'\n"],
    ['names before the first', 'a.ts', "import { «x¦a, x¦b, x¦a, b, x» } from 'x'\n"],
    ['a removed name and an added one', 'a.ts', "import { «x, y¦x¦x, y, b¦x, b» } from 'x'\n"],
    [
      'two imports of one module',
      'a.ts',
      "«¦import { a } from 'm'\n¦import { b } from 'm'\n¦import { a, b } from 'm'\n»x()\n",
    ],
    [
      'an import that both add',
      'a.ts',
      "«¦import a from 'a'\nimport c from 'c'\n¦import b from 'b'\nimport c from 'c'\n¦import a from 'a'\nimport b from 'b'\nimport c from 'c'\n»x()\n",
    ],
    [
      'requires and exports',
      'a.cjs',
      `${adds("const a = require('a')\n", "const { b } = require('b')\n")}\nx()\n\nmodule.exports = { «x¦x, a¦x, b¦x, a, b» }\n`,
    ],
    [
      'functions with their comments',
      'a.ts',
      `function x() {}\n${adds('\n/** Ä. */\nexport function ä() {\n  return 1\n}\n', '\n// B.\nexport const b = () => 2 // two\n')}`,
    ],
    [
      'functions above a comment',
      'a.js',
      `${adds('/**\n * A.\n */\nfunction a() {}\n\n', '/**\n * B.\n */\nfunction b() {}\n\n')}/**\n * X.\n */\nfunction x() {}\n`,
    ],
    [
      'a file with CRLF, a BOM and no last newline',
      'a.js',
      `\uFEFFconst x = 1${adds('\r\nconst a = 1', '\r\nconst b = 1')}`,
    ],
    ['an empty file', 'a.js', adds('const a = 1\n', 'const b = 1\n')],
    ['class members', 'a.ts', `class X {\n  x = 1;\n${adds('  a = 1;\n', '\n  @logged\n  b() {}\n')}}\n`],
    ['interface fields', 'a.ts', `interface X {\n  x: 1\n${adds('  a: 1\n', '  b(): void\n')}}\n`],
    [
      'keys with no trailing comma',
      'a.js',
      'f({\n«  x: 1 // x¦  x: 1, // x\n  a: 1 // a¦  x: 1, // x\n  b: 1¦  x: 1, // x\n  a: 1, // a\n  b: 1»\n})\n',
    ],
    ['fields on one line', 'a.ts', 'type T = { «x: 1¦x: 1; a: 1¦x: 1; b: 1¦x: 1; a: 1; b: 1» }\n'],
    [
      'an export and a parameter',
      'a.js',
      '«function f(x)¦export function f(x)¦function f(x, b)¦export function f(x, b)» {}\n',
    ],
    [
      'a decorator and a parameter',
      'a.py',
      'class X:\n    «def f(x)¦@cache\n    def f(x)¦def f(x, b)¦@cache\n    def f(x, b)»:\n        pass\n',
    ],
    [
      'a statement beside one that is removed',
      'a.py',
      'def f():\n    x()\n«    y()\n¦¦    y()\n    b()\n¦    b()\n»',
    ],
    [
      'imports of one module, a line each',
      'a.py',
      `from m import x\nfrom m import y\n${adds('from m import a\n', 'from m import b\n')}`,
    ],
    [
      'neighbouring lines of a comment',
      'a.js',
      '// Takes «x\n// and gives y¦a\n// and gives y¦x\n// and gives b¦a\n// and gives b»\nfunction f() {}\n',
    ],
    [
      'different words of a paragraph',
      'a.md',
      '«One and then two¦Three and then two¦One and then four¦Three and then four».\n',
    ],
    ['a last newline and an edit', 'a.js', 'if (x) {\n  f(«1);\n}¦1);\n}\n¦2);\n}\n¦2);\n}\n»'],
    [
      'exports of types',
      'index.ts',
      `export type * from 'x'\n${adds("export type * from 'a'\n", "export * from 'a'\n")}`,
    ],
    ['tests from a table', 'a.js', adds("test.each([1])('a', f)\n", 'it(`b`, f)\n')],
    ['keys of an empty object', 'a.js', 'const o = «{}¦{ a }¦{ b }¦{ a, b }»\n'],
    [
      'tests in a suite',
      'a.test.js',
      `describe('x', () => {\n  it('x', f)\n${adds("\n  it('a', () => {\n    f()\n  })\n", "\n  it('b', () => {\n    f()\n  })\n")}})\n`,
    ],
    ['different arguments', 'a.js', 'f(«1, 2¦3, 2¦1, 4¦3, 4»)\n'],
    [
      'a parameter and a return type',
      'a.ts',
      'function f(«x: X): Y¦x: X, a: A): Y¦x: X): B¦x: X, a: A): B» {}\n',
    ],
    [
      'a rename and a parameter',
      'a.js',
      'function «f(x, y)¦g(x, y)¦f(x, y, z)¦g(x, y, z)» {\n  return x + y\n}\n',
    ],
    ['code and the comment beside it', 'a.js', 'f(«1) // x¦2) // x¦1) // b¦2) // b»\n'],
    [
      'neighbouring statements',
      'a.js',
      'function f() {\n  «g(1)\n  h(1)¦g(2)\n  h(1)¦g(1)\n  h(3)¦g(2)\n  h(3)»\n}\n',
    ],
    ['attributes', 'a.tsx', 'const x = <X «x¦x a="1"¦x b={2}¦x a="1" b={2}» />\n'],
    [
      'imports and definitions',
      'a.py',
      `import x\n${adds('import a\n', 'from b import b\n')}from y import «y¦y, c¦y, d¦y, c, d»\n\n\ndef x():\n    pass\n${adds('\n\n@cache\ndef f():\n    pass\n    # f\n', '\n\n# G.\nclass G:\n    pass\n')}`,
    ],
    [
      'methods',
      'a.py',
      `class X:\n${adds('    def a(self):\n        pass\n\n', '    # B.\n    def b(self):\n        pass\n\n')}    # X.\n    def x(self):\n        pass\n`,
    ],
    ['__all__', 'a.py', "__all__ = [«'x'¦'x', 'a'¦'x', 'b'¦'x', 'a', 'b'»]\n"],
    [
      'imports, fields and methods',
      'a.go',
      `package x\n\nimport (\n\t"x"\n${adds('\t"a"\n', '\t"b"\n')})\n\ntype T struct {\n${adds('\tA int // a\n', '\tB int\n')}}\n${adds('\nfunc (t T) M() {}\n', '\nfunc (u *U) M() {}\n')}`,
    ],
    [
      'an import that becomes a list',
      'a.go',
      'package x\n\nimport «"x"¦(\n\t"a"\n\t"x"\n)¦(\n\t"b"\n\t"x"\n)¦(\n\t"a"\n\t"b"\n\t"x"\n)»\n',
    ],
    [
      'an import before a function',
      'a.go',
      'package x\n«¦\nfunc a() {}\n¦\nimport "b"\n¦\nimport "b"\n\nfunc a() {}\n»',
    ],
    [
      'uses, fields and tests',
      'a.rs',
      `use x::{«x¦x, a¦x, b¦x, a, b»};\n\nstruct S {\n${adds('    a: u8,\n', '    /// B.\n    b: u8,\n')}}\n\nmod tests {\n${adds('    #[test]\n    fn a() {}\n\n', '    #[test]\n    fn b() {}\n\n')}    #[test]\n    fn x() {}\n}\n`,
    ],
    [
      'imports and overloads',
      'A.java',
      `import x.X;\n${adds('import a.A;\n', 'import b.B;\n')}\nclass X {\n  int x;\n${adds('\n  @Test\n  void f(int a) {}\n', '\n  @Test\n  void f(String b) {}\n')}}\n`,
    ],
    [
      'keys and tables',
      'a.toml',
      `[x]\nx = 1 # x\n${adds('a = 1 # a\n', 'b = 1\n')}\n# Y.\n[y]\ny = 1\n«¦\n[a]\na = 1\n¦b = 1\n¦b = 1\n\n[a]\na = 1\n»`,
    ],
    [
      'dependencies',
      'pyproject.toml',
      `[project]\ndependencies = [\n  "x",\n${adds('  "a>=1",\n', '  "b",\n')}]\n`,
    ],
    ['nested keys', 'a.yml', `x:\n  x: 1\n${adds('  a: 1 # a\n', '  # B.\n  b:\n    - 1\n')}# Y.\ny: 1\n`],
    ['neighbouring values', 'a.yaml', '«x: 1\ny: 1¦x: 2\ny: 1¦x: 1\ny: 3¦x: 2\ny: 3»\n'],
    [
      'list items',
      'a.md',
      `# Log\n\n${adds('- A\n  more\n', '- B\n')}- X\n  - x\n${adds('  - a\n', '  - b\n')}\nText.\n`,
    ],
    ['neighbouring items', 'a.md', '«- x\n- y¦- x\n- y2¦- x2\n- y¦- x2\n- y2»\n'],
    ['the first items of a section', 'a.md', '## Next\n\n«¦- A\n\n¦- B\n\n¦- A\n- B\n\n»## 1.0\n\n- X\n'],
    [
      'a section that both add',
      'a.md',
      '# Log\n\n«¦## Next\n\n- A\n\n¦## Next\n\n- B\n\n¦## Next\n\n- A\n- B\n\n»## 1.0\n',
    ],
    [
      'releases with underlined headings',
      'History.md',
      `${adds('2.0\n===\n\nNew.\n\n * A\n\n', '1.1\n===\n\n * B\n\n')}1.0\n===\n\n * X\n`,
    ],
    [
      'releases with CRLF',
      'CHANGES',
      `Log\r\n====\r\n\r\n${adds('v2.0\r\n----\r\n\r\nSoon\r\n\r\n', 'v1.1\r\n----\r\n\r\nOut\r\n\r\n')}v1.0\r\n----\r\n`,
    ],
    [
      'list items',
      'CHANGES.rst',
      `Next\n----\n\n-   X\n${adds('-   A\n    :pr:`1`\n', '-   B\n')}\n\nLast\n----\n`,
    ],
    [
      'an item and a section',
      'a.rst',
      '====\nLogs\n====\n\n- X\n«¦\nMore\n~~~~\n\n- A\n¦- B\n¦- B\n\nMore\n~~~~\n\n- A\n»',
    ],
    ['dependencies', 'requirements.txt', `-r base.txt\nx==1\n${adds('a>=1  # a\n', 'b[c]\n    # via x\n')}`],
    ['neighbouring versions', 'requirements/dev.in', '«x==1\ny==1¦x==2\ny==1¦x==1\ny==3¦x==2\ny==3»\n'],
    [
      'a last string removed and one added',
      'a.py',
      "x = [\n    'x'«,\n    'y'¦¦,\n    'y',\n    'b'¦,\n    'b'»\n]\n",
    ],
    [
      'fields with and without a default',
      'a.py',
      'class X:\n    x: int\n«¦    a: int = 1\n¦    b: int\n¦    b: int\n    a: int = 1\n»',
    ],
    ['an operator and an operand', 'a.js', 'f(«a < b¦a <= b¦a < 9¦a <= 9»)\n'],
    ['different calls of a chain', 'a.js', 'q.«f(1).g(2)¦f(h(1)).g(2)¦f(1).g(3)¦f(h(1)).g(3)»\n'],
    [
      'a dotted key and a header beside it',
      'a.toml',
      `[x]\nx = 1\n${adds('a.b = 1\n', '\n[x.a.c]\nd = 1\n')}`,
    ],
    [
      'a key that an earlier element has as a table',
      'a.toml',
      `[[x]]\n[x.a]\n[[x]]\n${adds('a = 1\n', 'b = 1\n')}`,
    ],
    ['dotted keys', 'a.toml', `[x]\n${adds('k.a = 1\n', 'k.b = 1\n')}`],
    [
      'a subsection and an item of a section that both add',
      'a.md',
      '# Log\n\n«¦## Next\n\n### Fixed\n\n- A\n\n¦## Next\n\n- B\n\n¦## Next\n\n- B\n\n### Fixed\n\n- A\n\n»## 1.0\n',
    ],
    [
      'the tests of a suite',
      'A.java',
      '@SuiteClasses({«X.class¦X.class, A.class¦X.class, B.class¦X.class, A.class, B.class»})\nclass All {}\n',
    ],
  ])('%s in %s', async (_, path, template) => {
    const { merged, expected } = await merge(path, template)
    expect(merged.warnings.filter(({ kind }) => kind !== 'dependency-manifest')).toEqual([])
    expect(filesOf(merged.tree)).toEqual({ [path]: expected })
    expect(merged.combined).toEqual([{ path, by: 'syntax' }])
  })
})

describe('leaves in conflict', () => {
  test.each([
    ['two statements at one place', 'a.js', 'function f() {\n«¦  a()\n¦  b()\n»}\n'],
    ['two variables at one place in a body', 'a.js', 'function f() {\n«¦  const a = 1\n¦  const b = 1\n»}\n'],
    ['two statements at the top level', 'a.js', 'x()\n«¦a()\n¦b()\n»'],
    ['two imports for their effects', 'a.js', "«¦import 'a.css'\n¦import 'b.css'\n»x()\n"],
    ['one name with two definitions', 'a.js', '«¦function f() { a() }\n¦const f = 1\n»x()\n'],
    ['one name from two modules', 'a.js', "«¦import { f } from 'a'\n¦import f from 'b'\n»x()\n"],
    [
      'a name that another side defines further down',
      'a.js',
      '«¦const a = 1\n¦const b = 1\n»x()\ny()\n«¦const b = 2\n¦»',
    ],
    ['one test with two bodies', 'a.js', "«¦test('t', () => a())\n¦test('t', () => b())\n»"],
    ['an edit against a deletion', 'a.js', '«const x = 1\n¦const x = 2\n¦»const y = 1\n'],
    ['a new comment against a deletion', 'a.js', '«const x = 1\n¦// X.\nconst x = 1\n¦»const y = 1\n'],
    ['two renames', 'a.js', 'const «x¦a¦b» = 1\n'],
    ['a rename against a deletion', 'a.js', '«const x = 1\n¦const a = 1\n¦»'],
    ['an edit against a replacement', 'a.js', '«log(x, 1)¦send(y, 2)¦log(x, 1, b)»\n'],
    ['two arguments at one place', 'a.js', 'f(«x¦x, a¦x, b»)\n'],
    ['two elements at one place', 'a.js', 'const steps = [«x¦x, a¦x, b»]\n'],
    ['a key against a spread', 'a.js', 'const o = { «x¦x, a¦x, ...b» }\n'],
    ['two edits to one string', 'a.js', "f('«x y¦a y¦x b»')\n"],
    ['members that are numbered by place', 'a.ts', 'enum E { «X¦X, A¦X, B» }\n'],
    ['members with one value', 'a.ts', 'enum E { «X = 0¦X = 0, A = 1¦X = 0, B = 1» }\n'],
    ['a side that does not parse', 'a.js', '«¦const a = (\n¦const b = 1\n»'],
    ['two statements in a body', 'a.py', 'def f():\n    x = 1\n«¦    a = 1\n¦    b = 1\n»'],
    ['constants that count', 'a.go', 'package x\nconst (\n\tX = iota\n«¦\tA\n¦\tB\n»)\n'],
    ['one method twice', 'A.java', 'class X {\n«¦  void f(int a) {}\n¦  void f(int b) {}\n»}\n'],
    ['two versions of a dependency', 'a.toml', 'dependencies = [«¦"a>=1"¦"a<1"»]\n'],
    ['one key with two values', 'a.yml', 'x: 1\n«¦k: a\n¦k: b\n»'],
    ['two steps at one place', 'a.yml', 'steps:\n  - x\n«¦  - a\n¦  - b\n»'],
    ['a key added to a block that is indented anew', 'a.yml', 'x:\n«  y: 1\n¦    y: 1\n¦  y: 1\n  b: 1\n»'],
    ['numbered items', 'a.md', '1. X\n«¦2. A\n¦2. B\n»'],
    ['two edits to one item', 'a.md', '- «x¦x a¦x b»\n'],
    [
      'an edit to a paragraph that is rewritten',
      'a.md',
      '«It is the old one¦All of that was replaced by the old one¦It is the old way».\n',
    ],
    [
      'a statement among those that are removed',
      'a.py',
      'def f():\n    z()\n«    x()\n    y()\n¦¦    x()\n    b()\n    y()\n»',
    ],
    [
      'one release with two dates',
      'CHANGES.rst',
      '«¦v2.0\n----\n\nMay\n\n¦v2.0\n----\n\nJune\n\n»v1.0\n----\n',
    ],
    ['two versions of a dependency', 'requirements.txt', 'x\n«¦a_b==1\n¦A-B==2\n»'],
    ['two bounds of a dependency', 'requirements.txt', '«x>=1,<5¦x>=4,<5¦x>=1,<3»\n'],
    [
      'classes in an order that matters',
      'A.java',
      '@ExtendWith({«X.class¦X.class, A.class¦X.class, B.class»})\nclass T {}\n',
    ],
    ['one word added in two places', 'a.md', 'Used by «X, Y and Z¦A, X, Y and Z¦X, Y, A and Z» daily.\n'],
    ['a key that would land in a comment', 'a.js', 'f({\n  «x: 1,¦x: 1, a: 1, // why¦x: 1, b: 2,»\n})\n'],
    [
      'a statement that would land in a comment',
      'a.js',
      'f(«1, 2,\n  5);¦9, 2,\n  5); // why¦1, 3,\n  5); g();»\n',
    ],
    ['an argument against a longer chain', 'a.js', '«load()¦load(1)¦load().trim()»\n'],
    ['an argument against a call around it', 'a.py', 'y = «f(x)¦f(x, 1)¦g(f(x))»\n'],
    ['an argument of a call that is taken away', 'a.go', 'package x\nvar y = «g(f(x))¦g(f(x), 1)¦f(x)»\n'],
    ['an attribute against an element around it', 'a.tsx', 'y = «<A>x</A>¦<A a>x</A>¦<B><A>x</A></B>»\n'],
    ['a type argument against a type around it', 'a.ts', 'let y: «Map<A>¦Map<A, B>¦Promise<Map<A>>»\n'],
    ['an operator against a longer operand', 'a.py', 'x = «a + b¦a * b¦c - d + b»\n'],
    [
      'an edit to arms that are swapped',
      'a.js',
      'if («c) { f(1) } else { f(2)¦!c) { f(2) } else { f(1)¦c) { f(1, b) } else { f(2)» }\n',
    ],
    ['an edit to an argument that may have moved', 'a.py', 'range(«0, 10¦10, 20¦0, 15»)\n'],
    ['a tuple that would lose its last comma', 'a.py', 'x = («1, 2, 3¦2, 3¦1, 2»)\n'],
    ['a use of what is removed', 'a.js', '«const x = 1\n¦const x = 1\nconst a = x\n¦»const y = 2\n'],
    ['an import above a shebang', 'a.py', '«¦import a\n¦#!/usr/bin/env python\n»import x\n'],
    ['an import above a module’s comment', 'a.rs', '«¦use a::A;\n¦//! B.\n»use x::X;\n'],
    ['an import above a byte order mark', 'a.py', '«¦import a\n¦\uFEFFimport b\n»import x\n'],
    ['new line endings against new lines', 'a.py', '«x = 1\n¦x = 1\r\n¦x = 1\nb = 1\n»'],
    [
      'an import with and without a condition',
      'a.rs',
      '«¦#[cfg(unix)]\nuse m::{a};\n¦use m::{b};\n»use x::X;\n',
    ],
    ['members with one value', 'a.py', 'class E(Enum):\n    X = 1\n«¦    A = 2\n¦    B = 2\n»'],
    ['a variant that is numbered by place', 'a.rs', 'enum E {\n    X = 1,\n«¦    A = 2,\n¦    B,\n»}\n'],
    ['a constant that repeats the one above', 'a.go', 'package x\nconst (\n\tX = 1\n«¦\tA = 2\n¦\tB\n»)\n'],
    ['a key as a value and as a table', 'a.toml', '[x]\n«¦k.workspace = true\n¦k = "1"\n»'],
    ['a key inline and under a header', 'a.toml', '[x]\nx = 1\n«¦a = { b = 1 }\n¦\n[x.a]\nc = 1\n»'],
    ['a dotted key and its header', 'a.toml', '[x]\nx = 1\n«¦a.b = 1\n¦\n[x."a"]\nc = 1\n»'],
    ['a value and a header below it', 'a.toml', 'x = 1\n«¦a = 1\n¦\n[a.b]\nc = 1\n»'],
    ['an array inline and as tables', 'a.toml', '[[x]]\nx = 1\n«¦a = []\n¦\n[[x.a]]\nc = 1\n»'],
    ['one release under two headings', 'a.md', '«¦## 2.0 - May\n\n- A\n\n¦## 2.0\n\n- A\n\n»## 1.0\n'],
    ['two paragraphs at one place', 'a.md', 'X.\n«¦\nA.\n¦\nB.\n»'],
  ])('%s in %s', async (_, path, template) => {
    const { merged } = await merge(path, template)
    const byLine = (await merge(path, template, { byLine: true })).merged
    expect(merged.conflicts).toMatchObject([{ kind: 'content' }])
    expect(merged).toEqual(byLine)
  })
})

describe('a file that every side created', () => {
  const create = (path, texts) =>
    mergeEdits(
      {},
      texts.map((text) => ({ [path]: text })),
    )

  test.each([
    ['CHANGELOG.md', (names) => `# Log\n\n${names.map((name) => `- ${name}\n`).join('')}`],
    [
      'a.test.js',
      (names) =>
        `import { ${names.join(', ')} } from 'x'\n${names.map((name) => `\ntest('${name}', () => {\n  ${name}()\n})\n`).join('')}`,
    ],
    [
      'test_a.py',
      (names) => `import x\n${names.map((name) => `\n\ndef test_${name}():\n    x.${name}()\n`).join('')}`,
    ],
    ['a.go', (names) => `package x\n${names.map((name) => `\nfunc ${name}() {\n}\n`).join('')}`],
    ['requirements.txt', (names) => names.map((name) => `${name}\n`).join('')],
  ])('holds what each put in %s', async (path, write) => {
    const merged = await create(path, [write(['a']), write(['b']), write(['c'])])
    expect(filesOf(merged.tree)).toEqual({ [path]: write(['a', 'b', 'c']) })
    expect(merged.bySyntax).toMatchObject([{ path, line: 1 }])
  })

  test('keeps a key out of another side’s table', async () => {
    const { tree } = await create('a.toml', ['[a]\na = 1\n', 'b = 1\n'])
    expect(filesOf(tree)).toEqual({ 'a.toml': 'b = 1\n[a]\na = 1\n' })
  })

  test.each([
    ['two definitions of a name', 'a.js', 'const x = 1\n', 'const x = 2\n'],
    ['two scripts', 'a.py', 'import x\nx.a()\n', 'import x\nx.b()\n'],
    ['a script and a module', 'a.py', 'a()\n', 'def b(): pass\n'],
    ['two packages', 'a.go', 'package a\n', 'package b\n'],
    ['two documents', 'a.md', '# A\n\n- a\n', '# B\n\n- b\n'],
    ['a copy that lacks an import', 'a.py', 'import x\nimport y\n', 'import x\n'],
    ['copies that each lack a key', 'a.yml', 'x: 1\na: 1\n', 'x: 1\nb: 1\n'],
    ['copies that each lack an item', 'a.md', '# X\n\n- x\n- a\n', '# X\n\n- x\n- b\n'],
    [
      'copies that each lack a function',
      'a.py',
      'def x(): pass\ndef a(): pass\n',
      'def x(): pass\ndef b(): pass\n',
    ],
    ['two texts', 'a.md', 'One.\n', 'Two.\n'],
    ['an empty file and a full one', 'a.js', '', 'const b = 1\n'],
  ])('stays a conflict with %s', async (_, path, ...texts) => {
    expect((await create(path, texts)).conflicts).toMatchObject([{ kind: 'add-add' }])
  })
})

describe('a clean merge warns of', () => {
  const apart = (a, b, between) => `«¦${a}¦¦${a}»${between}«¦¦${b}¦${b}»`

  test.each([
    ['f', 'a.js', apart('export function f() {}\n', 'const f = 1\n', 'x()\n')],
    ['f', 'a.ts', apart("import { f } from 'a'\n", 'function f() {}\n', 'x()\n')],
    ["'t'", 'a.js', apart("test('t', a)\n", "test('t', b)\n", 'x()\n')],
    ['m', 'a.ts', `class X {\n${apart('  m() {}\n', '  async m(b: B): C {\n  }\n', '  x = 1\n')}}\n`],
    ['k', 'a.js', `f({\n${apart('  k: 1,\n', "  'k': 2,\n", '  x,\n')}})\n`],
    ['f', 'a.py', apart('def f(): pass\n', 'def f(b): pass\n', 'x()\n')],
    ['T.M', 'a.go', `package x\n${apart('func (t T) M() {}\n', 'func (t *T) M() {}\n', 'var x = 1\n')}`],
    ['F', 'a.go', `package x\ntype T struct {\n${apart('\tF int\n', '\tF *string\n', '\tX int\n')}}\n`],
    ['f', 'a.rs', apart('pub fn f() {}\n', 'fn f() {}\n', 'struct X;\n')],
    ['f()', 'A.java', `class X {\n${apart('  void f() {}\n', '  public int f() {}\n', '  int x;\n')}}\n`],
    ['k', 'a.toml', apart('k = 1\n', 'k = 2\n', 'x = 1\n')],
    ['k', 'a.yml', apart('k: 1\n', 'k: 2\n', 'x: 1\n')],
  ])('%s twice in %s', async (name, path, template) => {
    const { merged, expected } = await merge(path, template)
    expect(filesOf(merged.tree)).toEqual({ [path]: expected })
    expect(merged.warnings).toEqual([{ kind: 'duplicate-definition', path, name }])
  })

  test('nothing when the name is in two scopes, or a side already had it twice', async () => {
    const scopes = apart('class A {\n  m() {}\n}\n', 'class B {\n  m() {}\n}\n', 'var x\nvar x\n')
    expect((await merge('a.js', scopes)).merged).toMatchObject({ conflicts: [], warnings: [] })
  })
})
