import { create } from 'zustand'

export const useSettingsOpen = create<boolean>(() => false)

export const openSettings = () => useSettingsOpen.setState(true, true)
