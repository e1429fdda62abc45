import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder } from '@anabranch/testkit'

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

/** Records the page in real time. The function that it returns writes a GIF, through ffmpeg. */
export async function film(page) {
  await page.evaluate(drawPointer)
  const folder = tempFolder()
  const times = []
  const devtools = await page.context().newCDPSession(page)
  devtools.on('Page.screencastFrame', ({ data, sessionId }) => {
    writeFileSync(join(folder, `${times.length}.png`), data, 'base64')
    times.push(Date.now())
    devtools.send('Page.screencastFrameAck', { sessionId }).catch(() => {})
  })
  await devtools.send('Page.startScreencast', { format: 'png' })

  return async (file) => {
    await devtools.detach()
    const list = times.map((time, index) => {
      const seconds = ((times[index + 1] ?? Date.now()) - time) / 1000
      return `file ${index}.png\nduration ${seconds}\n`
    })
    // ffmpeg gives the last frame no time unless it is named twice.
    writeFileSync(join(folder, 'frames.txt'), `${list.join('')}file ${times.length - 1}.png\n`)
    const filter = 'fps=8,split[a][b];[a]palettegen=128[colours];[b][colours]paletteuse=dither=none'
    const args = ['-v', 'error', '-y', '-f', 'concat', '-i', 'frames.txt', '-filter_complex', filter, file]
    execFileSync('ffmpeg', args, { cwd: folder, stdio: 'inherit' })
  }
}
