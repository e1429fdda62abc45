import type { BranchId } from '@anabranch/core'
import { create } from 'zustand'

/** Kept here and not in a tip card, which leaves the page whenever it is off screen. */
export const useFolderDialog = create<{ open: { kind: 'use' | 'update'; branch: BranchId } | null }>(() => ({
  open: null,
}))

export const openUseThis = (branch: BranchId) => useFolderDialog.setState({ open: { kind: 'use', branch } })

export const openUpdate = (branch: BranchId) => useFolderDialog.setState({ open: { kind: 'update', branch } })

export const closeFolderDialog = () => useFolderDialog.setState({ open: null })
