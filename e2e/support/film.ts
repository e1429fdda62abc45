import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder } from '@anabranch/testkit'

const FRAMES_A_SECOND = 8

/** A headless browser draws no pointer. */
function drawPointer() {
  const dot = document.documentElement.appendChild(document.createElement('div'))
  dot.style.cssText = `position: fixed; z-index: 9999; left: -40px; width: 22px; height: 22px; margin: -11px;
    border: 2px solid white; border-radius: 50%; background: #111b; pointer-events: none`
  for (const type of ['pointermove', 'pointerdown', 'pointerup']) {
    addEventListener(
      type,
      ({ x, y, buttons }) =>
        Object.assign(dot.style, { left: `${x}px`, top: `${y}px`, scale: buttons ? '0.7' : '1' }),
      true,
    )
  }
}

/** Records the page in scenes of set lengths, so that a busy machine makes the same film. `save` writes a GIF. */
export async function film(page) {
  await page.evaluate(drawPointer)
  const folder = tempFolder()
  const times = []
  const list = []
  const devtools = await page.context().newCDPSession(page)
  devtools.on('Page.screencastFrame', ({ data, sessionId }) => {
    writeFileSync(join(folder, `${times.length}.png`), data, 'base64')
    times.push(Date.now())
    devtools.send('Page.screencastFrameAck', { sessionId }).catch(() => {})
  })
  await devtools.send('Page.startScreencast', { format: 'png' })

  /** Shows `action` in `seconds`, and then the page at rest for `hold`. */
  async function scene(action, { seconds, hold }) {
    const first = times.length
    await action()
    await page.waitForTimeout(2000)
    const last = times.length - 1
    const count = last > first ? Math.round(seconds * FRAMES_A_SECOND) : 0
    for (let frame = 0; frame < count; frame++) {
      const at = times[first] + ((times[last] - times[first]) * frame) / count
      list.push(`file ${times.findLastIndex((time) => time <= at)}.png\nduration ${1 / FRAMES_A_SECOND}\n`)
    }
    list.push(`file ${last}.png\nduration ${hold}\n`)
  }

  async function save(file) {
    await devtools.detach()
    // ffmpeg gives the last frame no time unless it is named twice.
    writeFileSync(join(folder, 'frames.txt'), list.join('') + list.at(-1).split('\n')[0])
    const filter = `fps=${FRAMES_A_SECOND},split[a][b];[a]palettegen=128[colours];[b][colours]paletteuse=dither=none`
    const args = ['-v', 'error', '-y', '-f', 'concat', '-i', 'frames.txt', '-filter_complex', filter, file]
    execFileSync('ffmpeg', args, { cwd: folder, stdio: 'inherit' })
  }

  return { scene, save }
}
