import type { RunOptions } from '@anabranch/core'
import { DEFAULT_BUDGET } from '../model/index.ts'

export const defaultRunOptions = (): RunOptions => ({
  check: null,
  repeat: 1,
  network: false,
  autoApprove: false,
  cacheTtl: '5m',
  ...DEFAULT_BUDGET,
})
