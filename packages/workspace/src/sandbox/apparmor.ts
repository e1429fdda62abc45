import { join } from 'node:path'
import { shellWord } from '@anabranch/core'
import { realPathOf, statOf, textAt } from '../disk/entries.ts'

const RESTRICTION = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns'
const PROFILE = '/etc/apparmor.d/anabranch-bwrap'

/** Ubuntu's own profile lets bubblewrap run, but not what it starts mount an overlay. */
const STOCK_PROFILE = '/etc/apparmor.d/bwrap-userns-restrict'

/** The commands that let `bubblewrap` make user namespaces, or null where AppArmor does not restrict those. */
export function appArmorCommands(bubblewrap: string, root = '/'): string[] | null {
  if (textAt(join(root, RESTRICTION))?.trim() !== '1') return null
  const program = (realPathOf(bubblewrap) ?? bubblewrap).replace(/["\\*?[\]{}^]/g, '\\$&')
  const profile = [
    'abi <abi/4.0>,',
    `profile anabranch-bwrap "${program}" flags=(unconfined) {`,
    'userns,',
    '}',
  ]
  const disableStock = [
    `sudo ln -sf ${STOCK_PROFILE} /etc/apparmor.d/disable/`,
    `sudo apparmor_parser -R ${STOCK_PROFILE}`,
  ]
  return [
    ...(statOf(join(root, STOCK_PROFILE)) ? disableStock : []),
    `printf '%s\\n' ${profile.map(shellWord).join(' ')} | sudo tee ${PROFILE}`,
    `sudo apparmor_parser -r ${PROFILE}`,
  ]
}
