import type { ConnectionInput } from '@anabranch/core'
import { create } from 'zustand'

export interface SettingsPlace {
  tab: 'server' | 'prices'
  /** Left out, the default model's. */
  provider?: ConnectionInput['provider']
}

/** Null while the dialog is closed. */
export const useSettingsPlace = create<SettingsPlace | null>(() => null)

export const showSettings = (place: SettingsPlace | null) => useSettingsPlace.setState(place, true)

export const openSettings = () => showSettings({ tab: 'server' })
