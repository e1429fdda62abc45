import { execFileSync, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { connect } from 'node:net'
import { join } from 'node:path'
import { tempFolder } from '@anabranch/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { harness } from '../../engine.fixture.ts'
import { RUNNERS } from '../../runners.fixture.ts'
import { bash, followPlan, plan } from '../merge/merge.fixture.ts'
import { resultsOf } from './access.fixture.ts'

/** Every name leads to this machine's loopback, of which 127.0.0.1 plays the internet. */
const NAMES = {
  'rebound.test': ['127.0.0.2'],
  'mixed.test': ['127.0.0.1', '127.0.0.2'],
  'own.test': ['127.0.0.3'],
}
const CLASSES = { '127.0.0.1': 'remote', '127.0.0.2': 'local', '127.0.0.3': 'own' }

async function startSite(answer = ({ headers }) => `hello from ${headers.host}`) {
  const seen = []
  const server = createServer((request, response) => {
    seen.push({ url: request.url, ...request.headers })
    response.end(answer(request))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return { seen, server, port: server.address().port }
}

async function start(options, more = {}) {
  const lookedUp = []
  const resolver = {
    classify: (address) => CLASSES[address] ?? 'local',
    async lookup(host) {
      lookedUp.push(host)
      return NAMES[host] ?? ['127.0.0.1']
    },
  }
  const app = await harness({ files: { 'a.txt': 'a' }, respond: followPlan, resolver, ...more })
  const root = await app.run('Look.', { options })
  const owner = app.kernel.store.branches.get(root.id)

  /** Talks to the proxy as a process of the branch would. */
  async function ask(head, { tunnelled = '', environment = app.environment, password } = {}) {
    const { variables, hostSockets } = await app.kernel.commands.gateway.admit(root.id, {
      owner,
      environment,
    })
    const credentials = btoa(`branch:${password ?? new URL(variables.HTTPS_PROXY).password}`)
    const socket = connect(hostSockets[0].path)
    socket.write(
      `${head} HTTP/1.1\r\nhost: other.test\r\nconnection: close\r\nproxy-authorization: Basic ${credentials}\r\n\r\n${tunnelled}`,
    )
    return (await socket.toArray()).join('')
  }
  return { app, root, owner, ask, lookedUp }
}

const tunnelled = 'GET / HTTP/1.1\r\nhost: inside\r\nconnection: close\r\n\r\n'

test('an allowed host is reached, and another is refused without a look-up until it is allowed', async () => {
  const { port, seen } = await startSite()
  const { app, root, ask, lookedUp } = await start({ allowHosts: ['one.test'] })
  expect(await ask(`GET http://one.test:${port}/a?b`)).toContain(`hello from one.test:${port}`)
  expect(seen).toEqual([{ url: '/a?b', host: `one.test:${port}`, connection: 'close' }])
  expect(await ask(`CONNECT ONE.test.:${port}`, { tunnelled })).toContain('hello from inside')

  expect(await ask(`CONNECT two.test:${port}`)).toMatch(/^HTTP\/1.1 403 .*--allow-host two.test/s)
  expect(await ask(`GET http://one.test@two.test:${port}/`)).toMatch(/^HTTP\/1.1 403/)
  expect(await ask(`CONNECT one.test:${port}`, { password: 'wrong' })).toMatch(/^HTTP\/1.1 407/)
  expect(await ask('GET /')).toMatch(/^HTTP\/1.1 400/)
  expect(lookedUp).toEqual(['one.test', 'one.test'])
  expect(app.kernel.commands.gateway.takeRefusals(root.id)).toMatchObject([{ host: 'two.test' }])

  app.kernel.control.changeRun(root.run, { options: { allowHosts: ['two.test'] } })
  expect(await ask(`CONNECT two.test:${port}`, { tunnelled })).toContain('hello from inside')
  expect(await ask(`CONNECT one.test:${port}`)).toMatch(/^HTTP\/1.1 403/)
})

test("no allowed name leads to the user's own machine, and none is offered", async () => {
  const { port, seen } = await startSite()
  const { app, root, owner, ask } = await start({ allowHosts: ['*.test'] })
  for (const host of [
    ...Object.keys(NAMES),
    'localhost',
    '127.0.0.1',
    '0x7f.1',
    '[::1]',
    '[::ffff:127.0.0.1]',
  ]) {
    expect(await ask(`GET http://${host}:${port}/`)).toMatch(/^HTTP\/1.1 403 .*own machine/s)
    expect(await ask(`CONNECT ${host}:${port}`)).toMatch(/^HTTP\/1.1 403 .*own machine/s)
    await expect(app.kernel.commands.checkUrl(owner, new URL(`http://${host}/`))).rejects.toMatchObject({
      code: 'host-is-local',
    })
  }
  expect(seen).toEqual([])
  expect(app.kernel.commands.gateway.takeRefusals(root.id).filter(({ host }) => host)).toEqual([])
})

test("the registries are those of the user's settings, at their own ports", async () => {
  const { app, owner } = await start({ allowRegistries: true })
  const { shell } = app.environment
  writeFileSync(
    join(shell.HOME, '.npmrc'),
    '@acme:registry=https://npm.test:8443/\n# registry=https://old.test\nproxy=http://proxy.test',
  )
  shell.PIP_INDEX_URL = 'http://pip.test/simple'
  const allows = (url) =>
    app.kernel.commands.checkUrl(owner, new URL(url)).then(
      () => true,
      () => false,
    )
  const urls = [
    'https://npm.test:8443',
    'http://pip.test',
    'https://npm.test',
    'https://old.test',
    'http://proxy.test',
  ]
  expect(await Promise.all(urls.map(allows))).toEqual([true, true, false, false, false])
})

test("a registry that no setting names is asked of the user's tools", async () => {
  const { app, owner } = await start({ allowRegistries: true })
  const tools = tempFolder({
    go: '#!/bin/sh\necho https://modules.test,direct; echo sums.test',
    gem: '#!/bin/sh\necho see https://help.test; exit 1',
    'registry/index/crates.test-0123abcd/config.json':
      '{"dl": "https://files.test/crates", "api": "https://publish.test"}',
  })
  for (const name of ['go', 'gem']) chmodSync(join(tools, name), 0o755)
  const { shell } = app.environment
  Object.assign(shell, { PATH: `${tools}:${shell.PATH}`, CARGO_HOME: tools })
  const ofNpm = execFileSync('npm', ['config', 'get', 'registry'], { cwd: '/', env: shell, encoding: 'utf8' })
  const asked = ['modules', 'sums', 'crates', 'files', 'help', 'publish'].map(
    (name) => `https://${name}.test`,
  )
  const routes = await Promise.allSettled(
    [ofNpm, ...asked].map((url) => app.kernel.commands.checkUrl(owner, new URL(url))),
  )
  expect(routes.map(({ reason }) => reason?.code)).toEqual([
    ...Array(5),
    'host-not-allowed',
    'host-not-allowed',
  ])
})

test("a killed server's socket is removed by the next, and a living one's is not", async () => {
  const left = mkdtempSync(`/tmp/anabranch-proxy-${spawnSync('true').pid}-`)
  const { port } = await startSite()
  const servers = [await start({ allowHosts: ['one.test'] }), await start({ allowHosts: ['one.test'] })]
  for (const { ask } of [...servers, ...servers])
    expect(await ask(`GET http://one.test:${port}/`)).toContain('hello')
  expect(existsSync(left)).toBe(false)
})

test("allowed requests go through the user's own proxy", async () => {
  const { port, seen, server } = await startSite()
  server.on('connect', (request, socket) => socket.end(`HTTP/1.1 200 OK\r\n\r\ntunnel to ${request.url}`))
  const { app, ask } = await start({ allowHosts: ['*.test'] })
  const environment = {
    ...app.environment,
    proxy: { http: `http://me:pw@127.0.0.1:${port}`, bypass: 'near.test' },
  }
  await ask('GET http://far.test/a', { environment })
  await ask(`GET http://near.test:${port}/b`, { environment })
  expect(seen.map((each) => [each.url, each['proxy-authorization']])).toEqual([
    ['http://far.test/a', `Basic ${btoa('me:pw')}`],
    ['/b', undefined],
  ])
  expect(await ask('CONNECT far.test:443', { environment })).toContain('tunnel to far.test:443')
})

test.skipIf(!RUNNERS.includes('overlay'))(
  'a sandboxed command reaches its allowed hosts alone, and a fork adds its own',
  async () => {
    const { port } = await startSite()
    const { app, root } = await start({ allowHosts: ['one.test'] }, { runner: 'overlay' })
    const get = (host, flags = '') => bash(`curl -sf ${flags} http://${host}:${port}/ || echo "failed $?"`)
    const calls = [
      get('one.test'),
      get('two.test', '--proxytunnel'),
      get('127.0.0.1'),
      get('127.0.0.1', '--noproxy ""'),
    ]
    const options = { allowHosts: ['two.test'] }
    const [wider] = await app.fork(root.id, [plan('Done.', ...calls.slice(0, 2))], { options })
    expect(resultsOf(app, wider)).toEqual([`hello from one.test:${port}`, `hello from two.test:${port}`])

    const [plain] = await app.fork(root.id, [plan('Done.', ...calls)])
    expect(resultsOf(app, plain)).toEqual([
      `hello from one.test:${port}`,
      expect.stringMatching(/^failed .*two.test is not an allowed host/s),
      'failed 7\n',
      expect.stringMatching(/^failed 22.*own machine/s),
    ])
    const notices = app.log(plain.id).flatMap(({ detail }) => detail.notices ?? [])
    expect(notices.flatMap(({ host }) => host ?? [])).toEqual(['two.test'])
  },
)

test.skipIf(!RUNNERS.includes('overlay'))(
  "npm installs from the user's registry once registries are allowed, and not before",
  async () => {
    const manifest = { name: 'greet', version: '1.0.0' }
    const source = tempFolder({
      'package/package.json': JSON.stringify(manifest),
      'package/index.js': "module.exports = 'installed'",
    })
    execFileSync('tar', ['czf', 'greet.tgz', 'package'], { cwd: source })
    const { port, seen } = await startSite(({ url, headers }) => {
      if (url === '/greet.tgz') return readFileSync(join(source, 'greet.tgz'))
      const versions = { '1.0.0': { ...manifest, dist: { tarball: `http://${headers.host}/greet.tgz` } } }
      return JSON.stringify({ name: 'greet', 'dist-tags': { latest: '1.0.0' }, versions })
    })
    const files = { 'package.json': '{}', '.gitignore': 'node_modules\n' }
    const { app, root } = await start({}, { runner: 'overlay', files })
    const settings = `registry=http://npm.test:${port}/\naudit=false\n`
    writeFileSync(join(app.environment.shell.HOME, '.npmrc'), settings)
    const [quiet] = await app.fork(root.id, [plan('Done.', bash('npm config get update-notifier'))])
    expect(resultsOf(app, quiet)).toEqual(['false\n'])

    const install = [plan('Done.', bash(`npm install greet && node -p "require('greet')"`))]

    const [refused] = await app.fork(root.id, install)
    expect(resultsOf(app, refused)[0]).toMatch(/E403.*--allow-host npm.test/s)
    expect(app.kernel.commands.gateway.lastRefusals(root.run)).toMatchObject([
      { branch: refused.id, host: 'npm.test' },
    ])
    expect(seen).toEqual([])

    const [allowed] = await app.fork(root.id, install, { options: { allowRegistries: true } })
    expect(resultsOf(app, allowed)[0]).toMatch(/added 1 package.*\ninstalled\n$/s)
    expect(seen.map(({ url }) => url)).toContain('/greet.tgz')
  },
)
