import { gitRepository, writeFiles } from '@anabranch/testkit'

const FOLDERS = ['src', 'test', 'test/fx', 'lib', 'out', 'new dir', 'src/é']
const NAMES = ['a.txt', 'b.txt', 's.log', 'out', 'fx']
const RULES = ['*.log', 'out', 'out/', '!s.log', '/src', 'a.txt', 'fx/', '*', '!*.txt']
const COMMIT = 'git -c user.name=A -c user.email=a@example.invalid commit -qm Work'
const OVER_50_MB = 51_000_000

/** A repository with ignored files, one that it tracks despite a rule, and sometimes a submodule. */
export function randomProject(random) {
  const text = () => `${random.text(60)}\n`
  const tracked = ['a.txt', 'src/a.txt', 'src/b.txt', 'test/a.txt', 'test/fx/b.txt']
  const repository = gitRepository({
    '.gitignore': '*.log\nout\n',
    ...Object.fromEntries(tracked.map((path) => [path, text()])),
  })
  writeFiles(repository.folder, { 'test/fx/s.log': text(), 'src/s.log': text(), 'out/a.txt': text() })
  repository.git('add', '-f', 'test/fx/s.log')
  if (random.int(1, 3) === 1) {
    const library = gitRepository({ 'a.txt': text(), 's.log': text() })
    repository.git('-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', library.folder, 'lib')
  }
  repository.commit()
  return repository
}

/** One piece of shell, which may well fail. `paths` are the files that exist, so that most pieces do not. */
export function randomCommand(random, paths) {
  const folder = `'${random.pick(FOLDERS)}'`
  const fresh = `${folder}/${random.pick(NAMES)}`
  const file = `'${random.pick([...paths, 'a.txt'])}'`
  const other = `'${random.pick(FOLDERS)}'`
  const text = `echo ${random.text(40)}`
  const rules = `${random.pick(['.', '.', folder])}/.gitignore`
  return random.pick([
    `mkdir -p ${folder}; ${text} > ${fresh}`,
    `mkdir -p ${folder}; ${text} > ${fresh}`,
    `${text} >> ${file}`,
    `rm -f ${file}`,
    `rm -rf ${folder}`,
    `rm -rf ${fresh}; mkdir -p ${fresh}; ${text} > ${fresh}/a.txt`,
    `mkdir -p ${folder}; test -e ${fresh} || mv ${file} ${fresh}`,
    `test -e ${other} || case ${other} in ${folder}/*) ;; *) mv ${folder} ${other};; esac`,
    `test -f ${file} && chmod +x ${file}`,
    `mkdir -p ${folder}; ln -s /nowhere/at/all ${fresh}`,
    `echo '${random.pick(RULES)}' >> ${rules}`,
    `echo '${random.pick(RULES)}' > ${rules}`,
    `rm -f ${rules}`,
    `git -C "$(dirname ${file})" add -f "$(basename ${file})"`,
    `git -C ${folder} add -f .`,
    `git rm -rq --cached ${folder}`,
    `git add -A; ${COMMIT}`,
    `git init -q ${folder} && (cd ${folder}; ${text} > s.log; git add -f .; ${COMMIT})`,
    `git checkout -- ${file}`,
  ])
}

export function largeFileCommand(random, paths) {
  const path = `'${random.pick([...paths.filter((each) => !each.includes('.git')), 'src/big'])}'`
  return `mkdir -p src; truncate -s ${OVER_50_MB} ${path}`
}
