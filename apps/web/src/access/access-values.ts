import { counted, type SharedOptions } from '@anabranch/core'

type AccessOptions = Pick<
  SharedOptions,
  'setup' | 'allowHosts' | 'allowRegistries' | 'env' | 'hide' | 'image'
>

/** The options as they are typed. One that is left out stays as it is. */
export interface AccessValues {
  setup?: string
  hosts?: string
  registries?: boolean
  env?: string
  hide?: string
  image?: string
}

export const toAccessValues = ({
  setup,
  allowHosts,
  allowRegistries,
  env,
  hide,
  image,
}: AccessOptions): AccessValues => ({
  setup: setup === null ? '' : setup,
  hosts: allowHosts?.join(' '),
  registries: allowRegistries,
  env: env?.join(' '),
  hide: hide?.join('\n'),
  image: image === null ? '' : image,
})

const split = (text: string | undefined, separator: RegExp) =>
  text?.split(separator).flatMap((part) => part.trim() || [])

export const toAccessOptions = ({
  setup,
  hosts,
  registries,
  env,
  hide,
  image,
}: AccessValues = {}): AccessOptions => ({
  setup: setup === undefined ? undefined : setup.trim() || null,
  allowHosts: split(hosts, /[\s,]/),
  allowRegistries: registries,
  env: split(env, /[\s,]/),
  hide: split(hide, /\n/),
  image: image === undefined ? undefined : image.trim() || null,
})

/** What is set, so that nothing is allowed unseen while the fields are closed. */
export function summarize(values: AccessValues): string {
  const { setup, allowHosts = [], allowRegistries, env = [], hide = [], image } = toAccessOptions(values)
  return [
    image,
    setup && 'setup',
    allowRegistries && 'registries',
    allowHosts.length > 0 && counted(allowHosts.length, 'host'),
    env.length > 0 && counted(env.length, 'variable'),
    hide.length > 0 && `${hide.length} hidden`,
  ]
    .filter(Boolean)
    .join(', ')
}
