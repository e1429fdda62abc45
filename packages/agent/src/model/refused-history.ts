import { imageBlocksIn, textBlock } from '@anabranch/conversation'
import {
  counted,
  type Frozen,
  type ImageBlock,
  type ImageType,
  isThinking,
  type Notice,
} from '@anabranch/core'
import type { ModelError, ModelRequest } from '@anabranch/models'
import { messagesOf } from '../context/context.ts'
import { imageKey, type Omission, omitFrom } from '../context/omission.ts'

const HAS_END: Record<ImageType, (bytes: Buffer) => boolean> = {
  'image/png': (bytes) => bytes.includes('IEND'),
  'image/jpeg': (bytes) => bytes.includes(Buffer.of(0xff, 0xd9)),
  'image/gif': (bytes) => bytes.at(-1) === 0x3b,
  'image/webp': (bytes) => bytes.length >= 12 && bytes.length >= bytes.readUInt32LE(4) + 8,
}

const isCutOff = ({ source }: Frozen<ImageBlock>) =>
  source.type === 'base64' && !HAS_END[source.media_type](Buffer.from(source.data, 'base64'))

/** A request, and what has been left out of it so far because the server refused it. */
export class TrimmedRequest {
  readonly #whole: ModelRequest
  request: ModelRequest
  omission: Omission = {}
  readonly #reasons = { images: '', thinking: '' }

  constructor(whole: ModelRequest, seesImages: boolean | undefined) {
    this.#whole = whole
    this.request = whole
    if (seesImages === false) this.#dropImages(this.#images(), 'The server lists the model as taking none.')
  }

  /** Leaves out the least that may cure this refusal. False if there is nothing more to try. */
  trim({ blames, message }: ModelError): boolean {
    if (blames === 'thinking') return this.#dropThinking(message)
    if (blames !== 'images') return false
    const all = this.#images()
    // The server took the images before the latest reply, unless another model wrote that reply.
    const unseen = imageBlocksIn(this.request.messages.at(-1)?.content ?? [])
    const suspects = [all.filter(isCutOff), unseen, all].find((images) => images.length > 0)
    return this.#dropImages(suspects ?? [], message)
  }

  get notices(): Notice[] {
    const { dropsThinking, dropsImages } = this.omission
    const images = dropsImages && {
      code: 'images-left-out',
      message: `The model was not shown ${counted(dropsImages.length, 'image')}, and will not be from here on. ${this.#reasons.images}`,
    }
    const thinking = dropsThinking && {
      code: 'thinking-left-out',
      message: `The model's earlier thinking is left out from here on. ${this.#reasons.thinking}`,
    }
    return [images, thinking].filter((notice) => notice !== undefined)
  }

  #images = () => this.request.messages.flatMap(({ content }) => imageBlocksIn(content))

  #dropImages(images: Frozen<ImageBlock>[], reason: string): boolean {
    if (images.length === 0) return false
    this.#reasons.images = reason
    this.#omit({ dropsImages: [...new Set([...(this.omission.dropsImages ?? []), ...images.map(imageKey)])] })
    return true
  }

  /** All of it goes, since thinking is signed over the thinking before it. */
  #dropThinking(reason: string): boolean {
    const { messages } = this.request
    if (!messages.some(({ content }) => content.some(isThinking))) return false
    this.#reasons.thinking = reason
    // Results alone continue the turn whose thinking is now missing. Words from the user begin a new one.
    const continuesTurn = messages.at(-1)?.content.every(({ type }) => type === 'tool_result')
    this.#omit({ dropsThinking: true, ...(continuesTurn && { preface: 'Go on.' }) })
    return true
  }

  #omit(more: Omission): void {
    const omission = { ...this.omission, ...more }
    const parts = this.#whole.messages.map(({ role, content }) => ({
      role,
      blocks: omitFrom(content, omission),
    }))
    if (omission.preface) parts.push({ role: 'user', blocks: [textBlock(omission.preface)] })
    this.omission = omission
    this.request = { ...this.#whole, messages: messagesOf(parts.filter(({ blocks }) => blocks.length > 0)) }
  }
}
