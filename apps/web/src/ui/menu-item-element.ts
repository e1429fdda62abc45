import { createContext, type ElementType } from 'react'

/** Radix's item, which an open menu hands down so that its items need not import it. */
export const MenuItemElement = createContext<ElementType>('div')
