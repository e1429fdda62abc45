import { allowsHost } from '@anabranch/core'
import { sharedOptionsSchema } from '@anabranch/core/api'
import { expect, test } from 'vitest'
import { classifyAddress } from './addresses.ts'

test.each([
  [
    'local',
    [
      '127.0.0.1',
      '127.9.9.9',
      '0.0.0.0',
      '::',
      '::1',
      '::ffff:127.0.0.1',
      '::ffff:7f00:1',
      '169.254.0.1',
      'fe80::1%eth0',
    ],
  ],
  ['own', ['192.0.2.7', '::ffff:192.0.2.7']],
  ['remote', ['192.0.2.8', '2001:db8::1']],
])('%s addresses are known in every spelling', (kind, addresses) => {
  expect(addresses.filter((address) => classifyAddress(address, ['192.0.2.7']) !== kind)).toEqual([])
})

test('a pattern allows its own host and port, and no name that only looks like it', () => {
  const allows = (host, port = 443) => allowsHost(['One.test.', '*.two.test', 'three.test:80'], host, port)
  expect([allows('one.test'), allows('a.b.two.test'), allows('three.test', 80)]).toEqual([true, true, true])
  const others = ['a.one.test', 'one.test.other.test', 'two.test', 'nottwo.test', 'three.test']
  expect(others.filter((host) => allows(host))).toEqual([])
})

test.each([
  { allowHosts: ['https://one.test/'] },
  { allowHosts: ['*'] },
  { allowHosts: ['one.test:99999'] },
  { allowHosts: ['localhost:3000'] },
  { allowHosts: ['2130706433'] },
  { env: ['KEY=value'] },
  { env: ['ANABRANCH_TOKEN'] },
  { hide: ['../.env'] },
  { hide: ['/'] },
])('%j is refused', (options) => {
  expect(sharedOptionsSchema.partial().safeParse(options).success).toBe(false)
})
